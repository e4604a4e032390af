// The general way to cull. interference_pairs.cc has a quicker one for few neighbours.
//
// A far rival wins only with a tiny roll, and a tiny roll means that its key starts with the same
// bits as the candidate's. So culling goes in passes of growing radius, each of which sorts the
// rivals into bins by place and by more bits of their key. A candidate then meets only a few
// vectors of rivals in each pass, however far interference reaches.

#include "generate/scatter/interference.h"

#include <cmath>
#include <span>

#include "core/portable_math.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/scatter/interference.cc"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"
#include "generate/scatter/contest-inl.h"
#include "generate/scatter/points-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {
namespace {

// The rivals within `radius` steps whose keys agree with a candidate's in their first `key_bits`.
struct Pass {
  int key_bits;
  int32_t radius;
};

// Bins in rows along x. Rows are at least twice the radius wide, so a candidate's rivals lie in
// two rows each way, and in a run of bins in each.
struct Grid {
  Pass pass;
  float per_bin;
  float per_row;
  std::array<int32_t, 3> bins;

  Grid(const Pass& for_pass, const Extent& extent, int dimensions, size_t rivals) : pass(for_pass) {
    const auto reach = static_cast<float>(2 * pass.radius);
    const auto widest = static_cast<float>(std::ranges::max(extent));
    const float most_bins = 4.F * static_cast<float>(rivals >> pass.key_bits) + 32;
    for (float row = reach * 1.001F + widest / 1024;; row *= 1.2F) {
      per_row = 1 / row;
      per_bin = 6 * per_row;
      for (int axis = 0; axis < 3; ++axis) {
        const float span = axis < dimensions ? static_cast<float>(extent[axis]) + reach : 0;
        bins[axis] = static_cast<int32_t>(span * (axis == 0 ? per_bin : per_row) * 1.001F) + 1;
      }
      if (1.F * bins[0] * bins[1] * bins[2] <= most_bins) break;
    }
  }

  size_t size() const { return static_cast<size_t>(bins[0] * bins[1] * bins[2]) << pass.key_bits; }
  // A candidate in the last row looks one row farther, where it may find any rivals or none.
  size_t overrun() const { return static_cast<size_t>(bins[0]) * (bins[1] + 1) + 1; }

