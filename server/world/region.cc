#include "world/region.h"

#include <cmath>

#include "wire/convert.h"

namespace farfield {

Region Region::Checked(const v1::WorldInfo& world, const v1::Position* from, const v1::Position* to,
                       const v1::Position* centre, double radius_ly) {
  const auto checked = [&](const v1::Position& message) {
    const Position position = PositionOf(message);
    CheckInWorld(world, position);
    return position;
  };
  if (centre && !from && !to && radius_ly != 0) {
    const Ticks limit = ParseLy(world.limit_ly());
    Region sphere(checked(*centre),
                  std::min(CheckedAmount("the radius", radius_ly), 4 * ToLy(limit)));
    sphere.box_ =
        sphere.box_.Intersect({{-limit, -limit, -limit}, {limit + 1, limit + 1, limit + 1}});
    return sphere;
  }
  if (!from || !to || centre || radius_ly != 0) {
    throw Error(
        ErrorCode::kInvalidArgument,
        "give either a box, with from and to, or a sphere, with a centre and a radius above 0");
  }
  Box box{checked(*from), checked(*to)};
  for (int axis = 0; axis < 3; ++axis) {
    if (box.low[axis] > box.high[axis]) {
      throw Error(ErrorCode::kInvalidArgument,
                  "from must be the lowest corner, but its {} is {} and that of to is {}",
                  "xyz"[axis], FormatLy(box.low[axis]), FormatLy(box.high[axis]));
    }
  }
  if (box.low[2] == box.high[2] && world.dimensions() == 2)
    ++box.high[2];  // a flat box in a flat world
  if (box.low[2] == 0 && box.high[2] == 0 && box.low[0] < box.high[0] && box.low[1] < box.high[1]) {
    throw Error(ErrorCode::kInvalidArgument,
                "the box has no height, and this world has three dimensions: give each corner a z");
  }
  return Region(box);
}

double CheckedAmount(std::string_view field, double value) {
  if (!std::isfinite(value) || value < 0) {
    throw Error(ErrorCode::kInvalidArgument, "{} is {}, but must be a finite number, 0 or more",
                field, value);
  }
  return value;
}

}  // namespace farfield
