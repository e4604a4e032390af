#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "edits/generated.h"
#include "edits/store.h"
#include "galaxy/catalogue.h"
#include "galaxy/star_field.h"
#include "world/settings.h"
#include "world/surface_maker.h"

namespace farfield {

// Everything that is generated, in the protocol's terms and with no edits. Any thread may use it.
class Cosmos : public Generated {
 public:
  // The most stars in one message.
  static constexpr size_t kMessageStars = 65536;

  // `record` gives the world's id and epoch, which are empty for a world that is not stored.
  explicit Cosmos(WorldSettings settings, const WorldRecord& record = {});

  const WorldSettings& settings() const { return settings_; }
  const Universe& universe() const { return universe_; }
  const StarField& stars() const { return stars_; }
  const Catalogue& catalogue() const { return catalogue_; }

  const v1::WorldInfo& Info() const override { return info_; }
  const SurfaceMaker& Surfaces() const override { return surfaces_; }
  std::optional<v1::Object> Find(std::string_view id) const override;
  std::optional<v1::Object> FindBody(const v1::Object& star,
                                     std::string_view suffix) const override;
  v1::Object TypicalStar(std::string_view spectral_type) const override;
  // By generated name.
  std::optional<v1::Object> FindNamed(std::string_view name) const;

  // `tier` must hold stars.
  LuminosityRange LuminositiesOf(int tier) const;
  // None for an empty chunk.
  std::vector<v1::ChunkContent> Content(const ChunkKey& key, bool with_names) const;

  // Those with their centres in the box, in a fixed order. The work follows the galaxies near it.
  std::vector<Structure> FeaturesIn(const Box& box) const;
  std::vector<Structure> GalaxiesIn(const Box& box) const;

  v1::Object Describe(const Star& star) const;
  v1::Object Describe(const Structure& structure) const;
  // Up to kMessageStars rows, from `first`.
  void FillColumns(const StarBatch& batch, size_t first, bool with_names,
                   v1::StarColumns& columns) const;

 private:
  WorldSettings settings_;
  Universe universe_;
  StarField stars_;
  Catalogue catalogue_;
  SurfaceMaker surfaces_{settings_.surface};
  v1::WorldInfo info_;
};

}  // namespace farfield
