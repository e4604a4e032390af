#include "wire/chunk_key.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/hash.h"
#include "wire/convert.h"

namespace farfield {

size_t ChunkKeyHash::operator()(const ChunkKey& key) const {
  return Hash(0, key.tier, key.cell[0], key.cell[1], key.cell[2]);
}

v1::ChunkKey ToProto(const ChunkKey& key) {
  v1::ChunkKey proto;
  proto.set_tier(key.tier);
  proto.set_x(key.cell[0]);
  proto.set_y(key.cell[1]);
  proto.set_z(key.cell[2]);
  return proto;
}

ChunkKey FromProto(const v1::ChunkKey& key) { return {key.tier(), {key.x(), key.y(), key.z()}}; }

Box ChunkBounds(const v1::WorldInfo& world, const ChunkKey& key) {
  if (key.tier >= static_cast<uint32_t>(world.tiers_size())) {
    throw Error(ErrorCode::kInvalidArgument, "this world has no tier {}", key.tier);
  }
  return key.cell.Bounds(std::ilogb(world.tiers(static_cast<int>(key.tier)).chunk_ly()));
}

ChunkKey HomeChunk(const v1::WorldInfo& world, const v1::Object& object) {
  int home = 0;
  const bool is_site = IsSpaceSiteId(object.id());
  if (is_site) {
    const auto first = std::ranges::find(world.tiers(), kSitesContent, &v1::Tier::content);
    home = static_cast<int>(first - world.tiers().begin()) + object.id()[1] - '0';
  }
  for (int tier = 0; !is_site && tier < world.tiers_size(); ++tier) {
    if (std::ranges::count(world.tiers(tier).kinds(), object.kind()) > 0) {
      home = tier;
      break;
    }
    if (world.tiers(tier).content() == kStarsContent &&
        object.luminosity_solar() >= world.tiers(tier).min_luminosity_solar()) {
      home = tier;
    }
  }
  return {static_cast<uint32_t>(home),
          Cell::Of(PositionOf(object), std::ilogb(world.tiers(home).chunk_ly()))};
}

std::optional<ChunkKey> SystemChunk(const v1::WorldInfo& world, const v1::Object& object) {
  if (object.kind() != kStarKind && object.star().empty()) return std::nullopt;
  const auto tier = std::ranges::find(world.tiers(), kSystemsContent, &v1::Tier::content);
  if (tier == world.tiers().end()) return std::nullopt;
  return ChunkKey{static_cast<uint32_t>(tier - world.tiers().begin()),
                  Cell::Of(PositionOf(object), std::ilogb(tier->chunk_ly()))};
}

}  // namespace farfield
