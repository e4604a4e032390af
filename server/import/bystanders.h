#pragma once

#include <map>
#include <optional>
#include <vector>

#include "world/world.h"

namespace farfield {

// Finds the generated stars that are in the way of new ones. It reads each chunk's edits once,
// where a listing of the world would read them again for every star of a catalogue.
class Bystanders {
 public:
  // `world` must outlive it.
  explicit Bystanders(const World& world);

  // Those that exist, as they are now. Throws kTooLarge for over about a million.
  std::vector<v1::Object> Within(const Position& centre, double radius_ly);

 private:
  using Placed = std::vector<std::pair<Position, v1::Object>>;

  void AddUnedited(const Position& centre, double radius_ly, std::vector<v1::Object>& found) const;
  const Placed& EditedIn(const Cell& region);

  const World& world_;
  // The same world without its edits, if it has any.
  std::optional<World> generated_;
  std::map<Cell, Placed> edited_;
};

}  // namespace farfield
