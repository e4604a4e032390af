// The formulas for what a galaxy holds where. Each is a template, for values or for bounds: see
// core/interval-inl.h. Include this after hwy/foreach_target.h.
//
// Lengths are in the galaxy's radii along its own axes. Those of the discs and the halo are the
// Milky Way's (Jurić et al. 2008, Reid et al. 2019) over a radius of 50,000 light years.

#if defined(FARFIELD_GALAXY_SHAPE_INL_H_) == defined(HWY_TARGET_TOGGLE)
#ifdef FARFIELD_GALAXY_SHAPE_INL_H_
#undef FARFIELD_GALAXY_SHAPE_INL_H_
#else
#define FARFIELD_GALAXY_SHAPE_INL_H_
#endif

#include "core/interval-inl.h"
#include "galaxy/features.h"
#include "galaxy/galaxy.h"
#include "galaxy/populations.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {

inline constexpr float kLog2E = 1.44269504F;
inline constexpr float kSun = Galaxy::kSunRadius;
inline constexpr float kHaloShare = 0.005F;
// By Population; the old disc is the thick one.
inline constexpr std::array<float, kPopulations> kDiscHeights = {0.00124F, 0.0066F, 0.0196F,
                                                                 0.0587F};
inline constexpr float kDustHeight = 0.0055F;
// Visual magnitudes for each light year, in the plane between the arms near the Sun.
inline constexpr float kLocalDust = 2e-4F;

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
  // Whole along the middle of each arm.
  T arm_phase;
};

template <typename T>
HWY_INLINE Disc<T> SpiralDisc(const Galaxy& galaxy, T x, T y) {
  const auto seed = static_cast<uint32_t>(galaxy.seed);
  const T r = Root(Square(x) + Square(y));
  const T sway = FractalNoise(x * 2.6F, y * 2.6F, seed, 2, 0.6F);
  const T clumps = FractalNoise(x * 13.F, y * 13.F, seed + 1, 2, 0.8F);
  const T phase = Turns(x, y) * static_cast<float>(galaxy.arms) +
                  Log2(r + Galaxy::kArmSoftening) * galaxy.winding + galaxy.phase +
                  sway * galaxy.raggedness + clumps * 0.1F;
  const T ridge = Wave(phase);
  // Of four arms or more, every other one is weak in older stars, as in the Milky Way.
  const float weakness = galaxy.arms >= 4 && galaxy.arms % 2 == 0 ? 0.55F : 0;
  const T strength = 1.F - Wave(phase * 0.5F) * weakness;
  const T outside_bulge = Ramp(r, galaxy.arms_start * 0.6F, galaxy.arms_start * 1.2F);
  const T edge = Ramp(r + sway * 0.12F, 1.3F, 0.72F);
  const T gas = Falling(r - kSun, 0.34F) * outside_bulge * edge;
  const T thin = Falling(r - kSun, 0.17F) * (0.2F + outside_bulge * 0.8F) * edge;
  return {
      {gas * (0.4F + Exp2(ridge * -11.F) * (0.5F + strength * 0.5F) * 11.F) * Exp2(clumps * 2.2F),
       gas * (0.72F + Exp2(ridge * -5.5F) * strength * 3.6F),
       thin * (0.85F + Exp2(ridge * -3.F) * strength * outside_bulge * 0.7F),
       Falling(r - kSun, 0.235F) * edge},
      gas,
      phase};
}

template <typename T>
HWY_INLINE Disc<T> IrregularDisc(const Galaxy& galaxy, T x, T y) {
  const auto seed = static_cast<uint32_t>(galaxy.seed);
  const T bend = FractalNoise(x * 1.3F + 0.4F, y * 1.3F + 0.6F, seed, 2);
  const T clumps = FractalNoise(x * 4.F, y * 4.F, seed + 1, 3, 0.65F);
  const T spread = Square(x) + Square(y * (1.3F / galaxy.squash[0]) + bend * 0.9F);
  const T body = Falling(spread - 0.2F, 0.2F) * Ramp(Square(x) + Square(y), 1.7F, 0.6F);
  const T gas = Root(body) * Ramp(spread, 1.1F, 0.3F) * Exp2(clumps * 2.F);
  return {{gas * Exp2(clumps * 2.5F) * 4.F, gas * 1.8F, body * Exp2(clumps * 0.6F) * 0.7F, body},
          gas,
          clumps * 0.7F};
}

