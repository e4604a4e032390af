#pragma once

#include <set>
#include <string>
#include <vector>

#include "farfield/v1/query.pb.h"
#include "generate/galaxy/star_field.h"

namespace farfield {

// A v1::Filter, checked and ready to be tried on many objects.
class Filter {
 public:
  // Throws kInvalidArgument.
  Filter(const v1::Filter& filter, const PopulationTables& tables);

  // Never empty.
  const std::set<std::string>& kinds() const { return kinds_; }
  double min_luminosity_solar() const { return filter_.min_luminosity_solar(); }
  // Every generated star that matches is in this range, which is empty if none can.
  LuminosityRange luminosities() const { return luminosities_; }
  // Whether a generated feature or galaxy of this kind matches.
  bool MatchesAll(std::string_view kind) const;

  bool Matches(const v1::Object& object) const;
  // For a star within luminosities().
  bool Matches(const StarBatch& stars, size_t row) const {
    return types_[stars.type[row]] && traits_[stars.traits[row]];
  }

 private:
  // "M5.5Ve" is M, 5.5, V and E. Any part may be empty.
  struct TypeParts {
    std::string letter, subtype, numeral, rest;
  };

  static TypeParts Split(std::string_view type);
  bool MatchesType(std::string_view type) const;
  bool MatchesTraits(std::string_view population, uint32_t star_count) const;
  LuminosityRange FindLuminosities(const PopulationTables& tables) const;

  v1::Filter filter_;
  std::set<std::string> kinds_;
  std::vector<TypeParts> wanted_types_;
  // By the values in a StarBatch's columns.
  std::vector<bool> types_;
  std::vector<bool> traits_;
  LuminosityRange luminosities_;
};

}  // namespace farfield
