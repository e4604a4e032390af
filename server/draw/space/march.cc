#include "draw/space/march.h"

#include <numeric>

#include "core/portable_math.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "draw/space/march.cc"
#include <hwy/foreach_target.h>

#include "generate/galaxy/shape-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {
namespace {

HWY_INLINE void AddTo(Plane& plane, int x, int y, Floats values) {
  Store(Load(plane.Row(y) + x) + values, plane.Row(y) + x);
}

HWY_INLINE Floats Columns(int first) { return hn::Iota(kFloats, static_cast<float>(first)) + 0.5F; }

// Steps along lines, from `from` down to `to`. Steps are about `fine` long near `focus`, and grow
// in proportion to the distance from it: the place is focus + fine * sinh(u), for even steps in u.
class Steps {
 public:
  HWY_INLINE Steps(Floats from, Floats to, Floats focus, Floats fine, int count)
      : focus_(focus), half_(fine * 0.5F) {
    const auto log2_of = [&](Floats place) HWY_ATTR {
      const Floats sinh = (place - focus) / fine;
      return hn::CopySign(Log2(hn::Abs(sinh) + Root(Square(sinh) + 1.F)), sinh);
    };
    const Floats step = (log2_of(to) - log2_of(from)) * (1.F / static_cast<float>(count));
    growth_ = Exp2(step);
    shrink_ = 1.F / growth_;
    rising_ = Exp2(log2_of(from) - step * 0.5F);
    falling_ = 1.F / rising_;
    // A line that is short beside `fine` would lose its length in the logarithms' rounding.
    even_ = Less(hn::Abs(step), All(0.02F));
    even_length_ = (from - to) * (1.F / static_cast<float>(count));
    stride_ = hn::Abs(step) * half_ * static_cast<float>(kLn2);
  }

  HWY_INLINE void Next() {
    rising_ = rising_ * growth_;
    falling_ = falling_ * shrink_;
  }
  HWY_INLINE Floats place() const { return focus_ + half_ * (rising_ - falling_); }
  HWY_INLINE Floats length() const {
    return Select(even_, even_length_, stride_ * (rising_ + falling_));
  }

 private:
  Floats focus_, half_, growth_, shrink_, rising_, falling_, even_length_, stride_;
  Mask even_;
};

constexpr int kMostSteps = 26;

int DustOctaves(const Galaxy& galaxy, const Slab& slab, bool face_on) {
  return std::clamp(std::ilogb(kWidestDustWave * galaxy.radius_ly / slab.pixel_ly), 1,
                    face_on ? kDustOctaves : 4);
}

// Calls `sums.Add(stars, dust, length_ly)` from the front of the slab to its back, and then
// `sums.Finish(x, y)`, for each vector of pixels that the galaxy covers.
template <typename Sums>
HWY_INLINE void March(const Galaxy& galaxy, const Slab& slab, const Sums& empty) {
  const Vec3 middle = slab.Project(galaxy.centre);
  const PixelRect rect = slab.Around(middle, galaxy.extent_ly() / slab.pixel_ly);
  const double per_ly = 1 / galaxy.radius_ly;
  const auto front = static_cast<float>(
      std::min((slab.thickness_ly / 2 - middle[2]) * per_ly, Galaxy::kExtentRadii));
  const auto back = static_cast<float>(
      std::max((-slab.thickness_ly / 2 - middle[2]) * per_ly, -Galaxy::kExtentRadii));
  if (rect.Empty() || front <= back) return;
  std::array<std::array<float, 3>, 3> own;
  for (int i = 0; i < 3; ++i) std::ranges::copy(galaxy.ToOwn(slab.axes[i]), own[i].begin());
  const auto& [right, up, out] = own;

  const double pixel = slab.pixel_ly * per_ly;
  const bool face_on = std::abs(out[2]) > 0.99999F;
  const bool crosses = std::abs(out[2]) > 0.1F && galaxy.shape != Shape::kElliptical;
  // Only an elliptical has no disc, whose sharp edges would show steps that vary by pixel as rings.
  const bool round = galaxy.shape == Shape::kElliptical;
  const float fine = crosses ? 0.002F * galaxy.thickness / std::abs(out[2]) : round ? 0.01F : 0.06F;
  const int count =
      std::clamp(static_cast<int>(Log(1 + (front - back) / fine) * (crosses || round ? 2.3 : 6)), 8,
                 kMostSteps);
  const bool blurred = !crosses && front - back > 0.5F;
  const int octaves = DustOctaves(galaxy, slab, face_on);
  const auto in_plane = [&](Floats x, Floats y, Disc<Floats>& disc) HWY_ATTR {
    disc = DiscAt(galaxy, x, y);
    return DustAt(galaxy, disc, x, y, octaves, blurred);
  };

  // Face-on, a line stays over one place in the disc. Edge-on, all the rows cross the same places.
  const bool edge_on = std::abs(up[2]) > 0.99999F && !round;
  std::array<Disc<Floats>, kMostSteps> discs;
  std::array<DustSheet, kMostSteps> sheets;
  for (int x = rect.left / kLanes * kLanes; x < rect.right; x += kLanes) {
    for (int y = rect.top; y < rect.bottom; ++y) {
      const auto v = static_cast<float>((middle[1] - y - 0.5) * pixel);
      const Floats u =
          Columns(0) * static_cast<float>(pixel) + static_cast<float>((x - middle[0]) * pixel);
      const Point<Floats> start{u * right[0] + v * up[0], u * right[1] + v * up[1],
                                u * right[2] + v * up[2]};
      const Floats aside = Root(Square(u) + v * v);
      const Floats focus = Clamp(crosses ? start.z * (-1 / out[2]) : All(0.F), back, front);
      Steps steps(All(front), All(back), focus, round ? aside * 0.8F + fine : All(fine), count);
      Sums sums = empty;
      for (int i = 0; i < count; ++i) {
        steps.Next();
        const Floats t = steps.place();
        const Point<Floats> at{start.x + t * out[0], start.y + t * out[1], start.z + t * out[2]};
        const int slot = face_on ? 0 : i;
        if (slot == i && (!edge_on || y == rect.top)) sheets[i] = in_plane(at.x, at.y, discs[i]);
        sums.Add(StarsAt(galaxy, discs[slot], at), sheets[slot].At(galaxy, at.z),
                 steps.length() * static_cast<float>(galaxy.radius_ly));
      }
      sums.Finish(x, y);
    }
  }
}

struct AmountSums {
  Amounts* amounts;
  float max_density;
  Floats systems, old, dust;

