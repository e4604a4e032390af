#include "runtime/threaded_runtime.h"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>

#include "stream/session.h"
#include "wire/convert.h"

namespace farfield {
namespace {

using std::chrono::milliseconds;

// While stopping: for edits to be stored, and for the last messages to go out.
constexpr milliseconds kEditsTime{5000};
constexpr milliseconds kFarewellTime{500};

std::chrono::nanoseconds WallAhead() {
  const auto wall = std::chrono::system_clock::now().time_since_epoch();
  return wall - std::chrono::steady_clock::now().time_since_epoch();
}

}  // namespace

ThreadedRuntime::Threads::Threads(ThreadedRuntime& runtime, Hub& own_hub,
                                  boost::asio::io_context& context, EditStore& store,
                                  int usable_cores)
    : hub(own_hub), io(context), cores(usable_cores), committer(store, &runtime) {}

ThreadedRuntime::ThreadedRuntime(Threads& threads) : threads_(threads), wall_ahead_(WallAhead()) {}

void ThreadedRuntime::Work(Lane lane, const AccountPtr& account, Job job) {
  const std::array by_lane{&threads_.quick,   &threads_.chunks, &threads_.planets,
                           &threads_.queries, &threads_.maps,   &threads_.edits};
  by_lane[static_cast<size_t>(lane)]->Run(account, std::move(job));
}

void ThreadedRuntime::Post(Job job) { boost::asio::post(threads_.io, std::move(job)); }

void ThreadedRuntime::Turn(const AccountPtr& account, Job job) {
  threads_.turns.Soon(account, std::move(job));
}

void ThreadedRuntime::Later(const AccountPtr& account, Job job) {
  threads_.turns.Later(account, std::move(job));
}

void ThreadedRuntime::Submit(std::shared_ptr<Submission> submission) {
  threads_.committer.Submit(std::move(submission));
}

int64_t ThreadedRuntime::SteadyNowMs() {
  const auto steady = std::chrono::steady_clock::now().time_since_epoch();
  return std::chrono::duration_cast<milliseconds>(steady + wall_ahead_.load()).count();
}

void ThreadedRuntime::StartBeating() {
  threads_.beat.expires_after(milliseconds(presence::kBeatMs));
  threads_.beat.async_wait([this](boost::system::error_code error) {
    if (error) return;
    wall_ahead_ = std::max(wall_ahead_.load(), WallAhead());
    if (threads_.hub.presence().Beat()) StartBeating();
  });
}

void ThreadedRuntime::Heard(EditOutcome outcome) {
  Post([this, outcome = std::move(outcome)]() mutable {
    threads_.hub.announcer().Add(std::move(outcome));
  });
}

void ThreadedRuntime::DrainHub(const Error& reason) {
  Hub& hub = threads_.hub;
  hub.Stop();
  RunWhile([&] { return hub.edits().size() > 0; }, kEditsTime);
  hub.TellAll([why = ToProto(reason)](Session& session) { session.Close(FromProto(why)); });
  RunWhile([&] { return hub.sessions() > 0; }, kFarewellTime);
}

void ThreadedRuntime::RunWhile(const std::function<bool()>& unfinished, milliseconds most) {
  const auto give_up = std::chrono::steady_clock::now() + most;
  // Other threads finish their part without waking this one.
  const auto busy = boost::asio::make_work_guard(threads_.io);
  while (unfinished() && std::chrono::steady_clock::now() < give_up)
    threads_.io.run_one_for(milliseconds(2));
}

}  // namespace farfield
