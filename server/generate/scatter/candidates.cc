#include "generate/scatter/candidates.h"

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

  Words Corner(int32_t cell) const {
    return All(static_cast<uint32_t>(start + (int64_t{cell} << bits)));
  }
};

// Coordinates wrap as unsigned numbers, so that one comparison tests both ends of a span.
HWY_INLINE Mask Inside(Words steps, const Span& span) {
  return Less(steps - All(static_cast<uint32_t>(span.low)),
              All(static_cast<uint32_t>(span.high - span.low)));
}

void DrawLayer(uint64_t seed, int layer, int dimensions, const std::array<Span, 3>& spans,
               float rank_ceiling, Points& out) {
  const int halvings = std::max(layer - 1, 0);
  const auto bits = [&](int axis) {
    return axis < dimensions ? kWidestCellBits - (halvings + axis) / dimensions : 0;
  };
  const Run xs(spans[0], bits(0));
  const Run ys(spans[1], bits(1));
  const Run zs(spans[2], bits(2));
  const auto thickness = std::bit_cast<float>((127 + halvings) << 23);
  const float lowest_rank = layer == 0 ? 0 : thickness;
  const uint64_t layer_seed = Hash(seed, layer);
  const CountTable& counts = PoissonTable();
  const Words counters = hn::Iota(kWords, 0) * All(4 * kGolden);

  size_t count = out.count;
  for (int32_t z = 0; z < zs.count; ++z) {
    for (int32_t y = 0; y < ys.count; ++y) {
      out.Reserve(count + xs.count * kMostInCell);
      int32_t* const out_x = out.steps[0].data();
      int32_t* const out_y = out.steps[1].data();
      int32_t* const out_z = out.steps[2].data();
      float* const out_rank = out.level.data();
      const uint64_t row = Hash(layer_seed, ys.first + y, zs.first + z);
      for (int32_t x = 0; x < xs.count; ++x) {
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
          const Floats rank = lowest_rank + fraction * thickness;
          const Mask keep = hn::And(
              hn::And(Less(Load(&counts[n]), All(roll)), Less(rank, All(rank_ceiling))),
              hn::And(hn::And(Inside(px, spans[0]), Inside(py, spans[1])), Inside(pz, spans[2])));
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

}  // namespace

void DrawCandidates(const ScatterRules& rules, const Extent& extent, int32_t margin,
                    float rank_ceiling, Points& candidates) {
  std::array<Span, 3> spans;
  for (int axis = 0; axis < 3; ++axis) {
    const Ticks origin = candidates.origin[axis] >> (kTickBits + candidates.step_log2_ly);
    const int32_t extra = axis < rules.dimensions ? margin : 0;
    spans[axis] = {-extra, extent[axis] + extra, static_cast<int64_t>(origin >> kWidestCellBits),
                   static_cast<int64_t>(origin & ((1 << kWidestCellBits) - 1))};
  }
  candidates.count = 0;
  float layer_top = 1;
  for (int layer = 0; layer == 0 || layer_top / 2 < rank_ceiling; ++layer, layer_top *= 2) {
    DrawLayer(rules.seed, layer, rules.dimensions, spans, rank_ceiling, candidates);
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
                    float rank_ceiling, Points& candidates) {
  HWY_DYNAMIC_DISPATCH(DrawCandidates)(rules, extent, margin, rank_ceiling, candidates);
}

void RanksToLevels(float crowding_per_rank, float full_density, Points& survivors) {
  HWY_DYNAMIC_DISPATCH(RanksToLevels)(crowding_per_rank, full_density, survivors);
}

}  // namespace farfield
#endif
