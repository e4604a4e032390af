#pragma once

// The ids and names of what is generated. Each spells an address, so finding by one needs no
// search.

#include <optional>
#include <string>
#include <string_view>

#include "generate/galaxy/sector_names.h"
#include "generate/galaxy/star_field.h"

namespace farfield {

// A galaxy, or one of its features.
struct Structure {
  Galaxy galaxy;
  std::optional<Feature> feature;
};

class ObjectNames {
 public:
  // `stars` must outlive it.
  explicit ObjectNames(const StarField& stars);

  Cell SectorOf(const Star& star) const;
  std::string StarName(const Cell& sector) const;
  std::optional<Star> StarNamed(std::string_view name) const;

  static std::string Id(const Galaxy& galaxy);
  static std::string Id(const Galaxy& galaxy, const Feature& feature);
  std::string Name(const Galaxy& galaxy) const;
  std::string Name(const Galaxy& galaxy, const Feature& feature) const;
  std::optional<Structure> StructureWithId(std::string_view id) const;
  std::optional<Structure> StructureNamed(std::string_view name) const;

 private:
  std::optional<Galaxy> FindGalaxy(const std::optional<Cell>& sector) const;
  std::optional<Structure> FindFeature(const Galaxy& galaxy, size_t kind,
                                       const std::optional<Cell>& sector) const;

  const StarField& stars_;
  const NameSounds& sounds_;
  uint64_t star_seed_;
  uint64_t galaxy_seed_;
};

}  // namespace farfield
