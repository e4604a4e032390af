#include "stream/edit_queue.h"

#include <algorithm>

#include "access/metered.h"
#include "core/hash.h"
#include "edits/limits.h"
#include "stream/hub.h"
#include "wire/convert.h"

namespace farfield {
namespace {

using Clock = RateLimiter::Clock;

// So much work counts as one edit towards a player's rate.
constexpr uint64_t kTilesPerEdit = 100;
constexpr uint64_t kBytesPerEdit = 2048;

// A run ends at the first of these that it reaches.
constexpr size_t kRunBatches = 64;
constexpr size_t kAdminRunBatches = 1024;
constexpr std::chrono::milliseconds kRunTime{10};

// A batch of at most this count may be tried under the lock though its rehearsal failed.
constexpr int64_t kSmallCount = 16;
constexpr int kMostAttempts = 4;

int64_t CountOf(const v1::EditBatch& batch, size_t wire_bytes) {
  const int edits = std::min(batch.edits_size(), kMaxBatchEdits);
  uint64_t tiles = 0;
  for (int i = 0; i < edits; ++i) {
    const v1::SetTiles& set = batch.edits(i).set_tiles();
    const uint64_t area = uint64_t{std::max(set.width(), 1U)} * std::max(set.height(), 1U);
    tiles = std::min<uint64_t>(tiles + std::min<uint64_t>(area, kMaxBatchTiles), kMaxBatchTiles);
  }
  return static_cast<int64_t>(
      std::max<uint64_t>({1, static_cast<uint64_t>(edits) + batch.require_size(),
                          tiles / kTilesPerEdit, wire_bytes / kBytesPerEdit}));
}

// No player can have this name, since it has a control character. The store keeps no address.
std::string PayerAt(const std::string& address, const std::string& world_id) {
  return fmt::format("\x1f{:016x}",
                     Hash(Hash(0, std::string_view(world_id)), std::string_view(address)));
}

}  // namespace

QueuedBatch::QueuedBatch(Hub& hub, Hold hold, Actor actor, v1::EditBatch batch)
    : hub_(hub),
      hold_(std::move(hold)),
      proposal_(hub.world().generated(), std::move(actor), std::move(batch)) {}

// Planning under the lock takes as much memory as the rehearsal did at its peak.
std::optional<v1::Error> QueuedBatch::Rehearse() {
  hold_.Force(parsed_bytes_);
  std::optional<v1::Error> refusal;
  size_t peak_bytes = 0;
  {
    const Metered metered(hold_, "the batch");
    refusal = proposal_.Rehearse(*hub_.world().edits());
    peak_bytes = metered.peak_bytes();
  }
  if (!refusal || proposal_.NeedsFence(*refusal)) hold_.Force(peak_bytes);
  return refusal;
}

void QueuedBatch::Committed(EditOutcome outcome) {
  hub_.runtime().Post([self = shared_from_this(), outcome = std::move(outcome)]() mutable {
    self->hub_.announcer().Add(std::move(outcome), self);
  });
}

EditQueue::EditQueue(Hub& hub) : hub_(hub), rates_(hub.limits().edits_per_second, "edits") {}

void EditQueue::Check(const Access& access, const std::string& address) {
  access.Require("edit");
  if (hub_.stopping()) throw Error(ErrorCode::kBusy, "the server is shutting down");
  if (!access.admin()) rates_.Charge(RateKey(access, address), 0, Clock::now());
}

void EditQueue::Add(const Access& access, const std::string& address, v1::EditBatch& batch,
                    size_t wire_bytes, Hold& hold, std::unique_ptr<EditSender> sender,
                    Standpoint standpoint) {
  Check(access, address);
  Entry entry{.sender = std::move(sender), .paid = CountOf(batch, wire_bytes)};
  Actor actor{.player = access.player,
              .admin = access.admin(),
              .region = access.region,
              .groups = access.groups,
              .limits = access.limits,
              .standpoint = std::move(standpoint)};
  if (!access.admin()) {
    entry.rate_key = RateKey(access, address);
    rates_.Surcharge(entry.rate_key, entry.paid, Clock::now());
    actor.max_stored_bytes = hub_.limits().player_bytes;
    actor.max_daily_bytes = hub_.limits().daily_bytes;
    if (access.anonymous()) actor.payer = PayerAt(address, hub_.world().info().world_id());
  }
  const AccountPtr account = hold.account();
  entry.batch =
      std::make_shared<QueuedBatch>(hub_, std::move(hold), std::move(actor), std::move(batch));
  entry.batch->sending = std::move(entry.sender->sending);
  Line& line = lines_[account.get()];
  line.entries.push_back(std::move(entry));
  ++size_;
  // Batches that came together are then in one run.
  if (line.entries.size() == 1) hub_.runtime().Turn(account, [this, account] { Advance(account); });
}

void EditQueue::Advance(const AccountPtr& account) {
  const auto found = lines_.find(account.get());
  if (found == lines_.end() || found->second.running > 0) return;
  Line& line = found->second;
  line.put_off = 0;
  if (const std::optional<v1::Error> refusal = std::exchange(line.overdrawn, std::nullopt)) {
    while (!line.entries.empty()) {
      rates_.Refund(line.entries.front().rate_key, line.entries.front().paid);
      Answer(line, {.error = refusal}, 0);
    }
    line.overdrawn.reset();
  }
  if (line.entries.empty()) return static_cast<void>(lines_.erase(found));
  const size_t most = line.entries.front().rate_key.empty() ? kAdminRunBatches : kRunBatches;
  std::vector<Candidate> run;
  for (size_t i = 0; i < std::min(most, line.entries.size()); ++i)
    run.push_back({line.entries[i].batch, line.entries[i].paid <= kSmallCount});
  line.running = run.size();
  hub_.runtime().Work(Lane::kEdit, account, [this, account, run = std::move(run)] {
    hub_.runtime().Post([this, account, rehearsed = Rehearse(run)] { Submit(account, rehearsed); });
  });
}

// The first batch is rehearsed on a world that has every earlier one of its account's, so its
// refusal stands. A later one may fail only for want of those before it.
EditQueue::Rehearsed EditQueue::Rehearse(const std::vector<Candidate>& run) {
  const Clock::time_point stop_at = Clock::now() + kRunTime;
  Rehearsed rehearsed;
  for (const auto& [batch, small] : run) {
    std::optional<v1::Error> refusal = batch->Rehearse();
    Proposal& proposal = batch->proposal();
    if (refusal && rehearsed.ready > 0) {
      if (!small || !proposal.IsCheapToTry()) break;
    } else if (refusal && proposal.NeedsFence(*refusal)) {
      proposal.Uphold(std::move(*refusal));
    } else if (refusal) {
      proposal.Discard();
      return {.refusal = std::move(refusal)};
    }
    if (rehearsed.ready > 0) proposal.Follow(run[rehearsed.ready - 1].batch->proposal());
    ++rehearsed.ready;
    if (Clock::now() >= stop_at) break;
  }
  return rehearsed;
}

void EditQueue::Submit(const AccountPtr& account, const Rehearsed& rehearsed) {
  Line& line = lines_.at(account.get());
  std::optional<v1::Error> refusal = rehearsed.refusal;
  try {
    for (line.running = 0; line.running < rehearsed.ready; ++line.running)
      hub_.runtime().Submit(line.entries[line.running].batch);
  } catch (const Error& error) {
    refusal = ToProto(error);
  }
  if (line.running > 0) return;
  if (refusal->code() == v1::ERROR_CODE_RATE_LIMITED) account->HoldBack(Expense::kDisk);
  Answer(line, {.error = refusal}, 0);
  Advance(account);
}

void EditQueue::Settle(const AccountPtr& account, EditOutcome outcome, size_t rewritten_bytes) {
  Line& line = lines_.at(account.get());
  account->Spend(outcome.time, Clock::now());
  // Only the first of those that are put off is at fault.
  const int attempts = outcome.again && line.put_off == 0 ? ++line.entries.front().attempts : 0;
  if (attempts == kMostAttempts) {
    outcome = {.error = ToProto(Error(ErrorCode::kBusy, "its targets keep changing; try again"))};
  }
  if (outcome.again) {
    ++line.put_off;
  } else {
    Answer(line, std::move(outcome), rewritten_bytes);
  }
  if (--line.running == 0) Advance(account);
}

void EditQueue::Answer(Line& line, EditOutcome outcome, size_t rewritten_bytes) {
  const auto place = line.entries.begin() + static_cast<ptrdiff_t>(line.put_off);
  const Entry entry = std::move(*place);
  line.entries.erase(place);
  --size_;
  disk_bytes_ += outcome.disk_bytes;
  // Or a heavy batch that comes back with the fence would have to wait for its own first copy.
  if (outcome.error && outcome.error->fence() != 0 && !entry.rate_key.empty())
    rates_.Refund(entry.rate_key, entry.paid - 1);
  const auto count = static_cast<int64_t>(std::max(
      rewritten_bytes / kBytesPerEdit, entry.batch->proposal().steps() / kMaxStepsForEdit));
  try {
    if (!entry.rate_key.empty() && count > entry.paid) {
      rates_.Surcharge(entry.rate_key, count - entry.paid, Clock::now());
      rates_.Charge(entry.rate_key, 0, Clock::now());
    }
  } catch (const Error& error) {
    line.overdrawn = ToProto(error);
  }
  entry.sender->Answer(std::move(outcome));
}

}  // namespace farfield
