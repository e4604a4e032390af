// Culling where candidates have few neighbours: each pair is found once, and has one contest.

#include <cmath>

#include "generate/scatter/close_pairs.h"
#include "generate/scatter/interference.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/scatter/interference_pairs.cc"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"
#include "generate/scatter/contest-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {
namespace {

// Gives those that lose in any of the pairs an endless rank. Each point's record is its steps and
// its rank, side by side, since fetching a pair costs more than its contest.
template <bool kFourthPower>
void MarkLosers(const PairRule& rule, const int32_t* HWY_RESTRICT records,
                std::span<const uint32_t> pairs, float* HWY_RESTRICT ranks) {
  constexpr size_t kTogether = 256;
  constexpr hn::CappedTag<int32_t, 4> kRecord;
  const Contest<kFourthPower> contest(rule);
  std::array<int32_t, 4 * kTogether> differences;
  std::array<int32_t, kTogether> first_ranks;
  std::array<uint32_t, 2 * kTogether + kLanes> losers;
  for (size_t start = 0; start < pairs.size(); start += kTogether) {
    const size_t count = std::min(kTogether, pairs.size() - start);
    const uint32_t* batch = pairs.data() + start;
#pragma GCC unroll 4
    for (size_t i = 0; i < count; ++i) {
      const int32_t* first = records + size_t{4} * (batch[i] >> kPairIndexBits);
      const int32_t* second = records + size_t{4} * (batch[i] % kMostPairedPoints);
      for (size_t part = 0; part < 4; part += hn::Lanes(kRecord)) {
        hn::StoreU(hn::LoadU(kRecord, second + part) - hn::LoadU(kRecord, first + part), kRecord,
                   &differences[4 * i + part]);
      }
      first_ranks[i] = first[3];
    }
    size_t lost = 0;
    for (size_t i = 0; i < count; i += kLanes) {
      Ints x, y, z, rise;
      hn::LoadInterleaved4(kInts, &differences[4 * i], x, y, z, rise);
      const Ints first = Load(&first_ranks[i]);
      const Ints rank = hn::Max(first, first + rise);
      const Mask beaten =
          hn::And(Remaining(count - i),
                  contest.Beaten(x, y, z, rank, Mix(AsWords(rank), All(PairRule::kOwnKey)),
                                 hn::Min(first, first + rise)));
      const Words pair = Load(batch + i);
      const Words second = pair & All(uint32_t{kMostPairedPoints - 1});
      StoreKept(Select(Less(All(0), rise), second, hn::ShiftRight<kPairIndexBits>(pair)), beaten,
                &losers[lost]);
      lost += Count(beaten);
      if (const Mask tied = hn::And(beaten, rise == All(0)); !None(tied)) {
        StoreKept(second, tied, &losers[lost]);
        lost += Count(tied);
      }
    }
    for (size_t i = 0; i < lost; ++i) ranks[losers[i]] = INFINITY;
  }
}

}  // namespace

void CullInPairs(const PairRule& rule, const Extent& extent, Points& candidates, float bunching) {
  thread_local Column<int32_t> record_column;
  int32_t* records = record_column.Reserve(4 * candidates.count);
  for (size_t i = 0; i < candidates.count; i += kLanes) {
    hn::StoreInterleaved4(Load(&candidates.steps[0][i]), Load(&candidates.steps[1][i]),
                          Load(&candidates.steps[2][i]), AsInts(Load(&candidates.level[i])), kInts,
                          records + 4 * i);
  }
  VisitClosePairs(
      candidates, extent, rule.dimensions, rule.margin,
      [&](std::span<const uint32_t> pairs) {
        (rule.falloff == 4 ? MarkLosers<true> : MarkLosers<false>)(rule, records, pairs,
                                                                   candidates.level.data());
      },
      bunching);
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farfield {

HWY_EXPORT(CullInPairs);

bool HasFewPairs(const PairRule& rule, const Extent& extent, size_t candidates, float bunching) {
  constexpr double kMostNeighbours = 6;  // in a cube of the margin; here the two ways cost the same
  auto neighbours = static_cast<double>(candidates) * bunching;
  for (int axis = 0; axis < rule.dimensions; ++axis) {
    neighbours *= 2.0 * rule.margin / (extent[axis] + 2.0 * rule.margin);
  }
  return neighbours <= kMostNeighbours && candidates <= kMostPairedPoints;
}

void CullInPairs(const PairRule& rule, const Extent& extent, Points& candidates, float bunching) {
  HWY_DYNAMIC_DISPATCH(CullInPairs)(rule, extent, candidates, bunching);
}

}  // namespace farfield
#endif
