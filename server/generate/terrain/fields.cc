#include "generate/terrain/fields.h"

#include <algorithm>
#include <vector>

#include "core/hash.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/terrain/fields.cc"
#include <hwy/foreach_target.h>

#include "core/noise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {
namespace {

using surface::FieldPlan;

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

// Tiles go through each octave a batch at a time. One vector's noise is a long chain of steps, and
// only neighbouring vectors give the processor something to do meanwhile.
constexpr size_t kBatch = 128;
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

HWY_INLINE uint32_t SeedOf(const FieldPlan& plan, Purpose purpose, int octave) {
  return farfield::Mix(purpose * 64 + octave, plan.seed);
}

// Adds noise with `cells` lattice squares round the planet. Each seed shifts and shears its
// lattice, which hides the axes as a turn would, and stays periodic.
HWY_NOINLINE void AddOctave(const Places& at, int cells, uint32_t seed, float strength,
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

HWY_NOINLINE Values Fractal(const FieldPlan& plan, const Places& at, Purpose purpose,
                            surface::Octaves octaves) {
  Values sum{};
  float strength = 1;
  for (int octave = 0, cells = octaves.size; octave < octaves.count;
       ++octave, cells = cells * 2 + 1, strength *= octaves.gain) {
    AddOctave(at, cells, SeedOf(plan, purpose, octave), strength, sum);
  }
  return sum;
}

// A fine noise is as fine on a planet of any size.
HWY_INLINE surface::Octaves Fine(const FieldPlan& plan, surface::Octaves octaves) {
  octaves.size = plan.width / octaves.size;
  return octaves;
}

// Sharp crests, from 0 to about 1. Each octave is strongest on the crests of the last.
HWY_NOINLINE Values Ridges(const FieldPlan& plan, const Places& at) {
  Values sum{};
  Values weight;
  float strength = 0.56F;
  const surface::Octaves ridges = Fine(plan, plan.rules.ridges);
  for (int octave = 0, cells = ridges.size; octave < ridges.count;
       ++octave, cells = cells * 2 + 1) {
    Values noise{};
    AddOctave(at, cells, SeedOf(plan, kRidges, octave), 2.1F, noise);
    for (size_t i = 0; i < at.count; i += kLanes) {
      Floats crest = Clamp(1.F - hn::Abs(noise[i]), 0, 1);
      crest = crest * crest * (octave == 0 ? All(1.F) : weight[i]);
      sum.Set(i, sum[i] + crest * strength);
      weight.Set(i, Clamp(crest * 1.7F + 0.12F, 0, 1));
    }
    strength *= ridges.gain;
  }
  return sum;
}

HWY_NOINLINE Places Moved(const Places& at, const Values& east, const Values& south, float scale) {
  Places moved;
  moved.count = at.count;
  for (size_t i = 0; i < at.count; i += kLanes) {
    moved.x.Set(i, at.x[i] + east[i] * scale);
    moved.y.Set(i, at.y[i] + south[i] * scale);
  }
  return moved;
}

// Continents, belts, rain and warmth.
using Broad = std::array<Values, 4>;

HWY_NOINLINE Broad BroadNoises(const FieldPlan& plan, const Places& at) {
  const surface::TerrainRules& rules = plan.rules;
  // Only broad shapes are warped, since fine ones would smear.
  const Places warped = Moved(at, Fractal(plan, at, kWarpEast, rules.warp),
                              Fractal(plan, at, kWarpSouth, rules.warp), rules.warp_reach);
  Broad broad = {Fractal(plan, warped, kContinents, rules.continents),
                 Fractal(plan, warped, kBelts, rules.belts),
                 Fractal(plan, at, kRain, rules.showers), Fractal(plan, at, kWarmth, rules.warmth)};
  // Ranges follow the zero lines of one noise, where another lets them.
  const Values ranges = Fractal(plan, warped, kRanges, rules.ranges);
  for (size_t i = 0; i < at.count; i += kLanes) {
    broad[1].Set(i, Smooth(1.F - hn::Abs(broad[1][i]) * 7.F) * Smooth(ranges[i] * 2.6F + 0.6F));
  }
  return broad;
}

// Continents are as large as the planet allows, and their coasts equally fine on any.
HWY_NOINLINE Broad BroadWithCoasts(const FieldPlan& plan, const Places& at) {
  Broad broad{};
  const auto scale = static_cast<float>(plan.broad_columns);
  for (size_t i = 0; i < at.count; ++i) {
    const float u = at.x.lanes[i] * scale;
    const float v = at.y.lanes[i] * scale;
    const auto column = static_cast<int>(u);
    const auto row = static_cast<int>(v);
    const auto* north = &plan.broad[row * (plan.broad_columns + 1) + column];
    const auto* south = north + plan.broad_columns + 1;
    std::array<float, 4> mixed;
    for (size_t n = 0; n < mixed.size(); ++n) {
      const float top = north[0][n] + (north[1][n] - north[0][n]) * (u - column);
      const float bottom = south[0][n] + (south[1][n] - south[0][n]) * (u - column);
      mixed[n] = top + (bottom - top) * (v - row);
    }
    broad[0].lanes[i] = mixed[0];
    broad[1].lanes[i] = mixed[1];
    broad[2].lanes[i] = mixed[2];
    broad[3].lanes[i] = mixed[3];
  }
  float strength = plan.rules.coast_strength;
  for (int octave = 0, cells = 39; cells * 6 < plan.width; ++octave, cells = cells * 2 + 1) {
    AddOctave(at, cells, SeedOf(plan, kCoasts, octave), strength, broad[0]);
    strength *= plan.rules.coast_gain;
  }
  return broad;
}

// Layers of ever smaller craters, at most one in each square of a layer's grid.
HWY_NOINLINE void AddCraters(const FieldPlan& plan, Floats x, Floats y, Floats grain,
                             Floats& height, Floats& relief) {
  int layer = 0;
  for (int cells = 3; cells * 30 < plan.width; cells += cells * 2 / 5 + 1, ++layer) {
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

// The first batch of `tiles`.
HWY_NOINLINE Places PlacesOf(const FieldPlan& plan, std::span<const surface::Point> tiles) {
  Places at{std::min(tiles.size(), kBatch), {}, {}};
  const float turn = 1.F / static_cast<float>(plan.width);
  for (size_t i = 0; i < at.count; ++i) {
    const auto [x, y] = tiles[i];
    const int wrapped = x >= 0 && x < plan.width ? x : surface::Wrap(x, plan.width);
    at.x.lanes[i] = static_cast<float>(wrapped) * turn;
    at.y.lanes[i] = static_cast<float>(std::clamp(y, 0, plan.width / 2 - 1)) * turn;
  }
  return at;
}

// The noises from which the fields are mixed.
struct Noises {
  Noises(const FieldPlan& plan, const Places& at)
      : broad(BroadWithCoasts(plan, at)),
        patch(Fractal(plan, at, kPatch, Fine(plan, plan.rules.patch))),
        grain(Fractal(plan, at, kGrain, Fine(plan, plan.rules.grain))) {
    const float tile = 1.F / static_cast<float>(plan.width);
    const auto sea = [&](float land) { return land < plan.sea_level; };
    if (plan.has_sea && std::all_of(broad[0].lanes, broad[0].lanes + at.count, sea)) return;
    Values east;
    Values south;
    for (size_t i = 0; i < at.count; i += kLanes) {
      east.Set(i, patch[i] * 11.F);
      south.Set(i, grain[i] * 3.F - patch[i] * 7.F);
    }
    Places winding = Moved(at, east, south, tile);
    ridges = Ridges(plan, winding);
    if (plan.dune_height == 0) return;
    // Dunes lie in long lines across the wind.
    for (size_t i = 0; i < at.count; i += kLanes) winding.y.Set(i, at.y[i] * 0.3F);
    dunes = Fractal(plan, winding, kDunes, Fine(plan, plan.rules.dunes));
  }

  Broad broad;
  Values patch;
  Values grain;
  Values ridges{};
  Values dunes{};
};

HWY_INLINE void MixFields(const FieldPlan& plan, const Places& at, const Noises& noises, size_t i,
                          surface::Samples& out, size_t to) {
  const surface::TerrainRules& rules = plan.rules;
  const auto& [continents, belts, showers, warmth] = noises.broad;
  const Floats land = continents[i] - plan.sea_level;
  // Mountains stay off the coast, so that the sea's share is exact.
  const Floats inland = plan.has_sea ? Smooth(land * 11.F) : All(1.F);
  const Floats belt = belts[i];
  Floats relief = inland * (belt * 0.85F + 0.15F) * (noises.ridges[i] + belt * 0.1F);
  Floats rise = relief * plan.mountain_height;
  if (plan.crater_density > 0) AddCraters(plan, at.x[i], at.y[i], noises.grain[i], rise, relief);

  const Floats latitude = at.y[i] * 4.F - 1.F;
  const Floats polar = latitude * latitude;
  // Air sinks, and deserts lie, about a third of the way to each pole.
  const Floats sinking = Smooth(1.F - hn::Abs(hn::Abs(latitude) - 0.31F) * 5.F);
  const Floats rain = plan.rain + showers[i] * rules.shower_rain - sinking * rules.sinking_dryness -
                      Clamp(land, 0, 0.4F) * rules.inland_dryness + belt * 0.1F;
  const Floats dune = (0.4F - hn::Abs(noises.dunes[i])) * inland * Smooth(1.1F - rain * 7.F);
  const Floats plain = rules.plain_height * land / (hn::Abs(land) + 0.45F);
  Floats height = plain + rise + dune * plan.dune_height;
  if (plan.has_sea) {
    height = Select(Less(land, All(0.F)), hn::Min(height, plain * 0.25F),
                    hn::Max(height, plain * 0.25F));
  }
  const Floats celsius = plan.celsius + rules.equator_warmth -
                         polar * (polar * rules.polar_deepening + rules.polar_chill) +
                         warmth[i] * rules.warmth_noise - hn::Max(height, All(0.F)) * rules.lapse;
  Store(height, &out.height[to]);
  Store(relief, &out.relief[to]);
  Store(celsius, &out.celsius[to]);
  Store(rain, &out.rain[to]);
  Store(noises.patch[i], &out.patch[to]);
  Store(noises.grain[i], &out.grain[to]);
}

}  // namespace

void FillBroadGrid(FieldPlan& plan) {
  const int columns = plan.broad_columns;
  const float turn = 1.F / static_cast<float>(columns);
  plan.broad.reserve((columns + 1) * (columns / 2 + 1));
  for (int row = 0; row <= columns / 2; ++row) {
    for (int first = 0; first < columns; first += kBatch) {
      Places at{kBatch, {}, {}};
      for (size_t i = 0; i < kBatch; ++i) {
        at.x.lanes[i] = static_cast<float>(first + i) * turn;
        at.y.lanes[i] = static_cast<float>(row) * turn;
      }
      const auto [land, belts, rain, warmth] = BroadNoises(plan, at);
      for (size_t i = 0; i < kBatch; ++i) {
        plan.broad.push_back({land.lanes[i], belts.lanes[i], rain.lanes[i], warmth.lanes[i]});
      }
    }
    plan.broad.push_back(plan.broad[plan.broad.size() - columns]);
  }
}

void SampleContinents(const FieldPlan& plan, std::span<const surface::Point> tiles, float* out) {
  for (size_t first = 0; first < tiles.size(); first += kBatch) {
    const Places at = PlacesOf(plan, tiles.subspan(first));
    std::copy_n(BroadWithCoasts(plan, at)[0].lanes, at.count, out + first);
  }
}

void SampleFields(const FieldPlan& plan, std::span<const surface::Point> tiles,
                  surface::Samples& out) {
  for (size_t first = 0; first < tiles.size(); first += kBatch) {
    const Places at = PlacesOf(plan, tiles.subspan(first));
    const Noises noises(plan, at);
    for (size_t i = 0; i < at.count; i += kLanes) MixFields(plan, at, noises, i, out, first + i);
  }
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farfield {

HWY_EXPORT(FillBroadGrid);
HWY_EXPORT(SampleContinents);
HWY_EXPORT(SampleFields);

namespace surface {
namespace {

// The value of the continents' noise that has `share` of the planet below it.
float LevelOf(const FieldPlan& plan, double share) {
  constexpr int kColumns = 256;
  const int step = plan.width / kColumns;
  std::vector<Point> tiles;
  Rect{0, 0, kColumns, kColumns / 2}.ForEach([&](int x, int y) {
    tiles.push_back({x * step, y * step + step / 2});
  });
  Column<float> column;
  float* levels = column.Reserve(tiles.size());
  HWY_DYNAMIC_DISPATCH(SampleContinents)(plan, tiles, levels);
  float* level = levels + static_cast<size_t>(share * static_cast<double>(tiles.size()));
  std::nth_element(levels, level, levels + tiles.size());
  return *level;
}

}  // namespace

Fields::Fields(const Body& body, const Settings& settings, const TerrainRules& rules)
    : plan_{rules} {
  const bool airless = body.pressure_bar < settings.airless_bar;
  const bool lava = body.kind == BodyKind::kLava;
  const bool desert = body.kind == BodyKind::kDesert;
  const double sea = lava ? settings.lava_share : std::min(body.water_share, rules.most_sea);
  plan_.seed = static_cast<uint32_t>(Hash(body.seed, "surface fields"));
  plan_.width = WidthOf(body, settings);
  plan_.has_sea = sea > 0;
  plan_.mountain_height =
      static_cast<float>(settings.mountain_height * (airless ? rules.airless_mountains : 1));
  plan_.celsius = static_cast<float>(body.temperature_k - 273.15);
  plan_.rain = static_cast<float>(lava     ? rules.lava_rain
                                  : desert ? rules.desert_rain
                                           : rules.dry_rain + 0.25 * std::min(sea, 0.7));
  plan_.crater_density = airless ? static_cast<float>(settings.crater_density) : 0;
  plan_.dune_height = desert && !airless ? rules.dune_height : 0;
  plan_.broad_columns = plan_.width > 4096 ? 512 : 256;
  HWY_DYNAMIC_DISPATCH(FillBroadGrid)(plan_);
  plan_.sea_level = LevelOf(plan_, plan_.has_sea ? sea : rules.lowlands);
}

Samples Fields::At(std::span<const Point> tiles) const {
  Samples samples;
  for (Column<float>* column : {&samples.height, &samples.relief, &samples.celsius, &samples.rain,
                                &samples.patch, &samples.grain}) {
    column->Reserve(tiles.size());
  }
  HWY_DYNAMIC_DISPATCH(SampleFields)(plan_, tiles, samples);
  return samples;
}

}  // namespace surface
}  // namespace farfield
#endif
