#include "world/design.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "system/authored.h"
#include "system/hierarchy.h"
#include "system/stars.h"
#include "wire/systems.h"

namespace farfield {
namespace {

template <typename Value>
std::optional<Value> If(bool given, Value value) {
  return given ? std::optional(value) : std::nullopt;
}

template <typename Enum>
std::optional<Enum> Choice(std::string_view field, std::span<const std::string_view> words,
                           const std::string& word) {
  if (word.empty()) return std::nullopt;
  const auto found = std::ranges::find(words, word);
  if (found != words.end()) return static_cast<Enum>(found - words.begin());
  throw Error(ErrorCode::kInvalidArgument, "{} is {}, but must be one of: {}", field, Quoted(word),
              fmt::join(words, ", "));
}

KnownTraits TraitsOf(const v1::BodyDesign& body) {
  return {.kind = Choice<BodyKind>("kind", kBodyKindNames, body.kind()),
          .radius_earth = If(body.has_radius_earth(), body.radius_earth()),
          .spin_hours = If(body.has_spin_hours(), body.spin_hours()),
          .tilt = If(body.has_tilt(), body.tilt()),
          .tidally_locked = If(body.has_tidally_locked(), body.tidally_locked()),
          .atmosphere = Choice<Atmosphere>("atmosphere", kAtmosphereNames, body.atmosphere()),
          .pressure_bar = If(body.has_pressure_bar(), body.pressure_bar()),
          .temperature_k = If(body.has_temperature_k(), body.temperature_k()),
          .water_share = If(body.has_water_share(), body.water_share()),
          .life = Choice<Life>("life", kLifeNames, body.life()),
          .rings_km = Zone{body.rings_inner_km(), body.rings_outer_km()}};
}

// A field that is ignored today could never be given a meaning.
void CheckFieldsSuit(v1::BodyDesign rest, BodyRole role) {
  if (role != BodyRole::kBelt) rest.clear_orbit();
  if (role == BodyRole::kBelt) rest.mutable_orbit()->clear_parent();
  if (rest.orbit().ByteSizeLong() == 0) rest.clear_orbit();
  constexpr auto kOfAll = std::to_array<std::string_view>(
      {"name", "mass_earth", "kind", "radius_earth", "spin_hours", "temperature_k"});
  std::vector<const google::protobuf::FieldDescriptor*> given;
  v1::BodyDesign::GetReflection()->ListFields(rest, &given);
  for (const auto* field : given) {
    const bool suits = field->name().starts_with("belt_")
                           ? role == BodyRole::kBelt
                           : role <= BodyRole::kMoon || std::ranges::count(kOfAll, field->name());
    if (suits) continue;
    throw Error(ErrorCode::kInvalidArgument, "a {} takes no {}", NameOf(role),
                field->name() == "orbit" ? "orbit but its parent" : field->name());
  }
}

}  // namespace

System DesignedStars(uint64_t seed, const v1::SystemDesign& design,
                     const SystemSettings& settings) {
  std::vector<StarSpec> stars;
  for (const v1::StarDesign& star : design.stars()) {
    stars.push_back({star.spectral_type(), If(star.has_temperature_k(), star.temperature_k()),
                     If(star.has_luminosity_solar(), star.luminosity_solar()),
                     If(star.has_mass_solar(), star.mass_solar()), star.separation_au(),
                     star.eccentricity()});
  }
  System system = BareSystem(seed, stars, If(design.has_age_gyr(), design.age_gyr()),
                             If(design.has_metallicity(), design.metallicity()));
  if (stars[0].separation_au != 0 || stars[0].eccentricity != 0)
    throw Error(ErrorCode::kInvalidArgument,
                "the first star takes no separation_au or eccentricity");
  if (design.generate_companions() == 0) return system;
  if (design.generate_companions() > 3 || stars.size() > 1) {
    throw Error(ErrorCode::kInvalidArgument,
                "generate_companions is at most 3, and is only for a design with one star");
  }
  AddCompanions(1 + static_cast<int>(design.generate_companions()), settings, system);
  ArrangeStars(system);
  return system;
}

std::string AddDesignedBody(const v1::BodyDesign& design, const SystemSettings& settings,
                            System& system) {
  const Body* parent = FindBody(system, design.orbit().parent());
  if (!parent) {
    throw Error(ErrorCode::kInvalidArgument,
                R"(the parent {} is not an earlier body's suffix, such as "" or ".p1")",
                Quoted(design.orbit().parent()));
  }
  const int index = AddBody(system.IndexOf(*parent),
                            {.mass_earth = design.mass_earth(),
                             .orbit = ElementsOf(design.orbit()),
                             .belt_au = {design.belt_inner_au(), design.belt_outer_au()},
                             .known = TraitsOf(design)},
                            settings, system);
  CheckFieldsSuit(design, system.bodies[index].role);
  return BodySuffix(system, system.bodies[index]);
}

DesignedSystem MakeDesign(uint64_t seed, const v1::SystemDesign& design,
                          const SystemSettings& settings) {
  DesignedSystem made{DesignedStars(seed, design, settings)};
  if (design.generate_bodies() && !design.bodies().empty())
    throw Error(ErrorCode::kInvalidArgument, "a design has bodies or generate_bodies, not both");
  if (design.generate_bodies()) PopulateSystem(settings, SystemDepth::kEverything, made.system);
  for (int i = 1; i < design.stars_size(); ++i)
    made.names.emplace_back(BodySuffix(made.system, made.system.bodies[i]), design.stars(i).name());
  for (int i = 0; i < design.bodies_size(); ++i) {
    try {
      made.names.emplace_back(AddDesignedBody(design.bodies(i), settings, made.system),
                              design.bodies(i).name());
    } catch (const Error& error) {
      throw Error(error.code(), "design.bodies[{}]: {}", i, error.what());
    }
  }
  std::erase_if(made.names, [](const auto& entry) { return entry.second.empty(); });
  return made;
}

}  // namespace farfield
