#include "stream/view.h"

#include <algorithm>
#include <cmath>

namespace farfield {

View::View(const v1::WorldInfo& world, const Position& position, const v1::ViewComplete& ranges) {
  tiers_.reserve(world.tiers_size());
  for (int tier = 0; tier < world.tiers_size(); ++tier) {
    const double chunk_ly = world.tiers(tier).chunk_ly();
    const Cell cell = Cell::Of(position, std::ilogb(chunk_ly));
    tiers_.push_back({cell, Scaled(position - cell.Bounds(std::ilogb(chunk_ly)).low, 1 / chunk_ly),
                      ranges.range_ly(tier) > 0 ? ranges.range_ly(tier) / chunk_ly : -1, chunk_ly,
                      world.dimensions() == 2});
  }
}

void View::Land(const v1::Surface& surface, const v1::SurfaceView& view) {
  const v1::Tile& at = view.has_at() ? view.at() : surface.landing();
  const auto width = static_cast<int>(surface.width());
  disc_ = {surface.id(), width, (at.x() % width + width) % width, at.y(), view.distance_tiles()};
}

double View::Disc::Gap(const Cell& cell) const {
  // A resumed key may hold anything.
  if (cell[2] != surface || cell[0] < 0 || cell[0] >= width / kChunkSide || cell[1] < 0 ||
      cell[1] >= width / 2 / kChunkSide)
    return HUGE_VAL;
  const auto gap = [](int64_t at, int64_t chunk) {
    return std::max<int64_t>({chunk * kChunkSide - at, at - (chunk + 1) * kChunkSide + 1, 0});
  };
  const auto across = static_cast<double>(
      std::min({gap(x - width, cell[0]), gap(x, cell[0]), gap(x + width, cell[0])}));
  const auto down = static_cast<double>(gap(y, cell[1]));
  return std::sqrt(across * across + down * down);
}

double View::Ball::Gap(int axis, int64_t coordinate) const {
  int64_t apart = 0;
  if (__builtin_sub_overflow(coordinate, cell[axis], &apart)) return HUGE_VAL;
  const double low = static_cast<double>(apart) - inside[axis];
  return std::max({low, -low - 1, 0.0});
}

View::Row View::Ball::RowAt(int64_t y, int64_t z) const {
  const double squared = range * range - Gap(1, y) * Gap(1, y) - Gap(2, z) * Gap(2, z);
  if (range < 0 || squared < 0 || (flat && z != 0)) return {};
  const double half = std::sqrt(squared);
  return {cell[0] - static_cast<int64_t>(half + 1 - inside[0]),
          cell[0] + static_cast<int64_t>(half + inside[0])};
}

bool View::Contains(const ChunkKey& key) const {
  if (OnSurface(key)) return disc_ && disc_->Gap(key.cell) <= static_cast<double>(disc_->range);
  if (key.tier >= tiers_.size()) return false;
  const Row row = tiers_[key.tier].RowAt(key.cell[1], key.cell[2]);
  return key.cell[0] >= row.first && key.cell[0] <= row.last;
}

double View::Distance(const ChunkKey& key) const {
  if (OnSurface(key)) return -1 / (1 + disc_->Gap(key.cell));
  const Ball& ball = tiers_[key.tier];
  return ball.chunk_ly *
         Length({ball.Gap(0, key.cell[0]), ball.Gap(1, key.cell[1]), ball.Gap(2, key.cell[2])});
}

void View::ForEachNotIn(const View& other,
                        const std::function<void(const ChunkKey&)>& visit) const {
  if (disc_) {
    const auto range = static_cast<int>(disc_->range);
    const auto top = static_cast<int>(std::max<int64_t>(disc_->y - range, -2 * range - 1));
    for (const ChunkKey& key : ChunksOf(
             disc_->surface, disc_->width,
             MakeArea(static_cast<int>(disc_->x) - range, top, 2 * range + 1, 2 * range + 1))) {
      if (Contains(key) && !other.Contains(key)) visit(key);
    }
  }
  for (uint32_t tier = 0; tier < tiers_.size(); ++tier) {
    const Ball& ball = tiers_[tier];
    if (ball.range < 0) continue;
    const auto low = [&](int axis) {
      return ball.cell[axis] - static_cast<int64_t>(ball.range + 1.001 - ball.inside[axis]);
    };
    const auto high = [&](int axis) {
      return ball.cell[axis] + static_cast<int64_t>(ball.range + 0.001 + ball.inside[axis]);
    };
    for (int64_t z = low(2); z <= high(2); ++z) {
      for (int64_t y = low(1); y <= high(1); ++y) {
        const Row row = ball.RowAt(y, z);
        if (row.first > row.last) continue;
        const Row skipped = other.tiers_.empty() ? Row{} : other.tiers_[tier].RowAt(y, z);
        for (int64_t x = row.first; x <= row.last; ++x) {
          if (x >= skipped.first && x <= skipped.last) {
            x = skipped.last;
          } else {
            visit({tier, {x, y, z}});
          }
        }
      }
    }
  }
}

}  // namespace farfield
