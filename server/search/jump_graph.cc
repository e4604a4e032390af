#include "search/jump_graph.h"

#include <numeric>

namespace farfield {
namespace {

// Narrower blocks would be mostly the margin that generating them needs.
constexpr double kLeastCellLy = 8;
// In stars. A star's cost is more than its time, so that the budget also bounds the memory.
constexpr double kBlockCost = 500;
constexpr double kStarCost = 10;
constexpr double kVisitCost = 10;

}  // namespace

size_t JumpGraph::CellHash::operator()(const Cell& cell) const {
  return static_cast<size_t>(cell[0] + cell[1] * 1000003 + cell[2] * 998244353);
}

JumpGraph::JumpGraph(const StarField& stars, const StarSource& source, const Position& start,
                     const Position& goal, double jump_ly, double block_stars)
    : stars_(stars),
      source_(source),
      start_(start),
      jump_ly_(jump_ly),
      cell_ly_(std::max(std::ceil(jump_ly), kLeastCellLy)),
      block_stars_(block_stars),
      places_{Vec3{}, goal - start} {}

// The start is in the middle of a block, so that a short route needs few.
Cell JumpGraph::CellOf(const Vec3& place) const {
  Cell cell;
  for (int axis = 0; axis < 3; ++axis)
    cell[axis] = static_cast<int64_t>(std::floor(place[axis] / cell_ly_)) + kBlockCells / 2;
  return cell;
}

const std::vector<std::pair<uint32_t, uint32_t>>& JumpGraph::RunsAround(const Vec3& place) {
  work_ += kVisitCost;
  runs_.assign(1, {kStart, kGoal + 1});
  const Cell middle = CellOf(place);
  const auto first_block = [&](int axis) { return (middle[axis] - 1) >> kBlockBits; };
  const auto last_block = [&](int axis) { return (middle[axis] + 1) >> kBlockBits; };
  const auto add_runs = [&](const Cell& key) {
    const Block& block = Load(key);
    Cell first;
    Cell end;
    for (int axis = 0; axis < 3; ++axis) {
      const int64_t inside = middle[axis] - key[axis] * kBlockCells;
      first[axis] = std::max<int64_t>(inside - 1, 0);
      end[axis] = std::min<int64_t>(inside + 2, kBlockCells);
    }
    for (int64_t z = first[2]; z < end[2]; ++z) {
      for (int64_t y = first[1]; y < end[1]; ++y) {
        const int64_t row = (z * kBlockCells + y) * kBlockCells;
        runs_.emplace_back(block[row + first[0]], block[row + end[0]]);
      }
    }
  };
  for (int64_t z = first_block(2); z <= last_block(2); ++z) {
    for (int64_t y = first_block(1); y <= last_block(1); ++y) {
      for (int64_t x = first_block(0); x <= last_block(0); ++x) add_runs({x, y, z});
    }
  }
  return runs_;
}

size_t JumpGraph::FindNeighbours(const Vec3 from) {
  size_t tests = 0;
  for (const auto& [first, end] : RunsAround(from)) tests += end - first;
  work_ += kTestCost * static_cast<double>(tests);
  if (near_.size() < tests) near_.resize(tests);
  const double most = jump_ly_ * jump_ly_;
  size_t count = 0;
  for (const auto& [first, end] : runs_) {
    for (uint32_t other = first; other < end; ++other) {
      const Vec3& to = places_[other];
      const Vec3 line{to[0] - from[0], to[1] - from[1], to[2] - from[2]};
      const double squared = Dot(line, line);
      // No branch, since which stars are in range cannot be foreseen.
      near_[count] = {other, squared};
      count += squared <= most ? 1 : 0;
    }
  }
  return count;
}

const JumpGraph::Block& JumpGraph::Load(const Cell& block) {
  const auto [entry, added] = blocks_.try_emplace(block);
  Block& starts = entry->second;
  if (!added) return starts;

  Box box;
  for (int axis = 0; axis < 3; ++axis) {
    box.low[axis] = start_[axis] + (block[axis] * kBlockCells - kBlockCells / 2) * FromLy(cell_ly_);
    box.high[axis] = box.low[axis] + kBlockCells * FromLy(cell_ly_);
  }
  int band = kBands - 1;
  // An upper bound would be far too high in a wide block, and leave too few stars to jump between.
  const auto expected = [&](int down_to) {
    constexpr double kBallLikeCube = 0.62;
    return stars_.scatter().Measure(box) *
           stars_.MeanDensity(box.Centre(), kBallLikeCube * kBlockCells * cell_ly_,
                              {.low = BandFloorStep(down_to)});
  };
  // Old stars end abruptly at the brightest giants, so one band less may leave none at all.
  while (band > 0 && expected(band) > block_stars_ && expected(band - 1) > block_stars_ / 16)
    --band;
  thinned_ |= band < kBands - 1;
  std::vector<Position> found;
  source_(box, BandFloorStep(band), found);
  work_ += kBlockCost + static_cast<double>(found.size());
  if (const size_t stride = found.size() / static_cast<size_t>(block_stars_); stride > 1) {
    thinned_ = true;
    for (size_t i = 0; i < found.size() / stride; ++i) found[i] = found[i * stride];
    found.resize(found.size() / stride);
  }
  work_ += kStarCost * static_cast<double>(found.size());

  std::vector<std::pair<Vec3, int64_t>> filed;
  filed.reserve(found.size());
  for (const Position& position : found) {
    const Vec3 place = position - start_;
    const Cell cell = CellOf(place);
    int64_t index = 0;
    for (int axis = 2; axis >= 0; --axis) {
      index = index * kBlockCells +
              std::clamp<int64_t>(cell[axis] - block[axis] * kBlockCells, 0, kBlockCells - 1);
    }
    filed.emplace_back(place, index);
    ++starts[index + 1];
  }
  starts[0] = static_cast<uint32_t>(places_.size());
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  places_.resize(starts.back());
  Block next = starts;
  for (const auto& [place, index] : filed) places_[next[index]++] = place;
  return starts;
}

}  // namespace farfield
