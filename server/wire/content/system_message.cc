#include "wire/content/system_message.h"

#include <algorithm>
#include <charconv>
#include <map>

#include "core/error.h"
#include "encode/systems.h"
#include "wire/content/decoded.h"
#include "wire/systems.h"

namespace farfield {
namespace {

// A word from a later server counts as `otherwise`.
template <typename Enum>
Enum Named(std::span<const std::string_view> names, std::string_view word, Enum otherwise) {
  const auto found = std::ranges::find(names, word);
  return found == names.end() ? otherwise : static_cast<Enum>(found - names.begin());
}

BodyRole RoleOf(const v1::Body& body) { return Named(kRoleNames, body.role(), BodyRole::kComet); }

// The last number in its id.
int NumberOf(const v1::Body& body) {
  const std::string_view suffix = SplitBodyId(body.id()).suffix;
  int number = 1;
  std::from_chars(suffix.begin() + (suffix.find_last_not_of("0123456789") + 1), suffix.end(),
                  number);
  return number;
}

Body BodyOf(const v1::Body& message, int parent) {
  const v1::Resources& has = message.resources();
  const auto richness = [](uint32_t value) { return static_cast<uint8_t>(value); };
  const BodyRole role = RoleOf(message);
  return {.role = role,
          .kind = Named(kBodyKindNames, message.kind(),
                        role < BodyRole::kPlanet ? BodyKind::kMainSequence : BodyKind::kRocky),
          .number = NumberOf(message),
          .parent = parent,
          .seed = message.seed(),
          .orbit = OrbitOf(message),
          .mass_earth = message.mass_earth() + message.mass_solar() * kEarthsPerSolarMass,
          .radius_earth = message.radius_earth() + message.radius_solar() * kEarthsPerSolarRadius,
          .temperature_k = message.temperature_k(),
          .luminosity_solar = message.luminosity_solar(),
          .spin_hours = message.spin_hours(),
          .tilt = message.tilt(),
          .tidally_locked = message.tidally_locked(),
          .flux_earth = message.flux_earth(),
          .atmosphere = Named(kAtmosphereNames, message.atmosphere(), Atmosphere::kNone),
          .pressure_bar = message.pressure_bar(),
          .water_share = message.water_share(),
          .habitability = message.habitability(),
          .life = Named(kLifeNames, message.life(), Life::kNone),
          .resources = {richness(has.metals()), richness(has.rare_metals()),
                        richness(has.radioactives()), richness(has.volatiles()),
                        richness(has.fusion_fuel()), richness(has.organics())},
          .rings_km = {message.rings_inner_km(), message.rings_outer_km()},
          .belt_au = {message.belt_inner_au(), message.belt_outer_au()},
          .gone = message.gone()};
}

// In the order of System::bodies.
std::vector<const v1::Body*> BodiesOf(const v1::System& system) {
  std::vector<const v1::Body*> bodies;
  for (const BodyList* list : BodyLists(system)) {
    if (list == &system.objects()) continue;
    for (const v1::Body& body : *list) bodies.push_back(&body);
  }
  std::ranges::stable_sort(bodies, {}, [&](const v1::Body* body) {
    const v1::Body* planet =
        RoleOf(*body) == BodyRole::kMoon ? FindBody(system, body->parent()) : nullptr;
    return std::tuple(RoleOf(*body), planet ? NumberOf(*planet) : 0, NumberOf(*body));
  });
  return bodies;
}

bool HasSoundHierarchy(const System& system) {
  const size_t stars = system.Of(BodyRole::kStar).size();
  return stars >= 1 && stars <= 4 && std::ranges::all_of(system.bodies, [&](const Body& body) {
           const auto halves = std::ranges::count_if(system.bodies, [&](const Body& other) {
             return other.parent == system.IndexOf(body) && other.role <= BodyRole::kBarycentre;
           });
           return halves == (body.role == BodyRole::kBarycentre ? 2 : 0) &&
                  (body.parent >= 0 || body.role <= BodyRole::kBarycentre);
         });
}

}  // namespace

v1::Body ToProto(const System& system, const Body& body, const std::string& star_id) {
  return Decoded<v1::Body>(EncodeBody(system, body, star_id));
}

v1::System ToProto(const NamedSystem& named, const v1::Object& star, const SystemExtras& extras) {
  return Decoded<v1::System>(
      EncodeSystem({star.id(), star.name(), {star.x(), star.y(), star.z()}, star.realm()}, named,
                   extras, Hidden::kIncluded));
}

std::optional<SurfaceBasis> SurfaceBasisOf(const v1::Body& body) {
  if (body.role() == kSiteRole) return std::nullopt;
  const Body whole = BodyOf(body, -1);
  std::optional<SurfaceBasis> basis = SurfaceBasisOf(whole);
  if (basis && body.has_host())
    basis->causes = {whole, body.host().temperature_k(), body.host().age_gyr(),
                     body.host().metallicity()};
  return basis;
}

std::optional<surface::Giant> GiantOf(const v1::Body& body) {
  return body.role() == kSiteRole ? std::nullopt : GiantOf(BodyOf(body, -1));
}

v1::Body ToProto(const SurfaceBasis& basis) {
  v1::Body body;
  body.set_seed(basis.seed);
  body.set_kind(std::string(NameOf(basis.kind)));
  body.set_radius_earth(basis.radius_earth);
  body.set_temperature_k(basis.temperature_k);
  body.set_water_share(basis.water_share);
  body.set_pressure_bar(basis.pressure_bar);
  body.set_life(std::string(NameOf(basis.life)));
  return body;
}

NamedSystem FromProto(const v1::System& message) {
  const std::vector<const v1::Body*> bodies = BodiesOf(message);
  std::map<std::string_view, int> indexes;
  for (size_t i = 0; i < bodies.size(); ++i) indexes.emplace(bodies[i]->id(), i);
  const auto parent_of = [&](const v1::Body& body) {
    const auto found = indexes.find(body.parent());
    return found == indexes.end() ? -1 : found->second;
  };
  NamedSystem named{{.seed = message.seed(),
                     .age_gyr = message.age_gyr(),
                     .metallicity = message.metallicity(),
                     .plane_inclination = message.plane_inclination(),
                     .plane_node = message.plane_node()}};
  for (const v1::Body* body : bodies) {
    named.system.bodies.push_back(BodyOf(*body, parent_of(*body)));
    named.system.written_types.push_back(body->spectral_type());
    named.names.push_back(body->name());
  }
  for (const v1::Body& object : message.objects()) {
    named.orbiters.push_back(
        {parent_of(object), object.id(), object.name(), object.kind(), OrbitOf(object)});
  }
  if (!HasSoundHierarchy(named.system)) {
    throw Error(ErrorCode::kMalformed, "the stars of the system {} are not in pairs",
                Quoted(message.id()));
  }
  return named;
}

}  // namespace farfield
