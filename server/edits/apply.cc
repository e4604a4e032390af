#include "edits/apply.h"

#include <spdlog/spdlog.h>

#include "edits/permissions.h"
#include "edits/plan.h"
#include "edits/validate.h"
#include "wire/convert.h"

namespace farfield {
namespace {

std::string PickedId(uint64_t sequence) { return "o" + std::to_string(sequence); }

void PickIds(uint64_t first_sequence, v1::EditBatch& batch) {
  uint64_t sequence = first_sequence;
  for (v1::Edit& edit : *batch.mutable_edits()) {
    if (edit.target().empty()) edit.set_target(PickedId(sequence));
    ++sequence;
  }
}

v1::EditAck AckOf(const LoggedBatch& logged) {
  v1::EditAck ack;
  ack.set_edit_id(logged.batch.edit_id());
  ack.set_first_sequence(logged.first_sequence);
  for (const v1::Edit& edit : logged.batch.edits()) ack.add_targets(edit.target());
  return ack;
}

v1::EditAck AckOfResend(const tables::SpentId& first, LoggedBatch again) {
  again.first_sequence = first.first_sequence;
  PickIds(again.first_sequence, again.batch);
  if (tables::DigestOf(again.batch) != first.digest) {
    throw Error(ErrorCode::kConflict,
                "the edit id {} was used for a different batch, at sequence number {}",
                Quoted(again.batch.edit_id()), first.first_sequence);
  }
  return AckOf(again);
}

}  // namespace

EditOutcome ApplyBatch(const Generated& generated, EditTransaction& transaction, const Actor& actor,
                       v1::EditBatch batch, int64_t time_ms) {
  LoggedBatch logged{transaction.Head() + 1, actor.player, time_ms, std::move(batch)};
  BatchPlan plan;
  try {
    ValidateAndNormalize(generated, logged.sender, logged.batch);
    Permissions::CheckBatch(actor, logged.batch);
    // An admin with no name leaves no trace of its own.
    if (logged.sender.empty()) logged.sender = logged.batch.player();
    if (logged.sender == logged.batch.player()) logged.batch.clear_player();
    const auto first = tables::FindBatch(transaction.db(), logged.sender, logged.batch.edit_id());
    if (first) return {.ack = AckOfResend(*first, std::move(logged))};
    PickIds(logged.first_sequence, logged.batch);
    plan = PlanBatch(generated, transaction.db(), actor, logged);
  } catch (const std::exception& error) {
    v1::Error refusal = ToProto(error);
    if (refusal.code() == v1::ERROR_CODE_STORAGE) throw;
    if (refusal.code() == v1::ERROR_CODE_INTERNAL) spdlog::error("edit failed: {}", error.what());
    return {.error = std::move(refusal)};
  }
  EditOutcome outcome{.ack = AckOf(logged),
                      .changes = std::move(plan.changes),
                      .resurfaced = std::move(plan.resurfaced)};
  transaction.Append(logged, plan.writes, outcome);
  return outcome;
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
  const EditOutcome outcome = ApplyBatch(generated, transaction, Actor::Admin(logged.sender),
                                         std::move(logged.batch), logged.time_ms);
  if (outcome.error) throw FromProto(*outcome.error);
  if (outcome.ack.first_sequence() != logged.first_sequence) throw elsewhere();
  return true;
}

}  // namespace farfield
