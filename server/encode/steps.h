#pragma once

// Generate.steps, which stream.proto describes.

#include <array>
#include <cstdint>

#include "core/coordinates.h"
#include "core/error.h"
#include "core/kinds.h"

namespace farfield {

struct ChunkStep {
  enum Action { kContentAndEmptyState, kContent, kDrop };
  static constexpr int kActions = 3;
  using Numbers = std::array<int64_t, 4>;

  Action action;
  uint32_t tier;
  Cell cell;
};

// Each end of a connection keeps one. Differences wrap round, since cells may be any distance
// apart.
class StepCoder {
 public:
  ChunkStep::Numbers Write(const ChunkStep& step) {
    ChunkStep::Numbers numbers{int64_t{step.tier} * ChunkStep::kActions + step.action};
    Cell& last = last_.at(step.tier);
    for (int axis = 0; axis < 3; ++axis)
      numbers[axis + 1] = static_cast<int64_t>(static_cast<uint64_t>(step.cell[axis]) - last[axis]);
    last = step.cell;
    return numbers;
  }

  // Throws kMalformed.
  ChunkStep Read(const ChunkStep::Numbers& numbers) {
    if (numbers[0] < 0 || numbers[0] / ChunkStep::kActions > kSurfaceTier)
      throw Error(ErrorCode::kMalformed, "a step has no tier");
    const auto tier = static_cast<uint32_t>(numbers[0] / ChunkStep::kActions);
    Cell& last = last_[tier];
    for (int axis = 0; axis < 3; ++axis)
      last[axis] = static_cast<int64_t>(static_cast<uint64_t>(last[axis]) + numbers[axis + 1]);
    return {static_cast<ChunkStep::Action>(numbers[0] % ChunkStep::kActions), tier, last};
  }

 private:
  std::array<Cell, kSurfaceTier + 1> last_{};
};

}  // namespace farfield
