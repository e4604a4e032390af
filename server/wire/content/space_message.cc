#include "wire/content/space_message.h"

#include <cmath>

#include "generate/galaxy/spectral.h"
#include "wire/content/decoded.h"
#include "wire/convert.h"

namespace farfield {

v1::WorldInfo InfoOf(const Generator& generator) {
  v1::WorldInfo info;
  info.set_dimensions(generator.galaxy_field().settings().dimensions);
  info.set_sector_ly(std::ldexp(1, generator.stars().scatter().sector_log2_ly()));
  info.set_limit_ly(FormatLy(generator.stars().bounds().high[0]));
  for (const Tier& tier : generator.tiers()) {
    v1::Tier& added = *info.add_tiers();
    added.set_content(std::string(tier.content));
    added.set_min_luminosity_solar(tier.min_luminosity_solar);
    added.set_chunk_ly(std::ldexp(1, tier.chunk_log2_ly));
    added.set_range_factor(tier.range_factor);
    for (const std::string_view kind : tier.kinds) added.add_kinds(std::string(kind));
  }
  info.mutable_spectral_types()->Add(
      SpectralTypes().begin(),
      SpectralTypes().end() -
          (generator.galaxy_field().settings().brown_dwarfs ? 0 : kBrownDwarfTypes));
  const Spawn& spawn = generator.spawn();
  SetPosition(spawn.position, *info.mutable_spawn());
  info.mutable_spawn()->set_star(spawn.star);
  info.mutable_spawn()->set_planet(spawn.planet);
  return info;
}

v1::Object ToProto(const GeneratedObject& object, Hidden hidden) {
  return Decoded<v1::Object>(EncodeObject(object, hidden));
}

std::optional<v1::Object> ToProto(const std::optional<GeneratedObject>& object) {
  return object ? std::optional(ToProto(*object)) : std::nullopt;
}

void FillColumns(StarRows rows, v1::StarColumns& columns) {
  const auto copy = [](std::span<const uint32_t> from, auto* to) {
    to->Add(from.begin(), from.end());
  };
  copy(rows.x, columns.mutable_x());
  copy(rows.y, columns.mutable_y());
  copy(rows.z, columns.mutable_z());
  copy(rows.spectral_type, columns.mutable_spectral_type());
  copy(rows.temperature_k, columns.mutable_temperature_k());
  copy(rows.luminosity_step, columns.mutable_luminosity_step());
  copy(rows.traits, columns.mutable_traits());
  copy(rows.realm, columns.mutable_realm());
  for (std::string& name : rows.names) columns.add_name(std::move(name));
  for (const std::string_view name : rows.realm_names) columns.add_realm_names(std::string(name));
  for (const auto& [name, with] : rows.with_trait) {
    v1::StarColumns::Trait& trait = *columns.add_with_trait();
    trait.set_name(std::string(name));
    copy(with, trait.mutable_rows());
  }
}

std::vector<v1::ChunkContent> PartsOf(const EncodedContent& content) {
  std::vector<v1::ChunkContent> parts;
  parts.reserve(content.messages.size());
  for (const std::string& message : content.messages)
    parts.push_back(std::move(*Decoded<v1::ServerMessage>(message).mutable_chunk_content()));
  return parts;
}

}  // namespace farfield
