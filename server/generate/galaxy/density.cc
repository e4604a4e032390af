#include "generate/galaxy/density.h"

#include <cmath>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/galaxy/density.cc"
#include <hwy/foreach_target.h>

#include "generate/galaxy/shape-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {
namespace {

// Covers the rounding in the formulas and in their bounds.
constexpr float kSlack = 1.002F;

void ApplyFeatures(Features features, const Point<Ints>& quanta, ByPopulation<Floats>& stars) {
  ByPopulation<Floats> added;
  added.fill(All(0.F));
  Floats cleared = All(0.F);
  for (const Feature* feature : features) {
    const float per_quantum = kQuantumLy / feature->radius_ly;
    const Point<Floats> offset{ToFloats(quanta.x - All(feature->centre[0])) * per_quantum,
                               ToFloats(quanta.y - All(feature->centre[1])) * per_quantum,
                               ToFloats(quanta.z - All(feature->centre[2])) * per_quantum};
    if (None(Less(Square(offset.x) + Square(offset.y) + Square(offset.z), All(1.F)))) continue;
    const Floats profile = FeatureProfile(*feature, offset);
    for (int i = 0; i < kPopulations; ++i) added[i] = hn::Max(added[i], profile * feature->adds[i]);
    cleared = hn::Max(cleared, Cleared(*feature, profile));
  }
  for (int i = 0; i < kPopulations; ++i) stars[i] = stars[i] * (1.F - cleared) + added[i];
}

// Bounds a formula in each of four by four parts of a rectangle, one in each lane. That is far
// tighter than over the whole, since intervals widen at every step of a formula.
template <typename Formula>
HWY_INLINE DensityBounds BoundInParts(Interval x, Interval y, const Formula& formula) {
  DensityBounds bounds;
  bounds.low.fill(INFINITY);
  for (int32_t first = 0; first < 16; first += kLanes) {
    const auto quarter = [](Interval whole, Ints index) HWY_ATTR {
      const Floats width = whole.Radius() * 0.5F;
      return Interval{whole.low + width * ToFloats(index),
                      whole.low + width * (ToFloats(index) + 1.F)};
    };
    const Ints part = hn::Iota(kInts, first);
    const ByPopulation<Interval> stars =
        formula(quarter(x, part & All(3)), quarter(y, hn::ShiftRight<2>(part)));
    for (int i = 0; i < kPopulations; ++i) {
      bounds.low[i] = std::min(bounds.low[i], hn::GetLane(hn::MinOfLanes(kFloats, stars[i].low)));
      bounds.high[i] =
          std::max(bounds.high[i], hn::GetLane(hn::MaxOfLanes(kFloats, stars[i].high)) * kSlack);
    }
  }
  return bounds;
}

// Sums are over this many samples on every target, and taken in order.
constexpr int kSamples = 16;
using Samples = std::array<float, kSamples>;

// Calls `sample` with points evenly spread from `from` for `length` along `direction`.
template <typename Sample>
HWY_INLINE float Integrate(const Vec3& from, const Vec3& direction, double length,
                           const Sample& sample) {
  Samples values;
  for (size_t i = 0; i < kSamples; i += kLanes) {
    const Floats along =
        (hn::Iota(kFloats, static_cast<float>(i)) + 0.5F) * static_cast<float>(length / kSamples);
    const auto axis = [&](int a) HWY_ATTR {
      return along * static_cast<float>(direction[a]) + static_cast<float>(from[a]);
    };
    Store(sample(Point<Floats>{axis(0), axis(1), axis(2)}), &values[i]);
  }
  return std::accumulate(values.begin(), values.end(), 0.F) * static_cast<float>(length / kSamples);
}

Floats SmoothDust(const Galaxy& galaxy, const Point<Floats>& ly, int octaves) {
  const Point<Floats> at = InOwnFrame<Floats>(
      galaxy, {ly.x * (1 / kQuantumLy), ly.y * (1 / kQuantumLy), ly.z * (1 / kQuantumLy)});
  return DustAt(galaxy, DiscAt(galaxy, at.x, at.y), at.x, at.y, octaves).At(galaxy, at.z);
}

}  // namespace