  HWY_INLINE void Add(const ByPopulation<Floats>& stars, Floats dust_here, Floats length) {
    const Floats all = stars[0] + stars[1] + stars[2] + stars[3];
    const Floats kept = hn::Min(all, All(max_density)) * length;
    systems = systems + kept;
    old = old + kept * (stars[kOld] / (all + 1e-30F));
    dust = dust + dust_here * length;
  }
  HWY_INLINE void Finish(int x, int y) const {
    AddTo(amounts->systems, x, y, systems);
    AddTo(amounts->old, x, y, old);
    AddTo(amounts->dust, x, y, dust);
  }
};

struct LightSums {
  Light* light;
  std::array<Floats, 3> seen, clear;

  HWY_INLINE void Add(const ByPopulation<Floats>& stars, Floats dust, Floats length) {
    for (int c = 0; c < 3; ++c) {
      Floats shine = stars[0] * kPopulationLight[0][c];
      for (int p = 1; p < kPopulations; ++p) shine = shine + stars[p] * kPopulationLight[p][c];
      // With d the step's optical depth, these are close to (1 - exp(-d)) / d and exp(-d).
      const Floats depth = dust * length * (kReddening[c] * static_cast<float>(kLn2));
      const Floats escaping = 1.F + depth * 0.5F;
      const Floats passing = 1.F / (1.F + depth * escaping);
      seen[c] = seen[c] + clear[c] * shine * length * escaping * passing;
      clear[c] = clear[c] * passing + 1e-9F;
    }
  }
  HWY_INLINE void Finish(int x, int y) const {
    for (int c = 0; c < 3; ++c) AddTo((*light)[c], x, y, seen[c]);
  }
};

// The integral of min(profile * gain, most) over a feature of radius 1.
float Total(const Feature& feature, float gain, float most) {
  // Sixteen shells, closer together near the centre, each sampled in a direction of its own.
  static const auto kSamples = [] {
    std::array<std::array<float, 16>, 4> samples;
    for (int i = 0; i < 16; ++i) {
      const double t = (i + 0.5) / 16;
      const double z = (i * 7 % 16 - 7.5) / 8;
      const double ring = std::sqrt(1 - z * z) * t * t;
      samples[0][i] = static_cast<float>(ring * Cos(2.4 * i));
      samples[1][i] = static_cast<float>(ring * Sin(2.4 * i));
      samples[2][i] = static_cast<float>(z * t * t);
      samples[3][i] = static_cast<float>(8 * kPi * t * t * t * t * t / 16);
    }
    return samples;
  }();
  std::array<float, 16> shells;
  for (size_t i = 0; i < 16; i += kLanes) {
    const Floats profile = FeatureProfile(
        feature, {Load(&kSamples[0][i]), Load(&kSamples[1][i]), Load(&kSamples[2][i])});
    Store(hn::Min(profile * gain, All(most)) * Load(&kSamples[3][i]), &shells[i]);
  }
  return std::accumulate(shells.begin(), shells.end(), 0.F);
}

void StampPoint(const Slab& slab, const Vec3& at, double total, const Stamp& stamp) {
  const PixelRect rect = slab.Around(at, 1.5);
  // A quadratic spline, whose weights add up to 1 wherever the point lies.
  const auto weight = [](double offset) {
    const double d = std::abs(offset);
    return d < 0.5 ? 0.75 - d * d : 0.5 * std::max(1.5 - d, 0.0) * (1.5 - d);
  };
  for (int y = rect.top; y < rect.bottom; ++y) {
    for (int x = rect.left; x < rect.right; ++x) {
      const auto value =
          static_cast<float>(total * weight(x + 0.5 - at[0]) * weight(y + 0.5 - at[1]));
      for (const Stamp::Target& target : stamp.targets)
        target.plane->At(x, y) += value * target.weight;
    }
  }
}

}  // namespace

