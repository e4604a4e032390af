// Points are sorted along x within rows, and those at a row's edge are copied into the row before.
// A point's neighbours are then among the few entries that follow it, so whole vectors of entries
// are compared with the same vectors shifted by one, by two, and so on.

#include "generate/scatter/close_pairs.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/scatter/close_pairs.cc"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {
namespace {

// Coordinates are cut to units, in which neighbours differ by at most kNear, rounding included.
constexpr float kUnitsPerMargin = 61;
constexpr int32_t kNear = 62;
// A point's place is its units on each axis, wrapped to ten bits. Take one place from another and
// add kBias: if they are neighbours, none of kFarBits is set.
constexpr int kPlaceBits = 10;
constexpr uint32_t kEachAxis = 1 | 1 << kPlaceBits | 1 << 2 * kPlaceBits;
constexpr uint32_t kBias = 64 * kEachAxis;
constexpr uint32_t kFarBits = 0x380 * kEachAxis;

// An entry is a bin's number above a point's index.
constexpr uint32_t kIndexMask = kMostPairedPoints - 1;
constexpr int32_t kMostBins = 30000;
constexpr uint32_t kLastEntry = 0x7fffU << kPairIndexBits;
// The followers that one sweep compares, and the entries that are swept before their pairs are
// used.
constexpr int kShifts = 16;
constexpr size_t kBatch = 512;

struct Rows {
  float per_step;
  // Bins along x and rows along y and z, and how many of each there are to a unit.
  std::array<int32_t, 3> counts{1, 1, 1};
  std::array<float, 3> per_unit{};

  Rows(size_t points, const Extent& extent, int dimensions, int32_t margin, float bunching)
      : per_step(kUnitsPerMargin / static_cast<float>(margin)) {
    // Wider rows need fewer copies, but this many followers within the margin fill one sweep.
    constexpr float kFollowers = 7;
    std::array<float, 3> spans;
    float cross_section = kFollowers / kNear / (static_cast<float>(points) * bunching);
    for (int axis = 0; axis < dimensions; ++axis) {
      spans[axis] = static_cast<float>(extent[axis] + 2 * margin) * per_step + 2;
      cross_section *= spans[axis];
    }
    const float width = (dimensions == 2 ? cross_section : std::sqrt(cross_section)) - kNear;
    for (int axis = 1; axis < dimensions; ++axis) {
      const float rows = std::min(spans[axis] / std::max(width, 2.F * kNear) + 0.5F, 128.F);
      counts[axis] = std::max(static_cast<int32_t>(rows), 1);
    }
    const int32_t bins = std::min(static_cast<int32_t>(points), kMostBins);
    counts[0] = std::clamp(bins / (counts[1] * counts[2]), 1, static_cast<int32_t>(spans[0]));
    for (int axis = 0; axis < dimensions; ++axis) {
      per_unit[axis] = static_cast<float>(counts[axis]) / spans[axis];
    }
  }

