#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "edits/gifts.h"
#include "farfield/v1/world.pb.h"
#include "store/galaxy_ledger.h"
#include "store/surface_ledger.h"
#include "wire/convert.h"
#include "wire/surfaces.h"

namespace farfield {

// What edits need to know of surfaces. Any thread may call these.
class GeneratedSurfaces {
 public:
  virtual ~GeneratedSurfaces() = default;

  // A body's pin, or else its surface under `revision`, where 0 is the newest. Throws kNotFound if
  // it has no surface, or there is no such revision. `star` is the body's, as it now is.
  virtual SurfaceRecord Choose(const SurfaceLedger& ledger, const v1::Object& body,
                               const v1::Object& star, uint32_t revision) const = 0;
  virtual int WidthOf(const SurfaceLedger& ledger, const SurfaceRecord& surface) const = 0;
  // With all its parts, as it was generated. It may have to make the whole planet first.
  virtual std::optional<v1::Settlement> FindSettlement(const SurfaceLedger& ledger,
                                                       const SurfaceRecord& surface,
                                                       std::string_view id) const = 0;
  // The ids of the buildings and landmarks that were generated on any tile of an area. This too may
  // have to make the planet.
  virtual std::vector<std::string> BuildingsIn(const SurfaceLedger& ledger,
                                               const SurfaceRecord& surface,
                                               const v1::Area& area) const = 0;
  virtual std::shared_ptr<const v1::Palettes> NewestPalettes(const SurfaceLedger& ledger) const = 0;
  // The newest revision with these changes. Throws kInvalidArgument, naming the setting.
  virtual SurfaceRevision Revise(const SurfaceLedger& ledger,
                                 const v1::SurfaceSettings& changes) const = 0;
};

// What edits need to know of the world beneath them. Any thread may call these.
class Generated {
 public:
  virtual ~Generated() = default;

  virtual const v1::WorldInfo& Info() const = 0;
  virtual const GeneratedSurfaces& Surfaces() const = 0;

  // A star, a galaxy or a feature as it was generated, with nothing from the game's tables.
  virtual std::optional<v1::Object> Find(std::string_view id) const = 0;

  // Of that object. It is asked at every edit on a star's planets, so it should be quick.
  virtual std::optional<Position> PositionOfStar(std::string_view id) const {
    const std::optional<v1::Object> star = Find(id);
    return star ? std::optional(PositionOf(*star)) : std::nullopt;
  }

  // A body of the system of `star`, which is given as it is now, less the body's own edits.
  // `suffix` is what follows the star's id in the body's, and is empty for the primary. Throws
  // kInvalidArgument if the star's design is wrong.
  virtual std::optional<v1::Object> FindBody(const v1::Object& star,
                                             std::string_view suffix) const = 0;

  // A single star of population I with the spectral type, temperature and luminosity that are
  // typical of `spectral_type`. Throws kInvalidArgument if that is not a spectral type.
  virtual v1::Object TypicalStar(std::string_view spectral_type) const = 0;

  // The rest is what the game's tables add, as of the ledger's newest revision. By default there
  // are none. `star` is that of a site in orbit, as for FindBody, and empty for one in space.
  virtual std::optional<v1::Object> FindSite(const GalaxyLedger& /*ledger*/,
                                             std::string_view /*id*/,
                                             const v1::Object& /*star*/) const {
    return std::nullopt;
  }
  // It may have to make the planet.
  virtual std::optional<v1::Settlement> FindGroundSite(const GalaxyLedger& /*galaxy*/,
                                                       const SurfaceLedger& /*ledger*/,
                                                       const SurfaceRecord& /*surface*/,
                                                       std::string_view /*id*/) const {
    return std::nullopt;
  }
  // That, or a settlement.
  std::optional<v1::Settlement> FindOnGround(const GalaxyLedger& galaxy,
                                             const SurfaceLedger& ledger,
                                             const SurfaceRecord& surface,
                                             std::string_view id) const {
    return IsGroundSiteId(id) ? FindGroundSite(galaxy, ledger, surface, id)
                              : Surfaces().FindSettlement(ledger, surface, id);
  }
  virtual Gifts GiftsTo(const GalaxyLedger& /*ledger*/, std::string_view /*id*/) const {
    return {};
  }
  // Throws kInvalidArgument or kConflict, naming the line and the key.
  virtual GalaxyRevision ReviseGalaxy(const GalaxyLedger& /*ledger*/,
                                      const v1::GalaxyTables& /*tables*/) const {
    throw Error(ErrorCode::kUnsupported, "this world takes no tables");
  }
};

}  // namespace farfield
