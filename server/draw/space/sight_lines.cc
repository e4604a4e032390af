#include "draw/space/sight_lines.h"

#include <algorithm>
#include <vector>

#include "core/portable_math.h"
#include "draw/space/march.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/space/sight_lines.cc"
#include <hwy/foreach_target.h>

#include "generate/galaxy/shape-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {
namespace {

// By Population: most of the light from nearer than this is that of stars drawn one by one.
constexpr Densities kResolvedLy = {14000, 3500, 900, 900};
constexpr Rgb kGasLight = {0.4F, 0.1F, 0.17F};
constexpr float kClear = 0.002F;
constexpr float kOpaque = 0.002F;

using Triple = std::array<float, 3>;

Triple Single(const Vec3& v) {
  return {static_cast<float>(v[0]), static_cast<float>(v[1]), static_cast<float>(v[2])};
}

HWY_INLINE Floats Dot(const Point<Floats>& a, const Triple& b) {
  return a.x * b[0] + a.y * b[1] + a.z * b[2];
}

HWY_INLINE Floats SquaredLength(const Point<Floats>& v) {
  return Square(v.x) + Square(v.y) + Square(v.z);
}

HWY_INLINE Point<Floats> Along(const Triple& from, const Point<Floats>& direction, Floats length) {
  return {from[0] + direction.x * length, from[1] + direction.y * length,
          from[2] + direction.z * length};
}

// From -1 to 1, with a wavelength of about 2.
HWY_INLINE Floats Lumps(const Point<Floats>& at) {
  const Point<Floats> corner{Nearest(at.x - 0.5F), Nearest(at.y - 0.5F), Nearest(at.z - 0.5F)};
  const auto blend = [](Floats from, Floats to, Floats t)
                         HWY_ATTR { return from + (to - from) * (t * t * (3.F - t * 2.F)); };
  const Words column = AsWords(Truncate(corner.x));
  const Words first_row = AsWords(Truncate(corner.y)) * All(0x9e3779b1U) +
                          AsWords(Truncate(corner.z)) * All(0x85ebca77U);
  const auto along = [&](uint32_t y, uint32_t z) HWY_ATTR __attribute__((always_inline)) {
    const Words row = first_row + All(y * 0x9e3779b1U + z * 0x85ebca77U);
    return blend(ToFloats(AsInts(hn::ShiftRight<1>(Mix(column, row)))),
                 ToFloats(AsInts(hn::ShiftRight<1>(Mix(column + All(1U), row)))), at.x - corner.x);
  };
  const Floats y = at.y - corner.y;
  return blend(blend(along(0, 0), along(1, 0), y), blend(along(0, 1), along(1, 1), y),
               at.z - corner.z) *
             0x1p-30F -
         1.F;
}

// The galaxy's dust is smooth from top to bottom, which from inside would look like curtains. This
// factor, about 1 on average, breaks it up for the picture alone.
Floats Wisps(Point<Floats> at, Floats distance_ly) {
  constexpr int kOctaves = 5;
  constexpr float kWidestLy = 320;
  // An octave fades out as it shrinks to this angle.
  constexpr float kFinest = 0.005F;
  Floats exponent = All(0.F);
  Floats size = (kWidestLy / kFinest) / distance_ly;
  float strength = 1.5F;
  at = {at.x * (1 / kWidestLy), at.y * (1 / kWidestLy), at.z * (1 / kWidestLy)};
  for (int octave = 0; octave < kOctaves && !None(Less(All(1.F), size)); ++octave) {
    const Floats weight = Clamp(size - 1.F, 0, 1) * strength;
    // Less half of the variance.
    exponent = exponent + weight * (Lumps(at) - weight * 0.07F);
    // Each octave is turned, so that their lattices never line up.
    at = {at.y * 1.68F + at.z * 1.26F, at.x * 2.1F, at.z * 1.68F - at.y * 1.26F};
    size = size * (1 / 2.1F);
    strength *= 0.85F;
  }
  return Exp2(exponent * kLog2E);
}

// Where each line enters a ball and leaves it. The two are the same for a line that misses.
HWY_INLINE Interval Chord(const Triple& centre, float radius, const Point<Floats>& direction) {
  const Floats closest = Dot(direction, centre);
  const Floats miss = SquaredLength(Along(centre, direction, hn::Neg(closest)));
  const Floats half = Root(hn::Max(radius * radius - miss, All(0.F)));
  return {hn::Max(closest - half, All(0.F)), hn::Max(closest + half, All(0.F))};
}

// What lies along one step of each line.
struct Stretch {
  ByPopulation<Floats> systems;
  Floats magnitudes;
  // Its light, in suns for each square light year.
  Floats gas;
};

// One vector of lines, on their way through a galaxy.
class Bundle {
 public:
  Bundle(const Galaxy& galaxy, const Vec3& eye_ly, const Point<Floats>& direction)
      : galaxy_(galaxy),
        radius_ly_(static_cast<float>(galaxy.radius_ly)),
        eye_(Single(eye_ly)),
        own_eye_(Single(Scaled(galaxy.ToOwn(eye_ly), 1 / galaxy.radius_ly))),
        direction_(direction),
        own_direction_{Dot(direction, Single(Scaled(galaxy.axes[0], 1 / galaxy.radius_ly))),
                       Dot(direction, Single(Scaled(galaxy.axes[1], 1 / galaxy.radius_ly))),
                       Dot(direction, Single(Scaled(galaxy.axes[2], 1 / galaxy.radius_ly)))} {}