  // Coordinates are from the corner of the margin.
  HWY_INLINE Ints Column(Ints x) const { return Truncate(ToFloats(x) * per_bin); }
  HWY_INLINE Ints Bin(Words key, Ints x, Ints y, Ints z) const {
    const Ints prefix = AsInts(hn::ShiftRightSame(hn::ShiftRight<1>(key), 31 - pass.key_bits));
    const Ints sheet = prefix * All(bins[2]) + Truncate(ToFloats(z) * per_row);
    return (sheet * All(bins[1]) + Truncate(ToFloats(y) * per_row)) * All(bins[0]) + Column(x);
  }
};

struct Scratch {
  Points near;
  Points sorted;
  farfield::Column<int32_t> bin;
  // Where each bin starts in `sorted`.
  farfield::Column<uint32_t> starts;
};

HWY_INLINE void CopyKept(const Points& from, size_t at, Mask keep, Points& to, size_t& count) {
  for (int axis = 0; axis < 3; ++axis) {
    StoreKept(Load(&from.steps[axis][at]), keep, &to.steps[axis][count]);
  }
  StoreKept(Load(&from.level[at]), keep, &to.level[count]);
  count += Count(keep);
}

void CopyWithin(const Points& from, const Extent& extent, int32_t margin, Points& to) {
  to.Reserve(from.count);
  const std::array steps{from.steps[0].data(), from.steps[1].data(), from.steps[2].data()};
  const Extent widths{extent[0] + 2 * margin, extent[1] + 2 * margin, extent[2] + 2 * margin};
  const float* const ranks = from.level.data();
  CopyWhere(from, to, [&](size_t i) HWY_ATTR {
    const auto within = [&](int axis) HWY_ATTR {
      return Less(AsWords(Load(steps[axis] + i) + All(margin)), AsWords(All(widths[axis])));
    };
    return hn::And(hn::And(within(0), within(1)),
                   hn::And(within(2), Less(Load(ranks + i), All(INFINITY))));
  });
}

void SortIntoBins(const Grid& grid, int dimensions, const Points& rivals, Scratch& scratch) {
  const size_t count = rivals.count;
  const int32_t* HWY_RESTRICT x = rivals.steps[0].data();
  const int32_t* HWY_RESTRICT y = rivals.steps[1].data();
  const int32_t* HWY_RESTRICT z = rivals.steps[2].data();
  const float* HWY_RESTRICT rank = rivals.level.data();
  int32_t* HWY_RESTRICT bin = scratch.bin.Reserve(count);
  const Ints radius = All(grid.pass.radius);
  const Ints z_radius = All(dimensions == 3 ? grid.pass.radius : 0);
  for (size_t i = 0; i < count; i += kLanes) {
    Store(grid.Bin(AsWords(Load(rank + i)) * All(PairRule::kRivalKey), Load(x + i) + radius,
                   Load(y + i) + radius, Load(z + i) + z_radius),
          bin + i);
  }

  const size_t bins = grid.size() + grid.overrun();
  uint32_t* HWY_RESTRICT starts = scratch.starts.Reserve(bins);
  std::fill_n(starts, bins, 0);
  for (size_t i = 0; i < count; ++i) ++starts[bin[i]];
  uint32_t total = 0;
  for (size_t b = 0; b < bins; ++b) starts[b] = total += starts[b];

  Points& sorted = scratch.sorted;
  sorted.Reserve(count);
  int32_t* HWY_RESTRICT to_x = sorted.steps[0].data();
  int32_t* HWY_RESTRICT to_y = sorted.steps[1].data();
  int32_t* HWY_RESTRICT to_z = sorted.steps[2].data();
  float* HWY_RESTRICT to_rank = sorted.level.data();
  for (size_t i = 0; i < count; ++i) {
    const uint32_t to = --starts[bin[i]];
    to_x[to] = x[i];
    to_y[to] = y[i];
    to_z[to] = z[i];
    to_rank[to] = rank[i];
  }
  // Vectors read past the end of a run. Real rivals do no harm there, and these rank too high to.
  Store(All(INFINITY), to_rank + count);
}

template <bool kFourthPower>
void CullAgainstBins(const PairRule& rule, const Grid& grid, const Scratch& scratch,
                     Points& alive) {
  const int32_t* HWY_RESTRICT rival_x = scratch.sorted.steps[0].data();
  const int32_t* HWY_RESTRICT rival_y = scratch.sorted.steps[1].data();
  const int32_t* HWY_RESTRICT rival_z = scratch.sorted.steps[2].data();
  const float* HWY_RESTRICT rival_rank = scratch.sorted.level.data();
  const uint32_t* HWY_RESTRICT starts = scratch.starts.data();
  const Contest<kFourthPower> contest(rule);
  const int32_t next_y = grid.bins[0];
  const int32_t next_z = grid.bins[0] * grid.bins[1];
  const bool flat = rule.dimensions == 2;

  size_t count = 0;
  for (size_t first = 0; first < alive.count; first += kLanes) {
    const int32_t* xs = &alive.steps[0][first];
    const int32_t* ys = &alive.steps[1][first];
    const int32_t* zs = &alive.steps[2][first];
    const float* ranks = &alive.level[first];
    std::array<uint32_t, kLanes> keys;
    std::array<int32_t, kLanes> bins;
    std::array<int32_t, kLanes> runs;
    const Words own_keys = Mix(AsWords(Load(ranks)), All(PairRule::kOwnKey));
    Store(own_keys, keys.data());
    Store(grid.Bin(own_keys, Load(xs), Load(ys), Load(zs)), bins.data());
    Store(grid.Column(Load(xs) + All(2 * grid.pass.radius)) - grid.Column(Load(xs)) + All(1),
          runs.data());

    const auto beaten_at = [&](size_t lane, size_t at) HWY_ATTR __attribute__((always_inline)) {
      return contest.Beaten(All(xs[lane]) - Load(rival_x + at), All(ys[lane]) - Load(rival_y + at),
                            All(zs[lane]) - Load(rival_z + at), AsInts(All(ranks[lane])),
                            All(keys[lane]), AsInts(Load(rival_rank + at)));
    };
    // Most runs fit one vector. The rest of the others waits, so that no branch has to guess which.
    struct Rest {
      uint32_t lane, at, end;
    };
    std::array<Rest, 4 * kLanes + 1> rests;
    size_t waiting = 0;
    uint32_t lives = 0;
    const size_t lanes = std::min(kLanes, alive.count - first);
    for (uint32_t lane = 0; lane < lanes; ++lane) {
      const auto beaten_in = [&](int32_t bin) HWY_ATTR __attribute__((always_inline)) {
        const Rest rest{lane, starts[bin] + uint32_t{kLanes}, starts[bin + runs[lane]]};
        rests[waiting] = rest;
        waiting += rest.at < rest.end ? 1 : 0;
        return beaten_at(lane, starts[bin]);
      };
      const int32_t bin = bins[lane];
      Mask beaten = beaten_in(bin);
      beaten = hn::Or(beaten, beaten_in(bin + next_y));
      if (!flat) {
        beaten = hn::Or(beaten, beaten_in(bin + next_z));
        beaten = hn::Or(beaten, beaten_in(bin + next_z + next_y));
      }
      lives |= (None(beaten) ? 1U : 0U) << lane;
    }
    for (const Rest& rest : std::span(rests).first(waiting)) {
      Mask beaten = beaten_at(rest.lane, rest.at);
      for (size_t at = rest.at + kLanes; at < rest.end; at += kLanes)
        beaten = hn::Or(beaten, beaten_at(rest.lane, at));
      lives &= ~((None(beaten) ? 0U : 1U) << rest.lane);
    }
    const std::array<uint8_t, 8> life_bits{static_cast<uint8_t>(lives),
                                           static_cast<uint8_t>(lives >> 8)};
    CopyKept(alive, first, hn::LoadMaskBits(kInts, life_bits.data()), alive, count);
  }
  alive.count = count;
}

// The key bits of the pass after one with `key_bits`, or -1 if that pass should finish the job.
int NextKeyBits(const PairRule& rule, const Extent& extent, size_t candidates, int key_bits) {
  // The rivals in the bins that a candidate meets, if the pass went all the way.
  double met = static_cast<double>(candidates >> key_bits);
  for (int axis = 0; axis < rule.dimensions; ++axis) {
    met *= std::min((axis == 0 ? 2.7 : 4) * rule.margin / (extent[axis] + 2.0 * rule.margin), 1.0);
  }
  constexpr double kWorthSorting = 160;
  constexpr double kBestMet = 40;
  if (met < kWorthSorting) return -1;
  const double log_radius = Log(rule.reach / rule.minimum) - Log(met / kBestMet) / rule.dimensions;
  const int next =
      std::max(static_cast<int>(std::lround(rule.falloff * log_radius / kLn2)), key_bits + 2);
  const int most = std::bit_width(candidates / kLanes) - 1;
  const int bits = std::min(next, most);
  return bits > key_bits && bits * kLn2 < rule.falloff * Log(rule.reach / rule.minimum) ? bits : -1;
}

}  // namespace