void MarchAmounts(const Galaxy& galaxy, const Slab& slab, float max_density, Amounts& amounts) {
  March(galaxy, slab, AmountSums{&amounts, max_density, All(0.F), All(0.F), All(0.F)});
}

void MarchVoid(const Galaxy& galaxy, const Feature& hollow, const Slab& slab, float max_density,
               Amounts& amounts) {
  const Vec3 middle = slab.Project(galaxy.At(hollow.centre));
  const double pixels = hollow.radius_ly / slab.pixel_ly;
  const PixelRect rect = slab.Around(middle, pixels);
  const double front = std::min((slab.thickness_ly / 2 - middle[2]) / hollow.radius_ly, 1.0);
  const double back = std::max((-slab.thickness_ly / 2 - middle[2]) / hollow.radius_ly, -1.0);
  const int count = front > back ? 10 : 0;
  const bool face_on = std::abs(Dot(slab.axes[2], galaxy.axes[2])) > 0.99999;
  for (int y = rect.top; y < rect.bottom; ++y) {
    for (int x = rect.left / kLanes * kLanes; x < rect.right; x += kLanes) {
      const Floats u = Columns(0) * static_cast<float>(1 / pixels) +
                       static_cast<float>((x - middle[0]) / pixels);
      AmountSums sums{&amounts, max_density, All(0.F), All(0.F), All(0.F)};
      Disc<Floats> disc;
      DustSheet dust{};
      for (int i = 0; i < count; ++i) {
        const auto along = [&](int axis) HWY_ATTR {
          return u * static_cast<float>(slab.axes[0][axis]) +
                 static_cast<float>((middle[1] - y - 0.5) / pixels * slab.axes[1][axis] +
                                    (back + (front - back) * (i + 0.5) / count) *
                                        slab.axes[2][axis]);
        };
        const auto quanta = [&](int axis) HWY_ATTR {
          return along(axis) * (hollow.radius_ly / kQuantumLy) +
                 static_cast<float>(hollow.centre[axis]);
        };
        const Point<Floats> at = InOwnFrame<Floats>(galaxy, {quanta(0), quanta(1), quanta(2)});
        if (i == 0 || !face_on) {
          disc = DiscAt(galaxy, at.x, at.y);
          dust = DustAt(galaxy, disc, at.x, at.y, DustOctaves(galaxy, slab, face_on));
        }
        const Floats cleared =
            Cleared(hollow, FeatureProfile(hollow, {along(0), along(1), along(2)}));
        sums.Add(StarsAt(galaxy, disc, at), dust.At(galaxy, at.z),
                 cleared * static_cast<float>((back - front) / count * hollow.radius_ly));
      }
      sums.Finish(x, y);
    }
  }
}

void MarchLight(const Galaxy& galaxy, const Slab& slab, Light& light) {
  March(galaxy, slab,
        LightSums{&light, {All(0.F), All(0.F), All(0.F)}, {All(1.F), All(1.F), All(1.F)}});
}

