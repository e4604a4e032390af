#include "world/surface.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/error.h"
#include "core/meter.h"
#include "core/text.h"
#include "generate/planet/packing.h"
#include "generate/planet/planet.h"
#include "text/matching.h"
#include "wire/content/settlement_message.h"
#include "wire/sites.h"
#include "wire/surfaces.h"
#include "wire/systems.h"

namespace farfield {
namespace {

using surface::Rect;

constexpr size_t kMaxMessageTiles = 512 * 512;
constexpr size_t kMaxMessageEditBytes = size_t{32} << 20;

std::optional<v1::Object> FindPart(const Surface& surface, std::string_view id) {
  const SurfaceId parts = SplitSurfaceId(id).value();
  if (IsGroundSiteId(id)) {
    const EditReader* edits = surface.world().edits();
    std::optional<v1::Object> edited = edits ? edits->FindObject(id) : std::nullopt;
    if (edited && edited->place().surface() == surface.record().id) return edited;
    const std::optional<GroundSite> site =
        surface.Sites().WithSuffix(surface.planet(), id.substr(parts.planet.size() + 1));
    return site ? std::optional(surface.Describe(*site, Hidden::kIncluded)) : std::nullopt;
  }
  const std::optional<size_t> index =
      surface.planet().FindSettlement(parts.settlement.substr(parts.planet.size() + 1));
  if (!index) return std::nullopt;
  const v1::Settlement settlement = surface.SettlementAt(*index, id == parts.settlement);
  std::optional<v1::Object> object = ObjectIn(settlement, id);
  if (object)
    *object->mutable_place() = PlaceOf(surface.record().id, surface.planet().width(), settlement);
  return object;
}

}  // namespace

v1::Object FindPlanet(const World& world, const std::string& planet) {
  const bool spawn = planet.empty() || planet == "spawn";
  if (spawn && world.info().spawn().planet().empty())
    throw Error(ErrorCode::kNotFound, "this world's spawn has no planet: name one");
  v1::Object body = world.Resolve(spawn ? world.info().spawn().planet() : planet);
  if (body.gone())
    throw Error(ErrorCode::kNotFound, "{} is destroyed, and its surface with it",
                Quoted(body.id()));
  return body;
}

SurfaceRecord SurfaceOf(const World& world, const v1::Object& body) {
  const v1::Object star =
      body.star().empty() ? v1::Object() : world.Find(body.star()).value_or(v1::Object());
  return world.generated().Surfaces().Choose(world.ledger(), body, star, 0);
}

FoundSurface FindSurface(const World& world, const std::string& planet) {
  const v1::Object body = FindPlanet(world, planet);
  return {SurfaceOf(world, body), body.name()};
}

Surface::Surface(const World& world, FoundSurface found, PlanetPtr planet)
    : world_(world),
      found_(std::move(found)),
      planet_(planet ? std::move(planet)
                     : world.generated().Surfaces().PlanetOf(world.ledger(), found_.record)) {}

std::shared_ptr<const SurfaceSettings> Surface::Settings() const {
  return world_.generated().Surfaces().SettingsOf(world_.ledger(), record().revision);
}

v1::Palettes Surface::Palettes() const {
  v1::Palettes palettes = *world_.generated().Surfaces().NewestPalettes(world_.ledger());
  AddCharacter(character().get(), palettes);
  return palettes;
}

v1::Surface Surface::Describe() const {
  v1::Surface message;
  message.set_planet(record().planet);
  message.set_name(found_.name);
  message.set_id(record().id);
  message.set_revision(record().revision);
  message.set_pinned(record().pinned);
  message.set_width(planet_->width());
  message.set_height(planet_->height());
  const surface::Point landing = planet_->LandingPlace();
  *message.mutable_landing() = MakeTile(landing.x, landing.y);
  message.set_kind(record().body.kind());
  message.set_settlement_count(planet_->settlements().size());
  *message.mutable_palettes() = Palettes();
  if (character()) message.set_planet_kind(character()->kind);
  if (const std::optional<surface::Point> wonder = planet_->terrain().WonderPlace()) {
    message.mutable_wonder()->set_kind(
        std::string(surface::kWonderNames[static_cast<size_t>(character()->wonder)]));
    *message.mutable_wonder()->mutable_tile() = MakeTile(wonder->x, wonder->y);
  }
  return message;
}

void Surface::ForEachEdit(const Rect& area, const TileVisitor& tiles,
                          const std::function<void(const v1::Object&)>& objects) const {
  const int width = planet_->width();
  const Rect map = area.Intersect({area.x, 0, area.width, planet_->height()});
  if (map.Empty() || !world_.ledger().FindPin(record().planet)) return;
  // Each turn of the planet that the area reaches into.
  for (int east = map.x - surface::Wrap(map.x, width); east < map.right(); east += width) {
    const Rect part = map.Moved(-east).Intersect({0, 0, width, planet_->height()});
    const auto cell = [&](int x, int y) { return AddressOf(record().id, width, x, y).chunk.cell; };
    for (const ChunkKey& key : world_.edits()->EditedChunks(
             kSurfaceTier, cell(part.x, part.y), cell(part.right() - 1, part.bottom() - 1))) {
      const v1::ChunkState state = world_.edits()->ReadChunk(key);
      for (const v1::EditedTile& tile : state.tiles()) {
        const auto x = static_cast<int>(key.cell[0] * kChunkSide + tile.index() % kChunkSide);
        const auto y = static_cast<int>(key.cell[1] * kChunkSide + tile.index() / kChunkSide);
        if (part.Contains(x, y)) tiles(x + east, y, tile);
      }
      if (objects) std::ranges::for_each(state.objects(), objects);
    }
  }
}

std::vector<v1::Object> Surface::ObjectsIn(const Rect& area, bool parts) const {
  std::map<std::string, v1::Object> found;
  const v1::Area whole = MakeArea(area.x, area.y, area.width, area.height);
  ForEachEdit(
      area, [](int /*x*/, int /*y*/, const v1::EditedTile& /*edits*/) {},
      [&](const v1::Object& object) {
        Meter::Check();
        if ((!parts && !object.has_site()) || !Overlap(AreaOf(object), whole, planet_->width()))
          return;
        found.try_emplace(object.id(), object).first->second.clear_properties();
      });
  std::vector<v1::Object> objects;
  objects.reserve(found.size());
  for (auto& [id, object] : found) objects.push_back(std::move(object));
  return objects;
}

surface::Tiles Surface::Read(const Rect& area, int margin) const {
  surface::Tiles tiles = planet_->Read(area, margin);
  ForEachEdit(tiles.area, [&](int x, int y, const v1::EditedTile& edits) {
    // Past a pole, the margin repeats the last row.
    const int top = y == 0 ? tiles.area.y : y;
    const int bottom = y == planet_->height() - 1 ? tiles.area.bottom() : y + 1;
    for (int row = top; row < bottom; ++row) {
      const size_t i = tiles.area.Index(x, row);
      tiles.height[i] = HeightAfter(edits, tiles.height[i]);
      tiles.ground[i] =
          static_cast<surface::Ground>(GroundAfter(edits, static_cast<uint32_t>(tiles.ground[i])));
      tiles.cover[i] =
          static_cast<surface::Cover>(CoverAfter(edits, static_cast<uint32_t>(tiles.cover[i])));
    }
  });
  return tiles;
}

v1::SurfaceTiles Surface::ReadAsMessage(const v1::Area& area) const {
  const Rect rect = RectOf(area);
  if (rect.size() > kMaxMessageTiles) {
    throw Error(ErrorCode::kTooLarge, "{} x {} tiles are more than the {} of one answer",
                rect.width, rect.height, kMaxMessageTiles);
  }
  const surface::Tiles tiles = planet_->Read(rect);
  v1::SurfaceTiles message;
  *message.mutable_area() = area;
  message.mutable_heights()->Add(tiles.height.begin(), tiles.height.end());
  for (const surface::Ground ground : tiles.ground) message.add_grounds(static_cast<int>(ground));
  for (const surface::Cover cover : tiles.cover) message.add_covers(static_cast<int>(cover));
  if (character()) message.mutable_biomes()->Add(tiles.biome.begin(), tiles.biome.end());
  size_t bytes = 0;
  ForEachEdit(rect, [&](int x, int y, const v1::EditedTile& edits) {
    const auto i = static_cast<int>(rect.Index(x, y));
    message.set_heights(i, HeightAfter(edits, message.heights(i)));
    message.set_grounds(i, GroundAfter(edits, message.grounds(i)));
    message.set_covers(i, CoverAfter(edits, message.covers(i)));
    (*message.add_edited() = edits).set_index(i);
    if ((bytes += edits.ByteSizeLong()) > kMaxMessageEditBytes) {
      throw Error(ErrorCode::kTooLarge, "the area has more than {} bytes of edits; ask for less",
                  kMaxMessageEditBytes);
    }
  });
  std::sort(message.mutable_edited()->pointer_begin(), message.mutable_edited()->pointer_end(),
            [](const auto* a, const auto* b) { return a->index() < b->index(); });
  *message.mutable_palettes() = Palettes();
  message.set_surface_revision(record().revision);
  return message;
}

GroundSites Surface::SitesOf(const Generator& generator) const {
  return {generator, record().planet, SurfaceBasisOf(record().body).value(), character().get()};
}

v1::Object Surface::Describe(const GroundSite& site, Hidden hidden) const {
  const v1::Settlement message = DescribeGroundSite(site, record().planet, hidden);
  v1::Object object = ObjectIn(message, message.id()).value();
  *object.mutable_place() = PlaceOf(record().id, planet_->width(), message);
  return object;
}

std::vector<v1::Object> Surface::SitesIn(const Rect& area) const {
  const GroundSites sites = Sites();
  std::vector<v1::Object> found;
  if (!sites.any()) return found;
  const std::vector<v1::Object> edited = ObjectsIn(area, /*parts=*/true);
  const v1::Area whole = MakeArea(area.x, area.y, area.width, area.height);
  for (const ChunkKey& key : ChunksOf(record().id, planet_->width(), whole)) {
    Meter::Check();
    for (const GroundSite& site :
         sites.In(*planet_, {static_cast<int>(key.cell[0]) * kChunkSide,
                             static_cast<int>(key.cell[1]) * kChunkSide})) {
      v1::Object object = Describe(site, Hidden::kLeftOut);
      const auto now = std::ranges::lower_bound(edited, object.id(), {}, &v1::Object::id);
      if (now != edited.end() && now->id() == object.id()) object = *now;
      if (!object.gone() && Overlap(AreaOf(object), whole, planet_->width()))
        found.push_back(std::move(object));
    }
  }
  return found;
}

EncodedContent Surface::Content(const Generator& generator, const Cell& cell, Hidden hidden) const {
  return EncodeGroundChunk(*planet_, record().planet, SitesOf(generator), cell, hidden);
}

std::string Surface::Recipe() const {
  return WriteRecipe(PlanetRecipe{record().planet, record().id,
                                  SurfaceBasisOf(record().body).value(), Settings()->ForLibrary()});
}

std::vector<size_t> Surface::FindSettlements(const v1::SettlementsQuery& query) const {
  const std::string kind = Lowered(query.kind());
  if (!kind.empty() && std::ranges::count(surface::kSettlementKindNames, kind) == 0) {
    throw Error(ErrorCode::kInvalidArgument, "{} is not a kind of settlement: {}",
                Quoted(query.kind()), fmt::join(surface::kSettlementKindNames, ", "));
  }
  std::set<std::string> ids = {query.id()};
  const std::string name = Folded(query.id());
  const std::string on_planet = record().planet + '.';
  for (std::string after = on_planet;
       !name.empty() && world_.edits() && after.starts_with(on_planet);) {
    constexpr size_t kReadAtOnce = 64;
    const std::vector<v1::Object> named = world_.edits()->FindByName(name, kReadAtOnce, after);
    for (const v1::Object& object : named) ids.insert(object.id());
    after = named.empty() ? "" : named.back().id();
  }
  const auto is_meant = [&](const surface::Site& site) {
    return query.id().empty() || Folded(site.name) == name ||
           ids.contains(record().planet + '.' + site.id);
  };
  const std::span<const surface::Site> sites = planet_->settlements();
  if (!query.id().empty() && std::ranges::none_of(sites, is_meant)) {
    throw Error(ErrorCode::kNotFound, "{} has no settlement with the id or name {}",
                Quoted(record().planet), Quoted(query.id()));
  }
  std::vector<size_t> found =
      SettlementsIn(*planet_, query.has_area() ? RectOf(query.area())
                                               : Rect{0, 0, planet_->width(), planet_->height()});
  std::erase_if(found, [&](size_t index) {
    const auto number = static_cast<size_t>(sites[index].kind);
    return !is_meant(sites[index]) ||
           (!kind.empty() && surface::kSettlementKindNames[number] != kind);
  });
  if (query.count() > 0 && found.size() > query.count()) found.resize(query.count());
  return found;
}

v1::Settlement Surface::SettlementAt(size_t index, bool brief) const {
  v1::Settlement settlement = DescribeSettlement(*planet_, record().planet, index, brief);
  if (!world_.edits()) return settlement;
  std::map<std::string, v1::Object> edited;
  const auto keep = [&](const v1::Object& object) {
    // A planet that was pinned meanwhile may have another settlement under the same id.
    if (object.place().surface() == record().id) edited[object.id()] = object;
  };
  if (!brief) {
    const TileAddress centre =
        AddressOf(record().id, planet_->width(), settlement.x(), settlement.y());
    const v1::ChunkState state = world_.edits()->ReadChunk(centre.chunk);
    std::ranges::for_each(state.objects(), keep);
  } else if (const std::optional<v1::Object> object = world_.edits()->FindObject(settlement.id())) {
    keep(*object);
  }
  ApplyEdits(edited, settlement);
  return settlement;
}

std::string PlanetIn(const v1::SettlementsQuery& query) {
  const std::optional<SurfaceId> id = SplitSurfaceId(query.id());
  return query.planet().empty() && id ? std::string(id->planet) : query.planet();
}

std::optional<v1::Object> FindOnSurface(const World& world, std::string_view id) {
  const SurfaceId parts = SplitSurfaceId(id).value();
  const std::optional<v1::Object> body = world.Find(parts.planet);
  if (!body) return std::nullopt;
  try {
    std::optional<v1::Object> object = FindPart(Surface(world, {SurfaceOf(world, *body)}), id);
    if (!object) return std::nullopt;
    CopyPosition(*body, *object);
    if (body->gone()) object->set_gone(true);
    return object;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kNotFound) throw;
    return std::nullopt;
  }
}

Rect RectOf(const v1::Area& area) {
  if (area.width() == 0 || area.height() == 0)
    throw Error(ErrorCode::kInvalidArgument, "an area needs a width and a height of 1 or more");
  if (std::max(area.width(), area.height()) > kMaxSurfaceWidth) {
    throw Error(ErrorCode::kTooLarge, "an area is at most {} tiles each way, and this is {} x {}",
                kMaxSurfaceWidth, area.width(), area.height());
  }
  return {area.x(), area.y(), static_cast<int>(area.width()), static_cast<int>(area.height())};
}

}  // namespace farfield
