#include "edits/committer.h"

#include <pthread.h>
#include <spdlog/spdlog.h>

#include <algorithm>
#include <utility>

#include "core/error.h"
#include "core/hash.h"
#include "core/now.h"
#include "edits/limits.h"
#include "wire/convert.h"

namespace farfield {
namespace {

// A group closes once it reaches either, or its time, which bounds its memory and the wait of its
// first batch.
constexpr size_t kGroupBatches = 1024;
constexpr size_t kGroupBytes = size_t{4} << 20;

// Between looks at a store that nothing else has given a reason to look at.
constexpr std::chrono::seconds kAttendEvery{1};
// Longer than the largest group takes.
constexpr std::chrono::seconds kStalled{15};

constexpr size_t kBatchesReadAhead = 32;

// One round trip to the database in place of several for each batch.
void ReadAhead(Sql& db, const auto& requests, size_t first, size_t count) {
  std::vector<const SqlRead*> reads;
  for (size_t i = first; i < std::min(first + count, requests.size()); ++i) {
    for (const SqlRead& read : requests[i].submission->proposal().reads()) reads.push_back(&read);
  }
  if (!reads.empty()) db.Expect(reads);
}

// A disk with room for one small commit has not recovered, so the trial takes more.
void TryWriting(EditStore& store) {
  constexpr size_t kTrialBytes = size_t{256} << 10;
  // Bytes that PostgreSQL cannot compress.
  std::string bytes(kTrialBytes, '\0');
  for (size_t i = 0; i < bytes.size(); ++i) bytes[i] = static_cast<char>(Hash(0, i));
  for (const bool fill : {true, false}) {
    const std::unique_ptr<EditTransaction> transaction = store.Begin();
    transaction->db().Execute("DELETE FROM ballast");
    if (fill) transaction->db().Execute("INSERT INTO ballast VALUES (?)", Blob(bytes));
    transaction->Commit();
  }
}

}  // namespace

Committer::Committer(EditStore& store, CommitListener* listener,
                     std::chrono::milliseconds group_time)
    : store_(store),
      listener_(listener),
      group_time_(group_time),
      listening_(store.Listen([this] {
        const std::lock_guard lock(mutex_);
        woken_ = true;
        wake_.notify_one();
      })),
      thread_([this] { Run(); }) {}

Committer::~Committer() {
  {
    const std::lock_guard lock(mutex_);
    stopping_ = true;
  }
  wake_.notify_one();
  thread_.join();
}

void Committer::Submit(std::shared_ptr<Submission> submission) {
  const size_t bytes = submission->proposal().bytes();
  {
    const std::lock_guard lock(mutex_);
    // An empty queue takes anything, so an oversized batch hears kTooLarge, not kBusy for ever.
    if (unanswered_batches_ >= kMaxQueuedBatches ||
        (unanswered_batches_ > 0 && unanswered_bytes_ + bytes > kMaxQueuedBytes)) {
      throw Error(ErrorCode::kBusy, "{} edit batches of {} bytes await the disk; try again later",
                  unanswered_batches_, unanswered_bytes_);
    }
    queue_.push_back({std::move(submission), bytes});
    ++unanswered_batches_;
    unanswered_bytes_ += bytes;
  }
  wake_.notify_one();
}

void Committer::Write(const std::function<void(Sql&)>& write) {
  // An exception that two threads share is counted where ThreadSanitizer cannot see.
  std::optional<v1::Error> failure;
  std::packaged_task<void()> task([&] {
    try {
      const std::unique_ptr<EditTransaction> transaction = store_.Begin();
      write(transaction->db());
      transaction->Commit();
    } catch (const std::exception& error) {
      failure = ToProto(error);
      return;
    }
    Attend();
  });
  std::future<void> written = task.get_future();
  {
    const std::lock_guard lock(mutex_);
    if (stopping_) throw Error(ErrorCode::kBusy, "the server is shutting down");
    writes_.push_back(std::move(task));
  }
  wake_.notify_one();
  written.get();
  if (failure) throw FromProto(*failure);
}

std::string Committer::Failure() const {
  const std::lock_guard lock(mutex_);
  const bool stalled = busy_since_ && std::chrono::steady_clock::now() - *busy_since_ > kStalled;
  return stalled && failure_.empty() ? "the store does not answer" : failure_;
}

void Committer::Run() {
  pthread_setname_np(pthread_self(), "committer");
  std::deque<Request> taken;
  auto next_look = std::chrono::steady_clock::now() + kAttendEvery;
  while (true) {
    bool woken = false;
    std::vector<std::packaged_task<void()>> writes;
    {
      std::unique_lock lock(mutex_);
      busy_since_.reset();
      wake_.wait_until(lock, next_look, [&] {
        return !taken.empty() || !queue_.empty() || !writes_.empty() || woken_ || stopping_;
      });
      TakeQueued(taken);
      writes.swap(writes_);
      if (taken.empty() && writes.empty() && stopping_) return;
      woken = std::exchange(woken_, false);
      busy_since_ = std::chrono::steady_clock::now();
    }
    if (woken || std::chrono::steady_clock::now() >= next_look) {
      const auto start = std::chrono::steady_clock::now();
      const bool more = Attend();
      // Upkeep takes at most a quarter of the thread's time.
      const auto now = std::chrono::steady_clock::now();
      next_look = now + (more ? 3 * (now - start) : kAttendEvery);
    }
    for (std::packaged_task<void()>& write : writes) write();
    if (taken.empty()) continue;
    for (EditOutcome& outcome : CommitGroup(taken)) {
      Answer(std::move(taken.front()), std::move(outcome));
      taken.pop_front();
    }
  }
}

void Committer::TakeQueued(std::deque<Request>& taken) {
  for (; !queue_.empty() && taken.size() < kGroupBatches; queue_.pop_front())
    taken.push_back(std::move(queue_.front()));
}

std::vector<EditOutcome> Committer::CommitGroup(std::deque<Request>& requests) {
  std::vector<EditOutcome> outcomes;
  try {
    const auto start = std::chrono::steady_clock::now();
    const std::unique_ptr<EditTransaction> transaction = store_.Begin();
    Hear();
    {
      // Another node may have had the store's lock for a while.
      const std::lock_guard lock(mutex_);
      TakeQueued(requests);
    }
    const int64_t time_ms = NowMs();
    const uint64_t head = transaction->Head();
    const auto close_at = std::chrono::steady_clock::now() + group_time_;
    size_t bytes = 0;
    for (Request& request : requests) {
      // Then each batch asks again for what those before it have changed.
      if (const size_t done = outcomes.size(); done % kBatchesReadAhead == 0)
        ReadAhead(transaction->db(), requests, done, kBatchesReadAhead);
      const auto begun = std::chrono::steady_clock::now();
      ReadAhead(transaction->db(), requests, outcomes.size(), 1);
      Proposal& proposal = request.submission->proposal();
      if (IsLate(request.submission->sending)) proposal.TurnBack();
      outcomes.push_back(proposal.Apply(*transaction, time_ms));
      outcomes.back().time = std::chrono::steady_clock::now() - begun;
      bytes += request.bytes + outcomes.back().changes.ByteSizeLong();
      if (bytes >= kGroupBytes || std::chrono::steady_clock::now() >= close_at) break;
    }
    transaction->Commit();
    if (transaction->Head() == head) return outcomes;
    if (listener_) listener_->Synced(std::chrono::steady_clock::now() - start);
    SetFailure("");
  } catch (const std::exception& error) {
    SetFailure(error.what());
    // Refusals go too, since they may rest on batches that were never stored.
    outcomes.assign(requests.size(), {.error = ToProto(error)});
  }
  return outcomes;
}

bool Committer::IsLate(const Sending& copy) {
  if (!store_.IsShared()) return false;
  const auto now = std::chrono::steady_clock::now();
  late_.InTouch(now);
  return late_.Includes(copy, now);
}

bool Committer::Attend() {
  try {
    Hear();
    if (listener_) listener_->Look();
    if (!Failure().empty()) {
      TryWriting(store_);
      SetFailure("");
    }
    return listener_ && listener_->KeepUp();
  } catch (const std::exception& error) {
    SetFailure(error.what());
    return false;
  }
}

void Committer::Hear() {
  for (std::vector<EditOutcome> batches; !(batches = store_.TakeOthersBatches()).empty();) {
    if (!listener_) continue;
    for (EditOutcome& outcome : batches) listener_->Heard(std::move(outcome));
  }
  late_.InTouch(std::chrono::steady_clock::now());
}

void Committer::SetFailure(std::string failure) {
  const std::lock_guard lock(mutex_);
  if (failure == failure_) return;
  failure_ = std::move(failure);
  if (failure_.empty()) return spdlog::info("edits are taken again");
  spdlog::error("edits are refused: {}", failure_);
}

void Committer::Answer(Request request, EditOutcome outcome) {
  {
    const std::lock_guard lock(mutex_);
    --unanswered_batches_;
    unanswered_bytes_ -= request.bytes;
  }
  try {
    request.submission->Committed(std::move(outcome));
  } catch (const std::exception& error) {
    spdlog::error("the answer to an edit was lost: {}", error.what());
  }
}

}  // namespace farfield
