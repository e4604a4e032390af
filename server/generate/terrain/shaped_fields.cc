#include "generate/terrain/shaped_fields.h"

#include <cstring>

#include "core/hash.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/terrain/shaped_fields.cc"
#include <hwy/foreach_target.h>

#include "generate/terrain/fields-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {
namespace {

using surface::DetailPlan;

// All of a tile's noises are sums of these octaves, which span so many tiles each.
constexpr std::array kSpans = {110, 50, 24, 11, 5};
using Octaves = std::array<Values, kSpans.size()>;

using Four = float __attribute__((vector_size(16)));
constexpr size_t kFours = sizeof(surface::Post) / sizeof(Four);

// The chart between its posts, as so many fours of Post's members.
struct Blended {
  HWY_INLINE void Get(size_t four, size_t i, Floats& a, Floats& b, Floats& c, Floats& d) const {
    hn::LoadInterleaved4(kFloats, &values[four][4 * i], a, b, c, d);
  }

  alignas(64) float values[kFours][4 * kBatch];
};

// The noises bend the grid, so that its lines never show.
HWY_NOINLINE void Blend(const DetailPlan& plan, const surface::Chart& chart, const Places& at,
                        const Octaves& noise, Blended& out) {
  Values east, south;
  HWY_ALIGN int32_t corner[kBatch];
  const auto steps = static_cast<float>(plan.steps);
  const float reach = std::min(1.F, static_cast<float>(plan.width) / 8192);
  for (size_t i = 0; i < at.count; i += kLanes) {
    Floats u = at.x[i] * steps + (noise[1][i] * 1.1F + noise[3][i] * 0.22F) * reach;
    Floats v = at.y[i] * steps + (noise[0][i] * 1.1F + noise[2][i] * 0.5F) * reach;
    u = Select(Less(u, All(0.F)), u + steps, Select(Less(u, All(steps)), u, u - steps));
    u = Clamp(u - static_cast<float>(chart.left), 0, static_cast<float>(chart.columns) - 1.001F);
    v = Clamp(v - static_cast<float>(chart.top), 0, static_cast<float>(chart.rows) - 1.001F);
    Store(Truncate(v) * All(chart.columns) + Truncate(u), corner + i);
    east.Set(i, u - ToFloats(Truncate(u)));
    south.Set(i, v - ToFloats(Truncate(v)));
  }
  const auto four_of = [](const surface::Post& post, size_t four) HWY_ATTR {
    Four values;
    std::memcpy(&values, reinterpret_cast<const char*>(&post) + four * sizeof values,
                sizeof values);
    return values;
  };
  const size_t whole = (at.count + kLanes - 1) / kLanes * kLanes;
  for (size_t i = 0; i < whole; ++i) {
    const surface::Post* north = &chart.posts[corner[i]];
    const surface::Post* below = north + chart.columns;
#pragma GCC unroll 3
    for (size_t n = 0; n < kFours; ++n) {
      const Four top =
          four_of(north[0], n) + (four_of(north[1], n) - four_of(north[0], n)) * east.lanes[i];
      const Four low =
          four_of(below[0], n) + (four_of(below[1], n) - four_of(below[0], n)) * east.lanes[i];
      const Four mixed = top + (low - top) * south.lanes[i];
      std::memcpy(&out.values[n][4 * i], &mixed, sizeof mixed);
    }
  }
}

// Ridges and gullies that run down a slope, from about -0.5 to 0.5. It adds its own slope to that,
// so the next, finer ones branch from them.
HWY_INLINE Floats Gullies(Floats x, Floats y, int cells, uint32_t seed, Floats& east,
                          Floats& south) {
  const Floats length = hn::Sqrt(east * east + south * south + 0.3F);
  const Floats aside_x = south / length * 1.15F;
  const Floats aside_y = east / length * -1.15F;
  const Floats u = x * static_cast<float>(cells);
  const Floats v = y * static_cast<float>(cells) + 0.37F;
  const Floats fx = u - Below(u);
  const Floats fy = v - Below(v);
  const Ints left = Wrapped(Truncate(Below(u)), cells);
  const Ints right = Wrapped(left + All(1), cells);
  const Ints row = hn::ShiftLeft<16>(Truncate(Below(v)));
  const Floats start = fx * aside_x + fy * aside_y;
  Floats height = All(0.F), slope = All(0.F);
  const auto add = [&](Ints post, Floats phase, Floats weight) HWY_ATTR {
    Words bits = (AsWords(post) + All(seed)) * All(kMixFirst);
    phase = phase + UnitInterval((bits ^ hn::ShiftRight<15>(bits)) * All(kMixSecond));
    const Floats off = phase - Nearest(phase);
    height = height + (hn::Abs(off) * 2.F - 0.5F) * weight;
    slope = slope + off * (0.5F - hn::Abs(off)) * weight;
  };
  const Floats wx = Smooth(fx);
  const Floats wy = Smooth(fy);
  add(left + row, start, (1.F - wx) * (1.F - wy));
  add(right + row, start - aside_x, wx * (1.F - wy));
  add(left + row + All(1 << 16), start - aside_y, (1.F - wx) * wy);
  add(right + row + All(1 << 16), start - aside_x - aside_y, wx * wy);
  east = east + aside_x * slope * length * 14.F;
  south = south + aside_y * slope * length * 14.F;
  return height;
}

HWY_INLINE Floats Terraced(Floats height, Floats share, Floats& relief) {
  constexpr float kStep = 19;
  const Floats level = Below(height * (1 / kStep));
  const Floats cliff = Smooth((height * (1 / kStep) - level) * 7.F - 5.F);
  relief = relief + cliff * (1.F - cliff) * share * 1.6F;
  return height + ((level + cliff) * kStep - height) * share * 0.85F;
}

HWY_INLINE void Detail(const DetailPlan& plan, const Places& at, const Octaves& noise,
                       const Blended& broad, const Values& waves, size_t i, surface::Samples& out,
                       size_t to) {
  const surface::Landforms& forms = plan.forms;
  Floats height, rough, east, south, celsius, rain, mineral, daylight, volcanic, ejecta, strain,
      shear;
  broad.Get(0, i, height, rough, east, south);
  broad.Get(1, i, celsius, rain, mineral, daylight);
  broad.Get(2, i, volcanic, ejecta, strain, shear);
  const Floats n0 = noise[0][i], n1 = noise[1][i], n2 = noise[2][i], n3 = noise[3][i];
  const Floats n4 = noise[4][i];
  const Floats patch = n0 + n1 * 0.72F - n2 * 0.5F + n3 * 0.37F + n4 * 0.25F;
  const Floats grain = n2 + n3 * 0.55F - n4 * 0.3F;
  const Floats swell = n1 * 0.7F - n0 + n2 * 0.4F - n3 * 0.22F + n4 * 0.09F;
  height = height + swell * (9.F + rough * (plan.mountain_height * 0.16F));
  Floats relief = rough * (0.5F + swell * 0.3F);
  // Elsewhere they would add nothing.
  if (!None(Less(All(0.F), rough))) {
    const auto gullies = [&](int span, int octave) HWY_ATTR {
      return Gullies(at.x[i], at.y[i], plan.width / span, SeedOf(plan, kGullies, octave), east,
                     south);
    };
    const Floats large = gullies(40, 0);
    const Floats carved = large + gullies(15, 1) * 0.4F;
    height = height + carved * rough * (plan.mountain_height * (0.06F + 0.14F * forms.erosion));
    relief = relief + carved * rough * 0.45F;
  }
  mineral = mineral + patch * 0.12F + grain * 0.1F;
  if (forms.mesas > 0) {
    const Floats share =
        Smooth(mineral * 3.F + forms.mesas * 1.6F - 0.5F) * Smooth(2.2F - rain * 5.F);
    height = Terraced(height, share, relief);
  }
  if (plan.crater_density > 0)
    AddCraters(plan, plan.width / 400, at.x[i], at.y[i], grain, height, relief);
  Floats crack = All(0.F);
  if (forms.cracks > 0) {
    // Each family tapers out in provinces of its own.
    const Floats open = patch * 0.3F + (0.55F + forms.cracks * 0.5F);
    const auto line = [](Floats steps, Floats opening) HWY_ATTR {
      return Smooth(hn::Min(opening, All(1.05F)) - hn::Abs(steps) * 0.85F);
    };
    const Floats first = open - mineral * 1.2F, second = open + mineral * 1.2F;
    // Finer ones branch from them.
    const Floats near = hn::Max(first * 2.6F - hn::Abs(strain), second * 2.6F - hn::Abs(shear));
    crack = hn::Max(hn::Max(line(strain, first), line(shear, second)),
                    line(n0 * 24.F + n3 * 1.2F, near * 2.F - 1.F) * 0.7F) *
            std::min(forms.cracks * 3, 1.F);
    // A groove between two ridges.
    height = height + crack * (12.F - crack * 19.F);
  }
  const Floats dry_land = plan.has_sea ? Smooth(height * 0.12F) : All(1.F);
  const Floats dunes = Smooth(forms.dunes * 2.6F - 1.3F - mineral * 3.5F) *
                       Smooth(1.2F - rough * 5.F) * Smooth(2.3F - rain * 6.F) * dry_land *
                       std::min(forms.dunes * 8, 1.F);
  height = height + dunes * (0.4F - hn::Abs(waves[i])) * 10.F;

  Store(height, &out.height[to]);
  Store(relief, &out.relief[to]);
  Store(celsius + patch * 2.4F + grain * 1.2F - hn::Max(height, All(0.F)) * plan.lapse,
        &out.celsius[to]);
  Store(rain + patch * 0.09F + grain * 0.05F, &out.rain[to]);
  Store(patch, &out.patch[to]);
  Store(grain, &out.grain[to]);
  Store(mineral, &out.mineral[to]);
  Store(volcanic * (1.F + patch * 0.36F + grain * 0.3F), &out.volcanic[to]);
  Store(ejecta * (1.F + patch * 0.4F + grain * 0.6F), &out.ejecta[to]);
  Store(crack, &out.crack[to]);
  Store(dunes, &out.dunes[to]);
  Store(daylight + mineral * 0.3F + patch * 0.09F + grain * 0.06F, &out.daylight[to]);
  Store(All(0.F), &out.river[to]);
}

}  // namespace

