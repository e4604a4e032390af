#pragma once

#include "farfield/v1/surface.pb.h"
#include "generate/ground_sites.h"
#include "wire/content/game_message.h"

namespace farfield {

// One of a planet's settlements as it was generated. `planet_id` goes before its id.
v1::Settlement DescribeSettlement(const surface::Planet& planet, std::string_view planet_id,
                                  size_t index, bool brief);

// In the form that edits take it in.
v1::Settlement DescribeGroundSite(const GroundSite& site, std::string_view planet_id,
                                  Hidden hidden);

// Adds a planet's own colours and biomes. `character` may be null.
void AddCharacter(const surface::Character* character, v1::Palettes& palettes);

}  // namespace farfield