  // Steps are short near the eye, the disc's plane and the core.
  HWY_INLINE Floats StepFrom(Floats ly) const {
    constexpr float kLeast = 0.0012F;
    const Point<Floats> at = Along(own_eye_, own_direction_, ly);
    const Floats height = hn::Abs(at.z);
    const Floats climb = hn::Abs(own_direction_.z) * radius_ly_ + 1e-9F;
    return hn::Min(
               hn::Min(kLeast + ly * (0.3F / radius_ly_), (kLeast + height * 0.4F) / climb),
               hn::Min(4 * kLeast + Root(SquaredLength(at)) * 0.15F, 12 * kLeast + height * 0.5F)) *
           radius_ly_;
  }

  HWY_INLINE Stretch Over(Interval step, std::span<const Cloud* const> clouds) const {
    const Floats middle = step.Middle();
    const Floats length = step.high - step.low;
    const Point<Floats> at = Along(own_eye_, own_direction_, middle);
    const Disc<Floats> disc = DiscAt(galaxy_, at.x, at.y);
    Stretch stretch{StarsAt(galaxy_, disc, at), All(0.F), All(0.F)};
    for (int p = 0; p < kPopulations; ++p) {
      stretch.systems[p] =
          stretch.systems[p] * length * hn::Min(middle * (1 / kResolvedLy[p]), All(1.F));
    }
    // Only a slab near the plane holds dust, and its finer octaves average out along a line.
    constexpr int kOctaves = 4;
    const Mask dusty =
        hn::And(Less(All(0.F), length),
                Less(hn::Abs(at.z), All(7 * galaxy_.rules->shape.dust_height * galaxy_.thickness)));
    const Floats dust =
        None(dusty) ? All(0.F)
                    : Select(dusty, DustAt(galaxy_, disc, at.x, at.y, kOctaves).At(galaxy_, at.z),
                             All(0.F));
    stretch.magnitudes = dust * length;
    for (const Cloud* cloud : clouds) Cross(*cloud, step, dust, stretch);
    stretch.magnitudes = hn::Max(stretch.magnitudes, All(0.F));
    if (const Mask thick = Less(All(kClear), stretch.magnitudes); !None(thick)) {
      const Floats wisps = Select(thick, Wisps(Along(eye_, direction_, middle), middle), All(1.F));
      stretch.magnitudes = stretch.magnitudes * wisps;
      stretch.gas = stretch.gas * wisps;
    }
    return stretch;
  }

