#pragma once

#include "wire/content/space_message.h"

namespace farfield {

// What a player is sent of a chunk in space.
inline std::vector<v1::ChunkContent> ContentOf(const Generator& generator, const ChunkKey& key,
                                               bool with_names) {
  return PartsOf(EncodeSpaceChunk(generator, key.tier, key.cell, with_names, Hidden::kLeftOut));
}

}  // namespace farfield
