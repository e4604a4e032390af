#include "access/seats.h"

#include <algorithm>

#include "core/error.h"

namespace farfield {
namespace {

// A client's first message follows its handshake at once.
constexpr std::chrono::milliseconds kGrace{100};
// Those who stand may have this part of the memory.
constexpr size_t kStandingPart = 16;

}  // namespace

Seats::Seats(Accounts& accounts, size_t total)
    : accounts_(accounts),
      total_(total),
      most_standing_(
          std::max(kStandingRoom, accounts.memory_bytes() / kStandingPart / kConnectionBytes)) {}

size_t Seats::standing() const {
  const std::lock_guard lock(mutex_);
  return standing_[0].size() + standing_[1].size();
}

size_t Seats::taken(Standing standing) const {
  const std::lock_guard lock(mutex_);
  return taken_[static_cast<size_t>(standing)];
}

bool Seats::MakeRoom(Account::Clock::time_point now) {
  std::unique_lock lock(mutex_);
  if (leaving_ >= most_standing_) return false;
  if (standing_[0].size() + standing_[1].size() <
      std::min(most_standing_, total_ + kStandingRoom - taken()))
    return true;
  Seat& oldest = *standing_[standing_[1].size() > standing_[0].size() ? 1 : 0].front();
  if (now - oldest.since_ < kGrace) return false;
  oldest.account()->HoldBack(Expense::kSeats);
  oldest.Vacate();
  oldest.leaving_ = true;
  ++leaving_;
  const std::function<void()> close = oldest.close_;
  lock.unlock();
  if (close) close();
  return true;
}

Seat::Seat(Seats& seats, const std::string& address) : seats_(seats) {
  Readdress(address);
  Stand(false);
}

Seat::~Seat() {
  const std::lock_guard lock(seats_.mutex_);
  Vacate();
  if (leaving_) --seats_.leaving_;
}

void Seat::OnPutOut(std::function<void()> close) {
  std::unique_lock lock(seats_.mutex_);
  if (!leaving_) return close_.swap(close);
  lock.unlock();
  if (close) close();
}

void Seat::Readdress(const std::string& address) {
  const std::lock_guard lock(seats_.mutex_);
  door_ = seats_.accounts_.Open("new connections from " + address, Standing::kStranger);
}

void Seat::Take(const AccountPtr& account) {
  const std::lock_guard lock(seats_.mutex_);
  const auto found = seats_.taken_by_.find(account.get());
  const size_t mine = found == seats_.taken_by_.end() ? 0 : found->second;
  if (!IsWithinShare(account->standing(), mine + 1, seats_.taken() + 1, seats_.total_, 1)) {
    account->HoldBack(Expense::kSeats);
    throw Error(ErrorCode::kBusy, "the server has all the clients that it takes from {} for now",
                account->name());
  }
  Hold hold(account);
  hold.SetLasting(Seats::kConnectionBytes, "a connection");
  Vacate();
  hold_ = std::move(hold);
  holder_ = account;
  seated_ = true;
  ++seats_.taken_by_[account.get()];
  ++seats_.taken_[static_cast<size_t>(account->standing())];
}

void Seat::Stand(bool known) {
  const std::lock_guard lock(seats_.mutex_);
  if (leaving_) return;
  Vacate();
  if (!known || account()->standing() == Standing::kStranger) holder_ = nullptr;
  hold_ = Hold(seats_.accounts_.own());
  hold_.Force(Seats::kConnectionBytes);
  std::list<Seat*>& standing = seats_.standing_[holder_ ? 1 : 0];
  place_ = standing.insert(standing.end(), this);
  since_ = Account::Clock::now();
}

void Seat::Vacate() {
  if (place_) seats_.standing_[holder_ ? 1 : 0].erase(*std::exchange(place_, std::nullopt));
  if (!std::exchange(seated_, false)) return;
  const Account* account = hold_.account().get();
  if (--seats_.taken_by_[account] == 0) seats_.taken_by_.erase(account);
  --seats_.taken_[static_cast<size_t>(account->standing())];
}

}  // namespace farfield
