#include "stream/output/view.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "world/view_ranges.h"

namespace farfield {

void View::Clear() {
  tiers_.clear();
  disc_.reset();
  contents_.clear();
}

void View::Look(const v1::WorldInfo& world, const Position& position,
                const v1::ViewComplete& ranges) {
  for (int tier = 0; tier < world.tiers_size(); ++tier) {
    tiers_.emplace_back(position, world.tiers(tier).chunk_ly(), ranges.range_ly(tier),
                        world.dimensions() == 2);
  }
}

View::Ball::Ball(const Position& position, double width_ly, double range_ly, bool flat)
    : cell(Cell::Of(position, std::ilogb(width_ly))),
      inside(Scaled(position - cell.Bounds(std::ilogb(width_ly)).low, 1 / width_ly)),
      chunk_ly(width_ly),
      range(range_ly / width_ly) {
  if (range <= 0) return;
  const auto before = [&](int axis) { return static_cast<int64_t>(range + 1.001 - inside[axis]); };
  const auto after = [&](int axis) { return static_cast<int64_t>(range + 0.001 + inside[axis]); };
  low_y = cell[1] - before(1);
  low_z = flat ? 0 : cell[2] - before(2);
  along_y = before(1) + 1 + after(1);
  along_z = flat ? 1 : before(2) + 1 + after(2);
  static_assert(kBaseStep + kMaxRangeChunks < INT8_MAX);
  base_x = cell[0] & -kBaseStep;
  const int64_t x = cell[0] - base_x;
  rows.resize(along_y * along_z);
  for (size_t y = 0; y < along_y; ++y) {
    const double gap_y = Gap(1, low_y + static_cast<int64_t>(y));
    for (size_t z = 0; z < along_z; ++z) {
      const double gap_z = Gap(2, low_z + static_cast<int64_t>(z));
      const double squared = range * range - gap_y * gap_y - gap_z * gap_z;
      if (squared < 0) continue;
      const double half = std::sqrt(squared);
      rows[z * along_y + y] = {static_cast<int8_t>(x - static_cast<int64_t>(half + 1 - inside[0])),
                               static_cast<int8_t>(x + static_cast<int64_t>(half + inside[0]))};
    }
  }
}

void View::Land(const v1::Surface& surface, const v1::SurfaceView& view) {
  const v1::Tile& at = view.has_at() ? view.at() : surface.landing();
  const auto width = static_cast<int>(surface.width());
  disc_ = {surface.id(), width, (at.x() % width + width) % width, at.y(), view.distance_tiles()};
}

void View::Open(const google::protobuf::RepeatedPtrField<std::string>& containers) {
  for (const std::string& id : containers) contents_.insert(ContentsChunk(id));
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

inline View::Row View::Ball::RowAt(int64_t y, int64_t z) const {
  // What is below the rectangle wraps round to far above it.
  const uint64_t across = static_cast<uint64_t>(y) - static_cast<uint64_t>(low_y);
  const uint64_t up = static_cast<uint64_t>(z) - static_cast<uint64_t>(low_z);
  if (across >= along_y || up >= along_z) return {};
  const auto [first, last] = rows[up * along_y + across];
  return {base_x + first, base_x + last};
}

bool View::Contains(const ChunkKey& key) const {
  if (OnSurface(key)) return disc_ && disc_->Gap(key.cell) <= static_cast<double>(disc_->range);
  if (key.tier >= tiers_.size()) return contents_.contains(key);
  const Row row = tiers_[key.tier].RowAt(key.cell[1], key.cell[2]);
  return key.cell[0] >= row.first && key.cell[0] <= row.last;
}

bool View::Keeps(const ChunkKey& key) const {
  constexpr double kMarginChunks = 0.25;
  if (OnSurface(key))
    return disc_ &&
           disc_->Gap(key.cell) <= static_cast<double>(disc_->range) + kMarginChunks * kChunkSide;
  if (key.tier >= tiers_.size()) return contents_.contains(key);
  const Ball& ball = tiers_[key.tier];
  const Vec3 gap = ball.Gaps(key.cell);
  return ball.range > 0 &&
         Dot(gap, gap) <= (ball.range + kMarginChunks) * (ball.range + kMarginChunks);
}

size_t View::CountInSpace() const {
  size_t chunks = 0;
  for (const Ball& ball : tiers_) {
    for (const auto& row : ball.rows) chunks += row.last - row.first + 1;
  }
  return chunks;
}

double View::Distance(const ChunkKey& key) const {
  if (OnSurface(key)) return -1 / (1 + disc_->Gap(key.cell));
  if (key.tier == kContentsTier) return -2;
  const Ball& ball = tiers_[key.tier];
  return ball.chunk_ly * Length(ball.Gaps(key.cell));
}

void View::AddEachNotIn(const View& other, std::vector<ChunkKey>& keys) const {
  for (const ChunkKey& key : contents_) {
    if (!other.Contains(key)) keys.push_back(key);
  }
  if (disc_) {
    const auto range = static_cast<int>(disc_->range);
    const auto top = static_cast<int>(std::max<int64_t>(disc_->y - range, -2 * range - 1));
    for (const ChunkKey& key : ChunksOf(
             disc_->surface, disc_->width,
             MakeArea(static_cast<int>(disc_->x) - range, top, 2 * range + 1, 2 * range + 1))) {
      if (Contains(key) && !other.Contains(key)) keys.push_back(key);
    }
  }
  for (uint32_t tier = 0; tier < tiers_.size(); ++tier) {
    const Ball& ball = tiers_[tier];
    const Ball* const skip = other.tiers_.empty() ? nullptr : &other.tiers_[tier];
    // Most moves leave most rows as they were.
    const bool aligned = skip && ball.base_x == skip->base_x && ball.low_y == skip->low_y &&
                         ball.low_z == skip->low_z && ball.along_y == skip->along_y &&
                         ball.along_z == skip->along_z;
    const size_t bytes = ball.rows.size() * sizeof ball.rows[0];
    if (aligned && std::memcmp(ball.rows.data(), skip->rows.data(), bytes) == 0) continue;
    size_t index = 0;
    for (int64_t z = ball.low_z; z < ball.low_z + static_cast<int64_t>(ball.along_z); ++z) {
      for (int64_t y = ball.low_y; y < ball.low_y + static_cast<int64_t>(ball.along_y);
           ++y, ++index) {
        if (aligned && ball.rows[index] == skip->rows[index]) continue;
        const Row row = ball.RowAt(y, z);
        const Row skipped = skip ? skip->RowAt(y, z) : Row{};
        for (int64_t x = row.first; x <= row.last; ++x) {
          if (x >= skipped.first && x <= skipped.last) {
            x = skipped.last;
          } else {
            keys.push_back({tier, {x, y, z}});
          }
        }
      }
    }
  }
}

}  // namespace farfield
