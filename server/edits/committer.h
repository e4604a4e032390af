#pragma once

#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <optional>
#include <string>
#include <thread>
#include <vector>

#include "edits/generated.h"
#include "edits/plan.h"
#include "edits/store.h"

namespace farfield {

// What became of a batch.
struct EditOutcome {
  // If set, nothing else is.
  std::optional<v1::Error> error;
  v1::EditAck ack;
  // Every chunk that the batch affected, sorted. Empty for a batch that had been stored before.
  v1::Changes changes;
  Resurfaced resurfaced;
};

// Applies batches in the order in which they come, and commits them in groups on its own thread.
// If the store fails, every batch in that group is answered with kStorage and none is tried again.
class Committer {
 public:
  // Called once for each batch, on the committer's thread, in order, and only once it is durable.
  // The store's reads may show a batch a little before this call, so a watcher must skip a
  // ChunkChange whose revision is not above that of the ChunkState that it holds.
  using Done = std::function<void(EditOutcome)>;

  // Both must outlive the committer, which is the store's only writer.
  Committer(EditStore& store, const Generated& generated);
  // Finishes the batches that were submitted.
  ~Committer();

  // Any thread may call this, and it never waits. Throws kBusy if the queue is full, and then does
  // not call `done`. Every other refusal goes to `done`.
  void Submit(std::string author, v1::EditBatch batch, Done done);

 private:
  struct Request {
    std::string author;
    v1::EditBatch batch;
    Done done;
    size_t bytes = 0;
  };

  void Run();
  // Gives the outcomes of the first few requests, at least one, whose batches it uses up.
  std::vector<EditOutcome> CommitGroup(std::deque<Request>& requests);
  void Answer(Request request, EditOutcome outcome);

  EditStore& store_;
  const Generated& generated_;
  // The store's last failure, if no group has succeeded since. Only for the committer's thread.
  std::string failure_;

  std::mutex mutex_;
  std::condition_variable wake_;
  std::deque<Request> queue_;
  // These also count requests that have left the queue and are being committed.
  size_t unanswered_batches_ = 0;
  size_t unanswered_bytes_ = 0;
  bool stopping_ = false;

  std::thread thread_;
};

}  // namespace farfield
