#include "encode/chunks.h"

#include <fmt/core.h>

#include "core/hash.h"
#include "core/kinds.h"
#include "encode/packed_stars.h"
#include "encode/star_rows.h"
#include "encode/systems.h"
#include "generate/planet/packing.h"

namespace farfield {
namespace {

namespace object_field {
enum Number {
  kId = 1,
  kKind,
  kName,
  kX,
  kSpectralType = 7,
  kTemperature,
  kLuminosity,
  kPopulation,
  kStarCount,
  kProperties = 14,
  kRadius = 16,
  kGalaxy,
  kShape,
  kPole,
  kMass,
  kDimming,
  kPlace = 29,
  kRealm = 34,
  kTraits
};
}  // namespace object_field

namespace content_field {
enum Number { kKey = 1, kStars, kObjects, kSystems, kTiles, kSettlements };
}  // namespace content_field

std::string EncodeArea(const surface::Rect& area) {
  FieldWriter message;
  message.Signed(1, area.x);
  message.Signed(2, area.y);
  message.Whole(3, area.width);
  message.Whole(4, area.height);
  return message.Take();
}

std::string EncodeTiles(const surface::PackedTiles& packed) {
  FieldWriter message;
  message.PackedSigned(1, packed.height_steps);
  message.Packed(2, packed.ground_runs);
  message.Packed(3, packed.cover_runs);
  message.Packed(4, packed.biome_runs);
  return message.Take();
}

std::string EncodeGroundSite(const GroundSite& site, std::string_view planet_id, int64_t surface_id,
                             int surface_width, Hidden hidden) {
  using enum object_field::Number;
  const surface::Rect area = site.Area();
  FieldWriter centre;
  centre.PresentSigned(1, area.x + area.width / 2);
  centre.PresentSigned(2, area.y + area.height / 2);
  FieldWriter place;
  place.Signed(1, surface_id);
  place.Whole(2, surface_width);
  place.Present(3, EncodeArea(area));
  place.Present(4, centre.Take());
  FieldWriter message;
  message.Text(kId, fmt::format("{}.{}", planet_id, site.Suffix()));
  message.Text(kKind, site.rule->kind);
  message.Text(kName, site.Name());
  Given::ToSite(*site.rule, site.seed, hidden).WriteProperties(kProperties, message);
  message.Present(kPlace, place.Take());
  return message.Take();
}

std::string EncodeSystemAt(const Generator& generator, const GeneratedChunk& chunk, size_t row,
                           Hidden hidden) {
  GeneratedObject star = generator.DescribePlain(chunk.stars[row]);
  const Position& at = star.position;
  return EncodeSystem({std::move(star.id),
                       std::move(star.name),
                       {FormatLy(at[0]), FormatLy(at[1]), FormatLy(at[2])},
                       generator.game().RealmAt(at)},
                      chunk.systems[row], chunk.extras[row], hidden);
}

}  // namespace

uint64_t EncodedContent::Digest() const {
  uint64_t digest = 0;
  for (const std::string_view message : messages) digest = Hash(digest, message);
  return digest;
}

uint32_t NextCheck(uint32_t check, uint64_t digest) {
  return static_cast<uint32_t>(Hash(check, digest));
}

std::string EncodeKey(uint32_t tier, const Cell& cell) {
  FieldWriter message;
  message.Whole(1, tier);
  for (int axis = 0; axis < 3; ++axis) message.Signed(2 + axis, cell[axis]);
  return message.Take();
}

std::string EncodeObject(const GeneratedObject& object, Hidden hidden) {
  using enum object_field::Number;
  FieldWriter message;
  message.Text(kId, object.id);
  message.Text(kKind, object.kind);
  message.Text(kName, object.name);
  for (int axis = 0; axis < 3 && !object.id.empty(); ++axis)
    message.Text(kX + axis, FormatLy(object.position[axis]));
  message.Text(kSpectralType, object.spectral_type);
  message.Whole(kTemperature, object.temperature_k);
  message.Number(kLuminosity, object.luminosity_solar);
  message.Text(kPopulation, object.population);
  message.Whole(kStarCount, object.star_count);
  const Given given = Given::To(object, hidden);
  given.WriteProperties(kProperties, message);
  message.Number(kRadius, object.radius_ly);
  message.Text(kGalaxy, object.galaxy);
  message.Text(kShape, object.shape);
  if (object.pole) message.PackedNumbers(kPole, *object.pole);
  message.Number(kMass, object.mass_solar);
  message.Number(kDimming, object.dimming);
  message.Text(kRealm, object.realm);
  given.WriteTraits(kTraits, message);
  return message.Take();
}

EncodedContent EncodeSpaceChunk(const Generator& generator, uint32_t tier, const Cell& cell,
                                bool with_names, Hidden hidden, StarCoding coding) {
  using enum content_field::Number;
  constexpr size_t kMessageObjects = 4096;
  // These may have many properties.
  constexpr size_t kMessageSites = 256;
  thread_local GeneratedChunk chunk;
  generator.Chunk(tier, cell, chunk);
  EncodedContent content{.stars = chunk.systems.empty() ? chunk.stars.count : 0,
                         .systems = chunk.systems.size(),
                         .space_sites = chunk.sites.size()};
  if (content.stars > 0)
    SortForPacking(chunk.stars, chunk.marks, !generator.game().realms().empty());
  // A message for each `most` of the rows, with a field for each `step` of those.
  const auto add = [&](int field, size_t rows, size_t most, size_t step, const auto& encode) {
    for (size_t first = 0; first < rows; first += most) {
      FieldWriter part;
      part.Present(kKey, EncodeKey(tier, cell));
      for (size_t row = first; row < std::min(first + most, rows); row += step)
        part.Present(field, encode(row));
      content.messages.push_back(Wrapped(kContentField, part.Take()));
    }
  };
  add(kStars, content.stars, kMessageStars, kMessageStars, [&](size_t first) {
    return StarRows(generator, chunk.stars, chunk.marks, first, with_names).Encode(coding);
  });
  add(kSystems, chunk.systems.size(), chunk.systems.size(), 1,
      [&](size_t row) { return EncodeSystemAt(generator, chunk, row, hidden); });
  add(kObjects, chunk.structures.size(), kMessageObjects, 1,
      [&](size_t row) { return EncodeObject(generator.Describe(chunk.structures[row]), hidden); });
  add(kObjects, chunk.sites.size(), kMessageSites, 1,
      [&](size_t row) { return EncodeObject(generator.Describe(chunk.sites[row]), hidden); });
  // Only the stars' columns are worth keeping.
  chunk.systems = std::vector<NamedSystem>();
  chunk.extras = std::vector<SystemExtras>();
  chunk.structures = std::vector<Structure>();
  chunk.sites = std::vector<SpaceSite>();
  return content;
}

std::string EncodeSettlement(const surface::Site& settlement, std::string_view planet_id) {
  enum { kId = 1, kName, kKind = 7, kX, kY, kArea };
  FieldWriter message;
  message.Text(kId, fmt::format("{}.{}", planet_id, settlement.id));
  message.Text(kName, settlement.name);
  message.Text(kKind, surface::kSettlementKindNames[static_cast<size_t>(settlement.kind)]);
  message.PresentSigned(kX, settlement.centre.x);
  message.PresentSigned(kY, settlement.centre.y);
  message.Present(kArea, EncodeArea(surface::AreaOf(settlement)));
  return message.Take();
}

EncodedContent EncodeGroundChunk(const surface::Planet& planet, std::string_view planet_id,
                                 const GroundSites& sites, const Cell& cell, Hidden hidden) {
  using enum content_field::Number;
  static_assert(GroundSites::kPlot == kChunkSide);
  const surface::Rect area{static_cast<int>(cell[0]) * kChunkSide,
                           static_cast<int>(cell[1]) * kChunkSide, kChunkSide, kChunkSide};
  FieldWriter message;
  message.Present(kKey, EncodeKey(kSurfaceTier, cell));
  for (const GroundSite& site : sites.In(planet, {area.x, area.y}))
    message.Present(kObjects, EncodeGroundSite(site, planet_id, cell[2], planet.width(), hidden));
  message.Present(kTiles, EncodeTiles(surface::Pack(planet.Read(area))));
  for (const size_t index : SettlementsIn(planet, area))
    message.Present(kSettlements, EncodeSettlement(planet.settlements()[index], planet_id));
  return {{Wrapped(kContentField, message.Take())}};
}

}  // namespace farfield
