#pragma once

// Surfaces as the protocol carries them. The server and the client library both apply edits with
// these, so they cannot disagree.

#include <array>
#include <map>
#include <optional>
#include <string_view>
#include <vector>

#include <algorithm>
#include "core/kinds.h"
#include "farfield/v1/surface.pb.h"
#include "wire/chunk_key.h"

namespace farfield {

inline constexpr int kChunkTiles = kChunkSide * kChunkSide;
inline constexpr int kMaxSurfaceWidth = 16384;

inline constexpr std::string_view kSettlementKind = "settlement";
inline constexpr std::string_view kDistrictKind = "district";
// The target of an edit that revises the surface settings.
inline constexpr std::string_view kSurfacesTarget = "surfaces";
// And that of revise_galaxy.
inline constexpr std::string_view kGalaxyTarget = "galaxy";

inline bool OnSurface(const ChunkKey& key) { return key.tier == kSurfaceTier; }

// Where a tile is kept.
struct TileAddress {
  ChunkKey chunk;
  // As EditedTile.index.
  uint32_t index = 0;

  auto operator<=>(const TileAddress&) const = default;
};

// x may be anything. y must be between the poles.
TileAddress AddressOf(int64_t surface, int surface_width, int64_t x, int64_t y);

// Each chunk that the area touches, once. What lies past a pole is left out.
std::vector<ChunkKey> ChunksOf(int64_t surface, int surface_width, const v1::Area& area);

v1::Tile MakeTile(int x, int y);
v1::Area MakeArea(int x, int y, int width, int height);

// From "X,Y". Throws kInvalidArgument.
v1::Tile ParseTile(std::string_view text);

inline uint32_t GroundAfter(const v1::EditedTile& edits, uint32_t generated) {
  return edits.has_ground() ? edits.ground() : generated;
}
inline uint32_t CoverAfter(const v1::EditedTile& edits, uint32_t generated) {
  return edits.has_cover() || edits.razed() ? edits.cover() : generated;
}

inline int16_t HeightAfter(const v1::EditedTile& edits, int generated) {
  const int64_t base = edits.has_elevation() ? edits.elevation() : generated;
  return static_cast<int16_t>(std::clamp<int64_t>(base + edits.raised(), INT16_MIN, INT16_MAX));
}
// Whether an edit of the tile itself stands, which being razed is not.
inline bool HasOwnEdits(const v1::EditedTile& tile) {
  return tile.has_ground() || tile.has_cover() || tile.has_elevation() || tile.raised() != 0 ||
         !tile.properties().empty();
}

// The id of a settlement or of one of its parts, and those that it begins with.
struct SurfaceId {
  std::string_view planet;
  std::string_view settlement;
};
// Nothing for any other id.
std::optional<SurfaceId> SplitSurfaceId(std::string_view id);

// Such as "s1_2_3.p2.t1204_388_ruin". To edits, such a site is a settlement that has no parts.
bool IsGroundSiteId(std::string_view id);

using PartList = google::protobuf::RepeatedPtrField<v1::SettlementPart>;
struct KindOfParts {
  // Their Object.kind.
  std::string_view kind;
  // Otherwise they cannot be destroyed.
  bool built;
  const PartList& (v1::Settlement::*list)() const;
  PartList* (v1::Settlement::*mutable_list)();
};
extern const std::array<KindOfParts, 5> kKindsOfParts;

// The settlement itself or one of its parts, with no place. Nothing if neither has this id.
std::optional<v1::Object> ObjectIn(const v1::Settlement& settlement, std::string_view id);

v1::SurfacePlace PlaceOf(int64_t surface, int surface_width, const v1::Settlement& settlement);

// `edited` holds, by id, the objects of any chunk that the settlement reaches into.
void ApplyEdits(const std::map<std::string, v1::Object>& edited, v1::Settlement& settlement);

}  // namespace farfield
