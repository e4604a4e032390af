#include "generate/galaxy/star_draw.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/galaxy/star_draw.cc"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {
namespace {

HWY_INLINE Ints Bits(Ints word, int first, int count) {
  return hn::ShiftRightSame(word, first) & All((1 << count) - 1);
}

// Of the systems with a companion, a quarter have two or more (Raghavan et al. 2010).
HWY_INLINE Ints Companions(Ints chance_in_256, Ints roll_in_65536) {
  const Ints none = All(0);
  return none - hn::VecFromMask(kInts, Less(roll_in_65536, chance_in_256 * All(256))) -
         hn::VecFromMask(kInts, Less(roll_in_65536, chance_in_256 * All(64))) -
         hn::VecFromMask(kInts, Less(roll_in_65536, chance_in_256 * All(17)));
}

// How many have stars in the range, or brighter ones.
int32_t CohortsDownTo(const PopulationTables& tables, LuminosityRange range) {
  return static_cast<int32_t>(
      std::ranges::upper_bound(tables.cohorts, BandOfStep(range.low), {}, &Cohort::band) -
      tables.cohorts.begin());
}

// For some survivors, the random bits of each one's position and the model that they choose.
struct Looks {
  static constexpr size_t kTogether = 256;

  std::array<int32_t, kTogether> bits, light, heat;
};

void DrawLooks(const PopulationTables& tables, uint64_t seed, const Points& survivors,
               const Column<int32_t>& found, int32_t cohorts, size_t first, Looks& looks) {
  const size_t count = std::min(survivors.count - first, Looks::kTogether);
  const auto origin = [&](int axis) HWY_ATTR {
    return All(
        static_cast<uint32_t>(survivors.origin[axis] >> (kTickBits + survivors.step_log2_ly)));
  };
  const std::array<Words, 3> origins{origin(0), origin(1), origin(2)};
  const Words first_key = All(static_cast<uint32_t>(seed));
  const Words second_key = All(static_cast<uint32_t>(seed >> 32));
  std::array<int32_t, Looks::kTogether> models;
  for (size_t i = 0; i < count; i += kLanes) {
    const auto steps = [&](int axis) HWY_ATTR {
      return AsWords(Load(&survivors.steps[axis][first + i])) + origins[axis];
    };
    const Ints bits =
        AsInts(Mix(Mix(Mix(steps(0), first_key) + steps(1), second_key) + steps(2), first_key));
    const Ints cohort = Load(&found[first + i]);
    Store(bits, &looks.bits[i]);
    Store(hn::ShiftLeft<PopulationTables::kModelBits>(
              Select(Less(cohort, All(cohorts)), cohort, All(0))) +
              Bits(bits, 0, PopulationTables::kModelBits),
          &models[i]);
  }
  // Plain loads are several times as quick as a vector's gather.
  const int32_t* const light = tables.light.data();
  const int32_t* const heat = tables.heat.data();
#pragma GCC unroll 4
  for (size_t i = 0; i < count; ++i) {
    looks.light[i] = light[models[i]];
    looks.heat[i] = heat[models[i]];
  }
}

constexpr size_t kMostCohorts = (kBands + 1) * size_t{kPopulations};

}  // namespace

// A star is of the first cohort to rise above its level. Each sum must wait for the last, so
// several vectors go together.
void FindCohorts(const PopulationTables& tables, const Points& survivors,
                 const DensityColumns& densities, LuminosityRange range, Column<int32_t>& cohorts) {
  constexpr size_t kTogether = 4;
  static_assert(kTogether * kLanes <= Column<float>::kPadding);
  const std::span<const Cohort> table =
      std::span(tables.cohorts).first(CohortsDownTo(tables, range));
  int32_t* const found = cohorts.Reserve(survivors.count);
  std::array<const float*, kPopulations> columns;
  for (int p = 0; p < kPopulations; ++p) columns[p] = densities[p].data();
  for (size_t i = 0; i < survivors.count; i += kTogether * kLanes) {
    std::array<Floats, kTogether> level;
    std::array<Floats, kTogether> stacked;
    std::array<Ints, kTogether> cohort;
#pragma GCC unroll 4
    for (size_t v = 0; v < kTogether; ++v) {
      level[v] = Load(&survivors.level[i + v * kLanes]);
      stacked[v] = All(0.F);
      cohort[v] = All(0);
    }
    Ints next = All(0);
    for (const Cohort& one : table) {
      const float* here = columns[one.population] + i;
      const Floats share = All(one.share);
      next = next + All(1);
#pragma GCC unroll 4
      for (size_t v = 0; v < kTogether; ++v) {
        stacked[v] = stacked[v] + Load(here + v * kLanes) * share;
        cohort[v] = Select(hn::RebindMask(kInts, level[v] >= stacked[v]), next, cohort[v]);
      }
    }
#pragma GCC unroll 4
    for (size_t v = 0; v < kTogether; ++v) Store(cohort[v], found + i + v * kLanes);
  }
}

