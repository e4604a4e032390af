#include "world/filter.h"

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
  if (std::max(filter.kinds_size(), filter.spectral_types_size()) > kMaxChoices) {
    throw Error(ErrorCode::kTooLarge, "a filter may list {} kinds and as many spectral types",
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

Filter::Filter(const v1::Filter& filter, const PopulationTables& tables)
    : filter_(filter), kinds_(filter.kinds().begin(), filter.kinds().end()) {
  CheckRanges(filter);
  if (kinds_.empty()) kinds_.emplace(kStarKind);
  for (const std::string& type : filter.spectral_types()) {
    const TypeParts& parts = wanted_types_.emplace_back(Split(type));
    // A luminosity class may stand alone, and so may the W of WC and WN.
    if (Lowered(type) != "w" &&
        !ParseSpectralType(parts.letter.empty() && !parts.numeral.empty() ? "G" + type : type)) {
      throw Error(ErrorCode::kInvalidArgument,
                  "{} is not a spectral type or a part of one, such as G, G2, G2V, III or D",
                  Quoted(type));
    }
  }
  for (const std::string& type : SpectralTypes()) types_.push_back(MatchesType(type));
  for (int population = 0; population < kPopulations; ++population) {
    for (uint32_t count = 1; count <= kMostStars; ++count)
      traits_.push_back(MatchesTraits(PopulationName(population), count));
  }
  luminosities_ = FindLuminosities(tables);
}

Filter::TypeParts Filter::Split(std::string_view type) {
  std::string text = Lowered(type);
  std::erase(text, ' ');
  const auto take = [&](std::string_view letters, size_t most) {
    std::string part = text.substr(0, std::min(text.find_first_not_of(letters), most));
    text.erase(0, part.size());
    return part;
  };
  TypeParts parts;
  // A black hole is no B star, nor a hot subdwarf an S star.
  for (const std::string_view word : {"bh", "ns", "sd"}) {
    if (text.starts_with(word)) return {.letter = '*' + std::string(word), .rest = text.substr(2)};
  }
  parts.letter = take("obafgkmdltywcs", 1);
  if (parts.letter != "d") {
    parts.subtype = take("0123456789.", text.size());
    parts.numeral = take("iv", text.size());
  }
  parts.rest = text;
  return parts;
}

bool Filter::MatchesType(std::string_view type) const {
  if (wanted_types_.empty()) return true;
  TypeParts has = Split(type);
  if (has.numeral.empty() && has.letter.find_first_of("obafgkm") == 0) has.numeral = 'v';
  return std::ranges::any_of(wanted_types_, [&](const TypeParts& wanted) {
    return has.letter.starts_with(wanted.letter) && has.subtype.starts_with(wanted.subtype) &&
           (wanted.numeral.empty() || has.numeral == wanted.numeral) &&
           has.rest.starts_with(wanted.rest);
  });
}

bool Filter::MatchesTraits(std::string_view population, uint32_t star_count) const {
  return (filter_.population().empty() || Lowered(filter_.population()) == Lowered(population)) &&
         star_count >= filter_.min_star_count() &&
         (!filter_.has_max_star_count() || star_count <= filter_.max_star_count());
}

bool Filter::Matches(const v1::Object& object) const {
  return kinds_.contains(object.kind()) &&
         object.luminosity_solar() >= filter_.min_luminosity_solar() &&
         (!filter_.has_max_luminosity_solar() ||
          object.luminosity_solar() <= filter_.max_luminosity_solar()) &&
         MatchesTraits(object.population(), object.star_count()) &&
         MatchesType(object.spectral_type());
}

bool Filter::MatchesAll(std::string_view kind) const {
  v1::Object lightless;
  lightless.set_kind(std::string(kind));
  return Matches(lightless);
}

// Rare types are bright, so this lets a search for them pass over nearly all stars.
LuminosityRange Filter::FindLuminosities(const PopulationTables& tables) const {
  const LuminosityRange asked{
      FirstLuminosityStep(filter_.min_luminosity_solar()),
      filter_.has_max_luminosity_solar()
          ? FirstLuminosityStep(std::nextafter(filter_.max_luminosity_solar(), INFINITY))
          : kLuminositySteps};
  LuminosityRange range{kLuminositySteps, 0};
  if (!kinds_.contains(std::string(kStarKind))) return range;
  for (size_t model = 0; model < tables.light.size(); ++model) {
    const int step = tables.light[model] & 0x3fff;
    const int low = std::max(step, asked.low);
    const int high = std::min(step + int{PopulationTables::kLuminosityJitter} + 1, asked.high);
    const auto counts = traits_.begin() + ptrdiff_t{kMostStars} * (tables.heat[model] >> 20);
    if (low < high && types_[tables.light[model] >> 14 & 0x1ff] &&
        std::count(counts, counts + kMostStars, true) > 0) {
      range = {std::min(range.low, low), std::max(range.high, high)};
    }
  }
  return range;
}

}  // namespace farfield
