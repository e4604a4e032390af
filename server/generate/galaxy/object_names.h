#pragma once

// The ids and names of what is generated. Each spells an address, so finding by one needs no
// search.

#include <map>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>

#include "generate/galaxy/name_styles.h"
#include "generate/galaxy/star_field.h"

namespace farfield {

// A galaxy, or one of its features.
struct Structure {
  Galaxy galaxy;
  std::optional<Feature> feature;
};

// Any thread may use it.
class ObjectNames {
 public:
  // Both must outlive it.
  ObjectNames(const StarField& stars, const NameStyles& styles, const Position& spawn);

  Cell SectorOf(const Star& star) const;
  std::string StarName(const Star& star) const;
  std::optional<Star> StarNamed(std::string_view name) const;

  static std::string Id(const Galaxy& galaxy);
  static std::string Id(const Galaxy& galaxy, const Feature& feature);
  std::string Name(const Galaxy& galaxy) const;
  std::string Name(const Galaxy& galaxy, const Feature& feature) const;
  std::optional<Structure> StructureWithId(std::string_view id) const;
  std::optional<Structure> StructureNamed(std::string_view name) const;

 private:
  struct Famous {
    std::map<Position, std::string> names;
    std::map<std::string, Position, std::less<>> places;
  };

  AddressNames UsualNames(const NameStyle& style) const;
  AddressNames BrightNames(const NameStyle& style) const;
  std::optional<std::string> BrightName(const Star& star) const;
  std::string PlainName(const Star& star) const;
  // In a fixed order.
  std::shared_ptr<const std::vector<Position>> BrightStarsIn(const Cell& cell) const;
  // By any name but a famous one.
  std::optional<Star> StarAddressed(std::string_view folded) const;
  std::optional<Star> StarAt(const Position& position) const;
  const Famous& famous() const;

  AddressNames GalaxyNames() const;
  AddressNames FeatureNames(const Galaxy& galaxy, size_t kind, const NameStyle& style) const;
  Cell FirstSector(const Galaxy& galaxy, size_t kind) const;
  std::optional<Galaxy> GalaxyNamed(const std::string& folded) const;
  std::optional<Structure> FeatureNamed(const Galaxy& galaxy, std::string_view own,
                                        std::string_view whole) const;
  std::optional<Galaxy> FindGalaxy(const std::optional<Cell>& sector) const;
  std::optional<Structure> FindFeature(const Galaxy& galaxy, size_t kind,
                                       const std::optional<Cell>& sector) const;

  const StarField& stars_;
  const NameStyles& styles_;
  const NameRules& rules_;
  Position spawn_;
  Cell spawn_sector_;
  uint64_t star_seed_;
  uint64_t galaxy_seed_;
  // By FeatureKind.
  std::vector<NamePiece> titles_;
  int bright_step_;
  int bright_cell_log2_ly_;
  mutable Memo<Cell, std::vector<Position>> bright_stars_;
  mutable std::once_flag famous_found_;
  mutable Famous famous_;
};

}  // namespace farfield
