#pragma once

#include <functional>
#include <vector>

#include "farfield/v1/query.pb.h"
#include "generate/galaxy/star_field.h"
#include "generate/galaxy/type_pattern.h"
#include "generate/game/subject.h"

namespace farfield {

// What a v1::Filter asks of a star's type, luminosity, population and count, checked and ready to
// be tried on many.
class LightFilter {
 public:
  // `may_match` can rule out more stars, by their types and luminosities. Throws kInvalidArgument.
  LightFilter(const v1::Filter& filter, const PopulationTables& tables,
              const std::function<bool(const Subject&)>& may_match);

  double min_luminosity_solar() const { return filter_.min_luminosity_solar(); }
  // Every generated star that matches is in this range, which is empty if none can.
  LuminosityRange luminosities() const { return luminosities_; }

  bool Matches(const v1::Object& object) const;
  // For a star within luminosities().
  bool Matches(const StarBatch& stars, size_t row) const {
    return types_[stars.type[row]] && traits_[stars.traits[row]];
  }

 private:
  bool MatchesType(std::string_view type) const;
  bool MatchesTraits(std::string_view population, uint32_t star_count) const;
  LuminosityRange FindLuminosities(const PopulationTables& tables,
                                   const std::function<bool(const Subject&)>& may_match) const;

  v1::Filter filter_;
  std::vector<TypePattern> wanted_types_;
  // By the values in a StarBatch's columns.
  std::vector<bool> types_;
  std::vector<bool> traits_;
  LuminosityRange luminosities_;
};

}  // namespace farfield
