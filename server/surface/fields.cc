#include "surface/fields.h"

#include <algorithm>
#include <vector>

#include "core/hash.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "surface/fields.cc"
#include <hwy/foreach_target.h>

#include "core/noise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {
namespace {

using surface::FieldRules;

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
  kCoasts
};

// A place in turns of the planet, so that x repeats at 1.
struct Place {
  Floats x;
  Floats y;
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

// Noise with `cells` lattice squares round the planet. Each seed shifts and shears its lattice,
// which hides the axes as a turn would, and stays periodic.
HWY_INLINE Floats Octave(const Place& at, int cells, uint32_t seed) {
  const float shear = static_cast<float>(seed >> 24) * (0.7F / 256) - 0.35F;
  const auto scale = static_cast<float>(cells);
  const Floats u = (at.x + at.y * shear) * scale + static_cast<float>(seed & 255) / 256;
  const Floats v = at.y * scale + static_cast<float>(seed >> 8 & 255) / 256;
  const Floats column = Below(u);
  const Floats row = Below(v);
  const Ints left = Wrapped(Truncate(column), cells);
  const Ints next = left + All(1);
  return LatticeNoise(left, Select(Less(next, All(cells)), next, All(0)), Truncate(row), u - column,
                      v - row, seed);
}

HWY_INLINE uint32_t SeedOf(const FieldRules& rules, Purpose purpose, int octave) {
  return farfield::Mix(purpose * 64 + octave, rules.seed);
}

HWY_NOINLINE Floats Fractal(const FieldRules& rules, const Place& at, Purpose purpose, int cells,
                            int octaves, float gain) {
  Floats sum = All(0.F);
  float strength = 1;
  for (int octave = 0; octave < octaves; ++octave, cells = cells * 2 + 1, strength *= gain) {
    sum = sum + Octave(at, cells, SeedOf(rules, purpose, octave)) * strength;
  }
  return sum;
}

// Sharp crests, from 0 to about 1. Each octave is strongest on the crests of the last.
HWY_NOINLINE Floats Ridges(const FieldRules& rules, const Place& at) {
  Floats sum = All(0.F);
  Floats weight = All(1.F);
  float strength = 0.56F;
  for (int octave = 0, cells = rules.width / 170; octave < 5; ++octave, cells = cells * 2 + 1) {
    Floats crest =
        Clamp(1.F - hn::Abs(Octave(at, cells, SeedOf(rules, kRidges, octave))) * 2.1F, 0, 1);
    crest = crest * crest * weight;
    sum = sum + crest * strength;
    weight = Clamp(crest * 1.7F + 0.12F, 0, 1);
    strength *= 0.5F;
  }
  return sum;
}

// Continents are as large as the planet allows, and their coasts equally fine on any.
HWY_INLINE int CoastOctaves(int width) {
  int octaves = 0;
  for (int cells = 39; cells * 6 < width; cells = cells * 2 + 1) ++octaves;
  return octaves;
}

HWY_INLINE Place Warped(const FieldRules& rules, const Place& at) {
  return {at.x + Fractal(rules, at, kWarpEast, 6, 2, 0.45F) * 0.045F,
          at.y + Fractal(rules, at, kWarpSouth, 6, 2, 0.45F) * 0.045F};
}

// Only the broad shapes are warped, since fine ones would smear.
HWY_INLINE Floats Continents(const FieldRules& rules, const Place& at, const Place& warped) {
  return Fractal(rules, warped, kContinents, 4, 3, 0.58F) +
         Fractal(rules, at, kCoasts, 39, CoastOctaves(rules.width), 0.53F) * 0.19F;
}

// Layers of ever smaller craters, at most one in each square of a layer's grid.
HWY_NOINLINE void AddCraters(const FieldRules& rules, const Place& at, Floats grain, Floats& height,
                             Floats& relief) {
  int layer = 0;
  for (int cells = 3; cells * 30 < rules.width; cells += cells * 2 / 5 + 1, ++layer) {
    const uint32_t seed = SeedOf(rules, kCraters, layer);
    const Floats u = at.x * static_cast<float>(cells) + static_cast<float>(seed & 255) / 256;
    const Floats v = at.y * static_cast<float>(cells) + static_cast<float>(seed >> 24) / 256;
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
    const Floats radius_tiles = radius * (static_cast<float>(rules.width) / cells);
    const Floats distance =
        hn::Sqrt(dx * dx + dy * dy) / radius * (1.F + Clamp(grain, -1, 1) * 0.05F);
    const Floats outside = Clamp((1.7F - distance) * (1 / 0.7F), 0, 1);
    const Floats rim = outside * outside * outside;
    const Floats bowl = Smooth((1.F - distance) * 2.2F);
    const Floats peak = Smooth(1.F - distance * 5.F) * Smooth(radius_tiles * 0.02F - 0.6F);
    // Small craters wear away sooner.
    const float density = rules.crater_density * (cells * 120 < rules.width ? 1 : 0.4F);
    const Floats there = Select(Less(roll, All(density)), All(1.F), All(0.F));
    height = height + (rim * 0.4F - bowl + peak * 0.5F) * hn::Sqrt(radius_tiles) * 4.F * there;
    relief = relief + ((rim * 0.36F - bowl * 0.56F + peak) - relief * rim * 0.8F) * there;
  }
}

HWY_INLINE Place PlaceOf(const FieldRules& rules, const surface::Point* tiles, size_t remaining) {
  HWY_ALIGN int32_t x[kLanes];
  HWY_ALIGN int32_t y[kLanes];
  for (size_t lane = 0; lane < kLanes; ++lane) {
    const surface::Point tile = tiles[std::min(lane, remaining - 1)];
    x[lane] = tile.x >= 0 && tile.x < rules.width ? tile.x : surface::Wrap(tile.x, rules.width);
    y[lane] = std::clamp(tile.y, 0, rules.width / 2 - 1);
  }
  const float turn = 1.F / static_cast<float>(rules.width);
  return {ToFloats(Load(x)) * turn, ToFloats(Load(y)) * turn};
}

}  // namespace

