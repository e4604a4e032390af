#pragma once

// Where created objects are besides space: on the ground, or in each other.

#include <array>
#include <string_view>

#include "wire/surfaces.h"

namespace farfield {

// The ChunkKey::tier of a container's contents, which is none of WorldInfo.tiers.
inline constexpr uint32_t kContentsTier = 126;

inline bool InSpace(const ChunkKey& key) { return !OnSurface(key) && key.tier != kContentsTier; }

// The chunk of what is directly inside a container. It is part of the stored format.
ChunkKey ContentsChunk(std::string_view container);

// Clockwise.
inline constexpr std::array<std::string_view, 4> kFacings = {"north", "east", "south", "west"};

// An object's site, or else its settlement's area.
v1::Area AreaOf(const v1::Object& object);

// The smallest area that has all of a part's tiles, of which it must have some.
v1::Area BoundsOf(const v1::Settlement& settlement, const v1::SettlementPart& part,
                  int surface_width);

// How far east of an area's west edge a column is, from 0 up to the surface's width.
int EastOf(const v1::Area& area, int64_t x, int surface_width);
bool Covers(const v1::Area& area, int64_t x, int64_t y, int surface_width);
bool Overlap(const v1::Area& a, const v1::Area& b, int surface_width);

// In tiles, from one tile to the nearest and to the farthest of an area's.
struct TileDistances {
  double nearest;
  double farthest;
};
TileDistances DistancesTo(const v1::Area& area, const v1::Tile& from, int surface_width);

}  // namespace farfield
