#pragma once

#include <map>
#include <set>
#include <string>
#include <string_view>
#include <unordered_set>
#include <vector>

#include "search/budget.h"
#include "world/world.h"

namespace farfield {

// The edits that one query meets. Each chunk is read once, and paid for.
class Overlay {
 public:
  struct Placed {
    Position position;
    v1::Object object;
  };

  // Both must outlive it.
  Overlay(const World& world, Budget& budget) : world_(world), budget_(budget) {}

  // The edited and created objects that are in the box now, from the tiers that hold `content`.
  // They live as long as the overlay.
  std::vector<const Placed*> In(std::string_view content, const Box& box,
                                double min_luminosity_solar = 0);

  // Whether edits have changed, moved or destroyed a generated object. `In` must have been asked
  // about the place and the luminosity that it was generated with.
  bool Replaces(const Star& star) const {
    return !sectors_.empty() && sectors_.contains(world_.generator().names().SectorOf(star));
  }
  bool Replaces(const std::string& id) const { return ids_.contains(id); }

  // Whether edits have changed what orbits a generated star, in a box that has been read.
  void ReadSystems(const Box& box);
  bool ChangesSystemOf(const Star& star) const {
    return !edited_systems_.empty() &&
           edited_systems_.contains(world_.generator().names().SectorOf(star));
  }

 private:
  const std::vector<Placed>& Read(const ChunkKey& key);

  const World& world_;
  Budget& budget_;
  std::map<ChunkKey, std::vector<Placed>> chunks_;
  std::set<Cell> sectors_;
  std::unordered_set<std::string> ids_;
  std::unordered_set<std::string> placed_ids_;
  std::set<ChunkKey> read_systems_;
  std::set<Cell> edited_systems_;
};

// The Tier.content of the tiers that hold these kinds of object, each once.
std::set<std::string> ContentsOf(const v1::WorldInfo& world, const std::set<std::string>& kinds);

}  // namespace farfield