void SampleContinents(const FieldRules& rules, std::span<const surface::Point> tiles, float* out) {
  for (size_t i = 0; i < tiles.size(); i += kLanes) {
    const Place at = PlaceOf(rules, &tiles[i], tiles.size() - i);
    Store(Continents(rules, at, Warped(rules, at)), out + i);
  }
}

void SampleFields(const FieldRules& rules, std::span<const surface::Point> tiles,
                  surface::Samples& out) {
  for (size_t i = 0; i < tiles.size(); i += kLanes) {
    const Place at = PlaceOf(rules, &tiles[i], tiles.size() - i);
    const Place warped = Warped(rules, at);
    const Floats land = Continents(rules, at, warped) - rules.sea_level;
    const Floats patch = Fractal(rules, at, kPatch, rules.width / 100, 5, 0.72F);
    const Floats grain = Fractal(rules, at, kGrain, rules.width / 26, 3, 0.55F);

    // Ranges follow the zero lines of one noise, where another lets them. They stay off the coast,
    // so that the sea's share is exact.
    const Floats inland = rules.has_sea ? Smooth(land * 11.F) : All(1.F);
    const Floats belt = Smooth(1.F - hn::Abs(Fractal(rules, warped, kBelts, 6, 3, 0.4F)) * 7.F) *
                        Smooth(Fractal(rules, warped, kRanges, 9, 1, 1) * 2.6F + 0.6F);
    const Floats massif = inland * (belt * 0.85F + 0.15F);
    const float tile = 1.F / static_cast<float>(rules.width);
    const Place winding{at.x + patch * (11 * tile), at.y + (grain * 3.F - patch * 7.F) * tile};
    Floats relief = All(0.F);
    if (!None(Less(All(0.F), massif))) relief = massif * (Ridges(rules, winding) + belt * 0.1F);
    Floats rise = relief * rules.mountain_height;
    if (rules.crater_density > 0) AddCraters(rules, at, grain, rise, relief);

    const Floats latitude = at.y * 4.F - 1.F;
    const Floats polar = latitude * latitude;
    // Air sinks, and deserts lie, about a third of the way to each pole.
    const Floats sinking = Smooth(1.F - hn::Abs(hn::Abs(latitude) - 0.31F) * 5.F);
    const Floats rain = rules.rain + Fractal(rules, at, kRain, 8, 4, 0.55F) * 0.55F -
                        sinking * 0.2F - Clamp(land, 0, 0.4F) * 0.4F + belt * 0.1F;
    if (rules.dune_height > 0) {
      const Place windward{at.x + grain * (4 * tile), at.y * 0.3F + patch * (30 * tile)};
      const Floats crest = 0.4F - hn::Abs(Fractal(rules, windward, kDunes, rules.width / 22, 1, 1));
      rise = rise + crest * rules.dune_height * inland * Smooth(1.1F - rain * 7.F);
    }
    const Floats plain = 110.F * land / (hn::Abs(land) + 0.45F);
    Floats height = plain + rise;
    if (rules.has_sea) {
      height = Select(Less(land, All(0.F)), hn::Min(height, plain * 0.25F),
                      hn::Max(height, plain * 0.25F));
    }
    const Floats celsius = rules.celsius + 16.F - polar * (polar * 30.F + 25.F) +
                           Fractal(rules, at, kWarmth, 11, 3, 0.6F) * 8.F -
                           hn::Max(height, All(0.F)) * 0.17F;
    Store(height, &out.height[i]);
    Store(relief, &out.relief[i]);
    Store(celsius, &out.celsius[i]);
    Store(rain, &out.rain[i]);
    Store(patch, &out.patch[i]);
    Store(grain, &out.grain[i]);
  }
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farfield {

HWY_EXPORT(SampleContinents);
HWY_EXPORT(SampleFields);

namespace surface {
namespace {

// Even a world of water has islands to land on.
constexpr double kMostSea = 0.985;
// On a world with no sea, this share lies below height 0.
constexpr double kLowlands = 0.3;

// The value of the continents' noise that has `share` of the planet below it.
float LevelOf(const FieldRules& rules, double share) {
  constexpr int kColumns = 256;
  const int step = rules.width / kColumns;
  std::vector<Point> tiles;
  Rect{0, 0, kColumns, kColumns / 2}.ForEach(
      [&](int x, int y) { tiles.push_back({x * step, y * step + step / 2}); });
  Column<float> column;
  float* levels = column.Reserve(tiles.size());
  HWY_DYNAMIC_DISPATCH(SampleContinents)(rules, tiles, levels);
  float* level = levels + static_cast<size_t>(share * static_cast<double>(tiles.size()));
  std::nth_element(levels, level, levels + tiles.size());
  return *level;
}

}  // namespace

Fields::Fields(const Body& body, const Settings& settings) {
  const bool airless = body.pressure_bar < settings.airless_bar;
  const bool lava = body.kind == BodyKind::kLava;
  const bool desert = body.kind == BodyKind::kDesert;
  const double sea = lava ? settings.lava_share : std::min(body.water_share, kMostSea);
  rules_.seed = static_cast<uint32_t>(Hash(body.seed, "surface fields"));
  rules_.width = WidthOf(body, settings);
  rules_.has_sea = sea > 0;
  rules_.mountain_height = static_cast<float>(settings.mountain_height * (airless ? 0.45 : 1));
  rules_.celsius = static_cast<float>(body.temperature_k - 273.15);
  rules_.rain = static_cast<float>(lava ? 0.4 : desert ? 0.2 : 0.5 + 0.25 * std::min(sea, 0.7));
  rules_.crater_density = airless ? static_cast<float>(settings.crater_density) : 0;
  rules_.dune_height = desert && !airless ? 9 : 0;
  rules_.sea_level = LevelOf(rules_, rules_.has_sea ? sea : kLowlands);
}

Samples Fields::At(std::span<const Point> tiles) const {
  Samples samples;
  for (Column<float>* column : {&samples.height, &samples.relief, &samples.celsius, &samples.rain,
                                &samples.patch, &samples.grain}) {
    column->Reserve(tiles.size());
  }
  HWY_DYNAMIC_DISPATCH(SampleFields)(rules_, tiles, samples);
  return samples;
}

}  // namespace surface
}  // namespace farfield
#endif
