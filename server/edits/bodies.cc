#include "edits/bodies.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "generate/system/mechanics.h"
#include "generate/system/stars.h"
#include "wire/convert.h"
#include "wire/systems.h"

namespace farfield {
namespace {

double MassEarth(const v1::Body& body) {
  return body.mass_earth() + body.mass_solar() * kEarthsPerSolarMass;
}

double RadiusAu(const v1::Body& body) {
  return (body.radius_earth() + body.radius_solar() * kEarthsPerSolarRadius) / kEarthRadiiPerAu;
}

// A body keeps the pull that it had, which for half of a pair is not its parent's whole mass.
void Reorbit(Orbit orbit, v1::Body& body) {
  const double scale = orbit.semi_major_axis_au / body.semi_major_axis_au();
  orbit.period_days = body.period_days() * scale * std::sqrt(scale);
  if (body.tidally_locked()) body.set_spin_hours(24 * orbit.period_days);
  body.set_belt_inner_au(body.belt_inner_au() * scale);
  body.set_belt_outer_au(body.belt_outer_au() * scale);
  SetOrbit(orbit, body);
}

}  // namespace

void CheckBodySuits(const v1::Edit& edit, const v1::Object& body) {
  const auto refuse = [&](std::string_view why) {
    throw Error(ErrorCode::kInvalidArgument, "{} is a {}, which {}", Quoted(body.id()), body.kind(),
                why);
  };
  const std::string& parent = body.body().parent();
  if (edit.has_destroy() && body.kind() == NameOf(BodyRole::kBarycentre))
    refuse("is an empty point already");
  if (edit.has_move() && parent.empty()) refuse("stays at its star's position: move the star");
  if (edit.has_move() && edit.move().orbit().parent() != parent)
    refuse(fmt::format("can move only to another orbit round its parent, {}", Quoted(parent)));
  if (!edit.has_set_star()) return;
  if (body.body().spectral_type().empty()) refuse("does not shine");
  if (edit.set_star().has_population() || edit.set_star().has_star_count())
    refuse("has no population or star count of its own: set them on the star");
}

void PutInOrbit(const v1::Orbit& orbit, const v1::Object& parent, v1::Object& object) {
  if (object.kind() == kStarKind)
    throw Error(ErrorCode::kInvalidArgument, "a star takes a position, and not an orbit");
  if (parent.gone() && object.body().parent() != parent.id()) {
    throw Error(ErrorCode::kConflict, "{} is destroyed, so nothing new can orbit it",
                Quoted(parent.id()));
  }
  Orbit elements = ElementsOf(orbit);
  // Nothing is smaller than about 15 metres, which also keeps every period above 0.
  const double radius_au = std::max(RadiusAu(parent.body()), 1e-10);
  const bool rests = elements.semi_major_axis_au == 0 && !IsBody(object);
  if (!rests && elements.PeriapsisAu() <= radius_au) {
    throw Error(ErrorCode::kInvalidArgument,
                "the orbit comes within {:g} AU, inside {}, whose radius is {:g} AU",
                elements.PeriapsisAu(), Quoted(parent.id()), radius_au);
  }
  if (IsBody(object)) return Reorbit(elements, *object.mutable_body());
  elements.period_days = PeriodDays(elements.semi_major_axis_au, MassEarth(parent.body()));
  object.set_star(parent.star());
  CopyPosition(parent, object);
  v1::Body& body = *object.mutable_body();
  body.set_role(std::string(kObjectRole));
  body.set_kind(object.kind());
  body.set_parent(parent.id());
  SetOrbit(elements, body);
}

void SetShine(const v1::SetStar& shine, v1::Body& star) {
  if (shine.has_spectral_type()) {
    star.set_spectral_type(shine.spectral_type());
    const StarKind kind = ParseSpectralType(shine.spectral_type()).value().kind;
    star.set_kind(std::string(NameOf(BodyKindOf(kind))));
  }
  if (shine.has_temperature_k()) star.set_temperature_k(shine.temperature_k());
  if (shine.has_luminosity_solar()) star.set_luminosity_solar(shine.luminosity_solar());
  const bool changed = shine.has_temperature_k() || shine.has_luminosity_solar();
  if (changed && star.temperature_k() > 0 && star.luminosity_solar() > 0)
    star.set_radius_solar(RadiusSolar(star.luminosity_solar(), star.temperature_k()));
}

bool FollowStar(Targets& targets, const std::optional<v1::Object>& star, uint64_t sequence,
                Target& member) {
  v1::Object& object = *member.edited;
  bool changed = false;
  if (IsBody(object)) {
    std::optional<v1::Object> now;
    if (star) now = targets.MemberOf(*star, object.id());
    if (!now) {
      member = {};
      return true;
    }
    // A name that nobody gave follows the star's.
    changed = object.name() == member.generated->name() && object.name() != now->name();
    if (changed) object.set_name(now->name());
    member.generated = std::move(now);
  } else if (!star || star->gone()) {
    object.clear_star();
    object.clear_body();
    changed = true;
  }
  if (star && PositionOf(*star) != PositionOf(object)) {
    CopyPosition(*star, object);
    changed = true;
  }
  if (changed) object.set_revision(sequence);
  return changed;
}

}  // namespace farfield
