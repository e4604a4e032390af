#include "wire/content/design_message.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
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

BodyDesign DesignOfBody(const v1::BodyDesign& body) {
  return {body.name(),
          body.orbit().parent(),
          {.mass_earth = body.mass_earth(),
           .orbit = ElementsOf(body.orbit()),
           .belt_au = {body.belt_inner_au(), body.belt_outer_au()},
           .known = TraitsOf(body)}};
}

void BlamingBody(int index, const auto& step) {
  try {
    step();
  } catch (const Error& error) {
    throw Error(error.code(), "design.bodies[{}]: {}", index, error.what());
  }
}

}  // namespace

SystemDesign FromProto(const v1::SystemDesign& message) {
  SystemDesign design{.age_gyr = If(message.has_age_gyr(), message.age_gyr()),
                      .metallicity = If(message.has_metallicity(), message.metallicity()),
                      .generate_companions = message.generate_companions(),
                      .generate_bodies = message.generate_bodies()};
  for (const v1::StarDesign& star : message.stars()) {
    design.stars.push_back(
        {star.name(),
         {star.spectral_type(), If(star.has_temperature_k(), star.temperature_k()),
          If(star.has_luminosity_solar(), star.luminosity_solar()),
          If(star.has_mass_solar(), star.mass_solar()), star.separation_au(),
          star.eccentricity()}});
  }
  for (int i = 0; i < message.bodies_size(); ++i)
    BlamingBody(i, [&] { design.bodies.push_back(DesignOfBody(message.bodies(i))); });
  return design;
}

v1::SystemDesign DesignOfStar(const v1::Object& star) {
  const SystemDesign design =
      DesignOfLight(star.spectral_type(), star.temperature_k(), star.luminosity_solar(),
                    star.population() == "II", star.star_count());
  const StarSpec& spec = design.stars.front().spec;
  v1::SystemDesign message;
  v1::StarDesign& primary = *message.add_stars();
  primary.set_spectral_type(spec.spectral_type);
  primary.set_temperature_k(spec.temperature_k.value());
  primary.set_luminosity_solar(spec.luminosity_solar.value());
  if (design.metallicity) message.set_metallicity(*design.metallicity);
  message.set_generate_companions(design.generate_companions);
  message.set_generate_bodies(design.generate_bodies);
  return message;
}

std::string AddDesignedBody(const v1::BodyDesign& design, const SystemSettings& settings,
                            System& system) {
  const int index = AddDesignedBody(DesignOfBody(design), settings, system);
  CheckFieldsSuit(design, system.bodies[index].role);
  return BodySuffix(system, system.bodies[index]);
}

NamedSystem DesignedSystemOf(const Generator& generator, const v1::Object& star) {
  DesignedSystem made = generator.SystemOf(
      star.id(), star.name(), FromProto(star.has_design() ? star.design() : DesignOfStar(star)));
  for (int i = 0; i < star.design().bodies_size(); ++i)
    BlamingBody(i, [&] { CheckFieldsSuit(star.design().bodies(i), made.roles[i]); });
  return std::move(made.named);
}

}  // namespace farfield
