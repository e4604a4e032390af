#include "wire/systems.h"

#include <algorithm>
#include <map>

#include "core/error.h"
#include "wire/convert.h"

namespace farfield {
namespace {

// Keeps `list` sorted by id.
void InsertBody(v1::Body body, BodyList& list) {
  list.Add(std::move(body));
  for (int i = list.size() - 1; i > 0 && list[i].id() < list[i - 1].id(); --i)
    list.SwapElements(i, i - 1);
}

}  // namespace

Orbit OrbitOf(const v1::Body& body) {
  Orbit orbit = ElementsOf(body);
  orbit.period_days = body.period_days();
  return orbit;
}

void SetOrbit(const Orbit& orbit, v1::Body& body) {
  body.set_semi_major_axis_au(orbit.semi_major_axis_au);
  body.set_eccentricity(orbit.eccentricity);
  body.set_inclination(orbit.inclination);
  body.set_ascending_node(orbit.ascending_node);
  body.set_periapsis_argument(orbit.periapsis_argument);
  body.set_mean_anomaly(orbit.mean_anomaly);
  body.set_period_days(orbit.period_days);
}

std::array<const BodyList*, 9> BodyLists(const v1::System& system) {
  return {&system.stars(),   &system.brown_dwarfs(), &system.barycentres(),
          &system.planets(), &system.moons(),        &system.belts(),
          &system.comets(),  &system.objects(),      &system.destroyed()};
}

const v1::Body* FindBody(const v1::System& system, std::string_view id) {
  for (const BodyList* list : BodyLists(system)) {
    const auto found = std::ranges::find(*list, id, &v1::Body::id);
    if (found != list->end()) return &*found;
  }
  return nullptr;
}

void CopyEdits(const v1::Object& object, v1::Body& body) {
  body.set_id(object.id());
  body.set_name(object.name());
  body.set_revision(object.revision());
  body.set_owner(object.owner());
  *body.mutable_properties() = object.properties();
  *body.mutable_guests() = object.guests();
  *body.mutable_traits() = object.traits();
  body.set_gone(object.gone());
}

void ApplyMember(const v1::Object& member, v1::System& system) {
  v1::Body body = member.body();
  CopyEdits(member, body);
  if (!IsBody(member)) return InsertBody(std::move(body), *system.mutable_objects());
  for (BodyList* list :
       {system.mutable_stars(), system.mutable_brown_dwarfs(), system.mutable_barycentres(),
        system.mutable_planets(), system.mutable_moons(), system.mutable_belts(),
        system.mutable_comets(), system.mutable_objects()}) {
    const auto found = std::ranges::find(*list, member.id(), &v1::Body::id);
    if (found == list->end()) continue;
    if (member.gone()) {
      list->erase(found);
      // Nothing goes round a site, so it leaves no empty point.
      if (body.role() != kSiteRole) InsertBody(std::move(body), *system.mutable_destroyed());
    } else {
      *found = std::move(body);
    }
    return;
  }
}

void CheckSystem(const v1::System& system) {
  PositionOf(system);
  std::map<std::string_view, const v1::Body*> bodies;
  for (const BodyList* list : BodyLists(system)) {
    for (const v1::Body& body : *list) bodies.emplace(body.id(), &body);
  }
  const auto is_sound = [&](const v1::Body* body) {
    if (!(body->eccentricity() >= 0 && body->eccentricity() < 1)) return false;
    for (int depth = 0; depth < kMaxOrbitDepth && !body->parent().empty(); ++depth) {
      const auto parent = bodies.find(body->parent());
      if (parent == bodies.end()) return false;
      body = parent->second;
    }
    return body->parent().empty();
  };
  if (system.stars().empty() ||
      !std::ranges::all_of(bodies, [&](const auto& entry) { return is_sound(entry.second); })) {
    throw Error(ErrorCode::kMalformed, "the orbits of the system {} do not fit together",
                Quoted(system.id()));
  }
}

}  // namespace farfield
