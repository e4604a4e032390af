#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "edits/generated.h"
#include "settings/settings.h"
#include "store/store.h"
#include "wire/content/space_message.h"
#include "world/galaxy_revisions.h"
#include "world/surface_maker.h"

namespace farfield {

// A world as it is with no edits: what its Generator gives, in the protocol's terms. Any thread may
// use it.
class GeneratedWorld : public Generated {
 public:
  // `record` gives the world's id and epoch, which are empty for a world that is not stored.
  explicit GeneratedWorld(WorldSettings settings, const WorldRecord& record = {});

  const WorldSettings& settings() const { return settings_; }
  const Generator& generator() const { return revisions_.shown(); }
  GalaxyRevisions& revisions() const { return revisions_; }

  const v1::WorldInfo& Info() const override { return info_; }
  const SurfaceMaker& Surfaces() const override { return surfaces_; }
  std::optional<v1::Object> Find(std::string_view id) const override;
  std::optional<Position> PositionOfStar(std::string_view id) const override;
  std::optional<v1::Object> FindBody(const v1::Object& star,
                                     std::string_view suffix) const override;
  v1::Object TypicalStar(std::string_view spectral_type) const override;
  std::optional<v1::Object> FindSite(const GalaxyLedger& ledger, std::string_view id,
                                     const v1::Object& star) const override;
  std::optional<v1::Settlement> FindGroundSite(const GalaxyLedger& galaxy,
                                               const SurfaceLedger& ledger,
                                               const SurfaceRecord& surface,
                                               std::string_view id) const override;
  Gifts GiftsTo(const GalaxyLedger& ledger, std::string_view id) const override;
  GalaxyRevision ReviseGalaxy(const GalaxyLedger& ledger,
                              const v1::GalaxyTables& tables) const override {
    return revisions_.Revise(ledger, tables);
  }

  // The rest give things as clients are shown them, with all that the game's tables add.
  std::optional<v1::Object> Shown(std::string_view id) const {
    return ToProto(generator().Find(id));
  }
  // A body or a site in orbit, as FindBody gives one.
  std::optional<v1::Object> ShownIn(const v1::Object& star, std::string_view id) const;
  // By generated name.
  std::optional<v1::Object> FindNamed(std::string_view name) const;
  // Of a Star, a Structure or a SpaceSite.
  v1::Object Describe(const auto& thing) const { return ToProto(generator().Describe(thing)); }
  // Gives a stored object its realm, and the traits of revisions since its last edit.
  void Complete(v1::Object& stored) const;

 private:
  WorldSettings settings_;
  mutable GalaxyRevisions revisions_{settings_};
  SurfaceMaker surfaces_{settings_.surface, generator()};
  v1::WorldInfo info_ = InfoOf(generator());
  mutable Memo<std::string, std::optional<Position>> star_positions_{
      size_t{1} << 20, [](const std::optional<Position>& position) { return sizeof position; }};
};

}  // namespace farfield
