#pragma once

#include <optional>
#include <vector>

#include "generate/galaxy/star_field.h"
#include "generate/game/condition.h"

namespace farfield {

// How the sites in space are cut into chunks. A kind goes in the widest in which it is sparse, and
// so is seen from as far away as is useful. This is part of the stored format.
struct SiteTier {
  int chunk_log2_ly;
  double range_factor;
};
inline constexpr auto kSiteTiers = std::to_array<SiteTier>({{6, 1}, {8, 4}, {10, 16}, {12, 64}});

// The sites of one kind in space. Any thread may use it.
class SiteField {
 public:
  // Where it follows the stars, it is at most this many times as dense as its rule says.
  static constexpr double kMostCrowding = 20;

  // All must outlive it. Throws kInvalidArgument.
  SiteField(const StarField& stars, const GameTables& tables, const Realms& realms,
            const SiteRule& rule);

  // The most that a rule may ask for.
  static double MostDensity(double min_distance_ly, int dimensions);
  // Throws kInvalidArgument unless the world has what the rule follows.
  static void CheckFollowed(const GalaxySettings& galaxy, const GameTables& tables,
                            const SiteRule& rule);

  const SiteRule& rule() const { return rule_; }
  uint64_t seed() const { return scatter_.rules().seed; }
  // Indexes kSiteTiers.
  size_t tier() const { return tier_; }
  Cell SectorOf(const Position& site) const { return Cell::Of(site, scatter_.sector_log2_ly()); }

  // In a fixed order. The work follows Most. With a `share` under 1, they are a subset.
  // `tried` grows by the number of places that were looked at.
  std::vector<Position> In(const Box& box, double share = 1, size_t* tried = nullptr) const;
  std::optional<Position> InSector(const Cell& sector) const;
  // The number that a box is expected to hold is no more than this, which is loose for a wide one.
  double Most(const Box& box) const;
  // How many blocks In takes at the least, however few sites there are.
  double LeastBlocks(const Box& box) const;
  // About how thick a layer they lie in, seen from above a galaxy; infinite if they fill space.
  double ThicknessLy() const;

 private:
  enum class Follows { kNothing, kStars, kArms, kFeature, kRealm, kMap };
  struct Followed {
    Follows what = Follows::kNothing;
    // The FeatureKind, or the realm.
    int which = 0;
  };
  struct Narrowed;

  static Followed FollowedBy(const GameTables& tables, const SiteRule& rule);
  // These are over the rule's density.
  DensityRange WeightIn(const Box& box) const;
  DensityRange WeightInGalaxies(const Box& box) const;
  double WeightAt(const Position& position) const;
  double WeightOf(const Densities& densities) const;
  double WeightOfFeatures(const Galaxy& galaxy, const Box& box) const;
  DensityRange DensityIn(const Box& box, double share) const;

  const StarField& stars_;
  const Realms& realms_;
  const SiteRule& rule_;
  Condition where_;
  Followed followed_;
  Scatter scatter_;
  Box bounds_;
  size_t tier_ = 0;
};

}  // namespace farfield
