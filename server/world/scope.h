#pragma once

#include <optional>
#include <string>
#include <vector>

#include "farfield/v1/query.pb.h"
#include "world/region.h"
#include "world/world.h"

namespace farfield {

// How much work a query may take, and where it may look. To a query with a fence, what lies outside
// it does not exist.
struct Scope {
  Scope(double most, const std::optional<Box>& within = {}) : max_stars(most), fence(within) {}

  bool Holds(const Position& position) const { return !fence || fence->Contains(position); }
  bool Holds(const v1::Object& object) const;
  // Throws kForbidden unless it holds the position.
  void CheckViewpoint(const Position& position) const;
  // The part of it that is inside. Throws kForbidden if there is none.
  Region Narrowed(Region region) const;

  // As World::Find and World::Describe. A spawn that is outside gives way to the fence's centre.
  ObjectSource Find(const World& world, const v1::Lookup& lookup) const;
  v1::WorldInfo Cut(v1::WorldInfo info) const;

  // For World::Resolve and FindSurface, which then find only what is inside. These throw as they
  // do.
  std::string KeyOf(const World& world, const std::string& id_or_name) const;
  std::string PlanetOf(const World& world, const std::string& planet) const;

  // The work, as that of generating so many stars.
  double max_stars;
  std::optional<Box> fence;
  // Otherwise a filter can ask about nothing that is hidden.
  bool sees_hidden = true;
};

}  // namespace farfield
