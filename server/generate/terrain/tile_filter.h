#pragma once

#include <cstdint>
#include <vector>

#include "generate/terrain/samples.h"

namespace farfield::surface {

// What is left of a filter once its planet is known. It is tried on 64 tiles at a time.
class TileFilter {
 public:
  static constexpr size_t kAtOnce = 64;
  enum class Operation : uint8_t { kAlways, kNever, kAnd, kOr, kNot, kEqual, kLess, kMore };
  struct Step {
    Operation operation;
    // Earlier steps.
    int left = 0, right = 0;
    TileField field = TileField::kHeight;
    float value = 0;
  };

  // Returns its place, for later steps. The last one added is the whole filter.
  int Add(Step step);
  bool never() const { return !steps_.empty() && steps_.back().operation == Operation::kNever; }
  bool Reads(TileField field) const;

  // Those of the `wanted` that match: a bit for each tile from `first`.
  uint64_t Matches(const Samples& at, size_t first, uint64_t wanted) const;

 private:
  std::vector<Step> steps_;
};

}  // namespace farfield::surface
