#pragma once

// The reading half of both stores.

#include <absl/cleanup/cleanup.h>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

#include "store/tables.h"

namespace farfield {

// Connections that only read, lent to one thread at a time. A few are opened at the start, so reads
// go on when the process runs out of file descriptors. More follow if long reads take all of those.
class ReadPool {
 public:
  // `connect` throws unless the database holds a world that this program can read.
  explicit ReadPool(const std::function<std::unique_ptr<Sql>()>& connect);

  // If the connection turns out to have been lost, `read` runs once more on a new one.
  void Lend(const std::function<void(Sql&)>& read);

 private:
  struct Loan;

  std::unique_ptr<Sql> Take();

  const std::function<std::unique_ptr<Sql>()> connect_;
  std::mutex mutex_;
  std::condition_variable returned_;
  std::vector<std::unique_ptr<Sql>> idle_;
  size_t opened_ = 0;
};

// `Interface` is EditReader or EditStore.
template <typename Interface>
class SqlReader : public Interface {
 public:
  explicit SqlReader(const std::function<std::unique_ptr<Sql>()>& connect)
      : pool_(std::make_unique<ReadPool>(connect)), world_(Read(tables::ReadWorld)) {
    // Better to learn now than at the first edit that the end of the log is unreadable.
    Read(tables::Head);
  }

  const WorldRecord& World() const override { return world_; }
  uint64_t Head() const override { return Read(tables::Head); }
  v1::LogPage ReadLog(uint64_t after, size_t max_bytes) const override {
    return ReadAtOnce(tables::ReadLog, after, max_bytes);
  }
  std::optional<v1::Object> FindObject(std::string_view id) const override {
    std::optional<Charged<v1::Object>> found = Read(tables::FindObject, id);
    if (!found) return std::nullopt;
    return std::move(found->state);
  }
  std::vector<v1::Object> FindByName(std::string_view name, size_t limit,
                                     std::string_view after) const override {
    return ReadAtOnce(tables::FindByName, name, limit, after);
  }
  std::vector<v1::Object> FindMembers(std::string_view star) const override {
    return Read(tables::FindMembers, star);
  }
  bool HasEditsWithin(std::string_view star) const override {
    return ReadAtOnce(tables::HasEditsWithin, star);
  }
  v1::ChunkState ReadChunk(const ChunkKey& key) const override {
    // Nearly every chunk has no edits, and one statement tells.
    if (Read(tables::ChunkRevision, key) > 0) return ReadAtOnce(tables::ReadChunk, key);
    v1::ChunkState state;
    *state.mutable_key() = ToProto(key);
    return state;
  }
  ChunkAge VisitChunk(const ChunkKey& key, const std::function<void()>& start,
                      const ChunkVisitor& visitor) const override {
    ChunkAge age;
    pool_->Lend([&](Sql& db) {
      start();
      if (age = tables::AgeOf(db, key); age.revision == 0) return;
      const Snapshot snapshot(db);
      age = tables::AgeOf(db, key);
      tables::VisitChunk(db, key, visitor);
    });
    return age;
  }
  std::vector<ChunkKey> EditedChunks(uint32_t tier, const Cell& low,
                                     const Cell& high) const override {
    return ReadAtOnce(tables::EditedChunks, tier, low, high);
  }
  std::vector<uint64_t> RevisionDigests() const override { return Read(tables::RevisionDigests); }
  v1::SurfaceSettings ReadRevision(uint32_t revision) const override {
    return Read(tables::ReadRevision, revision);
  }
  std::optional<SurfaceRecord> FindPin(std::string_view planet) const override {
    return Read(tables::FindPin, planet);
  }
  void Skim(const std::function<void(Sql&)>& read) const override {
    pool_->Lend([&](Sql& db) {
      if (!db.BeginSkim()) return;
      const absl::Cleanup end = [&] { db.Rollback(); };
      read(db);
    });
  }
  void Inspect(const std::function<void(Sql&)>& read) const override {
    // A tool's work cannot be done twice, so its failure must not reach the pool.
    std::exception_ptr failure;
    pool_->Lend([&](Sql& db) {
      const Snapshot snapshot(db);
      tables::Head(db);
      try {
        read(db);
      } catch (...) {
        failure = std::current_exception();
      }
    });
    if (failure) std::rethrow_exception(failure);
  }

 protected:
  void RereadWorld() { world_ = Read(tables::ReadWorld); }
  void CloseReaders() { pool_.reset(); }

 private:
  // For a reader in tables.h that runs one statement.
  template <typename Result, typename... Parameters>
  Result Read(Result (*reader)(Sql&, Parameters...), const auto&... arguments) const {
    Result result{};
    pool_->Lend([&](Sql& db) { result = reader(db, arguments...); });
    return result;
  }

  // For one that runs several.
  template <typename Result, typename... Parameters>
  Result ReadAtOnce(Result (*reader)(Sql&, Parameters...), const auto&... arguments) const {
    Result result{};
    pool_->Lend([&](Sql& db) {
      const Snapshot snapshot(db);
      result = reader(db, arguments...);
    });
    return result;
  }

  std::unique_ptr<ReadPool> pool_;
  WorldRecord world_;
};

}  // namespace farfield
