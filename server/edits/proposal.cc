#include "edits/proposal.h"

#include <absl/cleanup/cleanup.h>
#include <spdlog/spdlog.h>

#include "core/now.h"
#include "edits/limits.h"
#include "edits/operations.h"
#include "edits/permissions.h"
#include "edits/plan.h"
#include "edits/validate.h"
#include "store/fence_table.h"
#include "wire/convert.h"

namespace farfield {
namespace {

// What a batch may take under the lock beyond twice its rehearsal. A small one that rests on an
// earlier one, which its rehearsal could not see, gets by on this.
constexpr uint64_t kSpareSteps = 1000;
constexpr size_t kMostSkimmedBytes = 2048;

uint64_t MostSteps(const Actor& actor, const v1::EditBatch& batch) {
  return actor.admin
             ? UINT64_MAX
             : kMaxBatchSteps + kMaxStepsForEdit * (batch.edits_size() + batch.require_size());
}

v1::EditAck AckOf(const LoggedBatch& logged, const std::vector<int64_t>& sums) {
  v1::EditAck ack;
  ack.set_edit_id(logged.batch.edit_id());
  ack.set_first_sequence(logged.first_sequence);
  for (const v1::Edit& edit : logged.batch.edits()) ack.add_targets(edit.target());
  ack.mutable_values()->Add(sums.begin(), sums.end());
  return ack;
}

v1::Error RefusalOf(const std::exception& error) {
  v1::Error refusal = ToProto(error);
  if (refusal.code() == v1::ERROR_CODE_INTERNAL) spdlog::error("edit failed: {}", error.what());
  return refusal;
}

}  // namespace

Proposal::Proposal(const Generated& generated, Actor actor, v1::EditBatch batch)
    : actor_(std::move(actor)),
      facts_(std::make_unique<KeptFacts>(generated)),
      resent_(batch.resent()),
      fence_(batch.fence()),
      logged_{.sender = actor_.player, .batch = std::move(batch), .payer = actor_.payer} {
  logged_.batch.clear_resent();
  logged_.batch.clear_fence();
}

size_t Proposal::bytes() const {
  if (!bytes_) bytes_ = actor_.player.size() + logged_.batch.ByteSizeLong();
  return *bytes_;
}

bool Proposal::IsCheapToTry() const { return steps_ <= kSpareSteps; }

void Proposal::Discard() {
  facts_.reset();
  v1::EditBatch().Swap(&logged_.batch);
}

void Proposal::Prepare() {
  if (prepared_) return;
  v1::EditBatch& batch = logged_.batch;
  bytes();
  // A field that it drops must still be refused by a second attempt.
  if (invalid_) throw FromProto(*invalid_);
  try {
    if (!actor_.replays) SpellOut(actor_, batch);
    ValidateAndNormalize(*facts_, logged_.sender, batch);
    Permissions::TakeOnPlayer(actor_, batch);
    Permissions::CheckAuthor(actor_, batch);
  } catch (const Error& error) {
    invalid_ = ToProto(error);
    throw;
  }
  // An admin with no name leaves no trace of its own.
  if (logged_.sender.empty()) logged_.sender = batch.player();
  if (logged_.sender == batch.player()) batch.clear_player();
  for (int index = 0; index < batch.edits_size(); ++index) {
    if (batch.edits(index).target().empty()) unnamed_.push_back(index);
  }
  prepared_ = true;
}

EditOutcome Proposal::Plan(Sql& db, uint64_t head, Effort& effort, StateWrites& writes) {
  id_free_ = false;
  const auto first = tables::FindBatch(db, logged_.sender, logged_.batch.edit_id());
  logged_.first_sequence = first ? first->first_sequence : head + 1;
  for (const int index : unnamed_)
    logged_.batch.mutable_edits(index)->set_target(PickedId(logged_.first_sequence + index));
  if (first && tables::DigestOf(logged_.batch) != first->digest) {
    throw Error(ErrorCode::kConflict,
                "the edit id {} was used for a different batch, at sequence number {}",
                Quoted(logged_.batch.edit_id()), first->first_sequence);
  }
  if (first) return {.ack = AckOf(logged_, first->sums)};
  // Only what a server was sent is rehearsed, and nothing else can come late.
  if (allowed_steps_) CheckFence(db);
  id_free_ = true;
  if (upheld_) throw FromProto(*upheld_);
  // Not before, since another copy may have come with another token.
  if (!permitted_) Permissions::CheckBatch(actor_, logged_.batch);
  permitted_ = true;
  BatchPlan plan = PlanBatch(*facts_, db, actor_, logged_, effort);
  writes = std::move(plan.writes);
  auto sum = plan.sums.begin();
  for (v1::Edit& edit : *logged_.batch.mutable_edits()) {
    if (edit.has_add()) edit.mutable_add()->set_sum(*sum++);
  }
  return {.ack = AckOf(logged_, plan.sums),
          .changes = std::move(plan.changes),
          .resurfaced = std::move(plan.resurfaced),
          .time_ms = logged_.time_ms,
          .disk_bytes = plan.disk_bytes};
}

void Proposal::CheckFence(Sql& db) const {
  const int64_t until_ms = tables::FindFence(db, logged_.sender, logged_.batch.edit_id());
  if (until_ms <= logged_.time_ms || std::cmp_equal(until_ms, fence_)) return;
  Error refusal(ErrorCode::kBusy,
                "a resend under the edit id {} was refused, and this may be an earlier copy; to "
                "use the id again, send it with the fence {}",
                Quoted(logged_.batch.edit_id()), until_ms);
  refusal.fence = until_ms;
  throw Error(std::move(refusal));
}

bool Proposal::NeedsFence(const v1::Error& refusal) const {
  const v1::ErrorCode code = refusal.code();
  return resent_ && id_free_ && code != v1::ERROR_CODE_BUSY &&
         code != v1::ERROR_CODE_RATE_LIMITED && code != v1::ERROR_CODE_STORAGE;
}

void Proposal::Fence(Sql& db) const {
  const std::string& edit_id = logged_.batch.edit_id();
  const std::string& payer = actor_.payer.empty() ? actor_.player : actor_.payer;
  const int64_t last_ms = tables::FindFence(db, logged_.sender, edit_id);
  tables::DropEndedFences(db, logged_.time_ms);
  if (!actor_.admin) tables::DropOldestFences(db, payer, kMaxPlayerFences - 1);
  tables::WriteFence(db, logged_.sender, edit_id, payer,
                     std::max(logged_.time_ms + kFenceMs, last_ms + 1));
}

void Proposal::Try(Sql& db, Effort& effort) {
  StateWrites writes;
  const uint64_t head = tables::Head(db);
  reads_.clear();
  db.NoteReads(&reads_);
  const absl::Cleanup noted = [&] { db.NoteReads(nullptr); };
  const EditOutcome outcome = Plan(db, head, effort, writes);
  // Comparing a resend with the log is as much work as it is long.
  if (logged_.first_sequence <= head) first_ack_ = outcome.ack;
}

std::optional<uint64_t> Proposal::Skim(const EditReader& world) {
  if (std::exchange(skimmed_, true) || bytes() > kMostSkimmedBytes) return std::nullopt;
  std::optional<uint64_t> steps;
  world.Skim([&](Sql& db) {
    try {
      Effort effort(kSpareSteps);
      Try(db, effort);
      steps = effort.steps();
    } catch (const std::exception&) {
      // Only an exact rehearsal may refuse it.
    }
  });
  return steps;
}

std::optional<v1::Error> Proposal::Rehearse(const EditReader& world) {
  Effort effort(MostSteps(actor_, logged_.batch));
  facts_->Seal(false);
  put_off_before_ = nullptr;
  *put_off_ = id_free_ = false;
  upheld_.reset();
  allowed_steps_ = kSpareSteps;
  std::optional<v1::Error> refusal;
  try {
    Prepare();
    logged_.time_ms = NowMs();
    if (const std::optional<uint64_t> steps = Skim(world)) {
      effort.Spend(*steps);
    } else {
      world.Inspect([&](Sql& db) { Try(db, effort); });
    }
    allowed_steps_ = std::min(2 * effort.steps() + kSpareSteps, MostSteps(actor_, logged_.batch));
  } catch (const std::exception& error) {
    refusal = RefusalOf(error);
  }
  steps_ = effort.steps();
  return refusal;
}

EditOutcome Proposal::Apply(EditTransaction& transaction, int64_t time_ms) {
  *put_off_ = put_off_before_ && *put_off_before_;
  if (*put_off_) return {.again = true};
  if (first_ack_) return {.ack = *first_ack_};
  if (turned_back_) {
    return {.error = ToProto(
                Error(ErrorCode::kBusy, "it waited too long for the database; send it again"))};
  }
  Effort effort(allowed_steps_.value_or(MostSteps(actor_, logged_.batch)));
  facts_->Seal(allowed_steps_.has_value());
  logged_.time_ms = time_ms;
  StateWrites writes;
  EditOutcome outcome;
  try {
    Prepare();
    outcome = Plan(transaction.db(), transaction.Head(), effort, writes);
  } catch (const std::exception& error) {
    outcome.error = RefusalOf(error);
    if (outcome.error->code() == v1::ERROR_CODE_STORAGE) throw;
  }
  if (!upheld_) steps_ = effort.steps();
  *put_off_ = allowed_steps_ && (facts_->missed() || effort.exhausted());
  if (*put_off_) return {.again = true};
  if (outcome.error && NeedsFence(*outcome.error)) Fence(transaction.db());
  if (!outcome.error && logged_.first_sequence > transaction.Head())
    transaction.Append(logged_, writes, outcome);
  return outcome;
}

}  // namespace farfield
