#include "encode/systems.h"

#include "core/kinds.h"

namespace farfield {
namespace {

namespace body_field {
enum Number {
  kId = 1,
  kName,
  kProperties = 5,
  kRole = 7,
  kKind,
  kSeed,
  kParent,
  kFirstOfOrbit,
  kSpectralType = 18,
  kMassSolar,
  kRadiusSolar,
  kLuminosity,
  kMassEarth,
  kRadiusEarth,
  kGravity,
  kFlux,
  kTemperature,
  kSpin,
  kTilt,
  kLocked,
  kAtmosphere,
  kPressure,
  kWater,
  kHabitability,
  kLife,
  kResources,
  kRingsInner,
  kRingsOuter,
  kBeltInner,
  kBeltOuter,
  kTraits = 41
};
}  // namespace body_field

namespace system_field {
enum Number {
  kId = 1,
  kName,
  kX,
  kAge = 6,
  kMetallicity,
  kInclination,
  kNode,
  kSeed,
  kFirstList,
  kObjects = 18,
  kRealm = 20
};
}  // namespace system_field

void WriteOrbit(std::string_view parent, const Orbit& orbit, FieldWriter& message) {
  message.Text(body_field::kParent, parent);
  int field = body_field::kFirstOfOrbit;
  for (const double element :
       {orbit.semi_major_axis_au, orbit.eccentricity, orbit.inclination, orbit.ascending_node,
        orbit.periapsis_argument, orbit.mean_anomaly, orbit.period_days})
    message.PresentNumber(field++, element);
}

void WriteNature(const Body& body, FieldWriter& message) {
  using enum body_field::Number;
  message.Number(kMassEarth, body.mass_earth);
  message.Number(kRadiusEarth, body.radius_earth);
  message.Number(kGravity, body.GravityEarth());
  message.Number(kFlux, body.flux_earth);
  FieldWriter resources;
  for (int i = 0; i < std::ssize(body.resources); ++i) resources.Whole(i + 1, body.resources[i]);
  message.Present(kResources, resources.Take());
  message.Number(kBeltInner, body.belt_au.inner);
  message.Number(kBeltOuter, body.belt_au.outer);
  if (body.role > BodyRole::kMoon) return;
  message.Text(kAtmosphere, NameOf(body.atmosphere));
  message.Number(kPressure, body.pressure_bar);
  message.Number(kWater, body.water_share);
  message.Number(kHabitability, body.habitability);
  message.Text(kLife, NameOf(body.life));
  message.Number(kRingsInner, body.rings_km.inner);
  message.Number(kRingsOuter, body.rings_km.outer);
}

void WriteBody(const System& system, const Body& body, const std::string& star_id,
               FieldWriter& message) {
  using enum body_field::Number;
  message.Text(kRole, NameOf(body.role));
  message.Text(kKind, NameOf(body.kind));
  message.Whole(kSeed, body.seed);
  if (body.parent >= 0)
    WriteOrbit(star_id + BodySuffix(system, system.bodies[body.parent]), body.orbit, message);
  message.PresentNumber(kTemperature, body.temperature_k);
  message.Number(kSpin, body.spin_hours);
  message.Number(kTilt, body.tilt);
  message.Whole(kLocked, body.tidally_locked ? 1 : 0);
  if (body.role > BodyRole::kBarycentre) return WriteNature(body, message);
  message.Text(kSpectralType, SpectralTypeOf(system, body));
  message.PresentNumber(kMassSolar, body.MassSolar());
  message.PresentNumber(kRadiusSolar, body.RadiusSolar());
  message.PresentNumber(kLuminosity, body.luminosity_solar);
}

}  // namespace

std::string EncodeBody(const System& system, const Body& body, const std::string& star_id) {
  FieldWriter message;
  WriteBody(system, body, star_id, message);
  return message.Take();
}

std::string EncodeBody(const OrbitingSite& site, const NamedSystem& named,
                       const std::string& star_id, Hidden hidden) {
  using enum body_field::Number;
  const System& system = named.system;
  FieldWriter message;
  message.Text(kId, star_id + site.Suffix(system));
  message.Text(kName, site.Name(named.names[site.body]));
  Given::ToSite(*site.rule, site.seed, hidden).WriteProperties(kProperties, message);
  message.Text(kRole, kSiteRole);
  message.Text(kKind, site.rule->kind);
  WriteOrbit(star_id + BodySuffix(system, system.bodies[site.parent]), site.orbit, message);
  return message.Take();
}

std::string EncodeSystem(const SystemHead& head, const NamedSystem& named,
                         const SystemExtras& extras, Hidden hidden) {
  using enum system_field::Number;
  const System& system = named.system;
  FieldWriter message;
  message.Text(kId, head.id);
  message.Text(kName, head.name);
  for (int axis = 0; axis < 3; ++axis) message.Text(kX + axis, head.position[axis]);
  message.Number(kAge, system.age_gyr);
  message.Number(kMetallicity, system.metallicity);
  message.Number(kInclination, system.plane_inclination);
  message.Number(kNode, system.plane_node);
  message.Whole(kSeed, system.seed);
  for (const Body& body : system.bodies) {
    FieldWriter member;
    member.Text(body_field::kId, head.id + BodySuffix(system, body));
    member.Text(body_field::kName, named.names[system.IndexOf(body)]);
    WriteBody(system, body, head.id, member);
    const Given given = Given::ToBody(extras, system.IndexOf(body), hidden);
    given.WriteProperties(body_field::kProperties, member);
    given.WriteTraits(body_field::kTraits, member);
    message.Present(kFirstList + static_cast<int>(body.role), member.Take());
  }
  std::map<std::string, const OrbitingSite*> by_id;
  for (const OrbitingSite& site : extras.sites) by_id[site.Suffix(system)] = &site;
  for (const auto& [suffix, site] : by_id)
    message.Present(kObjects, EncodeBody(*site, named, head.id, hidden));
  message.Text(kRealm, head.realm);
  return message.Take();
}

}  // namespace farfield
