#include "generate/scatter/shell.h"

#include <cmath>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/scatter/shell.cc"
#include <hwy/foreach_target.h>

#include "generate/scatter/points-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {

void KeepNear(const Shell& shell, int32_t reach, Points& points) {
  const double step_ly = std::ldexp(1, points.step_log2_ly);
  const Vec3 origin = points.origin - shell.centre;
  // In this unit, single precision gets the square of a distance near the shell to within kDoubt.
  const double unit = shell.outer_ly + Length(origin) + (reach + 1) * step_ly;
  constexpr float kDoubt = 2e-6F;
  const auto squared = [&](double ly) {
    return static_cast<float>(ly / unit * std::abs(ly) / unit);
  };
  const float inner = shell.inner_ly < 0 ? -1 : squared(shell.inner_ly - reach * step_ly);
  const float outer = squared(shell.outer_ly + reach * step_ly);
  const auto step = static_cast<float>(step_ly / unit);
  std::array<float, 3> start;
  for (int axis = 0; axis < 3; ++axis) start[axis] = static_cast<float>(origin[axis] / unit);

  KeepWhere(points, [&](size_t i) HWY_ATTR {
    const auto along = [&](int axis) HWY_ATTR {
      return ToFloats(Load(&points.steps[axis][i])) * step + start[axis];
    };
    const Floats at = along(0) * along(0) + along(1) * along(1) + along(2) * along(2);
    const auto within = [&](float slack) HWY_ATTR {
      return hn::And(Less(All(inner - slack), at), Less(at, All(outer + slack)));
    };
    if (reach > 0 || None(hn::AndNot(within(-kDoubt), within(kDoubt)))) return within(kDoubt);
    std::array<int32_t, kLanes> inside{};
    for (size_t lane = 0; lane < std::min(kLanes, points.count - i); ++lane)
      inside[lane] = shell.Contains(points.At(i + lane)) ? 1 : 0;
    return Less(All(0), Load(inside.data()));
  });
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farfield {

HWY_EXPORT(KeepNear);

void KeepNear(const Shell& shell, int32_t reach, Points& points) {
  HWY_DYNAMIC_DISPATCH(KeepNear)(shell, reach, points);
}

Box Shell::Clip(const Box& box) const {
  const double nearest_ly = box.DistanceLy(centre);
  if (box.Empty() || nearest_ly > outer_ly || box.FarthestLy(centre) <= inner_ly) return {};
  constexpr double kRounding = 1 + 1e-12;
  const double spare = outer_ly * outer_ly * kRounding - nearest_ly * nearest_ly;
  Box clipped = box;
  for (int axis = 0; axis < 3; ++axis) {
    const double gap_ly =
        ToLy(std::max({box.low[axis] - centre[axis], centre[axis] - box.high[axis], Ticks{0}}));
    const Ticks half = FromLy(std::sqrt(spare + gap_ly * gap_ly)) + 1;
    clipped.low[axis] = std::max(box.low[axis], centre[axis] - half);
    clipped.high[axis] = std::min(box.high[axis], centre[axis] + half);
  }
  return clipped;
}

}  // namespace farfield
#endif
