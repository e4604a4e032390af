#include "generate/scatter/scatter.h"

#include <cmath>

#include "core/portable_math.h"
#include "generate/scatter/candidates.h"
#include "generate/scatter/interference.h"
#include "generate/scatter/sieve.h"

namespace farfield {
namespace {

// Survivors approach 1 / interference_volume only as candidates grow without bound.
constexpr double kMaxCrowding = 0.95;

// Past this many candidates a block no longer fits the processor's caches.
constexpr double kBlockCandidates = 24000;
// One more block costs about as much as this many candidates.
constexpr double kSplitCandidates = 400;
// Levels are computed in single precision.
constexpr double kRankRounding = 1.002;

double InterferenceVolume(const ScatterRules& rules) {
  const double dimensions = rules.dimensions;
  const double ball = rules.dimensions == 2 ? kPi : 4 * kPi / 3;
  const double log_reach = Log(rules.interference_ly / rules.min_distance_ly);
  const double power = dimensions - rules.falloff;
  const double tail = std::abs(power) < 1e-6 ? log_reach : (Exp(power * log_reach) - 1) / power;
  return ball * Pow(rules.min_distance_ly, dimensions) * (1 + dimensions * tail);
}

Extent ExtentOf(const Box& block, int step_log2_ly) {
  Extent extent;
  for (int axis = 0; axis < 3; ++axis) {
    const Ticks size = block.high[axis] - block.low[axis];
    extent[axis] = static_cast<int32_t>(size >> (kTickBits + step_log2_ly));
  }
  return extent;
}

// Candidates' ranks are spread evenly up to the ceiling where each is. So this is about the ceiling
// at a typical candidate.
double TypicalRankCeiling(const Points& candidates) {
  const size_t stride = candidates.count / 64 + 1;
  double sum = 0;
  double samples = 0;
  for (size_t i = stride / 2; i < candidates.count; i += stride, ++samples)
    sum += candidates.level[i];
  return 2 * sum / std::max(samples, 1.0);
}

struct EvenField {
  double density;

