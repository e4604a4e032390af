#include "runtime/turn_taker.h"

#include <boost/asio/post.hpp>

namespace farfield {
namespace {

using Clock = Account::Clock;

constexpr std::chrono::milliseconds kSlice{1};
// A turn is of time and not of jobs, or many small ones would lose to a few large.
constexpr std::chrono::microseconds kTurn{500};
constexpr std::chrono::milliseconds kPause{100};

}  // namespace

void TurnTaker::Soon(const AccountPtr& account, Runtime::Job job) {
  turns_.Push(account, std::move(job), Clock::now());
  if (!std::exchange(running_, true)) boost::asio::post(io_, [this] { RunSlice(); });
}

void TurnTaker::Later(const AccountPtr& account, Runtime::Job job) {
  paused_.push_back({account, std::move(job)});
  if (paused_.size() > 1) return;
  pause_.expires_after(kPause);
  pause_.async_wait([this](boost::system::error_code error) {
    if (error) return;
    for (auto& turn : std::exchange(paused_, {})) Soon(turn.account, std::move(turn.item));
  });
}

void TurnTaker::RunSlice() {
  Clock::time_point now = Clock::now();
  const Clock::time_point end = now + kSlice;
  while (auto turn = turns_.Pop(now)) {
    const Clock::time_point start = now;
    for (std::optional<Runtime::Job> job = std::move(turn->item); job;) {
      std::exchange(*job, nullptr)();
      now = Clock::now();
      job = now < start + kTurn ? turns_.PopOf(*turn->account) : std::nullopt;
    }
    turn->account->Spend(now - start, now);
    if (now < end) continue;
    if (turn->account->IsHeavy(now)) turn->account->HoldBack(Expense::kTime);
    return boost::asio::post(io_, [this] { RunSlice(); });
  }
  running_ = false;
}

}  // namespace farfield
