#pragma once

#include <deque>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "accounts/rates.h"
#include "stream/access.h"
#include "stream/announcer.h"

namespace farfield {

// Takes clients' batches to the committer. Each account has a line, from which it sends a short run
// at a time: rehearsed on a worker, then stored, then announced. So however much one account has
// queued, another's batch waits for one run of it at most.
class EditQueue {
 public:
  using Done = std::function<void(EditOutcome)>;

  explicit EditQueue(Hub& hub);

  // Throws if the client may not edit now. Ask before a large batch is parsed.
  void Check(const Access& access, const std::string& address);
  // Commits a batch, tells everyone who watches what it changed, and then calls `done`. It takes
  // the batch and the `hold` on its memory, whose account pays for all that follows. If it throws
  // as Check does, it leaves those and never calls `done`.
  void Add(const Access& access, const std::string& address, v1::EditBatch& batch,
           size_t wire_bytes, Hold& hold, Done done);

  size_t size() const { return size_; }
  // Forgets every `done`. Nothing may be announced afterwards.
  void Abandon() { lines_.clear(); }

 private:
  struct Entry {
    std::shared_ptr<HeldProposal> held;
    Done done;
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
    std::shared_ptr<HeldProposal> held;
    bool small;
  };

  void Advance(const AccountPtr& account);
  // On a worker.
  Rehearsed Rehearse(const std::vector<Candidate>& run) const;
  void Submit(const AccountPtr& account, const Rehearsed& rehearsed);
  void Settle(const AccountPtr& account, EditOutcome outcome, size_t rewritten_bytes);
  // Answers the first entry that has not been put off.
  void Answer(Line& line, EditOutcome outcome, size_t rewritten_bytes);

  Hub& hub_;
  RateLimiter rates_;
  std::map<const Account*, Line> lines_;
  size_t size_ = 0;
};

}  // namespace farfield
