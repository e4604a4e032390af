#include "world/systems.h"

#include "edits/bodies.h"
#include "wire/content/design_message.h"
#include "wire/convert.h"
#include "wire/sites.h"
#include "wire/surfaces.h"
#include "wire/systems.h"

namespace farfield {
namespace {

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

v1::System WithExtras(const Generator& generator, const Star& generated, const v1::Object& star) {
  const NamedSystem named = generator.SystemOf(generated, star.name());
  return ToProto(named, star, generator.game().ExtrasOf(generated, named.system));
}

}  // namespace

NamedSystem MakeSystem(const GeneratedWorld& generated_world, const v1::Object& star) {
  const Generator& generator = generated_world.generator();
  const std::optional<Star> generated = generator.StarWithId(star.id());
  return generated ? generator.SystemOf(*generated, star.name())
                   : DesignedSystemOf(generator, star);
}

v1::System DescribeSystem(const GeneratedWorld& generated_world, const v1::Object& star) {
  const Generator& generator = generated_world.generator();
  const std::optional<Star> generated = generator.StarWithId(star.id());
  v1::System system = generated ? WithExtras(generator, *generated, star)
                                : ToProto(DesignedSystemOf(generator, star), star);
  Match(star, *system.mutable_stars(0));
  if (star.revision() > 0) CopyEdits(star, *system.mutable_stars(0));
  return system;
}

v1::System DescribeSystem(const GeneratedWorld& generated_world, const Star& star) {
  const Generator& generator = generated_world.generator();
  GeneratedObject described = generator.DescribePlain(star);
  described.realm = generator.game().RealmAt(star.position);
  return WithExtras(generator, star, ToProto(described));
}

std::optional<v1::Object> DescribeBody(const GeneratedWorld& generated_world,
                                       const v1::Object& star, std::string_view suffix) {
  const NamedSystem named = MakeSystem(generated_world, star);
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

std::optional<v1::Object> DescribeSiteInOrbit(const Generator& generator, const v1::Object& star,
                                              std::string_view id) {
  const std::optional<Star> generated =
      generator.game().orbiters().empty() ? std::nullopt : generator.StarWithId(star.id());
  if (!generated) return std::nullopt;
  v1::System system = WithExtras(generator, *generated, star);
  system.clear_realm();
  const v1::Body* site = FindBody(system, id);
  return site ? std::optional(MemberAsObject(system, *site)) : std::nullopt;
}

v1::Object MemberAsObject(const v1::System& system, v1::Body body) {
  v1::Object object;
  object.mutable_id()->swap(*body.mutable_id());
  object.set_kind(body.role() == kSiteRole   ? body.kind()
                  : body.role() == kStarKind ? std::string(kCompanionKind)
                                             : body.role());
  object.mutable_name()->swap(*body.mutable_name());
  CopyPosition(system, object);
  object.set_realm(system.realm());
  object.set_star(system.id());
  object.set_revision(body.revision());
  body.clear_revision();
  object.mutable_owner()->swap(*body.mutable_owner());
  object.mutable_properties()->swap(*body.mutable_properties());
  object.mutable_guests()->Swap(body.mutable_guests());
  object.mutable_traits()->Swap(body.mutable_traits());
  *object.mutable_body() = std::move(body);
  return object;
}

void AttachSystem(const GeneratedWorld& generated_world, const ChunkKey& key, v1::Object& object) {
  if (!InSpace(key) || object.kind() != kStarKind) return;
  if (generated_world.Info().tiers(static_cast<int>(key.tier)).content() == kSystemsContent)
    *object.mutable_system() = DescribeSystem(generated_world, object);
}

}  // namespace farfield
