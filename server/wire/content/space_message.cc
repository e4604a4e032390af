#include "wire/content/space_message.h"

#include <algorithm>
#include <cmath>

#include "generate/galaxy/spectral.h"
#include "wire/content/system_message.h"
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

v1::Object ToProto(GeneratedObject object, Hidden hidden) {
  v1::Object message;
  if (!object.id.empty()) {
    message.set_id(std::move(object.id));
    message.set_name(std::move(object.name));
    SetPosition(object.position, message);
  }
  message.set_kind(std::string(object.kind));
  if (!object.realm.empty()) message.set_realm(std::string(object.realm));
  for (const Gift& gift : object.gifts)
    AddGift(gift, hidden, *message.mutable_traits(), *message.mutable_properties());
  if (object.site) {
    AddProperties(object.site->properties, object.site_seed, hidden, *message.mutable_properties());
    return message;
  }
  if (object.kind == kStarKind) {
    message.set_spectral_type(std::move(object.spectral_type));
    message.set_temperature_k(object.temperature_k);
    message.set_luminosity_solar(object.luminosity_solar);
    message.set_population(std::string(object.population));
    message.set_star_count(object.star_count);
    return message;
  }
  message.set_radius_ly(object.radius_ly);
  message.set_galaxy(std::move(object.galaxy));
  message.set_shape(std::string(object.shape));
  if (object.pole) message.mutable_pole()->Add(object.pole->begin(), object.pole->end());
  message.set_mass_solar(object.mass_solar);
  message.set_dimming(object.dimming);
  return message;
}

std::optional<v1::Object> ToProto(std::optional<GeneratedObject> object) {
  return object ? std::optional(ToProto(std::move(*object))) : std::nullopt;
}

void FillColumns(const Generator& generator, const StarBatch& batch, const StarMarks& marks,
                 size_t first, bool with_names, v1::StarColumns& columns) {
  const size_t rows = std::min(batch.count - first, kMessageStars);
  const auto copy = [&](const Column<uint32_t>& from,
                        google::protobuf::RepeatedField<uint32_t>* to) {
    to->Reserve(static_cast<int>(rows));
    std::copy_n(&from[first], rows, to->AddNAlreadyReserved(static_cast<int>(rows)));
  };
  copy(batch.steps[0], columns.mutable_x());
  copy(batch.steps[1], columns.mutable_y());
  copy(batch.steps[2], columns.mutable_z());
  copy(batch.type, columns.mutable_spectral_type());
  copy(batch.temperature_k, columns.mutable_temperature_k());
  copy(batch.luminosity_step, columns.mutable_luminosity_step());
  copy(batch.traits, columns.mutable_traits());
  // The wire tells only population I from II.
  for (uint32_t& traits : *columns.mutable_traits())
    traits = (traits & 3) | (traits >> 2 == kOld ? 4 : 0);
  for (size_t row = first; with_names && row < first + rows; ++row)
    columns.add_name(generator.names().StarName(batch[row]));
  AddMarks(generator.game().tables(), marks, first, first + rows, columns);
}

std::vector<v1::ChunkContent> ContentOf(const Generator& generator, const ChunkKey& key,
                                        bool with_names, Hidden hidden) {
  constexpr int kMessageObjects = 4096;
  // These may have many properties.
  constexpr int kMessageSites = 256;
  thread_local GeneratedChunk chunk;
  generator.Chunk(key.tier, key.cell, chunk);
  std::vector<v1::ChunkContent> parts;
  const auto new_part = [&]() -> v1::ChunkContent& {
    *parts.emplace_back().mutable_key() = ToProto(key);
    return parts.back();
  };
  for (size_t first = 0; chunk.systems.empty() && first < chunk.stars.count; first += kMessageStars)
    FillColumns(generator, chunk.stars, chunk.marks, first, with_names,
                *new_part().mutable_stars());
  for (size_t row = 0; row < chunk.systems.size(); ++row) {
    if (parts.empty()) new_part();
    GeneratedObject star = generator.DescribePlain(chunk.stars[row]);
    star.realm = generator.game().RealmAt(star.position);
    v1::System& system = *parts.back().add_systems() =
        ToProto(chunk.systems[row], ToProto(std::move(star)));
    AddExtras(chunk.extras[row], chunk.systems[row], hidden, system);
  }
  const auto add_objects = [&](const auto& things, int most) {
    for (const auto& thing : things) {
      if (parts.empty() || parts.back().objects_size() == most) new_part();
      *parts.back().add_objects() = ToProto(generator.Describe(thing), hidden);
    }
  };
  add_objects(chunk.structures, kMessageObjects);
  add_objects(chunk.sites, kMessageSites);
  // Only the stars' columns are worth keeping.
  chunk.systems = std::vector<NamedSystem>();
  chunk.extras = std::vector<SystemExtras>();
  chunk.structures = std::vector<Structure>();
  chunk.sites = std::vector<SpaceSite>();
  return parts;
}

}  // namespace farfield
