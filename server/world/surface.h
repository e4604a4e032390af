#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "encode/chunks.h"
#include "farfield/v1/stream.pb.h"
#include "generate/ground_sites.h"
#include "generate/terrain/tiles.h"
#include "wire/content/game_message.h"
#include "world/world.h"

namespace farfield {

// Which surface a planet has now. It makes nothing, so it is quick.
struct FoundSurface {
  SurfaceRecord record;
  std::string name;
};
// `planet` is as in SurfaceQuery. Throws kNotFound, or kConflict for a name that several share.
FoundSurface FindSurface(const World& world, const std::string& planet);

// For a body that has been found already, and may be destroyed.
SurfaceRecord SurfaceOf(const World& world, const v1::Object& body);
// The body that `planet` means. Throws as FindSurface does, but it need have no surface.
v1::Object FindPlanet(const World& world, const std::string& planet);

// x is the one that the tile has in the area that was asked for.
using TileVisitor = std::function<void(int x, int y, const v1::EditedTile& edits)>;

// A planet's surface with its edits, as they are at each call. It keeps the planet in memory, and
// must not outlive the world. Any thread may use it.
class Surface {
 public:
  // These make the planet, unless it is in the cache or given.
  Surface(const World& world, FoundSurface found, PlanetPtr planet = nullptr);
  Surface(const World& world, const std::string& planet)
      : Surface(world, FindSurface(world, planet)) {}

  const World& world() const { return world_; }
  const SurfaceRecord& record() const { return found_.record; }
  // With no edits.
  const surface::Planet& planet() const { return *planet_; }
  // It may be null.
  std::shared_ptr<const surface::Character> character() const {
    return {planet_, planet_->terrain().character()};
  }
  std::shared_ptr<const SurfaceSettings> Settings() const;
  v1::Palettes Palettes() const;
  v1::Surface Describe() const;

  // As surface::Planet::Read. Its values may be a game's own, past the ends of the enums.
  surface::Tiles Read(const surface::Rect& area, int margin = 0) const;
  // `area` may reach past any edge. `objects` is given the edited objects of each chunk.
  void ForEachEdit(const surface::Rect& area, const TileVisitor& tiles,
                   const std::function<void(const v1::Object&)>& objects = nullptr) const;
  // The created objects on the ground there, and with `parts` the edited settlements and their
  // parts, sorted by id and with no properties.
  std::vector<v1::Object> ObjectsIn(const surface::Rect& area, bool parts = false) const;
  // Throws as Read does, and kTooLarge past 512 x 512 tiles.
  v1::SurfaceTiles ReadAsMessage(const v1::Area& area) const;

  // The game's sites on its ground.
  GroundSites Sites() const { return SitesOf(world_.generator()); }
  // As it was generated.
  v1::Object Describe(const GroundSite& site, Hidden hidden) const;
  // Those that reach into an area and are not destroyed, as they now are. Their properties are not
  // to be relied on.
  std::vector<v1::Object> SitesIn(const surface::Rect& area) const;

  // What was generated in one of its chunks, at one revision of the galaxy.
  EncodedContent Content(const Generator& generator, const Cell& cell, Hidden hidden) const;
  // For a client that generates for itself.
  std::string Recipe() const;

  // The indexes of those that match, ignoring the query's planet. Throws kInvalidArgument for an
  // unknown kind, and kNotFound if nothing has the query's id.
  std::vector<size_t> FindSettlements(const v1::SettlementsQuery& query) const;
  v1::Settlement SettlementAt(size_t index, bool brief) const;

 private:
  GroundSites SitesOf(const Generator& generator) const;

  const World& world_;
  FoundSurface found_;
  PlanetPtr planet_;
};

// The planet that a query is about.
std::string PlanetIn(const v1::SettlementsQuery& query);

// For World::Find: a settlement, a part of one or a site on the ground, at its planet's position.
std::optional<v1::Object> FindOnSurface(const World& world, std::string_view id);

// Throws kInvalidArgument if it is empty, and kTooLarge if it is larger than any planet.
surface::Rect RectOf(const v1::Area& area);

}  // namespace farfield
