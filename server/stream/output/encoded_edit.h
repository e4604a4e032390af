#pragma once

// Edited objects and tiles, encoded on a worker for each kind of client. The network thread then
// only joins bytes, whatever a chunk holds and whoever watches it.

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include <map>
#include "access/access.h"
#include "wire/chunk_key.h"
#include "world/generated_world.h"

namespace farfield {

struct EncodedEdit {
  struct Hidden {
    // The players and groups that are shown more than others, each with what they are shown. That
    // is empty where there are too many of them to keep it.
    std::map<std::string, std::string> for_readers;
    std::string for_others;
  };
  // For clients with a region.
  struct Whereabouts {
    std::optional<Position> now;
    // Of it or its star, as that was generated.
    std::optional<Position> generated;
  };

  // A star in a chunk of systems gains its system.
  EncodedEdit(const GeneratedWorld& generated_world, const ChunkKey& chunk, v1::Object object,
              bool for_regions);
  explicit EncodedEdit(const v1::EditedTile& tile);

  bool is_tile() const { return id.starts_with('\0'); }
  // Its Object or EditedTile, with the properties that the client may see.
  // The result may be in `scratch`.
  const std::string& For(const Access& access, std::string& scratch) const;
  // In memory, with its part of two encoded states.
  size_t Bytes() const;

  // A tile's sorts by its index, and is no object's.
  std::string id;
  // 0 for a tile that no longer has edits.
  uint64_t revision;
  std::string whole;
  // Null if everyone is shown all of it.
  std::unique_ptr<Hidden> hidden;
  std::unique_ptr<Whereabouts> whereabouts;
};

using EncodedEditPtr = std::shared_ptr<const EncodedEdit>;

// What goes before a message or a text of this size, as a field of another.
std::string FieldHeader(int number, size_t bytes);
void AppendField(int number, std::string_view bytes, std::string& message);

}  // namespace farfield