void SampleShapes(const DetailPlan& plan, const surface::Chart& chart, const surface::Spots& spots,
                  surface::Samples& out) {
  for (size_t first = 0; first < spots.count; first += kBatch) {
    const Places at = PlacesOf(spots, first, plan.width);
    Octaves noise{};
    for (size_t n = 0; n < kSpans.size(); ++n)
      AddOctave(at, plan.width / kSpans[n], SeedOf(plan, kDetail, static_cast<int>(n)), 1,
                noise[n]);
    Blended broad;
    Blend(plan, chart, at, noise, broad);
    Values waves{};
    if (plan.forms.dunes > 0) {
      // Dunes lie in long lines across the wind.
      Places winding = at;
      for (size_t i = 0; i < at.count; i += kLanes) {
        winding.x.Set(i, at.x[i] + noise[1][i] * (12.F / static_cast<float>(plan.width)));
        winding.y.Set(i, at.y[i] * 0.3F);
      }
      AddOctave(winding, plan.width / 20, SeedOf(plan, kDunes, 0), 1, waves);
    }
    for (size_t i = 0; i < at.count; i += kLanes)
      Detail(plan, at, noise, broad, waves, i, out, first + i);
  }
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farfield {

HWY_EXPORT(SampleShapes);

namespace surface {

ShapedFields::ShapedFields(const Body& body, const Settings& settings, const TerrainRules& rules,
                           const Character& character)
    : Fields(WidthOf(body, settings)),
      atlas_(body, settings, rules, character),
      plan_{.seed = static_cast<uint32_t>(Hash(body.seed, "surface fields")),
            .width = width(),
            .steps = atlas_.steps(),
            .lapse = atlas_.lapse(),
            .has_sea = character.sea != Sea::kNone,
            // Air wears away the small ones.
            .crater_density =
                body.pressure_bar < settings.airless_bar
                    ? static_cast<float>(settings.crater_density) * character.forms.craters
                    : 0,
            .mountain_height = atlas_.geology().mountain_height,
            .forms = character.forms} {}

Samples ShapedFields::On(const Chart& chart, const Spots& spots) const {
  Samples samples;
  samples.Reserve(spots.count, TileField::kRiver);
  HWY_DYNAMIC_DISPATCH(SampleShapes)(plan_, chart, spots, samples);
  return samples;
}

}  // namespace surface
}  // namespace farfield
#endif
