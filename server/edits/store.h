#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "farfield/v1/edits.pb.h"
#include "farfield/v1/stream.pb.h"
#include "wire/chunk_key.h"

namespace farfield {

// What a world is made from, fixed when it is created.
struct WorldRecord {
  std::string world_id;
  std::string history_epoch;
  // Every generator setting and version, resolved. The store does not look inside.
  std::string settings;
};

// Reads the log, and the state that it has led to. Any thread may call these at any time. Each
// call sees whole batches, every batch that was acknowledged before it, and none that is not
// durable. They throw kStorage if the database cannot be read.
class EditReader {
 public:
  virtual ~EditReader() = default;

  virtual const WorldRecord& World() const = 0;

  // The sequence number of the newest edit; 0 if there is none.
  virtual uint64_t Head() const = 0;

  // Records from `after` + 1 on: about `max_bytes` of them, and at least one if there is one.
  virtual v1::LogPage ReadLog(uint64_t after, size_t max_bytes) const = 0;

  // An edited or created object as it is now, or nothing if it has no edits.
  virtual std::optional<v1::Object> FindObject(std::string_view id) const = 0;

  // Objects that an edit has given this name, with ASCII letters matching in either case.
  virtual std::vector<v1::Object> FindByName(std::string_view name, size_t limit) const = 0;

  // A chunk's key, revision and objects, sorted by id.
  virtual v1::ChunkState ReadChunk(const ChunkKey& key) const = 0;

  // The chunks of a tier that hold objects, from `low` to `high` inclusive on each axis, sorted.
  virtual std::vector<ChunkKey> EditedChunks(uint32_t tier, const Cell& low,
                                             const Cell& high) const = 0;
};

}  // namespace farfield