void CopyInside(const Points& candidates, const Extent& extent, Points& inside) {
  CopyWithin(candidates, extent, 0, inside);
}

void KeepRanksUnder(const farfield::Column<float>& limits, float scale, Points& points) {
  KeepWhere(points, [&](size_t i) HWY_ATTR {
    return Less(Load(&points.level[i]), Load(&limits[i]) * scale);
  });
}

void Cull(const PairRule& rule, const Extent& extent, const Points& candidates, Points& survivors) {
  thread_local Scratch scratch;
  for (int key_bits = 0; key_bits >= 0 && survivors.count > 0;) {
    const int next_bits = NextKeyBits(rule, extent, candidates.count, key_bits);
    Pass pass{key_bits, rule.margin};
    const Points* rivals = &candidates;
    if (next_bits >= 0) {
      // Beyond this radius only a roll under 2^-next_bits wins.
      const double radius = rule.minimum * Exp(next_bits * kLn2 / rule.falloff) * 1.001;
      pass.radius = std::min(static_cast<int32_t>(radius), rule.margin);
      CopyWithin(candidates, extent, pass.radius, scratch.near);
      rivals = &scratch.near;
    }
    const Grid grid(pass, extent, rule.dimensions, rivals->count);
    SortIntoBins(grid, rule.dimensions, *rivals, scratch);
    (rule.falloff == 4 ? CullAgainstBins<true> : CullAgainstBins<false>)(rule, grid, scratch,
                                                                         survivors);
    key_bits = next_bits;
  }
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farfield {

HWY_EXPORT(CopyInside);
HWY_EXPORT(KeepRanksUnder);
HWY_EXPORT(Cull);

void CopyInside(const Points& candidates, const Extent& extent, Points& inside) {
  HWY_DYNAMIC_DISPATCH(CopyInside)(candidates, extent, inside);
}

void KeepRanksUnder(const Column<float>& limits, float scale, Points& points) {
  HWY_DYNAMIC_DISPATCH(KeepRanksUnder)(limits, scale, points);
}

PairRule::PairRule(const ScatterRules& rules, int step_log2_ly)
    : dimensions(rules.dimensions),
      falloff(static_cast<float>(rules.falloff)),
      minimum(static_cast<float>(std::ldexp(rules.min_distance_ly * kStretch, -step_log2_ly))),
      reach(static_cast<float>(std::ldexp(rules.interference_ly * kStretch, -step_log2_ly))),
      margin(static_cast<int32_t>(reach * kStretch) + 1) {}

void Cull(const PairRule& rule, const Extent& extent, const Points& candidates, Points& survivors) {
  HWY_DYNAMIC_DISPATCH(Cull)(rule, extent, candidates, survivors);
}

}  // namespace farfield
#endif
