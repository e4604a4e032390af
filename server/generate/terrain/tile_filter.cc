#include "generate/terrain/tile_filter.h"

#include <algorithm>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/terrain/tile_filter.cc"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {

using surface::TileFilter;

template <typename Compare>
HWY_INLINE uint64_t BitsWhere(const float* values, const Compare& compare) {
  uint64_t bits = 0;
#pragma GCC unroll 16
  for (size_t i = 0; i < TileFilter::kAtOnce; i += kLanes) {
    std::array<uint8_t, 8> some{};
    hn::StoreMaskBits(kFloats, compare(Load(values + i)), some.data());
    // Reading more than was stored would stall.
    bits |= (kLanes > 8 ? some[0] | uint64_t{some[1]} << 8 : some[0]) << i;
  }
  return bits;
}

HWY_INLINE uint64_t TryComparison(const TileFilter::Step& step, const surface::Samples& at,
                                  size_t first) {
  const float* values = &at[step.field][first];
  const Floats value = All(step.value);
  if (step.operation == TileFilter::Operation::kLess)
    return BitsWhere(values, [&](Floats x) HWY_ATTR { return x < value; });
  if (step.operation == TileFilter::Operation::kMore)
    return BitsWhere(values, [&](Floats x) HWY_ATTR { return value < x; });
  return BitsWhere(values, [&](Floats x) HWY_ATTR { return x == value; });
}

uint64_t TryStep(const TileFilter::Step* steps, int index, const surface::Samples& at, size_t first,
                 uint64_t wanted) {
  using enum TileFilter::Operation;
  const TileFilter::Step& step = steps[index];
  if (step.operation <= kNever) return step.operation == kAlways ? wanted : 0;
  if (step.operation >= kEqual) return wanted & TryComparison(step, at, first);
  const uint64_t left = steps[step.left].operation >= kEqual
                            ? wanted & TryComparison(steps[step.left], at, first)
                            : TryStep(steps, step.left, at, first, wanted);
  if (step.operation == kNot) return wanted & ~left;
  const uint64_t open = step.operation == kAnd ? left : wanted & ~left;
  return (step.operation == kAnd ? 0 : left) |
         (open == 0 ? 0 : TryStep(steps, step.right, at, first, open));
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farfield {

HWY_EXPORT(TryStep);

namespace surface {

int TileFilter::Add(Step step) {
  using enum Operation;
  if (step.operation >= kAnd && step.operation <= kNot) {
    const Operation left = steps_[step.left].operation;
    const Operation right = steps_[step.right].operation;
    if (step.operation == kNot && left <= kNever) step = {left == kNever ? kAlways : kNever};
    if (step.operation == kAnd && (left == kNever || right == kNever)) step = {kNever};
    if (step.operation == kOr && (left == kAlways || right == kAlways)) step = {kAlways};
    // A side that cannot change the answer is left out.
    const Operation idle = step.operation == kAnd ? kAlways : kNever;
    if ((step.operation == kAnd || step.operation == kOr) && (left == idle || right == idle))
      step = steps_[left == idle ? step.right : step.left];
  }
  steps_.push_back(step);
  return static_cast<int>(steps_.size()) - 1;
}

bool TileFilter::Reads(TileField field) const {
  return std::ranges::any_of(steps_, [&](const Step& step) {
    return step.operation >= Operation::kEqual && step.field == field;
  });
}

uint64_t TileFilter::Matches(const Samples& at, size_t first, uint64_t wanted) const {
  if (steps_.empty()) return wanted;
  return HWY_DYNAMIC_DISPATCH(TryStep)(steps_.data(), static_cast<int>(steps_.size()) - 1, at,
                                       first, wanted);
}

}  // namespace surface
}  // namespace farfield
#endif
