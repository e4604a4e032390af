#pragma once

// Exact arithmetic on places. A double cannot tell two stars apart at 10^17 ly, so a game keeps
// places as v1::Position and works in offsets from one that is near: its floating origin.
//
// These throw std::runtime_error for a coordinate that is not a decimal. Those that come from the
// server or from these functions always are.

#include <array>
#include <string_view>

#include "farfield/v1/world.pb.h"

namespace farfield::client {

// An offset in light years.
using Vec3 = std::array<double, 3>;

// "X,Y,Z", such as "1e17,-2.5,0".
v1::Position At(std::string_view text);
v1::Position At(const v1::Object& object);
v1::Position At(const v1::Spawn& spawn);

// Also throws if the offset is not finite or is wider than any world.
v1::Position Moved(const v1::Position& from, const Vec3& offset_ly);

// As precise as a double of its own size, however far out the two places are.
Vec3 Offset(const v1::Position& from, const v1::Position& to);

}  // namespace farfield::client