// One stack serves for all. Each level first finds its group of cohorts, and then its place there.
void FindEvenCohorts(const PopulationTables& tables, const Points& survivors, const Densities& even,
                     LuminosityRange range, Column<int32_t>& cohorts) {
  constexpr size_t kGroup = std::max<size_t>(kMostCohorts / kLanes, 1);
  constexpr size_t kGroups = kMostCohorts / kGroup;
  static_assert(kGroup * kGroups == kMostCohorts && kGroups <= kLanes);
  // The top of each cohort, by its place in its group and then by group.
  std::array<std::array<float, kLanes>, kGroup> tops;
  for (auto& row : tops) row.fill(INFINITY);
  const auto count = static_cast<size_t>(CohortsDownTo(tables, range));
  float stacked = 0;
  for (size_t c = 0; c < count; ++c) {
    stacked += even[tables.cohorts[c].population] * tables.cohorts[c].share;
    tops[c % kGroup][c / kGroup] = stacked;
  }
  int32_t* const found = cohorts.Reserve(survivors.count);
  const float* const levels = survivors.level.data();
  for (size_t i = 0, all = survivors.count; i < all; i += kLanes) {
    const Floats level = Load(levels + i);
    const auto past = [&](size_t place, Ints group) HWY_ATTR {
      const Floats top =
          hn::TableLookupLanes(Load(tops[place].data()), hn::IndicesFromVec(kFloats, group));
      return hn::RebindMask(kInts, level >= top);
    };
    Ints group = All(0);
#pragma GCC unroll 4
    for (int32_t half = kGroups / 2; half > 0; half /= 2)
      group = Select(past(kGroup - 1, group + All(half - 1)), group + All(half), group);
    Ints cohort = group * All(int32_t{kGroup});
#pragma GCC unroll 8
    for (size_t place = 0; place < kGroup; ++place)
      cohort = Select(past(place, group), cohort + All(1), cohort);
    Store(cohort, found + i);
  }
}

void DrawStars(const PopulationTables& tables, uint64_t seed, const Points& survivors,
               const Column<int32_t>& found, float max_density, LuminosityRange range,
               StarBatch& stars) {
  const int32_t cohorts = CohortsDownTo(tables, range);
  std::array<uint32_t, 3> in_batch;
  for (int axis = 0; axis < 3; ++axis) {
    in_batch[axis] = static_cast<uint32_t>((survivors.origin[axis] - stars.origin[axis]) >>
                                           (kTickBits + survivors.step_log2_ly));
  }
  stars.Reserve(stars.count + survivors.count);
  size_t count = stars.count;
  Looks looks;
  for (size_t i = 0; i < survivors.count; i += kLanes) {
    const size_t at = i % Looks::kTogether;
    if (at == 0) DrawLooks(tables, seed, survivors, found, cohorts, i, looks);
    const Mask exists = hn::And(hn::And(Less(Load(&found[i]), All(cohorts)),
                                        Less(Load(&survivors.level[i]), All(max_density))),
                                Remaining(survivors.count - i));
    if (None(exists)) continue;

    const Ints look = Load(&looks.bits[at]);
    const Ints light = Load(&looks.light[at]);
    const Ints heat = Load(&looks.heat[at]);
    const Ints luminosity = Bits(light, 0, 14) + Bits(look, 8, 3);
    const Ints temperature = Bits(heat, 0, 20) + Bits(look, 11, 4) - All(8);
    const Ints traits =
        hn::ShiftLeft<2>(Bits(heat, 20, 2)) + Companions(Bits(light, 23, 8), Bits(look, 16, 16));

    const Mask keep = hn::And(
        exists, hn::AndNot(Less(luminosity, All(range.low)), Less(luminosity, All(range.high))));
    for (int axis = 0; axis < 3; ++axis) {
      StoreKept(AsWords(Load(&survivors.steps[axis][i])) + All(in_batch[axis]), keep,
                &stars.steps[axis][count]);
    }
    StoreKept(AsWords(Bits(light, 14, 9)), keep, &stars.type[count]);
    StoreKept(AsWords(temperature), keep, &stars.temperature_k[count]);
    StoreKept(AsWords(luminosity), keep, &stars.luminosity_step[count]);
    StoreKept(AsWords(traits), keep, &stars.traits[count]);
    count += Count(keep);
  }
  stars.count = count;
}

void SumDensities(const PopulationTables& tables, const DensityColumns& densities, size_t count,
                  int band, Column<float>& sums) {
  const Densities& shares = tables.share_down_to[band];
  sums.Reserve(count);
  for (size_t i = 0; i < count; i += kLanes) {
    Floats sum = All(0.F);
    for (int p = 0; p < kPopulations; ++p) sum = sum + Load(&densities[p][i]) * shares[p];
    Store(sum, &sums[i]);
  }
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farfield {

HWY_EXPORT(FindCohorts);
HWY_EXPORT(FindEvenCohorts);
HWY_EXPORT(DrawStars);
HWY_EXPORT(SumDensities);

void SumDensities(const PopulationTables& tables, const DensityColumns& densities, size_t count,
                  int band, Column<float>& sums) {
  HWY_DYNAMIC_DISPATCH(SumDensities)(tables, densities, count, band, sums);
}

void FindCohorts(const PopulationTables& tables, const Points& survivors,
                 const DensityColumns& densities, LuminosityRange range, Column<int32_t>& cohorts) {
  HWY_DYNAMIC_DISPATCH(FindCohorts)(tables, survivors, densities, range, cohorts);
}

void FindCohorts(const PopulationTables& tables, const Points& survivors, const Densities& even,
                 LuminosityRange range, Column<int32_t>& cohorts) {
  HWY_DYNAMIC_DISPATCH(FindEvenCohorts)(tables, survivors, even, range, cohorts);
}

void DrawStars(const PopulationTables& tables, uint64_t seed, const Points& survivors,
               const Column<int32_t>& cohorts, float max_density, LuminosityRange range,
               StarBatch& stars) {
  HWY_DYNAMIC_DISPATCH(DrawStars)(tables, seed, survivors, cohorts, max_density, range, stars);
}

}  // namespace farfield
#endif
