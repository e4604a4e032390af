#pragma once

#include <array>
#include <chrono>
#include <functional>
#include <memory>
#include <string_view>

#include "accounts/account.h"
#include "edits/committer.h"

namespace farfield {

// Each kind of work has threads of its own, so that none waits for another. kQuick is for the short
// jobs that a view or an acknowledgement waits for.
enum class Lane { kQuick, kChunk, kPlanet, kQuery, kMap, kEdit };
inline constexpr std::array<std::string_view, 6> kLaneNames = {"quick jobs", "chunks", "planets",
                                                               "queries",    "maps",   "edits"};

// What takes this much memory is freed on a worker.
inline constexpr size_t kSlowToFreeBytes = size_t{1} << 20;

// The threads round the hub; docs/threads.md says what each may do. Tests put queues in their
// place, and run the jobs in any order.
struct Runtime {
  using Job = std::function<void()>;

  // Any thread may call this, to run a job on a worker at the account's expense.
  std::function<void(Lane, const AccountPtr&, Job)> work;
  // Any thread may call this, to run jobs on the hub's thread in the order given. They go before
  // everyone's turns, so each must take next to no time.
  std::function<void(Job)> post;
  // For the hub's thread: runs a job there in the account's turn, and at its expense.
  std::function<void(const AccountPtr&, Job)> turn;
  // The same, after a pause.
  std::function<void(const AccountPtr&, Job)> later;
  // As Committer::Submit.
  std::function<void(std::shared_ptr<Proposal>, Committer::Done)> commit;
  // How many loads one account may have under way. The fewer, the sooner a client's next turn
  // comes.
  int loads_at_once = 2;
  // Told how long each chunk kept a view waiting. It may be empty.
  std::function<void(std::chrono::duration<double>)> chunk_ready;
};

}  // namespace farfield
