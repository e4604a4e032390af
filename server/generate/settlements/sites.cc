#include "generate/settlements/sites.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "core/random.h"
#include "core/text.h"
#include "generate/scatter/best_of_n.h"

namespace farfield::surface {
namespace {

using Kind = Survey::Kind;

// In cells, so that the largest layout stays between the poles.
constexpr int kPolarMargin = 20;
// Two layouts reach this much further than their radii, together.
constexpr int kBothOutskirts = 42;
constexpr int kDrawsForEachSite = 12;

struct Surroundings {
  // Of 25 cells.
  int fertile = 0;
  int land = 0;
  bool coast = false;
  bool river = false;
  int steepest = 0;
};

Surroundings Around(const Survey& survey, int cell, int stride) {
  Surroundings around;
  Rect{-2, -2, 5, 5}.ForEach([&](int dx, int dy) {
    const int near =
        survey.CellAt(cell % survey.columns() + dx * stride, cell / survey.columns() + dy * stride);
    const Kind kind = survey[near].kind;
    around.fertile += kind == Kind::kFertile;
    around.land += kind >= Kind::kRiver && kind != Kind::kHarsh;
    around.coast |= kind <= Kind::kLake;
    around.river |= kind == Kind::kRiver;
    around.steepest =
        std::max(around.steepest, std::abs(survey[near].height - survey[cell].height));
  });
  return around;
}

// The heatmap. 0 where there is no room to build.
int Habitability(const Survey& survey, int cell, bool large) {
  const int column = cell % survey.columns();
  const int row = cell / survey.columns();
  for (const auto& [dx, dy] : {Point{-1, 0}, {1, 0}, {0, -1}, {1, -1}, {-1, -1}}) {
    if (!survey.IsLand(survey.CellAt(column + dx, row + dy))) return 0;
  }
  const Surroundings near = Around(survey, cell, 1);
  if (near.land < 16 || near.steepest > 20) return 0;
  int heat = 70 + near.fertile + 34 * near.coast + 26 * near.river - 3 * near.steepest;
  if (large) {
    const Surroundings far = Around(survey, cell, 5);
    // An islet cannot hold a city.
    if (far.land < 7) return 0;
    heat += 5 * std::min(far.land, 19) + far.fertile + 25 * far.coast - far.steepest / 3;
  }
  return std::max(heat, 1);
}

bool IsFirm(const Terrain& terrain, const Rect& area) {
  const Land land = terrain.Read(Window::Of(area));
  for (size_t i = 0; i < area.size(); ++i) {
    if (!land.Firm(i)) return false;
  }
  return true;
}

// Whether a block's worth of street and houses is dry to the east or the west of the centre; for a
// town, to both.
bool HasHighStreet(const Terrain& terrain, const Site& site) {
  const bool east = IsFirm(terrain, {site.centre.x, site.centre.y - 6, 15, 8});
  if (east != (site.kind == SettlementKind::kTown)) return east;
  return IsFirm(terrain, {site.centre.x - 15, site.centre.y - 6, 16, 8});
}

std::string NameOf(Random& random, const Surroundings& around) {
  static constexpr auto kStarts = std::to_array<std::string_view>(
      {"Al",  "Ar",  "Bel", "Bran", "Cal", "Cor", "Dar", "Dun", "El",  "Fal", "Fen",
       "Gal", "Hal", "Is",  "Kel",  "Lor", "Mar", "Mel", "Nor", "Or",  "Pel", "Quil",
       "Ros", "Sel", "Tal", "Thar", "Ul",  "Val", "Ver", "Wen", "Yar", "Zan"});
  static constexpr auto kMiddles =
      std::to_array<std::string_view>({"", "", "a", "en", "er", "i", "in", "o", "is", "an", "ey"});
  using Endings = std::array<std::string_view, 8>;
  static constexpr Endings kCoast = {"haven", "port", "bay",  "wick",
                                     "sand",  "quay", "ness", "mere"};
  static constexpr Endings kRiver = {"ford", "bridge", "brook", "mill",
                                     "weir", "bank",   "beck",  "wash"};
  static constexpr Endings kInland = {"ton", "field", "by", "stead", "dale", "wold", "ley", "holt"};
  std::string name(kStarts[random.Below(kStarts.size())]);
  name += kMiddles[random.Below(kMiddles.size())];
  name += (around.coast ? kCoast : around.river ? kRiver : kInland)[random.Below(8)];
  return name;
}

void NameSites(const Survey& survey, const SettlementNaming& naming, std::vector<Site>& sites) {
  constexpr int kOwnNameBits = 12;
  // A game may have blocked every name there is.
  constexpr int kMostTries = 1000;
  std::set<std::string> taken;
  for (Site& site : sites) {
    site.id = fmt::format("t{}_{}", site.centre.x, site.centre.y);
    Random random(Hash(site.seed, "name"));
    const Surroundings around = Around(survey, survey.CellOf(site.centre), 1);
    for (int tries = 0; site.name.empty() || !taken.insert(site.name).second; ++tries) {
      if (naming.spelling) {
        site.name =
            naming.spelling->Spell(0, {kOwnNameBits + std::min(tries / 8, 12), random.Bits()}).text;
        continue;
      }
      site.name = NameOf(random, around);
      if (tries >= 8) site.name += " " + NameOf(random, around);
      if (naming.rude_words && naming.rude_words->FoundIn(Lowered(site.name)))
        site.name = tries < kMostTries ? "" : site.id;
    }
  }
}

// Sizes fall with rank, from 0 to 1, as those of real settlements do.
Site SiteOfRank(double rank, bool large, Random& random, const Settings& settings) {
  using enum SettlementKind;
  if (large) {
    // A city's avenues run between the survey's tiles.
    const int radius = settings.large_room / Survey::kStep * Survey::kStep;
    return {.kind = kCity, .radius = radius, .large = true, .room = settings.large_room};
  }
  const SettlementKind kind = rank < 0.1 ? kTown : rank < 0.42 ? kVillage : kHamlet;
  const int usual = kind == kTown      ? settings.town_radius
                    : kind == kVillage ? settings.village_radius
                                       : settings.hamlet_radius;
  const auto radius = static_cast<int>(usual * random.Between(0.85, 1.15));
  return {.kind = kind, .radius = radius, .large = false, .room = radius};
}

}  // namespace

std::vector<Site> ChooseSites(uint64_t seed, const Terrain& terrain, const Survey& survey,
                              const Settings& settings, const SettlementNaming& naming) {
  std::vector<int> habitable;
  double cells = 0;
  for (int cell = kPolarMargin * survey.columns();
       cell < survey.size() - kPolarMargin * survey.columns(); ++cell) {
    if (survey[cell].kind < Kind::kDry) continue;
    habitable.push_back(cell);
    cells += survey[cell].kind == Kind::kFertile ? 1 : 0.25;
  }
  std::vector<Site> sites;
  if (habitable.empty() || settings.settlement_density == 0) return sites;
  const int width = terrain.width();
  const double scale = static_cast<double>(width) / settings.earth_width;
  const int large_count = static_cast<int>(std::lround(settings.large_settlements * scale * scale));
  const int other_count =
      static_cast<int>(cells * Survey::kStep * Survey::kStep * settings.settlement_density / 1e6);

  AreaIndex rooms(width);
  seed = Hash(seed, "surface sites");
  for (int rank = -large_count; rank < other_count; ++rank) {
    const bool large = rank < 0;
    Random random(Hash(seed, rank));
    Site site =
        SiteOfRank(large ? 0 : static_cast<double>(rank) / other_count, large, random, settings);
    const auto interferes = [&](const AreaIndex::Hit& hit) {
      const Site& other = sites[hit.id];
      const int apart = site.room + other.room + settings.settlement_gap;
      const int dy = site.centre.y - other.centre.y;
      const int dx = Eastward(site.centre.x, other.centre.x, width);
      // Layouts are square, so the rooms must be apart as squares too.
      return dx * dx + dy * dy < apart * apart ||
             std::max(std::abs(dx), std::abs(dy)) < site.room + other.room + kBothOutskirts;
    };
    const auto heat = [&](int cell) { return Habitability(survey, cell, large); };
    for (int draw = 0; draw < kDrawsForEachSite * (large ? 16 : 1); ++draw) {
      const int cell = BestOfN(
          settings.settlement_tries * (large && draw < kDrawsForEachSite ? 8 : 1),
          [&] { return habitable[random.Below(static_cast<int>(habitable.size()))]; }, heat);
      site.centre = survey.TileOf(cell);
      if (heat(cell) == 0) continue;
      if (std::ranges::any_of(rooms.Find(Rect::Around(site.centre, site.room)), interferes))
        continue;
      if (!IsFirm(terrain, FirstPlot(site.centre).Grown(1))) continue;
      site.seed = Hash(seed, site.centre.x, site.centre.y);
      // A bank or a spit on which no streets can spread is for a hamlet.
      if (!large && site.kind != SettlementKind::kHamlet && !HasHighStreet(terrain, site)) continue;
      sites.push_back(site);
      rooms.Add(
          Rect::Around(site.centre, site.room + std::max(settings.settlement_gap, kBothOutskirts)));
      break;
    }
  }
  NameSites(survey, naming, sites);
  return sites;
}

}  // namespace farfield::surface
