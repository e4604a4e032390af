#include "edits/apply.h"

#include "edits/operations.h"
#include "edits/proposal.h"
#include "wire/convert.h"

namespace farfield {

EditOutcome ApplyBatch(const Generated& generated, EditTransaction& transaction, const Actor& actor,
                       v1::EditBatch batch, int64_t time_ms) {
  return Proposal(generated, actor, std::move(batch)).Apply(transaction, time_ms);
}

bool ReplayBatch(const Generated& generated, EditTransaction& transaction, LoggedBatch logged) {
  const uint64_t head = transaction.Head();
  const auto elsewhere = [&] {
    return Error(ErrorCode::kConflict,
                 "this batch is edit {} of another history: the world's own log {} edit {}",
                 logged.first_sequence, logged.first_sequence > head ? "ends at" : "differs by",
                 std::min(head, logged.first_sequence));
  };
  if (logged.first_sequence > head + 1) throw elsewhere();
  if (logged.first_sequence <= head) {
    if (const uint64_t compacted = tables::ReadHorizon(transaction.db()).sequence;
        logged.first_sequence <= compacted) {
      throw Error(ErrorCode::kCompacted,
                  "the world's log is compacted up to edit {}, so this batch cannot be compared "
                  "with it; export with --after {}",
                  compacted, compacted);
    }
    const auto stored = tables::FindBatch(transaction.db(), logged.sender, logged.batch.edit_id());
    if (!stored || stored->first_sequence != logged.first_sequence ||
        stored->digest != tables::DigestOf(logged.batch))
      throw elsewhere();
    return false;
  }
  uint64_t sequence = logged.first_sequence;
  for (v1::Edit& edit : *logged.batch.mutable_edits()) {
    if (edit.has_create() && edit.target() == PickedId(sequence)) edit.clear_target();
    ++sequence;
  }
  const Actor actor{.player = logged.sender, .admin = true, .payer = logged.payer, .replays = true};
  const EditOutcome outcome =
      ApplyBatch(generated, transaction, actor, std::move(logged.batch), logged.time_ms);
  if (outcome.error) throw FromProto(*outcome.error);
  if (outcome.ack.first_sequence() != logged.first_sequence) throw elsewhere();
  return true;
}

}  // namespace farfield
