#pragma once

// The Generator's stars, galaxies, features and sites, in the protocol's terms.

#include <vector>

#include "encode/chunks.h"
#include "encode/star_rows.h"
#include "farfield/v1/stream.pb.h"
#include "generate/generator.h"
#include "wire/chunk_key.h"
#include "wire/content/game_message.h"

namespace farfield {

// All that a WorldInfo has from the Generator, but for what a revision changes.
v1::WorldInfo InfoOf(const Generator& generator);

v1::Object ToProto(const GeneratedObject& object, Hidden hidden = Hidden::kIncluded);
std::optional<v1::Object> ToProto(const std::optional<GeneratedObject>& object);

void FillColumns(StarRows rows, v1::StarColumns& columns);

std::vector<v1::ChunkContent> PartsOf(const EncodedContent& content);

}  // namespace farfield
