// Choosing among points, a vector at a time. Include it after hwy/foreach_target.h.

#if defined(FARFIELD_SCATTER_POINTS_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FARFIELD_SCATTER_POINTS_INL_H
#undef FARFIELD_SCATTER_POINTS_INL_H
#else
#define FARFIELD_SCATTER_POINTS_INL_H
#endif

#include "core/simd-inl.h"
#include "generate/scatter/scatter.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {

// Fills `to`, which may be `from` and must have room, with the points that are wanted, in their
// order. `wanted(i)` is the Mask for the vector of them that starts at `i`.
template <typename Wanted>
HWY_INLINE void CopyWhere(const Points& from, Points& to, const Wanted& wanted) {
  // A vector's store might change anything, so the compiler would read these again after each.
  const size_t all = from.count;
  const std::array sources{from.steps[0].data(), from.steps[1].data(), from.steps[2].data()};
  const std::array targets{to.steps[0].data(), to.steps[1].data(), to.steps[2].data()};
  const float* const from_level = from.level.data();
  float* const to_level = to.level.data();
  size_t count = 0;
  for (size_t i = 0; i < all; i += kLanes) {
    const Mask keep = hn::And(wanted(i), Remaining(all - i));
    const Ints x = Load(sources[0] + i);
    const Ints y = Load(sources[1] + i);
    const Ints z = Load(sources[2] + i);
    const Floats level = Load(from_level + i);
    StoreKept(x, keep, targets[0] + count);
    StoreKept(y, keep, targets[1] + count);
    StoreKept(z, keep, targets[2] + count);
    StoreKept(level, keep, to_level + count);
    count += Count(keep);
  }
  to.count = count;
}

template <typename Wanted>
HWY_INLINE void KeepWhere(Points& points, const Wanted& wanted) {
  CopyWhere(points, points, wanted);
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
