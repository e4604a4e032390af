#include "edits/committer.h"

#include <google/protobuf/io/coded_stream.h>
#include <google/protobuf/io/zero_copy_stream_impl_lite.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "core/error.h"
#include "core/now.h"
#include "edits/limits.h"
#include "edits/plan.h"
#include "edits/validate.h"
#include "wire/convert.h"

namespace farfield {
namespace {

// A group closes once it reaches either, which bounds its memory and the wait of its first batch.
constexpr size_t kGroupBatches = 1024;
constexpr size_t kGroupBytes = size_t{4} << 20;

// Equal for equal batches, whatever the order in which their maps were filled.
std::string Fingerprint(const v1::EditBatch& batch) {
  std::string bytes;
  {
    google::protobuf::io::StringOutputStream stream(&bytes);
    google::protobuf::io::CodedOutputStream coded(&stream);
    coded.SetSerializationDeterministic(true);
    batch.SerializeToCodedStream(&coded);
  }
  return bytes;
}

void PickIds(uint64_t first_sequence, v1::EditBatch& batch) {
  uint64_t sequence = first_sequence;
  for (v1::Edit& edit : *batch.mutable_edits()) {
    if (edit.target().empty()) edit.set_target("o" + std::to_string(sequence));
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

v1::EditAck AckOfResend(const LoggedBatch& first, v1::EditBatch again) {
  PickIds(first.first_sequence, again);
  if (Fingerprint(again) != Fingerprint(first.batch)) {
    throw Error(ErrorCode::kConflict,
                "the edit id {} was used for a different batch, at sequence number {}",
                Quoted(again.edit_id()), first.first_sequence);
  }
  return AckOf(first);
}

// A refusal is an outcome. An exception means that the transaction is lost.
EditOutcome ApplyBatch(const Generated& generated, EditTransaction& transaction,
                       LoggedBatch logged) {
  BatchPlan plan;
  try {
    ValidateAndNormalize(generated, logged.author, logged.batch);
    if (const auto first = transaction.FindBatch(logged.author, logged.batch.edit_id())) {
      return {.ack = AckOfResend(*first, std::move(logged.batch))};
    }
    PickIds(logged.first_sequence, logged.batch);
    plan = PlanBatch(generated, transaction, logged);
  } catch (const std::exception& error) {
    v1::Error refusal = ToProto(error);
    if (refusal.code() == v1::ERROR_CODE_STORAGE) throw;
    if (refusal.code() == v1::ERROR_CODE_INTERNAL) spdlog::error("edit failed: {}", error.what());
    return {.error = std::move(refusal)};
  }
  transaction.Append(logged, plan.writes);
  return {.ack = AckOf(logged),
          .changes = std::move(plan.changes),
          .resurfaced = std::move(plan.resurfaced)};
}

}  // namespace

Committer::Committer(EditStore& store, const Generated& generated, CommitterHooks hooks)
    : store_(store), generated_(generated), hooks_(std::move(hooks)), thread_([this] { Run(); }) {}

Committer::~Committer() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Committer::Submit(Actor actor, v1::EditBatch batch, Done done) {
  const size_t bytes = actor.player.size() + batch.ByteSizeLong();
  {
    const std::lock_guard lock(mutex_);
    // An empty queue takes anything, so an oversized batch hears kTooLarge, not kBusy for ever.
    if (unanswered_batches_ >= kMaxQueuedBatches ||
        (unanswered_batches_ > 0 && unanswered_bytes_ + bytes > kMaxQueuedBytes)) {
      throw Error(ErrorCode::kBusy, "{} edit batches of {} bytes await the disk; try again later",
                  unanswered_batches_, unanswered_bytes_);
    }
    queue_.push_back({std::move(actor), std::move(batch), std::move(done), bytes});
    ++unanswered_batches_;
    unanswered_bytes_ += bytes;
  }
  wake_.notify_one();
}

CommitterStatus Committer::Status() const {
  const std::lock_guard lock(mutex_);
  return {unanswered_batches_, failure_};
}

void Committer::Run() {
  std::deque<Request> taken;
  while (true) {
    {
      std::unique_lock lock(mutex_);
      wake_.wait(lock, [&] { return !taken.empty() || !queue_.empty() || stopping_; });
      for (; !queue_.empty() && taken.size() < kGroupBatches; queue_.pop_front()) {
        taken.push_back(std::move(queue_.front()));
      }
    }
    if (taken.empty()) return;
    for (EditOutcome& outcome : CommitGroup(taken)) {
      Answer(std::move(taken.front()), std::move(outcome));
      taken.pop_front();
    }
  }
}

std::vector<EditOutcome> Committer::CommitGroup(std::deque<Request>& requests) {
  std::vector<EditOutcome> outcomes;
  try {
    const auto start = std::chrono::steady_clock::now();
    const std::unique_ptr<EditTransaction> transaction = store_.Begin();
    const int64_t time_ms = NowMs();
    size_t bytes = 0;
    for (Request& request : requests) {
      outcomes.push_back(ApplyBatch(
          generated_, *transaction,
          {transaction->Head() + 1, request.actor.player, time_ms, std::move(request.batch)}));
      bytes += request.bytes + outcomes.back().changes.ByteSizeLong();
      if (bytes >= kGroupBytes) break;
    }
    transaction->Commit();
    if (hooks_.committed) hooks_.committed(std::chrono::steady_clock::now() - start);
    const std::lock_guard lock(mutex_);
    failure_.clear();
  } catch (const std::exception& error) {
    const std::lock_guard lock(mutex_);
    if (failure_ != error.what()) spdlog::error("edits are refused: {}", error.what());
    failure_ = error.what();
    // Refusals go too, since they may rest on batches that were never stored.
    outcomes.assign(requests.size(), {.error = ToProto(error)});
  }
  return outcomes;
}

void Committer::Answer(Request request, EditOutcome outcome) {
  {
    const std::lock_guard lock(mutex_);
    --unanswered_batches_;
    unanswered_bytes_ -= request.bytes;
  }
  try {
    request.done(std::move(outcome));
  } catch (const std::exception& error) {
    spdlog::error("the answer to an edit was lost: {}", error.what());
  }
}

}  // namespace farfield
