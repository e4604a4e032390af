// The formulas for what a galaxy holds where. Each is a template, for values or for bounds: see
// generate/scatter/interval-inl.h. Include this after hwy/foreach_target.h.
//
// Lengths are in the galaxy's radii along its own axes. Those of the discs are the Milky Way's
// (Jurić et al. 2008, Reid et al. 2019) over a radius of 50,000 light years.

#if defined(FARFIELD_GALAXY_SHAPE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FARFIELD_GALAXY_SHAPE_INL_H
#undef FARFIELD_GALAXY_SHAPE_INL_H
#else
#define FARFIELD_GALAXY_SHAPE_INL_H
#endif

#include "generate/galaxy/features.h"
#include "generate/galaxy/galaxy.h"
#include "generate/galaxy/rules.h"
#include "generate/scatter/interval-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {

inline constexpr float kLog2E = 1.44269504F;
inline constexpr float kSun = Galaxy::kSunRadius;

template <typename T>
using ByPopulation = std::array<T, kPopulations>;

template <typename T>
struct Point {
  T x, y, z;
};

// `offset` is in quanta along the world's axes.
template <typename T>
HWY_INLINE Point<T> InOwnFrame(const Galaxy& galaxy, const Point<T>& offset) {
  const auto along = [&](const Vec3& axis) HWY_ATTR {
    const Vec3 scaled = Scaled(axis, kQuantumLy / galaxy.radius_ly);
    return offset.x * static_cast<float>(scaled[0]) + offset.y * static_cast<float>(scaled[1]) +
           offset.z * static_cast<float>(scaled[2]);
  };
  return {along(galaxy.axes[0]), along(galaxy.axes[1]), along(galaxy.axes[2])};
}

template <typename T>
HWY_INLINE T Falling(T distance, float length) {
  return Exp2(distance * (-kLog2E / length));
}

// An exponential disc's profile in height, with its crest rounded.
template <typename T>
HWY_INLINE T Layer(T z, float height) {
  const float crest = height * 0.6F;
  return Falling(Root(Square(z) + crest * crest) - crest, height);
}

// What lies in the plane of the disc, over what lies near the Sun.
template <typename T>
struct Disc {
  ByPopulation<T> stars;
  // What clouds are made of, apart from their pattern.
  T gas;
  // Whole along the middle of each arm, if there are arms.
  T arm_phase;
};

template <typename T, typename Fractal>
HWY_INLINE Disc<T> SpiralDisc(const Galaxy& galaxy, T x, T y, Fractal noise) {
  const auto seed = static_cast<uint32_t>(galaxy.seed);
  const T r = Root(Square(x) + Square(y));
  const T sway = noise(x * 2.4F, y * 2.4F, seed, 2, 0.45F);
  const T clumps = noise(x * 11.F, y * 11.F, seed + 1, 3, 0.85F);
  const T turns = Turns(x, y);
  const T wound = Log2(r + Galaxy::kArmSoftening) * galaxy.winding + galaxy.phase;
  const T phase = turns * static_cast<float>(galaxy.arms) + wound + sway * galaxy.raggedness;
  const T ridge = Wave(phase + clumps * 0.07F);
  // Spurs leave the arms at a steeper pitch.
  const T spur = Exp2(Wave(turns * static_cast<float>(galaxy.arms + 7) + wound * 1.15F +
                           sway * 1.6F + clumps * 0.2F) *
                      -5.F);
  // Of four arms or more, every other one is weak in older stars, as in the Milky Way.
  const float weakness = galaxy.arms >= 4 && galaxy.arms % 2 == 0 ? 0.5F : 0;
  // Each arm swells and fades along its length, and so no two galaxies are alike.
  const T vigour = Ramp(noise(x * 2.1F + 0.3F, y * 2.1F + 0.7F, seed + 3, 1), -0.45F, 0.45F);
  const T strength = (1.F - Wave(phase * 0.5F) * weakness) * (0.2F + vigour * 1.6F);
  const T arm = Exp2(ridge * -4.F) * strength;
  const T crest = Exp2(ridge * -9.F) * strength;
  const T outside_bulge = Ramp(r, galaxy.arms_start * 0.6F, galaxy.arms_start * 1.15F);
  const T edge = Ramp(r + sway * 0.12F, 1.35F, 0.7F);
  const T gas = Falling(r - kSun, 0.36F) * outside_bulge * edge;
  const T thin = Falling(r - kSun, 0.17F) * (0.25F + outside_bulge * 0.75F) * edge;
  const ShapeRules& rules = galaxy.rules->shape;
  const auto born = [&](const ArmAmplitudes& of) HWY_ATTR {
    return gas * (of.between + spur * of.spurs + arm * of.arms + crest * of.crests) *
           Exp2(clumps * of.clumps);
  };
  return {{born(rules.newborn), born(rules.young),
           thin * (rules.disc_between + arm * outside_bulge * rules.disc_arms),
           Falling(r - kSun, 0.235F) * edge},
          gas,
          phase};
}

