#pragma once

// The Generator's stars, galaxies and features, in the protocol's terms.

#include <vector>

#include "farfield/v1/stream.pb.h"
#include "generate/generator.h"
#include "wire/chunk_key.h"

namespace farfield {

// The most stars in one message.
inline constexpr size_t kMessageStars = 65536;

// All that a WorldInfo has from the Generator.
v1::WorldInfo InfoOf(const Generator& generator);

v1::Object ToProto(GeneratedObject object);
std::optional<v1::Object> ToProto(std::optional<GeneratedObject> object);

// Up to kMessageStars rows, from `first`. With no `names`, that column stays empty.
void FillColumns(const StarBatch& batch, size_t first, const ObjectNames* names,
                 v1::StarColumns& columns);

// None for an empty chunk.
std::vector<v1::ChunkContent> ContentOf(const Generator& generator, const ChunkKey& key,
                                        bool with_names);

}  // namespace farfield
