// The noises that fields are made of. Include it after hwy/foreach_target.h.

#if defined(FARFIELD_TERRAIN_FIELDS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FARFIELD_TERRAIN_FIELDS_INL_H
#undef FARFIELD_TERRAIN_FIELDS_INL_H
#else
#define FARFIELD_TERRAIN_FIELDS_INL_H
#endif

#include "core/noise-inl.h"
#include "generate/terrain/fields.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {

enum Purpose : uint32_t {
  kWarpEast = 1,
  kWarpSouth,
  kContinents,
  kBelts,
  kRanges,
  kRidges,
  kWarmth,
  kRain,
  kPatch,
  kGrain,
  kCraters,
  kDunes,
  kCoasts,
  kDetail,
  kGullies
};

// Tiles go through each octave a batch at a time. One vector's noise is a long chain of steps, and
// only neighbouring vectors give the processor something to do meanwhile.
inline constexpr size_t kBatch = 128;
struct alignas(64) Values {
  Floats operator[](size_t i) const { return Load(&lanes[i]); }
  void Set(size_t i, Floats values) { Store(values, &lanes[i]); }

  float lanes[kBatch];
};

// Places in turns of the planet, so that x repeats at 1.
struct Places {
  size_t count;
  Values x;
  Values y;
};

HWY_INLINE Floats Below(Floats x) { return Nearest(x - 0.5F); }
HWY_INLINE Floats Smooth(Floats x) {
  x = Clamp(x, 0, 1);
  return x * x * (3.F - 2.F * x);
}
// `column` must be within one period of its range.
HWY_INLINE Ints Wrapped(Ints column, int cells) {
  column = Select(Less(column, All(0)), column + All(cells), column);
  return Select(Less(column, All(cells)), column, column - All(cells));
}

HWY_INLINE uint32_t SeedOf(const auto& plan, Purpose purpose, int octave) {
  return farfield::Mix(purpose * 64 + octave, plan.seed);
}

// Adds noise with `cells` lattice squares round the planet. Each seed shifts and shears its
// lattice, which hides the axes as a turn would, and stays periodic.
inline HWY_NOINLINE void AddOctave(const Places& at, int cells, uint32_t seed, float strength,
                                   Values& sum) {
  const float shear = static_cast<float>(seed >> 24) * (0.7F / 256) - 0.35F;
  const auto scale = static_cast<float>(cells);
  Values fx, fy;
  HWY_ALIGN int32_t left[kBatch], right[kBatch], row[kBatch];
  const size_t count = at.count;
  for (size_t i = 0; i < count; i += kLanes) {
    const Floats u = (at.x[i] + at.y[i] * shear) * scale + static_cast<float>(seed & 255) / 256;
    const Floats v = at.y[i] * scale + static_cast<float>(seed >> 8 & 255) / 256;
    const Ints column = Wrapped(Truncate(Below(u)), cells);
    Store(column, left + i);
    Store(Select(Less(column, All(cells - 1)), column + All(1), All(0)), right + i);
    Store(Truncate(Below(v)), row + i);
    fx.Set(i, u - Below(u));
    fy.Set(i, v - Below(v));
  }
  for (size_t i = 0; i < count; i += kLanes) {
    const Floats noise =
        LatticeNoise(Load(left + i), Load(right + i), Load(row + i), fx[i], fy[i], seed);
    sum.Set(i, sum[i] + noise * strength);
  }
}

// Layers of ever smaller craters, at most one in each square of a layer's grid.
HWY_NOINLINE void AddCraters(const auto& plan, int first_cells, Floats x, Floats y, Floats grain,
                             Floats& height, Floats& relief) {
  int layer = 0;
  for (int cells = first_cells; cells * 30 < plan.width; cells += cells * 2 / 5 + 1, ++layer) {
    const uint32_t seed = SeedOf(plan, kCraters, layer);
    const Floats u = x * static_cast<float>(cells) + static_cast<float>(seed & 255) / 256;
    const Floats v = y * static_cast<float>(cells) + static_cast<float>(seed >> 24) / 256;
    const Floats column = Below(u);
    const Floats row = Below(v);
    const Words square =
        AsWords(Wrapped(Truncate(column), cells) + hn::ShiftLeft<16>(Truncate(row)));
    const Words bits = Mix(square, All(seed));
    const Floats roll = UnitInterval(bits);
    const Floats radius = 0.11F + UnitInterval(hn::ShiftLeft<8>(bits)) * 0.13F;
    // The outer slope ends at 1.7 radii, and must stay inside the square.
    const Floats play = 1.F - radius * 3.6F;
    const Floats dx = u - column - 0.5F - (UnitInterval(hn::ShiftLeft<16>(bits)) - 0.5F) * play;
    const Floats dy = v - row - 0.5F - (UnitInterval(hn::ShiftLeft<24>(bits)) - 0.5F) * play;
    const Floats radius_tiles = radius * (static_cast<float>(plan.width) / cells);
    const Floats distance =
        hn::Sqrt(dx * dx + dy * dy) / radius * (1.F + Clamp(grain, -1, 1) * 0.05F);
    const Floats outside = Clamp((1.7F - distance) * (1 / 0.7F), 0, 1);
    const Floats rim = outside * outside * outside;
    const Floats bowl = Smooth((1.F - distance) * 2.2F);
    const Floats peak = Smooth(1.F - distance * 5.F) * Smooth(radius_tiles * 0.02F - 0.6F);
    // Small craters wear away sooner.
    const float density = plan.crater_density * (cells * 120 < plan.width ? 1 : 0.4F);
    const Floats there = Select(Less(roll, All(density)), All(1.F), All(0.F));
    height = height + (rim * 0.4F - bowl + peak * 0.5F) * hn::Sqrt(radius_tiles) * 4.F * there;
    relief = relief + ((rim * 0.36F - bowl * 0.56F + peak) - relief * rim * 0.8F) * there;
  }
}

// A batch of `spots`, from the `first`.
inline HWY_NOINLINE Places PlacesOf(const surface::Spots& spots, size_t first, int width) {
  Places at;
  at.count = std::min(spots.count - first, kBatch);
  const float turn = 1.F / static_cast<float>(width);
  for (size_t i = 0; i < at.count; i += kLanes) {
    const Mask there = Remaining(at.count - i);
    at.x.Set(i, Select(there, Load(&spots.x[first + i]), All(0.F)) * turn);
    at.y.Set(i, Select(there, Load(&spots.y[first + i]), All(0.F)) * turn);
  }
  return at;
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