template <typename T, typename Fractal>
HWY_INLINE Disc<T> IrregularDisc(const Galaxy& galaxy, T x, T y, Fractal noise) {
  const auto seed = static_cast<uint32_t>(galaxy.seed);
  const T bend = noise(x * 1.3F + 0.4F, y * 1.3F + 0.6F, seed, 2);
  const T clumps = noise(x * 4.F, y * 4.F, seed + 1, 3, 0.65F);
  const T spread = Square(x) + Square(y * (1.3F / galaxy.squash[0]) + bend * 0.9F);
  const T body = Falling(spread - 0.2F, 0.2F) * Ramp(Square(x) + Square(y), 2.F, 0.4F);
  const T gas = Root(body) * Ramp(spread - clumps * 0.5F, 1.5F, -0.4F) * Exp2(clumps * 1.6F);
  return {{gas * Exp2(clumps * 3.F) * 5.F, gas * 1.8F, body * Exp2(clumps * 0.6F) * 0.7F, body},
          gas,
          gas};
}

// Young stars gather in clumps, and older ones make way for them: the sum is as painted.
template <typename T, typename Fractal>
HWY_INLINE Disc<T> PaintedDisc(const Galaxy& galaxy, T x, T y, Fractal noise) {
  const T paint = Painted(*galaxy.heatmap, x, y);
  const T clumps =
      Ramp(noise(x * 9.F, y * 9.F, static_cast<uint32_t>(galaxy.seed), 4, 0.8F), -0.6F, 0.9F);
  const T newborn = 0.3F + Square(Square(clumps)) * galaxy.rules->shape.painted_newborn;
  const T young = 0.2F + Square(clumps) * galaxy.rules->shape.painted_young;
  const Densities& mix = galaxy.rules->local_mix;
  const T older = (1 - mix[kOld]) - newborn * mix[kNewborn] - young * mix[kYoung];
  return {{paint * newborn, paint * young, paint * older * (1 / mix[kDisc]), paint},
          paint * 4.F,
          paint};
}

template <typename T, typename Fractal = PlainNoise>
HWY_INLINE Disc<T> DiscAt(const Galaxy& galaxy, T x, T y, Fractal noise = {}) {
  if (galaxy.shape == Shape::kIrregular) return IrregularDisc(galaxy, x, y, noise);
  if (galaxy.armed()) return SpiralDisc(galaxy, x, y, noise);
  if (galaxy.shape == Shape::kPainted) return PaintedDisc(galaxy, x, y, noise);
  const T none = Square(x) * 0.F;
  return {{none, none, none, none}, none, none};
}

// The old stars outside the disc: core, bulge, bar and halo. Over the density near the Sun.
template <typename T>
HWY_INLINE T Spheroid(const Galaxy& galaxy, const Point<T>& at) {
  const ShapeRules& rules = galaxy.rules->shape;
  const T xx = Square(at.x);
  const T yy = Square(at.y);
  const T zz = Square(at.z);
  if (galaxy.shape == Shape::kPainted) return xx * 0.F;
  const T inside = Ramp(xx + yy + zz, 6.2F, 1.5F);  // within Galaxy::kExtentRadii
  if (galaxy.shape == Shape::kElliptical) {
    const T squared = xx + yy * (1 / (galaxy.squash[0] * galaxy.squash[0])) +
                      zz * (1 / (galaxy.squash[1] * galaxy.squash[1]));
    return Exp2(Log2(squared + 2e-4F) * -0.9F - Root(squared) * (kLog2E / 0.25F)) * inside * 0.45F;
  }
  const T squared = xx + yy + zz * (1 / (0.64F * 0.64F));
  const T halo = Exp2(Log2((squared + 0.01F) * (1 / (kSun * kSun))) * -1.4F) * rules.halo_share;
  if (galaxy.shape == Shape::kIrregular) return halo * inside;
  const T distance = Root(squared + 1e-6F);
  const T bulge = Falling(distance, 0.028F) * rules.bulge + Falling(distance, 0.007F) * rules.core;
  const T bar = Falling(xx * 32.F + yy * 420.F + zz * 1600.F, 1) *
                (galaxy.shape == Shape::kBarred ? rules.bar : 0.F);
  return (halo + bulge * galaxy.bulge + bar) * inside;
}

