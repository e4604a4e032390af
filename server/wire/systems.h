#pragma once

// Systems as the protocol carries them. The server and the client library both apply edits with
// these, so they cannot disagree.

#include <array>
#include <string_view>

#include "core/kinds.h"
#include "core/orbit.h"
#include "farfield/v1/world.pb.h"

namespace farfield {

// The Body.role of a created object.
inline constexpr std::string_view kObjectRole = "object";

// A moon's satellite, in the innermost of three nested pairs, has six ancestors.
inline constexpr int kMaxOrbitDepth = 8;

// Whether it is part of a system as that was generated or designed, as a site in orbit is, and not
// a created object.
inline bool IsBody(const v1::Object& object) {
  return object.has_body() && object.body().role() != kObjectRole;
}

// From a v1::Orbit or a v1::Body, with no period.
template <typename Message>
Orbit ElementsOf(const Message& message) {
  return {message.semi_major_axis_au(), message.eccentricity(),       message.inclination(),
          message.ascending_node(),     message.periapsis_argument(), message.mean_anomaly()};
}
Orbit OrbitOf(const v1::Body& body);
void SetOrbit(const Orbit& orbit, v1::Body& body);

// Between any two messages that have an x, a y and a z.
void CopyPosition(const auto& from, auto& to) {
  to.set_x(from.x());
  to.set_y(from.y());
  to.set_z(from.z());
}

// The world's time at a moment given in milliseconds since 1970, UTC.
inline double DaysOn(const v1::Clock& clock, double unix_ms) {
  return (unix_ms - static_cast<double>(clock.epoch_ms())) * clock.rate() / 86'400'000;
}

using BodyList = google::protobuf::RepeatedPtrField<v1::Body>;
// In the order of their fields, so the destroyed come last.
std::array<const BodyList*, 9> BodyLists(const v1::System& system);
// Null if there is none.
const v1::Body* FindBody(const v1::System& system, std::string_view id);

// Gives a body the fields that it shares with its Object.
void CopyEdits(const v1::Object& object, v1::Body& body);
// Applies an edited body, or adds a created object, once.
void ApplyMember(const v1::Object& member, v1::System& system);

// Throws kMalformed unless every body's chain of parents ends at the origin, and its orbit is an
// ellipse. For a system from the network.
void CheckSystem(const v1::System& system);

}  // namespace farfield
