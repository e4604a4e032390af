#pragma once

#include <array>
#include <functional>
#include <memory>
#include <string_view>

#include "access/account.h"
#include "core/now.h"
#include "edits/committer.h"

namespace farfield {

// Each kind of work has threads of its own, so that none waits for another. kQuick is for the short
// jobs that a view or an acknowledgement waits for.
enum class Lane { kQuick, kChunk, kPlanet, kQuery, kMap, kEdit };
inline constexpr std::array<std::string_view, 6> kLaneNames = {"quick jobs", "chunks", "planets",
                                                               "queries",    "maps",   "edits"};

// One network thread, and the threads round it; docs/threads.md says what each may do. Tests put
// queues in their place, and run the jobs in any order.
class Runtime {
 public:
  using Job = std::function<void()>;

  virtual ~Runtime() = default;

  // Any thread may call this, to run a job on a worker at the account's expense.
  virtual void Work(Lane lane, const AccountPtr& account, Job job) = 0;
  // Any thread may call this, to run jobs on this one in the order given. They go before
  // everyone's turns, so each must take next to no time.
  virtual void Post(Job job) = 0;
  // For this thread: runs a job here in the account's turn, and at its expense.
  virtual void Turn(const AccountPtr& account, Job job) = 0;
  // The same, after a pause.
  virtual void Later(const AccountPtr& account, Job job) = 0;
  // As Committer::Submit.
  virtual void Submit(std::shared_ptr<Submission> submission) = 0;
  // How many loads one account may have under way. The fewer, the sooner a client's next turn
  // comes.
  virtual int LoadsAtOnce() const { return 2; }
  // Milliseconds since 1970, on a clock that never goes back.
  virtual int64_t SteadyNowMs() { return NowMs(); }
  // From now on, call Presence::Beat on the hub's thread until it returns false.
  virtual void StartBeating() {}
};

}  // namespace farfield
