#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/memo.h"
#include "generate/galaxy/features.h"
#include "generate/galaxy/galaxy.h"
#include "generate/galaxy/rules.h"
#include "generate/scatter/scatter.h"

namespace farfield {

// Features, and what keeps them alive.
struct FeatureList {
  std::vector<const Feature*> features;
  std::vector<std::shared_ptr<const std::vector<Feature>>> owners;
};

// The passes that come before stars: galaxies, and then each one's features. Any thread may use it.
class GalaxyField {
 public:
  // Galaxies are never closer than this, edge to edge.
  static constexpr double kGapLy = 100000;
  // Of features that are kept for next time.
  static constexpr size_t kCacheBytes = size_t{32} << 20;

  GalaxyField(uint64_t seed, GalaxySettings settings);

  uint64_t seed() const { return seed_; }
  const GalaxySettings& settings() const { return settings_; }
  const GalaxyRules& rules() const { return *settings_.rules; }
  const PopulationTables& populations() const { return populations_; }
  // Nothing in a uniform world.
  const std::optional<Galaxy>& home() const { return home_; }
  // A Sun-like place in the home galaxy, which features leave alone.
  const Position& spawn_site() const { return spawn_site_; }

  // At most about this many galaxies have their centres in the box. The work of the next two
  // follows it.
  double MostGalaxies(const Box& box) const;
  std::vector<Galaxy> GalaxiesCentredIn(const Box& box) const;
  // Those whose extent reaches into the box.
  std::vector<Galaxy> GalaxiesTouching(const Box& box) const;
  std::optional<Galaxy> FindGalaxy(const Cell& sector) const;

  // In a fixed order.
  FeatureList FeaturesTouching(const Galaxy& galaxy, const Box& box) const;
  std::optional<Feature> FindFeature(const Galaxy& galaxy, FeatureKind kind,
                                     const Cell& sector) const;

 private:
  using Tile = std::shared_ptr<const std::vector<Feature>>;

  // Tile z = 1 holds those outside the disc.
  Tile FeatureTile(const Galaxy& galaxy, const Cell& tile) const;
  double GalaxyDensity(const Position& position) const;
  double GalaxyCeiling() const;

  uint64_t seed_;
  GalaxySettings settings_;
  PopulationTables populations_{rules().census, settings_.brown_dwarfs};
  Scatter galaxies_;
  std::optional<Galaxy> home_;
  Position spawn_site_;
  mutable Memo<std::pair<Cell, Cell>, std::vector<Feature>> tiles_;
};

}  // namespace farfield