// The discs' systems for each cubic light year, at a height over a place with this pattern.
template <typename T>
HWY_INLINE ByPopulation<T> DiscStarsAt(const Galaxy& galaxy, const ByPopulation<T>& pattern, T z) {
  const ShapeRules& rules = galaxy.rules->shape;
  ByPopulation<T> stars;
  for (int i = 0; i < kPopulations; ++i) {
    const float share = galaxy.rules->local_mix[i] - (i == kOld ? rules.halo_share : 0);
    const float thickness = i == kOld ? std::min(galaxy.thickness, 2.F) : galaxy.thickness;
    stars[i] = pattern[i] * Layer(z, rules.disc_heights[i] * thickness) * (share * galaxy.density);
  }
  return stars;
}

// Systems for each cubic light year, before features.
template <typename T>
HWY_INLINE ByPopulation<T> StarsAt(const Galaxy& galaxy, const Disc<T>& disc, const Point<T>& at) {
  ByPopulation<T> stars = DiscStarsAt(galaxy, disc.stars, at.z);
  stars[kOld] = stars[kOld] + Spheroid(galaxy, at) * galaxy.density;
  return stars;
}

// A rippled sheet of dust, before features.
struct DustSheet {
  // Magnitudes for each light year, in the middle of the sheet.
  Floats amount;
  Floats lift;

  HWY_INLINE Floats At(const Galaxy& galaxy, Floats z) const {
    return amount *
           Layer(z - lift * galaxy.thickness, galaxy.rules->shape.dust_height * galaxy.thickness);
  }
};

// Dust gathers in a lane inside each arm, in feathers that cross it, and in threads. A picture
// leaves out the octaves that are finer than its pixels. With `blurred`, for samples that are as
// far apart as the arms, the pattern gives way to its mean.
inline constexpr int kDustOctaves = 7;
inline constexpr float kWidestDustWave = 0.1F;
HWY_INLINE DustSheet DustAt(const Galaxy& galaxy, const Disc<Floats>& disc, Floats x, Floats y,
                            int octaves, bool blurred = false) {
  const ShapeRules& rules = galaxy.rules->shape;
  constexpr float kFrequency = 2 / kWidestDustWave;
  const auto seed = static_cast<uint32_t>(galaxy.seed);
  const Floats wisps = FractalNoise(x * kFrequency, y * kFrequency, seed + 2, octaves, 0.68F);
  const Floats supply = (disc.gas + disc.stars[kDisc] * 0.12F) * (rules.local_dust * galaxy.dust);
  const Floats lift = wisps * (0.9F * rules.dust_height);
  if (blurred) return {supply * (galaxy.armed() ? 3.8F : 0.9F), lift};
  Floats pattern = 0.35F + Exp2(hn::Abs(wisps - 0.1F) * -11.F) * 1.4F;
  if (galaxy.armed()) {
    const Floats lane = Exp2(Wave(disc.arm_phase + 0.14F + wisps * 0.12F) * -14.F);
    const Floats across = disc.arm_phase * 2.F + Turns(x, y) * 21.F + wisps * 0.55F;
    const Floats feathers = Exp2(Wave(across) * -7.F + Wave(disc.arm_phase - 0.08F) * -2.F);
    pattern = pattern + lane * rules.dust_lanes + feathers * rules.dust_feathers;
  }
  return {supply * pattern * Exp2(wisps * 1.7F), lift};
}

// From 1 at a feature's centre to 0 at its ragged outline. The offset is in its radii.
HWY_INLINE Floats FeatureProfile(const Feature& feature, const Point<Floats>& offset) {
  const auto& [x, y, z] = offset;
  const Floats squared = x * x + y * y + z * z;
  const auto seed = static_cast<uint32_t>(feature.seed);
  const Floats lumps = Noise(x * 1.4F + z * 0.9F + 0.5F, y * 1.4F - z * 0.6F + 0.5F, seed) +
                       Noise(y * 2.7F + z * 1.9F, x * 2.7F + z * 1.3F + 0.3F, seed + 1) * 0.6F;
  // It is flattened across a direction of its own.
  const auto part = [&](int byte) {
    return static_cast<float>(static_cast<int8_t>(feature.seed >> (32 + 8 * byte))) / 100;
  };
  const Floats across = x * part(0) + y * part(1) + z * part(2);
  const Floats outline =
      squared + (squared * Exp2(lumps * 7.F - 1.F) + across * across) * feature.raggedness;
  const Floats core = 1.F + squared * feature.concentration;
  return Square(hn::Max(1.F - outline, All(0.F))) / (core * Root(core));
}

// The share of stars and dust that a void removes.
HWY_INLINE Floats Cleared(const Feature& feature, Floats profile) {
  return Ramp(profile, 0, 0.6F) * feature.clears;
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
