#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <optional>

#include "core/coordinates.h"
#include "farfield/v1/world.pb.h"

namespace farfield {

// v1::ChunkKey as a value that can be compared and hashed.
struct ChunkKey {
  uint32_t tier = 0;
  Cell cell;

  auto operator<=>(const ChunkKey&) const = default;
};

struct ChunkKeyHash {
  size_t operator()(const ChunkKey& key) const;
};

v1::ChunkKey ToProto(const ChunkKey& key);
ChunkKey FromProto(const v1::ChunkKey& key);

// The space that a chunk covers. Throws kInvalidArgument if the world has no such tier.
Box ChunkBounds(const v1::WorldInfo& world, const ChunkKey& key);

// The chunk that an object belongs in, by its kind, position and luminosity, or a site's id.
ChunkKey HomeChunk(const v1::WorldInfo& world, const v1::Object& object);

// The chunk of systems that holds a star, or what is in its system. Nothing for any other object.
std::optional<ChunkKey> SystemChunk(const v1::WorldInfo& world, const v1::Object& object);

}  // namespace farfield
