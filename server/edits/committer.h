#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "edits/generated.h"
#include "edits/store.h"

namespace farfield {

class EditStore;

// What became of a batch.
struct EditOutcome {
  // If set, nothing else is.
  std::optional<v1::Error> error;
  v1::EditAck ack;
  // Every chunk that the batch affected. Empty for a batch that had been stored before.
  v1::Changes changes;
};

// Applies batches in the order in which they come, and commits them in groups on its own thread.
class Committer {
 public:
  // Called once for each batch, on the committer's thread, in order, and only once it is durable.
  using Done = std::function<void(EditOutcome)>;

  // Both must outlive the committer, which is the store's only writer.
  Committer(EditStore& store, const Generated& generated);
  // Finishes the batches that were submitted.
  ~Committer();

  // Never waits. Throws kBusy if the queue is full, and then does not call `done`.
  void Submit(std::string author, v1::EditBatch batch, Done done);
};

}  // namespace farfield
