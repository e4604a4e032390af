#pragma once

#include <mutex>
#include <span>
#include <vector>

#include "generate/settlements/layout.h"
#include "generate/settlements/road.h"
#include "generate/terrain/area_index.h"

namespace farfield::surface {

// All that people have built on a planet. Sites and routes are chosen at once; a settlement is laid
// out, and a leg of road traced, when it is first needed. Any thread may use it.
class Works {
 public:
  // All but the `naming` must outlive it. With none, nothing is built.
  Works(uint64_t seed, const Terrain& terrain, const Settings& settings,
        const SettlementRules& rules, const SettlementNaming* naming);

  std::span<const Site> sites() const { return sites_; }
  const Network& network() const { return network_; }
  const AreaIndex& site_index() const { return site_index_; }
  const AreaIndex& leg_index() const { return leg_index_; }
  const Layout& LayoutOf(size_t site) const;
  const std::vector<Point>& RoadOf(size_t leg) const;

  // Makes room for square bridges.
  void Dig(Tiles& tiles) const;
  // Puts buildings, streets and roads on the tiles, and marks those that are kept free of forest.
  void Build(Tiles& tiles, std::vector<uint8_t>& cleared) const;

  // With every layout and road made.
  size_t Bytes() const;

 private:
  template <typename T>
  struct Lazy {
    std::once_flag once;
    T value;
  };

  Road Trace(size_t leg, std::span<const Point> other_bridges) const;
  // As it would be if there were no other.
  const Road& DraftOf(size_t leg) const;
  void BuildSettlements(const Rect& area, std::vector<Cover>& cover,
                        std::vector<uint8_t>& cleared) const;

  const Terrain& terrain_;
  const Settings& settings_;
  const SettlementRules& rules_;
  std::vector<Site> sites_;
  Network network_;
  AreaIndex site_index_;
  AreaIndex leg_index_;
  mutable std::vector<Lazy<Layout>> layouts_;
  mutable std::vector<Lazy<Road>> drafts_;
  // Empty unless it differs from the draft.
  mutable std::vector<Lazy<std::vector<Point>>> roads_;
};

}  // namespace farfield::surface
