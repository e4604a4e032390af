#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "edits/actor.h"
#include "edits/effort.h"
#include "edits/kept_facts.h"
#include "store/transaction.h"

namespace farfield {

// A batch on its way into the log. One thread at a time may use it.
//
// Everyone's edits wait for the store's lock. So a server first rehearses a batch without the lock:
// that generates all that the batch needs, measures its work, and finds most refusals.
//
// An earlier copy of a resent batch may still be on its way, to any node. So the refusal of a
// resend is given only under the lock, and leaves a fence there. A copy passes that only by naming
// it, which takes a sender that is still there.
class Proposal {
 public:
  // `generated` must outlive it.
  Proposal(const Generated& generated, Actor actor, v1::EditBatch batch);

  // Plans it on the world as it is now, and stores nothing. Gives its refusal, if it would get one.
  std::optional<v1::Error> Rehearse(const EditReader& world);
  // Whether only Apply may give this refusal, which its last planning found.
  bool NeedsFence(const v1::Error& refusal) const;
  // Apply is to give it, unless another copy has been stored by then.
  void Uphold(v1::Error refusal) { upheld_ = std::move(refusal); }

  // As ApplyBatch. After a rehearsal it does little more than that did: if the world has changed so
  // that it would have to, the outcome is `again`, and so is that of any proposal that follows it.
  EditOutcome Apply(EditTransaction& transaction, int64_t time_ms);
  // It is submitted straight after `before`, and must not overtake it.
  void Follow(const Proposal& before) { put_off_before_ = before.put_off_; }

  // Apply is to store nothing, and ask for it to be sent again.
  void TurnBack() { turned_back_ = true; }

  // Whether it would take little under the lock, though its rehearsal failed.
  bool IsCheapToTry() const;

  // What its rehearsal read, for Sql::Expect.
  const std::vector<SqlRead>& reads() const { return reads_; }
  // On the wire.
  size_t bytes() const;
  // Of its last planning, in Effort's steps.
  uint64_t steps() const { return steps_; }
  // Frees the batch and the facts, which can take a while. Only steps() is then of use.
  void Discard();

 private:
  // The checks that need no stored state, once.
  void Prepare();
  // Plans it, and keeps only what that reads and the facts. Throws its refusal.
  void Try(Sql& db, Effort& effort);
  // Tries a small batch on guesses, which mostly find the facts that it needs. If they do not, it
  // is put off, and its next rehearsal is exact. Returns its steps if it went through.
  std::optional<uint64_t> Skim(const EditReader& world);
  // Throws its refusal. Gives nothing but an ack for a batch that is stored already.
  EditOutcome Plan(Sql& db, uint64_t head, Effort& effort, StateWrites& writes);
  void CheckFence(Sql& db) const;
  void Fence(Sql& db) const;

  Actor actor_;
  std::unique_ptr<KeptFacts> facts_;
  // As the batch had them.
  const bool resent_;
  const uint64_t fence_;
  LoggedBatch logged_;
  // The edits whose targets the server picks.
  std::vector<int> unnamed_;
  bool prepared_ = false;
  bool permitted_ = false;
  bool skimmed_ = false;
  bool turned_back_ = false;
  // Its last planning found its edit id free to use.
  bool id_free_ = false;
  std::optional<v1::Error> invalid_;
  std::optional<v1::Error> upheld_;
  // Set if a rehearsal found it stored already.
  std::optional<v1::EditAck> first_ack_;
  mutable std::optional<size_t> bytes_;
  std::vector<SqlRead> reads_;
  uint64_t steps_ = 0;
  // Under the lock. Unset if it has not been rehearsed.
  std::optional<uint64_t> allowed_steps_;
  const std::shared_ptr<bool> put_off_ = std::make_shared<bool>(false);
  std::shared_ptr<const bool> put_off_before_;
};

}  // namespace farfield
