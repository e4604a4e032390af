#include "generate/settlements/survey.h"

namespace farfield::surface {
namespace {

// The height of the deepest sea that a bridge may stand in.
constexpr int kDeepestBridge = -3;

Survey::Kind KindOf(const Land& land, size_t i) {
  using enum Survey::Kind;
  if (land.height[i] < 0) return land.height[i] < kDeepestBridge ? kSea : kShallows;
  if (land.wet[i].in_lake) return kLake;
  if (land.wet[i].river_gap < 4) return kRiver;
  switch (land.ground[i]) {
    case Ground::kGrass:
      return kFertile;
    case Ground::kSand:
    case Ground::kDirt:
      return kDry;
    default:
      // A game's own grounds are taken to be soil.
      return land.ground[i] > Ground::kLava ? kDry : kHarsh;
  }
}

}  // namespace

Survey::Survey(const Terrain& terrain)
    : columns_(terrain.width() / kStep), cells_(columns_ * rows()) {
  constexpr int kBlock = 64;
  Rect{0, 0, columns_ / kBlock, rows() / kBlock}.ForEach([&](int block_x, int block_y) {
    const Rect block{block_x * kBlock, block_y * kBlock, kBlock, kBlock};
    const Land land = terrain.Read({TileOf(CellAt(block.x, block.y)), kBlock, kBlock, kStep});
    block.ForEach([&](int column, int row) {
      const size_t i = block.Index(column, row);
      cells_[CellAt(column, row)] = {land.height[i], KindOf(land, i)};
    });
  });
}

}  // namespace farfield::surface
