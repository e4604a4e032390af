#pragma once

#include "store/tables.h"

namespace farfield {

// The surfaces' records, as one connection sees them.
class SqlLedger : public SurfaceLedger {
 public:
  explicit SqlLedger(Sql& db) : db_(db) {}

  Sql& db() const { return db_; }

  std::vector<uint64_t> RevisionDigests() const override { return tables::RevisionDigests(db_); }
  v1::SurfaceSettings ReadRevision(uint32_t revision) const override {
    return tables::ReadRevision(db_, revision);
  }
  std::optional<SurfaceRecord> FindPin(std::string_view planet) const override {
    return tables::FindPin(db_, planet);
  }

 private:
  Sql& db_;
};

// The right to change the tables, for one thread. Reads of db() see its own writes; nobody else
// does until Commit, and destroying it before then undoes them. Every call may throw kStorage,
// after which the transaction is only fit to be destroyed.
class EditTransaction {
 public:
  EditTransaction(const EditTransaction&) = delete;
  EditTransaction& operator=(const EditTransaction&) = delete;
  virtual ~EditTransaction() { db_.Rollback(); }

  Sql& db() const { return db_; }
  uint64_t Head() const { return head_; }

  // The batch must start at Head() + 1, and its sender must not have used its edit id before.
  // `outcome` is what other nodes will hear of it.
  void Append(const LoggedBatch& logged, const StateWrites& writes, const EditOutcome& outcome) {
    tables::Append(db_, logged, writes);
    head_ += logged.batch.edits_size();
    appended_ += logged.batch.edits_size();
    marks_.insert(marks_.end(), writes.marks.begin(), writes.marks.end());
    Tell(outcome);
  }

  // Returns once everything that was written is durable. If it throws, either all of it is stored
  // or none, and there is no telling which.
  void Commit() {
    if (appended_ > 0) tables::WriteMarks(db_, head_ - appended_, head_, marks_);
    MakeDurable();
  }

 protected:
  explicit EditTransaction(Sql& db) : db_(db) {}

  virtual void MakeDurable() = 0;
  virtual void Tell(const EditOutcome& /*outcome*/) {}

  uint64_t head_ = 0;

 private:
  Sql& db_;
  uint64_t appended_ = 0;
  std::vector<Mark> marks_;
};

}  // namespace farfield
