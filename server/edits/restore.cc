#include "edits/restore.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "edits/bodies.h"
#include "store/sql.h"
#include "wire/convert.h"
#include "wire/surfaces.h"
#include "wire/systems.h"

namespace farfield {
namespace {

void CopyStar(const v1::Object& from, v1::Object& to) {
  to.set_spectral_type(from.spectral_type());
  to.set_temperature_k(from.temperature_k());
  to.set_luminosity_solar(from.luminosity_solar());
  to.set_population(from.population());
  to.set_star_count(from.star_count());
}

// What a move or a SetStar may have changed.
void CopyBody(const v1::Body& from, v1::Body& to) {
  if (from.parent() != to.parent() || (to.period_days() > 0 && !(from.period_days() > 0))) {
    throw Error(ErrorCode::kInvalidArgument, "the body must keep its parent, {}, and have a period",
                Quoted(to.parent()));
  }
  for (const double value :
       {from.period_days(), from.spin_hours(), from.belt_inner_au(), from.belt_outer_au(),
        from.temperature_k(), from.luminosity_solar(), from.radius_solar()}) {
    if (!std::isfinite(value))
      throw Error(ErrorCode::kInvalidArgument, "the body has {}, not a finite number", value);
  }
  if (!to.parent().empty()) SetOrbit(OrbitOf(from), to);
  to.set_spin_hours(from.spin_hours());
  to.set_belt_inner_au(from.belt_inner_au());
  to.set_belt_outer_au(from.belt_outer_au());
  if (to.spectral_type().empty()) return;
  v1::SetStar type;
  if (from.spectral_type() != to.spectral_type()) type.set_spectral_type(from.spectral_type());
  SetShine(type, to);
  to.set_temperature_k(from.temperature_k());
  to.set_luminosity_solar(from.luminosity_solar());
  to.set_radius_solar(from.radius_solar());
}

v1::Object RestoredGenerated(const Generated& generated, const v1::Object& wanted,
                             v1::Object object) {
  if (wanted.kind() != object.kind()) {
    throw Error(ErrorCode::kInvalidArgument, "{} is a {}, and cannot become a {}",
                Quoted(object.id()), object.kind(), Quoted(wanted.kind()));
  }
  object.set_gone(wanted.gone());
  // It goes back to the traits that it then had, and takes in any later ones when it is read.
  for (int i = object.traits_size() - 1; i >= 0; --i) {
    if (std::ranges::count(wanted.traits(), object.traits(i)) == 0)
      object.mutable_traits()->DeleteSubrange(i, 1);
  }
  object.set_galaxy_revision(std::min(object.galaxy_revision(), wanted.galaxy_revision()));
  if (object.kind() == kDistrictKind) object.set_faction(wanted.faction());
  if (IsBody(object)) {
    // It throws for what is not a spectral type.
    if (wanted.body().spectral_type() != object.body().spectral_type())
      generated.TypicalStar(wanted.body().spectral_type());
    CopyBody(wanted.body(), *object.mutable_body());
  } else if (object.kind() == kStarKind) {
    CopyPosition(wanted, object);
    CopyStar(wanted, object);
  } else if (MovesFreely(object)) {
    CopyPosition(wanted, object);
  }
  return object;
}

v1::Object RestoredCreated(const Generated& generated, const v1::Object& wanted,
                           const Destination& destination) {
  v1::Object object;
  object.set_id(wanted.id());
  object.set_kind(wanted.kind());
  CopyPosition(wanted, object);
  object.set_luminosity_solar(wanted.luminosity_solar());
  if (wanted.kind() == kStarKind) {
    CopyStar(wanted, object);
    if (wanted.has_design()) *object.mutable_design() = wanted.design();
    // Only making the system shows that its design works.
    generated.FindBody(object, "");
  }
  if (SetDown(destination, object)) return object;
  if (!destination.parent && IsPortable(object)) object.set_radius_ly(wanted.radius_ly());
  if (const std::optional<v1::Object>& parent = destination.parent) {
    const v1::Body& body = wanted.body();
    v1::Orbit orbit;
    orbit.set_semi_major_axis_au(body.semi_major_axis_au());
    orbit.set_eccentricity(body.eccentricity());
    orbit.set_inclination(body.inclination());
    orbit.set_ascending_node(body.ascending_node());
    orbit.set_periapsis_argument(body.periapsis_argument());
    orbit.set_mean_anomaly(body.mean_anomaly());
    // It may go back round a body that has been destroyed since, as it would have stayed there.
    object.mutable_body()->set_role(std::string(kObjectRole));
    object.mutable_body()->set_parent(parent->id());
    PutInOrbit(orbit, *parent, object);
  }
  return object;
}

}  // namespace

v1::Object Restored(const Generated& generated, const v1::Object& wanted,
                    const Destination& destination, const Target& target) {
  if (!target.generated && !IsCreatedId(wanted.id()))
    throw Error(ErrorCode::kNotFound, "no object has the id {}", Quoted(wanted.id()));
  v1::Object object = target.generated ? RestoredGenerated(generated, wanted, *target.generated)
                                       : RestoredCreated(generated, wanted, destination);
  object.set_name(wanted.name());
  object.set_owner(wanted.owner());
  *object.mutable_guests() = wanted.guests();
  *object.mutable_properties() = wanted.properties();
  return object;
}

bool HaveOneSystem(const v1::Object& a, const v1::Object& b) {
  const auto design = [](const v1::Object& star) {
    return StableBytes(star.has_design() ? star.design() : DesignOfStar(star));
  };
  return a.kind() == kStarKind && b.kind() == kStarKind && design(a) == design(b);
}

v1::SetStar ShineOf(const v1::Object& object) {
  v1::SetStar shine;
  shine.set_luminosity_solar(object.luminosity_solar());
  if (object.kind() != kStarKind) return shine;
  shine.set_spectral_type(object.spectral_type());
  shine.set_temperature_k(object.temperature_k());
  if (!object.population().empty()) shine.set_population(object.population());
  if (object.star_count() != 0) shine.set_star_count(object.star_count());
  return shine;
}

}  // namespace farfield
