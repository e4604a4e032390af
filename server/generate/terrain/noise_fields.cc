#include "generate/terrain/noise_fields.h"

#include <algorithm>
#include <vector>

#include "core/hash.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/terrain/noise_fields.cc"
#include <hwy/foreach_target.h>

#include "generate/terrain/fields-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {
namespace {

using surface::FieldPlan;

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
  if (plan.crater_density > 0) AddCraters(plan, 3, at.x[i], at.y[i], noises.grain[i], rise, relief);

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

void SampleContinents(const FieldPlan& plan, const surface::Spots& spots, float* out) {
  for (size_t first = 0; first < spots.count; first += kBatch) {
    const Places at = PlacesOf(spots, first, plan.width);
    std::copy_n(BroadWithCoasts(plan, at)[0].lanes, at.count, out + first);
  }
}

void SampleFields(const FieldPlan& plan, const surface::Spots& spots, surface::Samples& out) {
  for (size_t first = 0; first < spots.count; first += kBatch) {
    const Places at = PlacesOf(spots, first, plan.width);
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
  HWY_DYNAMIC_DISPATCH(SampleContinents)(plan, Spots::Of(tiles, plan.width), levels);
  float* level = levels + static_cast<size_t>(share * static_cast<double>(tiles.size()));
  std::nth_element(levels, level, levels + tiles.size());
  return *level;
}

}  // namespace

NoiseFields::NoiseFields(const Body& body, const Settings& settings, const TerrainRules& rules)
    : Fields(WidthOf(body, settings)), plan_{rules} {
  const bool airless = body.pressure_bar < settings.airless_bar;
  const bool lava = body.kind == BodyKind::kLava;
  const bool desert = body.kind == BodyKind::kDesert;
  const double sea = lava ? settings.lava_share : std::min(body.water_share, rules.most_sea);
  plan_.seed = static_cast<uint32_t>(Hash(body.seed, "surface fields"));
  plan_.width = width();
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

Samples NoiseFields::Sample(const Spots& spots) const {
  Samples samples;
  samples.Reserve(spots.count, TileField::kGrain);
  HWY_DYNAMIC_DISPATCH(SampleFields)(plan_, spots, samples);
  return samples;
}

// Its noises end at the map's edge, so it is mirrored there.
Samples NoiseFields::PastEdge(Spots spots) const {
  const auto last = static_cast<float>(width()) / 2 - 1;
  for (size_t i = 0; i < spots.count; ++i)
    spots.y[i] = std::min(std::abs(spots.y[i]), 2 * last - spots.y[i]);
  return Sample(spots);
}

// A cap is a disc from the middle of the map, made as cold as the map's edge.
Samples NoiseFields::OnCap(bool /*south*/, const Spots& spots) const {
  Samples samples = Sample(spots);
  const auto chill = [&](float polar) {
    return polar * (polar * plan_.rules.polar_deepening + plan_.rules.polar_chill);
  };
  for (size_t i = 0; i < spots.count; ++i) {
    const float latitude = spots.y[i] * 4 / static_cast<float>(width()) - 1;
    samples.celsius[i] += chill(latitude * latitude) - chill(1);
  }
  return samples;
}

}  // namespace surface
}  // namespace farfield
#endif