  EvenField Within(const Box& /*box*/) const { return *this; }
  DensityRange range() const { return {density, density}; }
};

}  // namespace

void Points::Reserve(size_t size) {
  for (Column<int32_t>& column : steps) column.Reserve(size);
  level.Reserve(size);
}

Position Points::At(size_t index) const {
  const Ticks step = PowerOfTwoLy(step_log2_ly);
  return {origin[0] + steps[0][index] * step, origin[1] + steps[1][index] * step,
          origin[2] + steps[2][index] * step};
}

Scatter::Scatter(const ScatterRules& rules)
    : rules_(rules),
      sector_log2_ly_(std::min(std::ilogb(rules.min_distance_ly) - 1, rules.max_sector_log2_ly)),
      interference_volume_(InterferenceVolume(rules)),
      density_per_rank_(
          std::ldexp(kCandidatesPerCell, -rules.dimensions * (kWidestCellBits + step_log2_ly()))) {}

double Scatter::max_density() const { return kMaxCrowding / interference_volume_; }

double Scatter::Measure(const Box& box) const {
  if (box.Empty()) return 0;
  const Vec3 size = box.SizeLy();
  if (rules_.dimensions == 3) return size[0] * size[1] * size[2];
  return box.low[2] <= 0 && box.high[2] > 0 ? size[0] * size[1] : 0;
}

std::vector<Position> Scatter::Place(const Box& box, double ceiling,
                                     const std::function<double(const Position&)>& density) const {
  std::vector<Position> placed;
  for (const auto& [position, level] : SurvivorsIn(box, ceiling)) {
    if (level < std::min(density(position), max_density())) placed.push_back(position);
  }
  return placed;
}

std::vector<Scatter::Survivor> Scatter::SurvivorsIn(const Box& box, double ceiling) const {
  std::vector<Survivor> all;
  thread_local Points survivors;
  Cover(box, EvenField{ceiling}, [&](const Box& block, const EvenField& /*field*/) {
    Survivors(block, ceiling, survivors);
    if (all.empty()) all.reserve(survivors.count);
    for (size_t i = 0; i < survivors.count; ++i)
      all.push_back({survivors.At(i), survivors.level[i]});
  });
  return all;
}

void Scatter::Survivors(const Box& block, double ceiling, Points& survivors,
                        const DensityAt& density) const {
  thread_local Points candidates;
  const PairRule rule(rules_, step_log2_ly());
  const Extent extent = ExtentOf(block, step_log2_ly());
  survivors.origin = candidates.origin = block.low;
  survivors.step_log2_ly = candidates.step_log2_ly = step_log2_ly();
  DrawCandidates(rules_, extent, rule.margin, RankCeiling(ceiling), candidates);
  const bool in_pairs = HasFewPairs(rule, extent, candidates.count);
  if (in_pairs) CullInPairs(rule, extent, candidates);
  CopyInside(candidates, extent, survivors);
  if (!in_pairs && density && survivors.count > 0) {
    thread_local Column<float> densities;
    density(survivors, densities);
    // Rank over level only grows, so its value at the ceiling serves for all.
    KeepRanksUnder(densities,
                   static_cast<float>(RankCeiling(ceiling) / std::min(ceiling, max_density())),
                   survivors);
  }
  if (!in_pairs) Cull(rule, extent, candidates, survivors);
  ToLevels(survivors);
}

void Scatter::Survivors(const Box& block, double ceiling, const Sieve& sieve,
                        Points& survivors) const {
  thread_local Points candidates;
  const PairRule rule(rules_, step_log2_ly());
  const Extent extent = ExtentOf(block, step_log2_ly());
  survivors.origin = candidates.origin = block.low;
  survivors.step_log2_ly = candidates.step_log2_ly = step_log2_ly();
  const float top_rank = RankCeiling(ceiling);
  DrawCandidates(rules_, extent, rule.margin, top_rank, candidates,
                 [&](float rank, std::vector<Patch>& patches) {
                   // The start of the series for that rank's level, which is a little more.
                   const double density = rank * density_per_rank_ / kRankRounding;
                   const double lost = std::min(density * interference_volume_ / 2, 1.0);
                   sieve.Cover(static_cast<float>(density * (1 - lost)), rule.margin, patches);
                 });
  // Rank over level is convex, so it stays under the line between its two ends.
  const double top = std::min(ceiling, max_density());
  const double slope = kRankRounding / density_per_rank_;
  const RankLimit limit{static_cast<float>(slope),
                        static_cast<float>(std::max(top_rank / top - slope, 0.0) / top),
                        static_cast<float>(top)};
  sieve.Thin(limit, rule.margin, candidates);

  // As many as there would be if all the block were as full as it is round a typical candidate.
  double as_if = TypicalRankCeiling(candidates) * density_per_rank_;
  for (int axis = 0; axis < rules_.dimensions; ++axis)
    as_if *= std::ldexp(extent[axis] + 2.0 * rule.margin, step_log2_ly());
  const auto bunching =
      static_cast<float>(std::max(as_if / static_cast<double>(candidates.count + 1), 1.0));
  const bool in_pairs = HasFewPairs(rule, extent, candidates.count, bunching);
  if (in_pairs) CullInPairs(rule, extent, candidates, bunching);
  CopyInside(candidates, extent, survivors);
  sieve.Thin(limit, 0, survivors);
  if (!in_pairs) Cull(rule, extent, candidates, survivors);
  ToLevels(survivors);
}

void Scatter::ToLevels(Points& survivors) const {
  RanksToLevels(static_cast<float>(density_per_rank_ * interference_volume_),
                static_cast<float>(1 / interference_volume_), survivors);
}

void Scatter::Candidates(const Box& block, double ceiling, Points& candidates) const {
  candidates.origin = block.low;
  candidates.step_log2_ly = step_log2_ly();
  DrawCandidates(rules_, ExtentOf(block, step_log2_ly()), 0, RankCeiling(ceiling), candidates);
}

Box Scatter::OnLattice(const Box& box) const {
  const Ticks step = PowerOfTwoLy(step_log2_ly());
  Box block;
  for (int axis = 0; axis < 3; ++axis) {
    block.low[axis] = (box.low[axis] + step - 1) & -step;
    block.high[axis] = (box.high[axis] + step - 1) & -step;
  }
  if (rules_.dimensions == 2) {
    block.low[2] = std::max<Ticks>(block.low[2], 0);
    block.high[2] = std::min(block.high[2], step);
  }
  return block;
}

std::array<Box, 2> Scatter::Halves(const Box& block, int axis, bool off_centre) const {
  std::array<Box, 2> halves{block, block};
  const Ticks shift = off_centre ? (block.high[axis] - block.low[axis]) >> 3 : 0;
  halves[0].high[axis] = halves[1].low[axis] =
      (block.Centre()[axis] - shift) & -PowerOfTwoLy(step_log2_ly());
  return halves;
}

int Scatter::AxisToSplit(const Box& block, const DensityRange& range) const {
  const Vec3 size = block.SizeLy();
  const auto longest = static_cast<int>(std::ranges::max_element(size) - size.begin());
  if (size[longest] > std::ldexp(1, kMaxBlockStepBits + step_log2_ly())) return longest;

  // Halves that are narrower than their margins cost more than the whole.
  const double narrowest = 4 * rules_.interference_ly;
  if (size[longest] < narrowest) return -1;
  const double measure = Measure(block);
  const double candidates = CandidateDensity(range.high) * measure;
  int steepest = longest;
  for (int axis = 0; axis < rules_.dimensions; ++axis) {
    if (size[axis] >= narrowest &&
        size[axis] * range.steepness[axis] > size[steepest] * range.steepness[steepest]) {
      steepest = axis;
    }
  }
  const double wasted = candidates - CandidateDensity(range.low) * measure;
  const double new_margins = candidates * 2 * rules_.interference_ly / size[steepest];
  if (wasted > 2 * (kSplitCandidates + new_margins)) return steepest;
  return candidates > kBlockCandidates ? longest : -1;
}

double Scatter::CandidateDensity(double density) const {
  const double crowding = std::min(density * interference_volume_, kMaxCrowding);
  // The series keeps the digits that 1 - crowding would lose.
  const double lost = crowding < 1e-3 ? crowding * (1 + crowding / 2) : -Log(1 - crowding);
  return lost / interference_volume_;
}

float Scatter::RankCeiling(double density) const {
  return static_cast<float>(CandidateDensity(density) / density_per_rank_ * kRankRounding);
}

}  // namespace farfield
