#include "generate/terrain/mouths.h"

#include <algorithm>
#include <cmath>

#include "core/random.h"

namespace farfield::surface {
namespace {

// In multiples of the least flow that makes a river.
constexpr float kLeastForEstuary = 2.5F;
constexpr float kLeastForDelta = 6;
// Past this many radii, a mouth changes nothing.
constexpr float kMouthReach = 2.2F;

// The first place on the straight way from `from` that is in the sea, which `to` is.
Point CoastBetween(const Fields& fields, Point from, Point way) {
  constexpr int kSteps = 16;
  std::array<Point, kSteps> tiles;
  for (int n = 0; n < kSteps; ++n)
    tiles[n] = {from.x + way.x * (n + 1) / kSteps, from.y + way.y * (n + 1) / kSteps};
  const Samples at = fields.At(tiles);
  int first = 0;
  while (first + 1 < kSteps && at.height[first] >= 0) ++first;
  return tiles[first];
}

// Those that would end in the sea.
std::vector<Reach> ArmsOf(const Reach& river, const Mouths::Mouth& delta, Point way,
                          const Fields& fields, Random& random) {
  std::vector<Point> ends;
  for (const double turn : {-1.25, -0.6, 0.6, 1.25}) {
    const double angle = Atan2(way.y, way.x) + turn + random.Between(-0.15, 0.15);
    ends.push_back({delta.coast.x + static_cast<int>(Cos(angle) * delta.radius * 1.5),
                    delta.coast.y + static_cast<int>(Sin(angle) * delta.radius * 1.5)});
  }
  const Samples at = fields.At(ends);
  std::vector<Reach> arms;
  for (size_t n = 0; n < ends.size(); ++n) {
    if (at.height[n] > -1 || ends[n].y < 24 || ends[n].y >= fields.width() / 2 - 24) continue;
    const float flow = std::max(river.flow_in * 0.15F, 1.F);
    // It sets out the way that the river goes.
    const Point before{ends[n].x - way.x * 3 / 2, ends[n].y - way.y * 3 / 2};
    arms.push_back({river.from, ends[n], before, ends[n], flow, flow});
  }
  return arms;
}

}  // namespace

float Mouths::Mouth::Shaped(int dx, int dy, float height, float grain) const {
  const float fray = 1 + std::clamp(grain, -0.6F, 0.6F) * 0.6F;
  if (IsDelta()) {
    const float out = std::sqrt(static_cast<float>(dx * dx + dy * dy)) * fray / radius;
    return std::max(height, out < 1.4F ? 2.2F - 2.2F * out * out * out : height);
  }
  // A funnel, which opens on past the coast.
  const auto length = static_cast<float>(inland.x * inland.x + inland.y * inland.y);
  const float up =
      std::clamp(static_cast<float>(dx * inland.x + dy * inland.y) / length, -0.35F, 1.F);
  const float x = static_cast<float>(dx) - static_cast<float>(inland.x) * up;
  const float y = static_cast<float>(dy) - static_cast<float>(inland.y) * up;
  const float width = radius * (1 - 0.8F * std::max(up, 0.F));
  const float out = std::max(0.F, (std::sqrt(x * x + y * y) * fray - width) / radius + 0.25F);
  const float near = std::clamp(2 - out * 3, 0.F, 1.F);
  return std::min(height, height + (out * out * 24 - 1.5F - height) * near);
}

void Mouths::Make(uint64_t seed, const Fields& fields, std::vector<Reach>& reaches) {
  std::vector<Reach> all;
  all.reserve(reaches.size());
  for (const Reach& reach : reaches) {
    all.push_back(reach);
    if (!reach.is_mouth || reach.flow_in < kLeastForEstuary) continue;
    Random random(Hash(seed, reach.from.x, reach.from.y, reach.to.x, reach.to.y));
    const auto from_to = [&](Point from, Point to) {
      return Point{Eastward(from.x, to.x, fields.width()), to.y - from.y};
    };
    const Point way = from_to(reach.from, reach.to);
    const float size = std::min(std::sqrt(reach.flow_in), 7.F);
    Mouth mouth{CoastBetween(fields, reach.from, way), {}, 7 + 2.2F * size};
    const std::vector<Reach> arms = reach.flow_in >= kLeastForDelta && random.Chance(0.6)
                                        ? ArmsOf(reach, mouth, way, fields, random)
                                        : std::vector<Reach>();
    if (arms.size() >= 3) {
      all.insert(all.end(), arms.begin(), arms.end());
    } else {
      const Point near = from_to(mouth.coast, reach.from);
      const bool is_short = near.x * near.x + near.y * near.y < 18 * 18;
      mouth.inland = is_short ? from_to(mouth.coast, reach.before) : near;
      mouth.radius = 3.5F + 1.7F * size;
      if (mouth.IsDelta()) continue;
    }
    const auto reach_from = [&](int quarters) {
      return Rect::Around({mouth.coast.x + mouth.inland.x * quarters / 4,
                           mouth.coast.y + mouth.inland.y * quarters / 4},
                          static_cast<int>(mouth.radius * kMouthReach) + 2);
    };
    mouths_.push_back(mouth);
    index_.Add(reach_from(-2).Union(reach_from(4)));
  }
  reaches = std::move(all);
}

}  // namespace farfield::surface
