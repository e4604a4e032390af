#pragma once

// Where the bodies of a system are at a time. Every client gets the same answer, to the bit.

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>

#include "farfield/position.h"
#include "farfield/v1/system.pb.h"

namespace farfield::client {

// An offset in astronomical units.
using Au3 = std::array<double, 3>;

// The world's time, in days, at a moment given in milliseconds since 1970, UTC. Client::days()
// gives it for now.
double DaysAt(const v1::Clock& clock, double unix_ms);

// Stars first, and created objects last. It leaves out the destroyed.
void ForEachBody(const v1::System& system, const std::function<void(const v1::Body&)>& visit);
// It finds the destroyed too. Null if the system has no such body.
const v1::Body* FindBody(const v1::System& system, std::string_view id);

// From the system's position, in its own frame. `system` must be one that the library gave, and
// `body` one of its own.
Au3 PositionAt(const v1::System& system, const v1::Body& body, double days);
// Turns that into light years along the world's axes.
Vec3 InWorldAxes(const v1::System& system, const Au3& offset_au);

}  // namespace farfield::client
