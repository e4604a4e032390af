#pragma once

#include <deque>
#include <map>
#include <memory>
#include <string>

#include "access/access.h"
#include "access/rates.h"
#include "edits/committer.h"
#include "stream/announcer.h"

namespace farfield {

// Whoever sent a batch: a session, or a request over HTTP.
class EditSender {
 public:
  explicit EditSender(Sending how) : sending(std::move(how)) {}
  virtual ~EditSender() = default;
  // On the hub's thread, once the changes are on their way to every watcher.
  virtual void Answer(EditOutcome outcome) = 0;

  Sending sending;
};

// A batch, with the memory that its sender pays for from its arrival until it has been announced.
class QueuedBatch final : public Submission, public std::enable_shared_from_this<QueuedBatch> {
 public:
  QueuedBatch(Hub& hub, Hold hold, Actor actor, v1::EditBatch batch);

  Hold& hold() { return hold_; }
  Proposal& proposal() override { return proposal_; }
  // On a worker. Gives the refusal, if there is one.
  std::optional<v1::Error> Rehearse();
  // Takes the outcome to Announcer::Add.
  void Committed(EditOutcome outcome) override;

 private:
  Hub& hub_;
  Hold hold_;
  Proposal proposal_;
  // What the hold needs for the batch alone.
  const size_t parsed_bytes_ = hold_.bytes();
};

// Takes clients' batches to the committer. Each account has a line, from which it sends a short run
// at a time: rehearsed on a worker, then stored, then announced. So however much one account has
// queued, another's batch waits for one run of it at most.
class EditQueue {
 public:
  explicit EditQueue(Hub& hub);

  // Throws if the client may not edit now. Ask before a large batch is parsed, on any thread.
  void Check(const Access& access, const std::string& address);
  // Commits a batch, tells everyone who watches what it changed, and then answers `sender`. It
  // takes the batch and the `hold` on its memory, whose account pays for all that follows. If it
  // throws as Check does, it leaves those and never answers.
  void Add(const Access& access, const std::string& address, v1::EditBatch& batch,
           size_t wire_bytes, Hold& hold, std::unique_ptr<EditSender> sender,
           Standpoint standpoint = {});
  // The account's next batch has been announced. `rewritten_bytes` are those of its changes, which
  // the outcome no longer has.
  void Settle(const AccountPtr& account, EditOutcome outcome, size_t rewritten_bytes);

  size_t size() const { return size_; }
  // The most that its batches have added to the store.
  uint64_t disk_bytes() const { return disk_bytes_; }
  // Forgets every sender. Nothing may be announced afterwards.
  void Abandon() { lines_.clear(); }

 private:
  struct Entry {
    std::shared_ptr<QueuedBatch> batch;
    std::unique_ptr<EditSender> sender;
    // Empty for an admin, who has no rate.
    std::string rate_key;
    // Towards the rate.
    int64_t paid = 0;
    int attempts = 0;
  };
  struct Line {
    std::deque<Entry> entries;
    // How many at the front are being rehearsed, or await their outcomes.
    size_t running = 0;
    // How many at the front were put off in this run, and are to be in the next.
    size_t put_off = 0;
    // Set if batches turned out so large that those behind them must wait.
    std::optional<v1::Error> overdrawn;
  };
  // Either how many of a run may go on to the committer, or why its first is refused.
  struct Rehearsed {
    size_t ready = 0;
    std::optional<v1::Error> refusal;
  };
  struct Candidate {
    std::shared_ptr<QueuedBatch> batch;
    bool small;
  };

  void Advance(const AccountPtr& account);
  // On a worker.
  static Rehearsed Rehearse(const std::vector<Candidate>& run);
  void Submit(const AccountPtr& account, const Rehearsed& rehearsed);
  // Answers the first entry that has not been put off.
  void Answer(Line& line, EditOutcome outcome, size_t rewritten_bytes);

  Hub& hub_;
  RateLimiter rates_;
  std::map<const Account*, Line> lines_;
  size_t size_ = 0;
  uint64_t disk_bytes_ = 0;
};

}  // namespace farfield
