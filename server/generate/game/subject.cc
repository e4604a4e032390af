#include "generate/game/subject.h"

#include <utility>

#include "core/kinds.h"
#include "core/luminosity.h"
#include "generate/system/stars.h"

namespace farfield {
namespace {

// As Object.kind.
std::string_view KindOfObject(const System& system, const Body& body) {
  return body.role == BodyRole::kStar && system.IndexOf(body) > 0 ? kCompanionKind
                                                                  : NameOf(body.role);
}

}  // namespace

Subject Subject::Of(const Star& star, const Realms& realms) {
  const double solar = LuminositySolar(star.luminosity_step);
  return {.known = kFromAfar,
          .kind = kStarKind,
          .nature = BodyKindOf(KindOfType(star.type)),
          .temperature_k = static_cast<double>(star.temperature_k),
          .star_count = star.star_count,
          .old = star.population == kOld,
          .type = star.type,
          .least_solar = solar,
          .most_solar = solar,
          .realms = &realms,
          .position = star.position};
}

Subject Subject::Lightless(std::string_view kind, const Position& position, const Realms& realms) {
  return {.known = kAll, .kind = kind, .most_solar = 0, .realms = &realms, .position = position};
}

void Subject::Become(int index) {
  body = &system->bodies[index];
  kind = KindOfObject(*system, *body);
  nature = body->kind;
  temperature_k = body->temperature_k;
  marks = marks_of_bodies.empty() ? nullptr : &marks_of_bodies[index];
  known |= kKind | kTemperature | kSystem | kBody;
}

void Subject::Become(const Satellite& satellite) {
  body = nullptr;
  kind = satellite.kind;
  nature.reset();
  temperature_k = 0;
  marks = &satellite.marks;
}

int Subject::Realm(int revision) const {
  revision = std::min(revision, realms->revision());
  if (std::exchange(realm_revision, revision) != revision) realm = realms->At(position, revision);
  return realm;
}

}  // namespace farfield