void DensitiesAt(const Galaxy& galaxy, Features features, const Points& points,
                 DensityColumns& densities) {
  for (Column<float>& column : densities) column.Reserve(points.count);
  const Quanta origin = galaxy.QuantaOf(points.origin);
  const Position whole = galaxy.At(origin);
  const int shift = kQuantumLog2Ly - points.step_log2_ly;
  std::array<int32_t, 3> rest;
  for (int axis = 0; axis < 3; ++axis) {
    rest[axis] = static_cast<int32_t>((points.origin[axis] - whole[axis]) >>
                                      (kTickBits + points.step_log2_ly));
  }
  for (size_t i = 0; i < points.count; i += kLanes) {
    const auto quanta_along = [&](int axis) HWY_ATTR {
      return hn::ShiftRightSame(Load(&points.steps[axis][i]) + All(rest[axis]), shift) +
             All(origin[axis]);
    };
    const Point<Ints> quanta{quanta_along(0), quanta_along(1), quanta_along(2)};
    const Point<Floats> at =
        InOwnFrame<Floats>(galaxy, {ToFloats(quanta.x), ToFloats(quanta.y), ToFloats(quanta.z)});
    ByPopulation<Floats> stars = StarsAt(galaxy, DiscAt(galaxy, at.x, at.y), at);
    if (!features.empty()) ApplyFeatures(features, quanta, stars);
    for (int p = 0; p < kPopulations; ++p) Store(stars[p], &densities[p][i]);
  }
}

DensityBounds SmoothBounds(const Galaxy& galaxy, const Box& box) {
  const Vec3 low = box.low - galaxy.centre;
  const Vec3 high = box.high - galaxy.centre;
  const double margin_ly = galaxy.radius_ly * 2e-6 + kQuantumLy;
  const auto span = [&](int axis) HWY_ATTR {
    return Interval{All(static_cast<float>((low[axis] - margin_ly) / kQuantumLy)),
                    All(static_cast<float>((high[axis] + margin_ly) / kQuantumLy))};
  };
  const Point<Interval> at = InOwnFrame<Interval>(galaxy, {span(0), span(1), span(2)});
  return BoundInParts(at.x, at.y, [&](Interval x, Interval y) HWY_ATTR {
    return StarsAt<Interval>(galaxy, DiscAt(galaxy, x, y), {x, y, at.z});
  });
}

void DiscPattern(const Galaxy& galaxy, Population population, std::span<const Vec3> own_ly,
                 float* pattern) {
  for (size_t i = 0; i < own_ly.size(); i += kLanes) {
    const size_t count = std::min(kLanes, own_ly.size() - i);
    std::array<std::array<float, kLanes>, 2> at{};
    for (size_t lane = 0; lane < count; ++lane) {
      for (int axis = 0; axis < 2; ++axis)
        at[axis][lane] = static_cast<float>(own_ly[i + lane][axis] / galaxy.radius_ly);
    }
    Store(DiscAt(galaxy, Load(at[0].data()), Load(at[1].data())).stars[population], at[0].data());
    std::copy_n(at[0].begin(), count, pattern + i);
  }
}

Densities DiscCeiling(const Galaxy& galaxy, const Vec3& low_ly, const Vec3& high_ly) {
  const auto span = [&](int axis) HWY_ATTR {
    return Interval{All(static_cast<float>(low_ly[axis] / galaxy.radius_ly)),
                    All(static_cast<float>(high_ly[axis] / galaxy.radius_ly))};
  };
  return BoundInParts(span(0), span(1),
                      [&](Interval x, Interval y) HWY_ATTR { return DiscAt(galaxy, x, y).stars; })
      .high;
}