void StampFeature(const Galaxy& galaxy, const Feature& feature, const Slab& slab,
                  const Stamp& stamp) {
  const Vec3 at = slab.Project(galaxy.At(feature.centre));
  const double radius = feature.radius_ly;
  const double pixels = radius / slab.pixel_ly;
  const auto front = static_cast<float>(std::min((slab.thickness_ly / 2 - at[2]) / radius, 1.0));
  const auto back = static_cast<float>(std::max((-slab.thickness_ly / 2 - at[2]) / radius, -1.0));
  const PixelRect rect = slab.Around(at, std::max(pixels, 1.5));
  if (front <= back || rect.Empty()) return;
  if (pixels < 2.5) {
    const double inside = hn::GetLane(Ramp(All(front), -0.7F, 0.7F) - Ramp(All(back), -0.7F, 0.7F));
    return StampPoint(slab, at,
                      inside * Total(feature, stamp.gain, stamp.most) * radius * pixels * pixels,
                      stamp);
  }
  Feature drawn = feature;
  float gain = stamp.gain;
  float most = stamp.most;
  if (feature.concentration > pixels * pixels) {
    drawn.concentration = static_cast<float>(pixels * pixels);
    gain = Total(feature, gain, most) / Total(drawn, 1, 1);
    most = gain;
  }

  const int count = drawn.concentration > 10 ? 10 : 6;
  const int octaves = std::clamp(std::ilogb(pixels) - 1, 1, 6);
  const auto seed = static_cast<uint32_t>(feature.seed >> 32);
  std::array<std::array<float, 3>, 3> axes;
  for (int i = 0; i < 3; ++i) std::ranges::copy(slab.axes[i], axes[i].begin());
  for (int y = rect.top; y < rect.bottom; ++y) {
    const auto v = static_cast<float>((at[1] - y - 0.5) / pixels);
    for (int x = rect.left / kLanes * kLanes; x < rect.right; x += kLanes) {
      const Floats u =
          Columns(0) * static_cast<float>(1 / pixels) + static_cast<float>((x - at[0]) / pixels);
      const Floats aside = Square(u) + v * v;
      if (None(Less(aside, All(1.F)))) continue;
      const Floats chord = Root(hn::Max(1.F - aside, All(0.F)));
      Steps steps(hn::Min(All(front), hn::Max(chord, All(back))),
                  hn::Max(All(back), hn::Min(hn::Neg(chord), All(front))), All(0.F),
                  Root(aside + 1 / (1 + drawn.concentration)), count);
      Floats sum = All(0.F);
      for (int i = 0; i < count; ++i) {
        steps.Next();
        const Floats t = steps.place();
        const auto along = [&](int axis) HWY_ATTR {
          return u * axes[0][axis] + t * axes[2][axis] + v * axes[1][axis];
        };
        sum =
            sum + hn::Min(FeatureProfile(drawn, {along(0), along(1), along(2)}) * gain, All(most)) *
                      steps.length();
      }
      if (stamp.wisps > 0) {
        const Floats swirl = Noise(u * 2.F + 0.3F, All(v * 2 + 0.6F), seed + 1) * 0.5F;
        sum = sum * Exp2(FractalNoise(u * 3.F + swirl, v * 3.F - swirl, seed, octaves, 0.66F) *
                         stamp.wisps);
      }
      for (const Stamp::Target& target : stamp.targets)
        AddTo(*target.plane, x, y, sum * (target.weight * feature.radius_ly));
    }
  }
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farfield {

HWY_EXPORT(MarchAmounts);
HWY_EXPORT(MarchVoid);
HWY_EXPORT(MarchLight);
HWY_EXPORT(StampFeature);

void MarchAmounts(const Galaxy& galaxy, const Slab& slab, float max_density, Amounts& amounts) {
  HWY_DYNAMIC_DISPATCH(MarchAmounts)(galaxy, slab, max_density, amounts);
}

void MarchVoid(const Galaxy& galaxy, const Feature& hollow, const Slab& slab, float max_density,
               Amounts& amounts) {
  HWY_DYNAMIC_DISPATCH(MarchVoid)(galaxy, hollow, slab, max_density, amounts);
}

void MarchLight(const Galaxy& galaxy, const Slab& slab, Light& light) {
  HWY_DYNAMIC_DISPATCH(MarchLight)(galaxy, slab, light);
}

void StampFeature(const Galaxy& galaxy, const Feature& feature, const Slab& slab,
                  const Stamp& stamp) {
  HWY_DYNAMIC_DISPATCH(StampFeature)(galaxy, feature, slab, stamp);
}

}  // namespace farfield
#endif
