#include "queries/light_filter.h"

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "generate/galaxy/spectral.h"
#include "wire/convert.h"
#include "world/region.h"

namespace farfield {
namespace {

constexpr int kMaxChoices = 100;
constexpr uint32_t kMostStars = 4;

void CheckRanges(const v1::Filter& filter) {
  if (std::max({filter.kinds_size(), filter.spectral_types_size(), filter.traits_size(),
                filter.realms_size()}) > kMaxChoices) {
    throw Error(ErrorCode::kTooLarge,
                "a filter may list {} kinds, and as many spectral types, traits and realms",
                kMaxChoices);
  }
  CheckedAmount("the least luminosity", filter.min_luminosity_solar());
  if (filter.has_max_luminosity_solar() &&
      CheckedAmount("the greatest luminosity", filter.max_luminosity_solar()) <
          filter.min_luminosity_solar()) {
    throw Error(ErrorCode::kInvalidArgument, "the least luminosity, {}, is above the greatest, {}",
                filter.min_luminosity_solar(), filter.max_luminosity_solar());
  }
  if (filter.has_max_star_count() && filter.max_star_count() < filter.min_star_count()) {
    throw Error(ErrorCode::kInvalidArgument, "the least star count, {}, is above the greatest, {}",
                filter.min_star_count(), filter.max_star_count());
  }
  if (const std::string population = Lowered(filter.population());
      !population.empty() && population != "i" && population != "ii") {
    throw Error(ErrorCode::kInvalidArgument, "the population is {}, but must be I or II",
                Quoted(filter.population()));
  }
}

std::string_view PopulationName(int population) { return population == kOld ? "II" : "I"; }

}  // namespace

LightFilter::LightFilter(const v1::Filter& filter, const PopulationTables& tables,
                         const std::function<bool(const Subject&)>& may_match)
    : filter_(filter) {
  CheckRanges(filter);
  for (const std::string& type : filter.spectral_types()) wanted_types_.emplace_back(type);
  for (const std::string& type : SpectralTypes()) types_.push_back(MatchesType(type));
  for (int population = 0; population < kPopulations; ++population) {
    for (uint32_t count = 1; count <= kMostStars; ++count)
      traits_.push_back(MatchesTraits(PopulationName(population), count));
  }
  luminosities_ = FindLuminosities(tables, may_match);
}

bool LightFilter::MatchesType(std::string_view type) const {
  return wanted_types_.empty() ||
         std::ranges::any_of(wanted_types_,
                             [&](const TypePattern& wanted) { return wanted.Matches(type); });
}

bool LightFilter::MatchesTraits(std::string_view population, uint32_t star_count) const {
  return (filter_.population().empty() || Lowered(filter_.population()) == Lowered(population)) &&
         star_count >= filter_.min_star_count() &&
         (!filter_.has_max_star_count() || star_count <= filter_.max_star_count());
}

bool LightFilter::Matches(const v1::Object& object) const {
  return object.luminosity_solar() >= filter_.min_luminosity_solar() &&
         (!filter_.has_max_luminosity_solar() ||
          object.luminosity_solar() <= filter_.max_luminosity_solar()) &&
         MatchesTraits(object.population(), object.star_count()) &&
         MatchesType(object.spectral_type());
}

// Rare types are bright, so this lets a search for them pass over nearly all stars.
LuminosityRange LightFilter::FindLuminosities(
    const PopulationTables& tables, const std::function<bool(const Subject&)>& may_match) const {
  const LuminosityRange asked{
      FirstLuminosityStep(filter_.min_luminosity_solar()),
      filter_.has_max_luminosity_solar()
          ? FirstLuminosityStep(std::nextafter(filter_.max_luminosity_solar(), INFINITY))
          : kLuminositySteps};
  LuminosityRange range{kLuminositySteps, 0};
  for (size_t model = 0; model < tables.light.size(); ++model) {
    const int step = tables.light[model] & 0x3fff;
    const int low = std::max(step, asked.low);
    const int high = std::min(step + int{PopulationTables::kLuminosityJitter} + 1, asked.high);
    const auto counts = traits_.begin() + ptrdiff_t{kMostStars} * (tables.heat[model] >> 20);
    const int type = tables.light[model] >> 14 & 0x1ff;
    if (low < high && (low < range.low || high > range.high) && types_[type] &&
        std::count(counts, counts + kMostStars, true) > 0 &&
        may_match({.known = Subject::kType,
                   .type = type,
                   .least_solar = LuminositySolar(low),
                   .most_solar = LuminositySolar(high - 1)})) {
      range = {std::min(range.low, low), std::max(range.high, high)};
    }
  }
  return range;
}

}  // namespace farfield