float Extinction(const Galaxy& galaxy, Features features, const Vec3& from_ly, const Vec3& to_ly) {
  const Vec3 line = {to_ly[0] - from_ly[0], to_ly[1] - from_ly[1], to_ly[2] - from_ly[2]};
  const double length = Length(line);
  if (length == 0) return 0;
  const Vec3 direction = Scaled(line, 1 / length);
  const auto point = [&](const Vec3& start, double along) {
    return Vec3{start[0] + direction[0] * along, start[1] + direction[1] * along,
                start[2] + direction[2] * along};
  };

  // Only the stretch near the plane holds dust.
  constexpr int kOctaves = 4;  // finer ones average out along a line
  const double height = Dot(from_ly, galaxy.axes[2]);
  const double climb = Dot(direction, galaxy.axes[2]);
  const double slab = 7 * galaxy.rules->shape.dust_height * galaxy.thickness * galaxy.radius_ly;
  const double rate = std::copysign(std::max(std::abs(climb), 1e-12), climb);
  const double enter = std::max(-height / rate - slab / std::abs(rate), 0.0);
  const double leave = std::min(-height / rate + slab / std::abs(rate), length);
  const auto smooth = [&](const Point<Floats>& ly)
                          HWY_ATTR { return SmoothDust(galaxy, ly, kOctaves); };
  float magnitudes = 0;
  const int parts =
      static_cast<int>(std::clamp((leave - enter) / (0.1 * galaxy.radius_ly) + 1, 0.0, 16.0));
  for (int part = 0; part < parts && leave > enter; ++part) {
    const double step = (leave - enter) / parts;
    magnitudes += Integrate(point(from_ly, enter + part * step), direction, step, smooth);
  }

  for (const Feature* feature : features) {
    if (feature->dust == 0 && feature->clears == 0) continue;
    Vec3 start;
    for (int axis = 0; axis < 3; ++axis)
      start[axis] = from_ly[axis] - feature->centre[axis] * double{kQuantumLy};
    const double closest = -Dot(start, direction);
    const double inside =
        feature->radius_ly * feature->radius_ly - (Dot(start, start) - closest * closest);
    if (inside <= 0) continue;
    const double first = std::max(closest - std::sqrt(inside), 0.0);
    const double last = std::min(closest + std::sqrt(inside), length);
    if (last <= first) continue;
    magnitudes += Integrate(
        point(from_ly, first), direction, last - first, [&](const Point<Floats>& ly) HWY_ATTR {
          const auto offset = [&](Floats coordinate, int axis) HWY_ATTR {
            return (coordinate - static_cast<float>(feature->centre[axis]) * kQuantumLy) *
                   (1 / feature->radius_ly);
          };
          const Floats profile =
              FeatureProfile(*feature, {offset(ly.x, 0), offset(ly.y, 1), offset(ly.z, 2)});
          if (feature->clears == 0) return profile * feature->dust;
          return hn::Neg(smooth(ly) * Cleared(*feature, profile));
        });
  }
  return std::max(magnitudes, 0.F);
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farfield {

HWY_EXPORT(DensitiesAt);
HWY_EXPORT(SmoothBounds);
HWY_EXPORT(DiscPattern);
HWY_EXPORT(DiscCeiling);
HWY_EXPORT(Extinction);

void DensitiesAt(const Galaxy& galaxy, Features features, const Points& points,
                 DensityColumns& densities) {
  HWY_DYNAMIC_DISPATCH(DensitiesAt)(galaxy, features, points, densities);
}

Densities DensitiesAt(const Galaxy& galaxy, Features features, const Position& position) {
  thread_local Points point;
  thread_local DensityColumns columns;
  point.Reserve(1);
  point.origin = position;
  point.step_log2_ly = kQuantumLog2Ly;
  point.count = 1;
  for (Column<int32_t>& steps : point.steps) steps[0] = 0;
  DensitiesAt(galaxy, features, point, columns);
  return {columns[0][0], columns[1][0], columns[2][0], columns[3][0]};
}

DensityBounds SmoothBounds(const Galaxy& galaxy, const Box& box) {
  return HWY_DYNAMIC_DISPATCH(SmoothBounds)(galaxy, box);
}

std::vector<float> DiscPattern(const Galaxy& galaxy, Population population,
                               std::span<const Vec3> own_ly) {
  std::vector<float> pattern(own_ly.size());
  HWY_DYNAMIC_DISPATCH(DiscPattern)(galaxy, population, own_ly, pattern.data());
  return pattern;
}

Densities DiscCeiling(const Galaxy& galaxy, const Vec3& low_ly, const Vec3& high_ly) {
  return HWY_DYNAMIC_DISPATCH(DiscCeiling)(galaxy, low_ly, high_ly);
}

float Extinction(const Galaxy& galaxy, Features features, const Vec3& from_ly, const Vec3& to_ly) {
  return HWY_DYNAMIC_DISPATCH(Extinction)(galaxy, features, from_ly, to_ly);
}

}  // namespace farfield
#endif
