#include "generate/scatter/candidates.h"

#include <span>

#include "core/hash.h"
#include "core/portable_math.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/scatter/candidates.cc"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {
namespace {

constexpr size_t kMostInCell = 48;  // more would come up in one cell in 10^15
constexpr uint32_t kGolden = 0x9e3779b9;

// A cell has a candidate number n if its 31-bit roll is more than entry n.
using CountTable = std::array<int32_t, kMostInCell + 1>;

const CountTable& PoissonTable() {
  static const CountTable kTable = [] {
    CountTable table;
    double chance = Exp(-kCandidatesPerCell);
    double at_most = 0;
    for (size_t n = 0; n < kMostInCell; ++n) {
      at_most += chance;
      chance *= kCandidatesPerCell / static_cast<double>(n + 1);
      table[n] = static_cast<int32_t>(std::min(at_most * 0x1p31, 0x1p31 - 1));
    }
    table[kMostInCell] = INT32_MAX;
    return table;
  }();
  return kTable;
}

// One axis of the space to be filled, [low, high) in steps from the block's origin.
struct Span {
  int32_t low, high;
  // The origin is widest_cell * 2^kWidestCellBits + inside.
  int64_t widest_cell, inside;
};

// Half-open, and numbered within a layer's Runs.
using CellRange = Patch;

// The cells of one layer along a span.
struct Run {
  int bits;
  uint64_t first;
  int32_t count;
  // Where the first starts, in steps from the block's origin.
  int64_t start;

  Run(const Span& span, int width_bits) : bits(width_bits) {
    // Cells are set off by a third, so that chunks and the galactic plane seldom straddle them.
    const int64_t origin = span.inside + (int64_t{1} << bits) / 3;
    const int64_t low = (origin + span.low) >> bits;
    first = (static_cast<uint64_t>(span.widest_cell) << (kWidestCellBits - bits)) + low;
    count = static_cast<int32_t>(((origin + span.high - 1) >> bits) - low + 1);
    start = (low << bits) - origin;
  }

  int32_t CellAt(int32_t steps) const { return static_cast<int32_t>((steps - start) >> bits); }
  Words Corner(int32_t cell) const {
    return All(static_cast<uint32_t>(start + (int64_t{cell} << bits)));
  }
};

struct Layer {
  uint64_t seed;
  float thickness;
  float lowest_rank;
  float rank_ceiling;
  std::array<Run, 3> runs;
  // Candidates outside it are dropped.
  Patch kept;

  CellRange all() const { return {{}, {runs[0].count, runs[1].count, runs[2].count}}; }
};

HWY_INLINE Layer LayerOf(const ScatterRules& rules, int number, const std::array<Span, 3>& spans,
                         float rank_ceiling) {
  const int halvings = std::max(number - 1, 0);
  const auto run = [&](int axis) {
    if (rules.dimensions == 3) return Run(spans[axis], kWidestCellBits - (halvings + axis) / 3);
    return Run(spans[axis], axis < 2 ? kWidestCellBits - (halvings + axis) / 2 : 0);
  };
  const auto thickness = std::bit_cast<float>((127 + halvings) << 23);
  return {
      Hash(rules.seed, number),
      thickness,
      number == 0 ? 0 : thickness,
      rank_ceiling,
      {run(0), run(1), run(2)},
      {{spans[0].low, spans[1].low, spans[2].low}, {spans[0].high, spans[1].high, spans[2].high}}};
}

// Coordinates wrap as unsigned numbers, so that one comparison tests both ends.
HWY_INLINE Mask Inside(Words steps, const Patch& patch, int axis) {
  return Less(steps - All(static_cast<uint32_t>(patch.low[axis])),
              All(static_cast<uint32_t>(patch.high[axis] - patch.low[axis])));
}

// Appends the candidates of some cells, leaving out the cells that are in any of `drawn`.
void DrawCells(const Layer& of, const CellRange& range, std::span<const CellRange> drawn,
               Points& out) {
  // Copies, so that no store can be taken to change them.
  const Layer layer = of;
  const CellRange cells = range;
  const auto& [xs, ys, zs] = layer.runs;
  const CountTable& counts = PoissonTable();
  const Words counters = hn::Iota(kWords, 0) * All(4 * kGolden);
  size_t room = 0;
  size_t count = out.count;
  for (int32_t z = cells.low[2]; z < cells.high[2]; ++z) {
    for (int32_t y = cells.low[1]; y < cells.high[1]; ++y) {
      if (const size_t most = count + (cells.high[0] - cells.low[0]) * kMostInCell; most > room)
        out.Reserve(room = 2 * most);
      int32_t* const out_x = out.steps[0].data();
      int32_t* const out_y = out.steps[1].data();
      int32_t* const out_z = out.steps[2].data();
      float* const out_rank = out.level.data();
      const uint64_t row = Hash(layer.seed, ys.first + y, zs.first + z);
      for (int32_t x = cells.low[0]; x < cells.high[0]; ++x) {
        bool again = false;
        for (const auto& [low, high] : drawn) {
          again |= (x >= low[0]) & (x < high[0]) & (y >= low[1]) & (y < high[1]) & (z >= low[2]) &
                   (z < high[2]);
        }
        if (again) continue;
        const uint64_t cell = Hash(row, xs.first + x);
        const auto roll = static_cast<int32_t>(cell * 0x9e3779b97f4a7c15 >> 33);
        const Words key = All(static_cast<uint32_t>(cell >> 32));
        for (size_t n = 0; roll > counts[n]; n += kLanes) {
          const Words counter = counters + All(static_cast<uint32_t>(cell + n * 4 * kGolden));
          const auto draw = [&](uint32_t stream)
                                HWY_ATTR { return Mix(counter + All(stream * kGolden), key); };
          const Words px = xs.Corner(x) + (draw(0) & All((1U << xs.bits) - 1));
          const Words py = ys.Corner(y) + (draw(1) & All((1U << ys.bits) - 1));
          const Words pz = zs.Corner(z) + (draw(2) & All((1U << zs.bits) - 1));
          const Floats fraction = ToFloats(AsInts(hn::ShiftRight<9>(draw(3)))) * 0x1p-23F;
          const Floats rank = layer.lowest_rank + fraction * layer.thickness;
          const Mask keep = hn::And(
              hn::And(Less(Load(&counts[n]), All(roll)), Less(rank, All(layer.rank_ceiling))),
              hn::And(hn::And(Inside(px, layer.kept, 0), Inside(py, layer.kept, 1)),
                      Inside(pz, layer.kept, 2)));
          StoreKept(AsInts(px), keep, out_x + count);
          StoreKept(AsInts(py), keep, out_y + count);
          StoreKept(AsInts(pz), keep, out_z + count);
          StoreKept(rank, keep, out_rank + count);
          count += Count(keep);
        }
      }
    }
  }
  out.count = count;
}

Patch Common(const Patch& a, const Patch& b) {
  Patch both;
  for (int axis = 0; axis < 3; ++axis) {
    both.low[axis] = std::max(a.low[axis], b.low[axis]);
    both.high[axis] = std::min(a.high[axis], b.high[axis]);
  }
  return both;
}

bool IsEmpty(const Patch& patch) {
  return patch.low[0] >= patch.high[0] || patch.low[1] >= patch.high[1] ||
         patch.low[2] >= patch.high[2];
}

// Draws once each cell that any of the patches touches.
void DrawPatches(Layer layer, std::span<const Patch> patches, Points& out) {
  thread_local std::vector<CellRange> ranges;
  thread_local std::vector<CellRange> drawn;
  ranges.clear();
  Patch hull{layer.kept.high, layer.kept.low};
  for (const Patch& whole : patches) {
    const Patch patch = Common(whole, layer.kept);
    if (IsEmpty(patch)) continue;
    CellRange cells;
    for (int axis = 0; axis < 3; ++axis) {
      hull.low[axis] = std::min(hull.low[axis], patch.low[axis]);
      hull.high[axis] = std::max(hull.high[axis], patch.high[axis]);
      cells.low[axis] = layer.runs[axis].CellAt(patch.low[axis]);
      cells.high[axis] = layer.runs[axis].CellAt(patch.high[axis] - 1) + 1;
    }
    // The first is usually the largest.
    if (ranges.empty() || Common(ranges[0], cells) != cells) ranges.push_back(cells);
  }
  layer.kept = hull;
  for (size_t i = 0; i < ranges.size(); ++i) {
    drawn.clear();
    for (size_t earlier = 0; earlier < i; ++earlier) {
      if (!IsEmpty(Common(ranges[earlier], ranges[i]))) drawn.push_back(ranges[earlier]);
    }
    DrawCells(layer, ranges[i], drawn, out);
  }
}

}  // namespace