 private:
  HWY_INLINE void Cross(const Cloud& cloud, Interval step, Floats dust, Stretch& stretch) const {
    constexpr int kSamples = 4;
    const Feature& feature = *cloud.feature;
    const Interval chord = Chord(cloud.centre_ly, feature.radius_ly, direction_);
    const Floats from = hn::Max(chord.low, step.low);
    const Floats each = hn::Max(hn::Min(chord.high, step.high) - from, All(0.F)) * (1.F / kSamples);
    if (None(Less(All(0.F), each))) return;
    const float per_ly = 1 / feature.radius_ly;
    const Triple eye{cloud.centre_ly[0] * -per_ly, cloud.centre_ly[1] * -per_ly,
                     cloud.centre_ly[2] * -per_ly};
    Floats sum = All(0.F);
    for (int i = 0; i < kSamples; ++i) {
      const Floats radii = (from + each * (static_cast<float>(i) + 0.5F)) * per_ly;
      const Floats profile = FeatureProfile(feature, Along(eye, direction_, radii));
      sum = sum + (feature.clears > 0 ? Cleared(feature, profile) : profile) * each;
    }
    stretch.magnitudes =
        stretch.magnitudes + sum * (feature.clears > 0 ? hn::Neg(dust) : All(feature.dust));
    stretch.gas = stretch.gas + sum * feature.glow;
  }

  const Galaxy& galaxy_;
  float radius_ly_;
  Triple eye_;
  // In the galaxy's radii along its own axes.
  Triple own_eye_;
  Point<Floats> direction_;
  // For each light year.
  Point<Floats> own_direction_;
};

HWY_INLINE void Shine(const Stretch& stretch, std::array<Floats, 3>& seen,
                      std::array<Floats, 3>& clear) {
  for (int c = 0; c < 3; ++c) {
    Floats light = stretch.gas * kGasLight[c];
    for (int p = 0; p < kPopulations; ++p)
      light = light + stretch.systems[p] * kPopulationLight[p][c];
    const Floats halvings = stretch.magnitudes * kReddening[c];
    const Floats passing = Exp2(hn::Neg(halvings));
    const Floats escaping =
        Select(Less(All(1e-3F), halvings), (1.F - passing) * kLog2E / (halvings + 1e-9F), All(1.F));
    seen[c] = seen[c] + clear[c] * light * escaping;
    clear[c] = clear[c] * passing + 1e-9F;
  }
}

}  // namespace

void Trace(const Galaxy& galaxy, const Vec3& eye_ly, std::span<const Cloud> clouds,
           SightLines& lines) {
  std::vector<const Cloud*> crossed;
  for (size_t i = 0; i < lines.count; i += kLanes) {
    const Mask real = Remaining(lines.count - i);
    const auto load = [&](const std::array<Column<float>, 3>& columns) HWY_ATTR {
      return std::array{Select(real, Load(&columns[0][i]), All(0.F)),
                        Select(real, Load(&columns[1][i]), All(0.F)),
                        Select(real, Load(&columns[2][i]), All(0.F))};
    };
    const std::array<Floats, 3> axes = load(lines.direction);
    const Point<Floats> direction{axes[0], axes[1], axes[2]};
    const Interval inside =
        Chord(Single(Scaled(eye_ly, -1)), static_cast<float>(galaxy.extent_ly()), direction);
    if (None(Less(inside.low, inside.high))) continue;
    crossed.clear();
    for (const Cloud& cloud : clouds) {
      const Interval chord = Chord(cloud.centre_ly, cloud.feature->radius_ly, direction);
      if (!None(Less(chord.low, chord.high))) crossed.push_back(&cloud);
    }
    const Bundle bundle(galaxy, eye_ly, direction);
    std::array<Floats, 3> seen = load(lines.seen);
    std::array<Floats, 3> clear = load(lines.clear);
    for (Floats ly = inside.low;;) {
      const Mask going = hn::And(Less(ly, inside.high), Less(All(kOpaque), clear[0]));
      if (None(going)) break;
      const Interval step{ly, Select(going, ly + bundle.StepFrom(ly), ly)};
      Shine(bundle.Over(step, crossed), seen, clear);
      ly = step.high;
    }
    for (int c = 0; c < 3; ++c) {
      Store(seen[c], &lines.seen[c][i]);
      Store(clear[c], &lines.clear[c][i]);
    }
  }
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farfield {

HWY_EXPORT(Trace);

void Trace(const Galaxy& galaxy, const Vec3& eye_ly, std::span<const Cloud> clouds,
           SightLines& lines) {
  HWY_DYNAMIC_DISPATCH(Trace)(galaxy, eye_ly, clouds, lines);
}

}  // namespace farfield
#endif
