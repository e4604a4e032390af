#pragma once

// The Generator's stars, galaxies, features and sites, in the protocol's terms.

#include <vector>

#include "farfield/v1/stream.pb.h"
#include "generate/generator.h"
#include "wire/chunk_key.h"
#include "wire/content/game_message.h"

namespace farfield {

// The most stars in one message.
inline constexpr size_t kMessageStars = 65536;

// All that a WorldInfo has from the Generator, but for what a revision changes.
v1::WorldInfo InfoOf(const Generator& generator);

v1::Object ToProto(GeneratedObject object, Hidden hidden = Hidden::kIncluded);
std::optional<v1::Object> ToProto(std::optional<GeneratedObject> object);

// Up to kMessageStars rows, from `first`. `marks` are those of the whole batch.
void FillColumns(const Generator& generator, const StarBatch& batch, const StarMarks& marks,
                 size_t first, bool with_names, v1::StarColumns& columns);

// None for an empty chunk.
std::vector<v1::ChunkContent> ContentOf(const Generator& generator, const ChunkKey& key,
                                        bool with_names, Hidden hidden = Hidden::kLeftOut);

}  // namespace farfield
