#include "generate/planet/globe.h"

#include <algorithm>
#include <cmath>

#include "core/hash.h"

namespace farfield::surface {
namespace {

// Over so many rows past the map's edge, its last row gives way to the cap.
constexpr double kHem = 6;

int WholeBelow(double value) { return static_cast<int>(value + 16) - 16; }

// From -1 to 1, in octaves finer than a tile, and 0 in the middle of each. `x` and `y` are from the
// middle of the tile (0, 0).
float Roughness(double x, double y, int width) {
  float sum = 0;
  for (int posts = 2; posts <= 32; posts *= 4) {
    const double u = (x + width) * posts;
    const double v = (y + kHem + 1) * posts;
    const auto column = static_cast<int>(u);
    const auto row = static_cast<int>(v);
    const int period = width * posts;
    const auto post = [&](int east, int south) {
      if (((east | south) & (posts - 1)) == 0) return 0.F;
      east -= east >= 2 * period ? 2 * period : east >= period ? period : 0;
      const uint32_t bits = Mix(east + south * 0x9e3779b1U, posts);
      return static_cast<float>(static_cast<int32_t>(bits)) * 0x1p-31F;
    };
    const auto between = [](float from, float to, double share) {
      return from + (to - from) * static_cast<float>(share);
    };
    sum += between(between(post(column, row), post(column + 1, row), u - column),
                   between(post(column, row + 1), post(column + 1, row + 1), u - column), v - row) *
           1.5F / static_cast<float>(posts);
  }
  return sum;
}

// Lava above the sea is a flow, which lies on its slope.
bool IsUnderWater(Ground ground, float height, bool has_sea) {
  return ground == Ground::kWater ||
         ((ground == Ground::kIce || ground == Ground::kLava) && has_sea && height < 0);
}

}  // namespace

GlobeSampler::GlobeSampler(int width, std::span<const Vec3> directions)
    : width_(width), directions_(directions) {
  places_.reserve(directions.size());
  Point least{INT32_MAX, INT32_MAX};
  Point most{INT32_MIN, INT32_MIN};
  std::optional<int> start;
  for (const Vec3& direction : directions) {
    if (!IsNearMap(places_.emplace_back(MapPlaceOf(direction, width)))) continue;
    auto [x, y] = CornerOf(places_.back());
    if (!start) start = x;
    x += x - *start > width / 2 ? -width : *start - x > width / 2 ? width : 0;
    least = {std::min(least.x, x), std::min(least.y, y)};
    most = {std::max(most.x, x), std::max(most.y, y)};
  }
  if (start) area_ = {least.x, least.y, most.x - least.x + 2, most.y - least.y + 2};
}

int GlobeSampler::FinishedLevel(int width, int samples) {
  int level = 0;
  while (samples << level < width / 4) ++level;
  return level;
}

bool GlobeSampler::IsNearMap(const MapPlace& place) const {
  return place.y > -kHem && place.y < width_ / 2.0 + kHem;
}

// Of the four tiles whose middles are round it. Its x may be -1.
Point GlobeSampler::CornerOf(const MapPlace& place) const {
  return {WholeBelow(place.x - 0.5), std::clamp(WholeBelow(place.y - 0.5), 0, width_ / 2 - 2)};
}

void GlobeSampler::SampleMap(const Planet& planet, bool finished, const TileEditor& edit,
                             std::vector<GlobeSample>& samples) const {
  const Terrain& terrain = planet.terrain();
  const bool has_sea = terrain.has_sea();
  Tiles tiles;
  Samples at;
  if (finished) {
    std::tie(tiles, at) = planet.Finish(area_);
  } else {
    std::vector<Point> corners;
    corners.reserve(places_.size());
    for (const MapPlace& place : places_) {
      if (IsNearMap(place)) corners.push_back(CornerOf(place));
    }
    Land land = terrain.ReadSquares(corners);
    at = std::move(land.at);
    tiles.height = std::move(land.height);
    tiles.ground = std::move(land.ground);
    tiles.biome = std::move(land.biome);
  }
  size_t first = 0;
  for (size_t n = 0; n < places_.size(); ++n) {
    const MapPlace& place = places_[n];
    if (!IsNearMap(place)) continue;
    const Point corner = CornerOf(place);
    const auto east = static_cast<float>(place.x - 0.5 - corner.x);
    const auto south = static_cast<float>(std::clamp(place.y - 0.5 - corner.y, 0.0, 1.0));
    const int nearest = (east >= 0.5F ? 1 : 0) + (south >= 0.5F ? 2 : 0);
    if (finished) {
      const int turns = corner.x < area_.x ? 1 : corner.x + 1 >= area_.right() ? -1 : 0;
      first = tiles.area.Index(corner.x + turns * width_, corner.y);
    }
    GlobeSample& sample = samples[n];
    float height = 0;
    float dry = 0;
    float water = -HUGE_VALF;
    for (int part = 0; part < 4; ++part) {
      const size_t i =
          first + part % 2 + static_cast<size_t>(part / 2) * (finished ? tiles.area.width : 2);
      TileValues tile{tiles.height[i], tiles.ground[i]};
      if (part == nearest)
        tile.cover = finished ? tiles.cover[i] : terrain.biome().CoverAt(at, i, tile.ground);
      if (edit) edit({Wrap(corner.x + part % 2, width_), corner.y + part / 2}, tile);
      if (part == nearest) sample.look = LookOf(at, i, tile.ground, tile.cover, tiles.biome[i]);
      const float weight = (part % 2 == 1 ? east : 1 - east) * (part >= 2 ? south : 1 - south);
      const auto level = static_cast<float>(tile.height);
      const bool wet = IsUnderWater(tile.ground, level, has_sea);
      const bool sea = has_sea && level < 0;
      height += weight * (level + (wet && !sea ? -0.5F : 0.5F));
      dry += wet ? 0 : weight;
      if (wet) water = std::max(water, sea ? 0 : level);
    }
    if (!finished) first += 4;
    // High ground is rough, and shores are left where the tiles have them.
    const float firm = std::max(0.F, 4 * dry - 3);
    if (firm > 0)
      height += Roughness(place.x - 0.5, place.y - 0.5, width_) * firm *
                (0.15F + std::abs(height) * 0.008F);
    sample.height = height;
    sample.water = std::max(water, height);
  }
}

void GlobeSampler::SampleCap(const Terrain& terrain, bool south,
                             std::vector<GlobeSample>& samples) const {
  const auto past = [&](size_t n) { return south ? places_[n].y - width_ / 2.0 : -places_[n].y; };
  std::vector<size_t> indexes;
  std::vector<Vec3> directions;
  for (size_t n = 0; n < places_.size(); ++n) {
    if (past(n) <= 0) continue;
    indexes.push_back(n);
    directions.push_back(directions_[n]);
  }
  if (indexes.empty()) return;
  const Land land = terrain.ReadCap(south, directions);
  for (size_t i = 0; i < indexes.size(); ++i) {
    GlobeSample& sample = samples[indexes[i]];
    const auto share = static_cast<float>(std::min(past(indexes[i]) / kHem, 1.0));
    const float height = land.at.height[i];
    sample.height = share == 1 ? height : sample.height + (height - sample.height) * share;
    sample.water = terrain.has_sea() ? std::max(sample.height, 0.F) : sample.height;
    sample.look = LookOf(land.at, i, land.ground[i],
                         terrain.biome().CoverAt(land.at, i, land.ground[i]), land.biome[i]);
  }
}

std::vector<GlobeSample> GlobeSampler::Sample(const Planet& planet, bool finished,
                                              const TileEditor& edit) const {
  std::vector<GlobeSample> samples(places_.size());
  if (!area_.Empty()) SampleMap(planet, finished, edit, samples);
  for (const bool south : {false, true}) SampleCap(planet.terrain(), south, samples);
  return samples;
}

}  // namespace farfield::surface
