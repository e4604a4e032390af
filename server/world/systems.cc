#include "world/systems.h"

#include "core/hash.h"
#include "edits/bodies.h"
#include "system/generate.h"
#include "system/home.h"
#include "wire/convert.h"
#include "wire/surfaces.h"
#include "wire/systems.h"
#include "world/design.h"

namespace farfield {
namespace {

NamedSystem Generate(const Cosmos& cosmos, const Star& star, std::string_view name) {
  NamedSystem named{GenerateSystem(cosmos.universe().seed(), cosmos.catalogue().SectorOf(star),
                                   star, cosmos.settings().systems)};
  named.names = BodyNames(named.system, name);
  return named;
}

// The primary is what the star is now.
void Match(const v1::Object& star, v1::Body& primary) {
  v1::SetStar shine;
  if (star.spectral_type() != primary.spectral_type())
    shine.set_spectral_type(star.spectral_type());
  if (star.temperature_k() != primary.temperature_k())
    shine.set_temperature_k(star.temperature_k());
  if (star.luminosity_solar() != primary.luminosity_solar())
    shine.set_luminosity_solar(star.luminosity_solar());
  SetShine(shine, primary);
}

}  // namespace

NamedSystem MakeSystem(const Cosmos& cosmos, const v1::Object& star) {
  if (const std::optional<Cell> sector = ParseSectorId(kStarIdPrefix, star.id()))
    return Generate(cosmos, cosmos.stars().InSector(*sector).value(), star.name());
  const uint64_t seed =
      Hash(Hash(cosmos.universe().seed(), "created systems"), std::string_view(star.id()));
  DesignedSystem made = MakeDesign(seed, star.has_design() ? star.design() : DesignOfStar(star),
                                   cosmos.settings().systems);
  NamedSystem named{std::move(made.system)};
  named.names = BodyNames(named.system, star.name().empty() ? star.id() : star.name());
  for (auto& [suffix, name] : made.names)
    named.names[named.system.IndexOf(*FindBody(named.system, suffix))] = std::move(name);
  return named;
}

v1::System DescribeSystem(const Cosmos& cosmos, const v1::Object& star) {
  v1::System system = ToProto(MakeSystem(cosmos, star), star);
  Match(star, *system.mutable_stars(0));
  CopyEdits(star, *system.mutable_stars(0));
  return system;
}

v1::System DescribeSystem(const Cosmos& cosmos, const Star& star) {
  const v1::Object object = cosmos.Describe(star);
  return ToProto(Generate(cosmos, star, object.name()), object);
}

std::optional<v1::Object> DescribeBody(const Cosmos& cosmos, const v1::Object& star,
                                       std::string_view suffix) {
  const NamedSystem named = MakeSystem(cosmos, star);
  const Body* body = FindBody(named.system, suffix);
  if (!body) return std::nullopt;
  v1::Object object;
  object.set_id(star.id() + std::string(suffix));
  object.set_kind(std::string(body->role == BodyRole::kStar ? kCompanionKind : NameOf(body->role)));
  object.set_name(named.names[named.system.IndexOf(*body)]);
  CopyPosition(star, object);
  object.set_star(star.id());
  *object.mutable_body() = ToProto(named.system, *body, star.id());
  if (suffix.empty()) Match(star, *object.mutable_body());
  return object;
}

void AttachSystem(const Cosmos& cosmos, const ChunkKey& key, v1::Object& object) {
  if (OnSurface(key) || object.kind() != kStarKind) return;
  if (cosmos.Info().tiers(static_cast<int>(key.tier)).content() == kSystemsContent)
    *object.mutable_system() = DescribeSystem(cosmos, object);
}

v1::Spawn FindSpawn(const StarField& stars, const SystemSettings& settings) {
  const Home home = FindHome(stars, settings);
  v1::Spawn spawn;
  SetPosition(home.position, spawn);
  if (home.sector) spawn.set_star(SectorId(kStarIdPrefix, *home.sector));
  if (!home.planet.empty()) spawn.set_planet(spawn.star() + home.planet);
  return spawn;
}

}  // namespace farfield
