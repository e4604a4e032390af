#pragma once

#include <chrono>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <future>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "edits/proposal.h"
#include "edits/sending.h"
#include "store/store.h"

namespace farfield {

// A batch on its way to the disk, for someone who awaits its outcome.
class Submission {
 public:
  virtual ~Submission() = default;
  virtual Proposal& proposal() = 0;
  // Called once, on the committer's thread, in order, and only once the batch is durable or
  // refused. The store's reads may show a batch a little before this call, so a watcher must skip a
  // ChunkChange whose revision is not above that of the ChunkState that it holds.
  virtual void Committed(EditOutcome outcome) = 0;

  Sending sending;
};

// What else happens on the committer's thread.
class CommitListener {
 public:
  virtual ~CommitListener() = default;
  // For each batch that another node stored, in the log's order among this node's own.
  virtual void Heard(EditOutcome /*outcome*/) {}
  // After each group that reached the disk, with the time from its start.
  virtual void Synced(std::chrono::duration<double> /*time*/) {}
  // Every second or so, and after each Write. It may read the store.
  virtual void Look() {}
  // After that, if the store takes writes. It may write, and returns whether it has more to do.
  virtual bool KeepUp() { return false; }
};

// Applies batches in the order in which they come, and commits them in groups on its own thread.
// If the store fails, every batch in that group is answered with kStorage and none is tried again.
// A trial write each second then finds out when the store has recovered.
class Committer {
 public:
  // `store` and `listener` must outlive the committer, which is this process's only writer to the
  // store. A group takes no more batches after `group_time`.
  explicit Committer(EditStore& store, CommitListener* listener = nullptr,
                     std::chrono::milliseconds group_time = std::chrono::milliseconds(20));
  // Finishes the batches that were submitted.
  ~Committer();

  // Any thread may call this, and it never waits. Throws kBusy if the queue is full, and then never
  // calls Committed. Every other refusal goes there.
  void Submit(std::shared_ptr<Submission> submission);

  // Changes something other than the log, in a transaction of its own. Any thread may call this,
  // and it returns once that is durable, or throws.
  void Write(const std::function<void(Sql&)>& write);

  // Why edits are refused; empty if they are not. Any thread may call this.
  std::string Failure() const;

 private:
  struct Request {
    std::shared_ptr<Submission> submission;
    size_t bytes = 0;
  };

  void Run();
  // With `mutex_` held.
  void TakeQueued(std::deque<Request>& taken);
  // Gives the outcomes of the first few requests, at least one.
  std::vector<EditOutcome> CommitGroup(std::deque<Request>& requests);
  // With the store's lock held.
  bool IsLate(const Sending& copy);
  void Answer(Request request, EditOutcome outcome);
  // Between groups: hears other nodes, tries a store that has failed, and calls the listener.
  // Returns whether it has more to do.
  bool Attend();
  void Hear();
  // Empty once the store has taken a write.
  void SetFailure(std::string failure);

  EditStore& store_;
  CommitListener* const listener_;
  const std::chrono::milliseconds group_time_;
  LateCopies late_{std::chrono::steady_clock::now()};

  mutable std::mutex mutex_;
  // The store's last failure, if no write has succeeded since.
  std::string failure_;
  // Set while the thread is using the store.
  std::optional<std::chrono::steady_clock::time_point> busy_since_;
  std::condition_variable wake_;
  std::deque<Request> queue_;
  std::vector<std::packaged_task<void()>> writes_;
  // These also count requests that have left the queue and are being committed.
  size_t unanswered_batches_ = 0;
  size_t unanswered_bytes_ = 0;
  bool stopping_ = false;
  bool woken_ = false;

  std::shared_ptr<void> listening_;
  std::thread thread_;
};

}  // namespace farfield
