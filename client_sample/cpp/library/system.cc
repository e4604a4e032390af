#include "farfield/system.h"

#include "core/coordinates.h"
#include "wire/systems.h"

namespace farfield::client {

double DaysAt(const v1::Clock& clock, double unix_ms) { return DaysOn(clock, unix_ms); }

void ForEachBody(const v1::System& system, const std::function<void(const v1::Body&)>& visit) {
  for (const BodyList* list : BodyLists(system)) {
    if (list == &system.destroyed()) continue;
    for (const v1::Body& body : *list) visit(body);
  }
}

const v1::Body* FindBody(const v1::System& system, std::string_view id) {
  return farfield::FindBody(system, id);
}

Au3 PositionAt(const v1::System& system, const v1::Body& body, double days) {
  Au3 position{};
  const v1::Body* step = &body;
  for (int depth = 0; depth < kMaxOrbitDepth && step != nullptr; ++depth) {
    const Au3 offset = OffsetAt(OrbitOf(*step), days);
    for (int axis = 0; axis < 3; ++axis) position[axis] += offset[axis];
    step = step->parent().empty() ? nullptr : FindBody(system, step->parent());
  }
  return position;
}

Vec3 InWorldAxes(const v1::System& system, const Au3& offset_au) {
  return Scaled(Tilted(offset_au, system.plane_inclination(), system.plane_node()), 1 / kAuPerLy);
}

}  // namespace farfield::client