  size_t bins() const { return static_cast<size_t>(counts[0]) * counts[1] * counts[2]; }
  // A neighbour is at most this many bins on.
  int32_t reach() const { return static_cast<int32_t>(kNear * per_unit[0] * 1.01F) + 1; }
  HWY_INLINE Ints Along(int axis, Ints units) const {
    return Truncate(ToFloats(units) * per_unit[axis]);
  }
};

struct Scratch {
  Column<uint32_t> places;
  Column<uint32_t> entries;
  Column<uint32_t> starts;
  Column<uint32_t> sorted_places;
  Column<uint32_t> sorted;
};

// Gives each point its place and its entries, and counts the entries.
size_t Enter(const Points& points, const Rows rows, int32_t margin, Scratch& scratch) {
  uint32_t* HWY_RESTRICT places = scratch.places.Reserve(points.count);
  uint32_t* HWY_RESTRICT entries = scratch.entries.Reserve(4 * points.count);
  const Words next_y = All(static_cast<uint32_t>(rows.counts[0]) << kPairIndexBits);
  const Words next_z = next_y * All(static_cast<uint32_t>(rows.counts[1]));
  size_t count = 0;
  const auto add = [&](Words entry, Mask keep) HWY_ATTR {
    StoreKept(entry, keep, entries + count);
    count += Count(keep);
  };
  for (size_t i = 0; i < points.count; i += kLanes) {
    const Mask real = Remaining(points.count - i);
    const auto units = [&](int axis) HWY_ATTR {
      const Ints steps = hn::IfThenElseZero(real, Load(&points.steps[axis][i]));
      return Truncate(ToFloats(steps + All(margin)) * rows.per_step);
    };
    const Ints x = units(0);
    const Ints y = units(1);
    const Ints z = units(2);
    Store(AsWords(x + hn::ShiftLeft<kPlaceBits>(y) + hn::ShiftLeft<2 * kPlaceBits>(z)), places + i);
    const Ints row = rows.Along(1, y);
    const Ints sheet = rows.Along(2, z);
    const Words entry = AsWords(sheet) * next_z + AsWords(row) * next_y +
                        AsWords(hn::ShiftLeft<kPairIndexBits>(rows.Along(0, x))) +
                        hn::Iota(kWords, 0) + All(static_cast<uint32_t>(i));
    const Mask y_edge = hn::And(real, Less(rows.Along(1, y - All(kNear)), row));
    const Mask z_edge = hn::And(real, Less(rows.Along(2, z - All(kNear)), sheet));
    Store(entry, entries + count);
    count += Count(real);
    add(entry - next_y, y_edge);
    add(entry - next_z, z_edge);
    add(entry - next_y - next_z, hn::And(y_edge, z_edge));
  }
  return count;
}

void SortByBin(size_t count, size_t bins, Scratch& scratch) {
  const uint32_t* HWY_RESTRICT entries = scratch.entries.data();
  const uint32_t* HWY_RESTRICT places = scratch.places.data();
  uint32_t* HWY_RESTRICT starts = scratch.starts.Reserve(bins);
  uint32_t* HWY_RESTRICT sorted = scratch.sorted.Reserve(count);
  uint32_t* HWY_RESTRICT sorted_places = scratch.sorted_places.Reserve(count);
  std::fill_n(starts, bins, 0);
#pragma GCC unroll 4
  for (size_t i = 0; i < count; ++i) ++starts[entries[i] >> kPairIndexBits];
  uint32_t total = 0;
#pragma GCC unroll 4
  for (size_t bin = 0; bin < bins; ++bin) starts[bin] = total += starts[bin];
#pragma GCC unroll 4
  for (size_t i = 0; i < count; ++i) sorted[--starts[entries[i] >> kPairIndexBits]] = entries[i];
  std::fill_n(sorted + count, Column<uint32_t>::kPadding, kLastEntry);
#pragma GCC unroll 4
  for (size_t i = 0; i < count + Column<uint32_t>::kPadding; ++i) {
    sorted_places[i] = places[sorted[i] & kIndexMask];
  }
}

// Bit n of a lane is set if followers[n] may be a neighbour of places[0].
HWY_INLINE Words Sweep(const uint32_t* places, const uint32_t* followers) {
  const Words own = Load(places) + All(kBias);
  Words hits = All(0U);
#pragma GCC unroll 16
  for (int shift = 0; shift < kShifts; ++shift) {
    const auto near = ((own - Load(followers + shift)) & All(kFarBits)) == All(0U);
    hits = hits | hn::IfThenElseZero(near, All(1U << shift));
  }
  return hits;
}

// Each of `hits` is an offset into `entries` and `followers`, above the bits from its sweep.
void VisitHits(uint32_t* HWY_RESTRICT hits, size_t count, const uint32_t* entries,
               const uint32_t* followers, const PairVisitor& visit) {
  std::array<uint32_t, kBatch * kShifts + kLanes> pairs;
  size_t found = 0;
  while (count > 0) {
    size_t left = 0;
    for (size_t i = 0; i < count; i += kLanes) {
      const Words hit = Load(hits + i);
      const Words rest = hit & (hit - All(1U));
      const Words shift = hn::ShiftRight<23>(AsWords(ToFloats(AsInts(hit ^ rest)))) - All(127U);
      const Words offset = hn::ShiftRight<kShifts>(hit);
      Store(hn::ShiftLeft<kPairIndexBits>(offset) + offset + shift, &pairs[found + i]);
      const Mask more =
          hn::And(Remaining(count - i), Less(All(0), AsInts(rest) & All((1 << kShifts) - 1)));
      StoreKept(rest, more, hits + left);
      left += Count(more);
    }
    found += count;
    count = left;
  }
#pragma GCC unroll 4
  for (size_t i = 0; i < found; ++i) {
    pairs[i] = entries[pairs[i] >> kPairIndexBits] << kPairIndexBits |
               (followers[pairs[i] & kIndexMask] & kIndexMask);
  }
  visit(std::span(pairs).first(found));
}

}  // namespace

void VisitClosePairs(const Points& points, const Extent& extent, int dimensions, int32_t margin,
                     const PairVisitor& visit, float bunching) {
  if (points.count < 2) return;
  thread_local Scratch scratch;
  const Rows rows(points.count, extent, dimensions, margin, bunching);
  const size_t count = Enter(points, rows, margin, scratch);
  SortByBin(count, rows.bins(), scratch);

  const Ints beyond = All((rows.reach() + 1) << kPairIndexBits);
  for (size_t first = 0; first < count; first += kBatch) {
    const uint32_t* entries = &scratch.sorted[first];
    const uint32_t* places = &scratch.sorted_places[first];
    // The vectors whose entries have followers yet to meet.
    std::array<uint32_t, kBatch / kLanes> open;
    size_t open_count = (std::min(kBatch, count - first) + kLanes - 1) / kLanes;
    for (size_t v = 0; v < open_count; ++v) open[v] = v * kLanes;
    for (size_t skip = 1; open_count > 0; skip += kShifts) {
      std::array<uint32_t, kBatch + kLanes> hits;
      size_t hit_count = 0;
      size_t still_open = 0;
      for (const uint32_t at : std::span(open).first(open_count)) {
        const Mask real = Remaining(count - first - at);
        const Words bits = Sweep(places + at, places + at + skip);
        const Mask any = hn::And(real, Less(All(0), AsInts(bits)));
        StoreKept(hn::ShiftLeft<kShifts>(hn::Iota(kWords, 0) + All(at)) | bits, any,
                  &hits[hit_count]);
        hit_count += Count(any);
        const Words bin = hn::AndNot(All(kIndexMask), Load(entries + at));
        const Ints ahead = AsInts(Load(entries + at + skip + kShifts) - bin);
        open[still_open] = at;
        still_open += None(hn::And(real, Less(ahead, beyond))) ? 0 : 1;
      }
      VisitHits(hits.data(), hit_count, entries, entries + skip, visit);
      open_count = still_open;
    }
  }
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farfield {

HWY_EXPORT(VisitClosePairs);

void VisitClosePairs(const Points& points, const Extent& extent, int dimensions, int32_t margin,
                     const PairVisitor& visit, float bunching) {
  HWY_DYNAMIC_DISPATCH(VisitClosePairs)(points, extent, dimensions, margin, visit, bunching);
}

}  // namespace farfield
#endif