void DrawCandidates(const ScatterRules& rules, const Extent& extent, int32_t margin,
                    float rank_ceiling, Points& candidates, const PatchesFrom& wanted) {
  std::array<Span, 3> spans;
  for (int axis = 0; axis < 3; ++axis) {
    const Ticks origin = candidates.origin[axis] >> (kTickBits + candidates.step_log2_ly);
    const int32_t extra = axis < rules.dimensions ? margin : 0;
    spans[axis] = {-extra, extent[axis] + extra, static_cast<int64_t>(origin >> kWidestCellBits),
                   static_cast<int64_t>(origin & ((1 << kWidestCellBits) - 1))};
  }
  candidates.count = 0;
  float layer_top = 1;
  for (int number = 0; number == 0 || layer_top / 2 < rank_ceiling; ++number, layer_top *= 2) {
    const Layer layer = LayerOf(rules, number, spans, rank_ceiling);
    const CellRange all = layer.all();
    constexpr int64_t kFewCells = 8;  // which take less time to draw than to choose among
    if (!wanted || int64_t{all.high[0]} * all.high[1] <= kFewCells / all.high[2]) {
      DrawCells(layer, all, {}, candidates);
      continue;
    }
    thread_local std::vector<Patch> patches;
    patches.clear();
    wanted(layer.lowest_rank, patches);
    DrawPatches(layer, patches, candidates);
  }
}

void RanksToLevels(float crowding_per_rank, float full_density, Points& survivors) {
  for (size_t i = 0; i < survivors.count; i += kLanes) {
    // exp(x) - 1 at an eighth of the exponent, doubled thrice: tiny levels keep their digits.
    const Floats x = Load(&survivors.level[i]) * (crowding_per_rank / -8);
    Floats e = x * (1.F + x * (0.5F + x * (1.F / 6 + x * (1.F / 24 + x * (1.F / 120)))));
    for (int doubling = 0; doubling < 3; ++doubling) e = e * (e + 2.F);
    Store(e * -full_density, &survivors.level[i]);
  }
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farfield {

HWY_EXPORT(DrawCandidates);
HWY_EXPORT(RanksToLevels);

void DrawCandidates(const ScatterRules& rules, const Extent& extent, int32_t margin,
                    float rank_ceiling, Points& candidates, const PatchesFrom& wanted) {
  HWY_DYNAMIC_DISPATCH(DrawCandidates)(rules, extent, margin, rank_ceiling, candidates, wanted);
}

void RanksToLevels(float crowding_per_rank, float full_density, Points& survivors) {
  HWY_DYNAMIC_DISPATCH(RanksToLevels)(crowding_per_rank, full_density, survivors);
}

}  // namespace farfield
#endif