template <typename T>
HWY_INLINE Disc<T> DiscAt(const Galaxy& galaxy, T x, T y) {
  if (galaxy.shape == Shape::kIrregular) return IrregularDisc(galaxy, x, y);
  if (galaxy.shape == Shape::kBarred || galaxy.shape == Shape::kSpiral) {
    return SpiralDisc(galaxy, x, y);
  }
  const T none = Square(x) * 0.F;
  const T paint = galaxy.shape == Shape::kPainted ? Painted(*galaxy.heatmap, x, y) : none;
  return {{paint, paint, paint, paint}, paint, none + 0.25F};
}

// The old stars outside the disc: core, bulge, bar and halo. Over the density near the Sun.
template <typename T>
HWY_INLINE T Spheroid(const Galaxy& galaxy, const Point<T>& at) {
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
  const T halo = Exp2(Log2((squared + 0.01F) * (1 / (kSun * kSun))) * -1.4F) * kHaloShare;
  if (galaxy.shape == Shape::kIrregular) return halo * inside;
  const T distance = Root(squared + 1e-6F);
  const T bulge = Falling(distance, 0.03F) * 95.F + Falling(distance, 0.007F) * 260.F;
  const T bar = Falling(xx * 30.F + yy * 330.F + zz * 1600.F, 1) *
                (galaxy.shape == Shape::kBarred ? 36.F : 0.F);
  return (halo + bulge * galaxy.bulge + bar) * inside;
}

// Systems for each cubic light year, before features.
template <typename T>
HWY_INLINE ByPopulation<T> StarsAt(const Galaxy& galaxy, const Disc<T>& disc, const Point<T>& at) {
  ByPopulation<T> stars;
  for (int i = 0; i < kPopulations; ++i) {
    const float share = kLocalMix[i] - (i == kOld ? kHaloShare : 0);
    const float thickness = i == kOld ? std::min(galaxy.thickness, 2.F) : galaxy.thickness;
    stars[i] = disc.stars[i] * Layer(at.z, kDiscHeights[i] * thickness) * (share * galaxy.density);
  }
  stars[kOld] = stars[kOld] + Spheroid(galaxy, at) * galaxy.density;
  return stars;
}

// Magnitudes for each light year in the plane, before features. Dust gathers in a lane inside each
// arm, and in filaments. A picture leaves out the octaves that are finer than its pixels.
inline constexpr int kDustOctaves = 7;
inline constexpr float kWidestDustWave = 0.1F;
HWY_INLINE Floats PlaneDust(const Galaxy& galaxy, const Disc<Floats>& disc, Floats x, Floats y,
                            int octaves = kDustOctaves) {
  constexpr float kFrequency = 2 / kWidestDustWave;
  const auto seed = static_cast<uint32_t>(galaxy.seed);
  const Floats wisps = FractalNoise(x * kFrequency, y * kFrequency, seed + 2, octaves, 0.68F);
  const Floats lane = Exp2(Wave(disc.arm_phase + 0.13F + wisps * 0.16F) * -15.F);
  // Spurs cross the arms at a steeper pitch.
  const Floats across = disc.arm_phase * 2.F + Turns(x, y) * 17.F + wisps * 0.7F;
  const Floats spurs = Exp2(Wave(across) * -5.F + Wave(disc.arm_phase) * -1.5F);
  const Floats supply = disc.gas + disc.stars[kDisc] * 0.06F;
  return supply * (0.55F + lane * 6.F + spurs * 2.2F) * Exp2(wisps * 2.F) *
         (kLocalDust * galaxy.dust);
}

// From 1 at a feature's centre to 0 at its ragged outline. The offset is in its radii.
HWY_INLINE Floats FeatureProfile(const Feature& feature, const Point<Floats>& offset) {
  const auto& [x, y, z] = offset;
  const Floats squared = x * x + y * y + z * z;
  const auto seed = static_cast<uint32_t>(feature.seed);
  const Floats lumps = Noise(x * 1.4F + z * 0.9F + 0.5F, y * 1.4F - z * 0.6F + 0.5F, seed) +
                       Noise(y * 2.7F + z * 1.9F, x * 2.7F + z * 1.3F + 0.3F, seed + 1) * 0.6F;
  const Floats outline = squared * (1.F + Exp2(lumps * 5.F) * feature.raggedness);
  const Floats core = 1.F + squared * feature.concentration;
  return Square(hn::Max(1.F - outline, All(0.F))) / (core * Root(core));
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
