#include "generate/ground_sites.h"

#include <fmt/core.h>

#include <charconv>

#include "core/random.h"
#include "generate/scatter/best_of_n.h"

namespace farfield {
namespace {

using surface::Point;
using surface::Rect;
using surface::TileField;

double CountInPlot(const SiteRule& rule) {
  return rule.density * GroundSites::kPlot * GroundSites::kPlot / 1e6;
}

// Gives a filter every field that it may ask about.
void Complete(surface::Land& land) {
  surface::Samples& at = land.at;
  const size_t had = at.columns;
  at.Reserve(at.count, TileField::kBiome);
  for (size_t column = had; column < at.columns; ++column)
    std::fill_n(at[static_cast<TileField>(column)].data(), at.count, 0.F);
  for (size_t i = 0; i < at.count; ++i) {
    at.ground_number[i] = static_cast<float>(land.ground[i]);
    at.biome_number[i] = land.biome[i];
  }
}

bool IsAfloat(const surface::Land& land, size_t i) {
  return land.ground[i] == surface::Ground::kWater || land.ground[i] == surface::Ground::kLava;
}

bool IsSettled(const surface::Planet& planet, const Rect& area) {
  return !planet.works().site_index().Find(area).empty();
}

}  // namespace

std::string GroundSite::Suffix() const {
  return fmt::format("t{}_{}_{}", corner.x, corner.y, rule->kind);
}
std::string GroundSite::Name() const {
  return fmt::format("{} {}-{}", rule->title, corner.x, corner.y);
}

GroundSites::GroundSites(const Generator& generator, std::string_view planet,
                         const SurfaceBasis& basis, const surface::Character* character) {
  const Game& game = generator.game();
  if (game.grounded().empty()) return;
  // What a created star's planet keeps is all that is sure to last as long as its ground.
  const auto [star_id, suffix] = SplitBodyId(planet);
  const std::optional<Star> star = generator.StarWithId(star_id);
  const System system =
      star ? generator.SystemOf(*star, SystemDepth::kEverything) : CausesOf(basis).AsSystem();
  Subject subject = star ? Subject::Of(*star, game.realms()) : Subject();
  subject.system = &system;
  std::vector<Marks> marks;
  if (star) game.traits().MarkBodies(subject, marks);
  const Body* body = star ? FindBody(system, suffix) : &system.bodies[1];
  if (!body) return;
  subject.Become(system.IndexOf(*body));
  subject.known |= Subject::kTraits;
  for (const auto& [rule, chooser] : game.grounded()) {
    const uint64_t seed = Hash(Hash(chooser.seed(), basis.seed), planet);
    if (UnitInterval(seed) >= rule->chance) continue;
    surface::TileFilter where = chooser.where().OnTiles(subject, character);
    if (!where.never()) kinds_.push_back({rule, seed, std::move(where)});
  }
}

void GroundSites::Keep(const std::function<bool(const SiteRule&)>& wanted) {
  std::erase_if(kinds_, [&](const Kind& kind) { return !wanted(*kind.rule); });
}

double GroundSites::DrawsInPlot() const {
  double draws = 0;
  for (const Kind& kind : kinds_) draws += CountInPlot(*kind.rule) * kind.rule->tries;
  return draws;
}

void GroundSites::Scatter(const Kind& kind, const surface::Planet& planet, Point corner,
                          std::vector<GroundSite>& sites) {
  const SiteRule& rule = *kind.rule;
  Random random(Hash(kind.seed, corner.x, corner.y));
  const auto count = static_cast<size_t>(CountInPlot(rule) + random.Unit());
  if (count == 0) return;
  // Each is judged by the tile in its middle.
  const int half = rule.size / 2;
  std::vector<Point> middles(count * rule.tries);
  for (Point& middle : middles) {
    middle.x = corner.x + random.Below(kPlot - rule.size + 1) + half;
    middle.y = corner.y + random.Below(kPlot - rule.size + 1) + half;
  }
  surface::Land land = planet.terrain().ReadEach(middles);
  Complete(land);
  const bool may_float =
      kind.where.Reads(TileField::kGround) || kind.where.Reads(TileField::kBiome);
  const bool lowest = rule.prefer.starts_with('-');
  const auto preferred =
      std::ranges::find(surface::kTileFieldNames, rule.prefer.substr(lowest ? 1 : 0));
  const auto area_of = [&](size_t i) {
    return Rect{middles[i].x - half, middles[i].y - half, rule.size, rule.size};
  };
  const size_t first = sites.size();
  const auto heat = [&](size_t i) {
    const Rect area = area_of(i);
    const auto overlaps = [&](const GroundSite& other) {
      return !other.Area().Intersect(area).Empty();
    };
    if (kind.where.Matches(land.at, i, 1) == 0 || (!may_float && IsAfloat(land, i)) ||
        IsSettled(planet, area) || std::ranges::any_of(std::span(sites).subspan(first), overlaps))
      return -HUGE_VALF;
    if (preferred == surface::kTileFieldNames.end()) return 0.F;
    return land.at[static_cast<TileField>(preferred - surface::kTileFieldNames.begin())][i] *
           (lowest ? -1.F : 1.F);
  };
  for (size_t next = 0; next < middles.size();) {
    const size_t best = BestOfN(
        rule.tries, [&] { return next++; }, heat);
    if (heat(best) == -HUGE_VALF) continue;
    const Rect area = area_of(best);
    bool fits = true;
    if (rule.size > 1) {
      const surface::Land under = planet.terrain().Read(surface::Window::Of(area));
      for (size_t i = 0; i < area.size(); ++i) fits &= IsAfloat(under, i) == IsAfloat(land, best);
    }
    if (fits)
      sites.push_back(
          {&rule, {area.x, area.y}, Hash(Hash(kind.seed, "properties"), area.x, area.y)});
  }
}

std::vector<GroundSite> GroundSites::In(const surface::Planet& planet, Point plot) const {
  std::vector<GroundSite> sites;
  for (const Kind& kind : kinds_)
    Scatter(kind, planet, {plot.x / kPlot * kPlot, plot.y / kPlot * kPlot}, sites);
  return sites;
}

std::optional<GroundSite> GroundSites::WithSuffix(const surface::Planet& planet,
                                                  std::string_view suffix) const {
  const size_t gap = suffix.find('_');
  if (gap == std::string_view::npos || gap == 0) return std::nullopt;
  Point tile{-1, -1};
  std::from_chars(suffix.data() + 1, suffix.data() + gap, tile.x);
  std::from_chars(suffix.data() + gap + 1, suffix.data() + suffix.size(), tile.y);
  if (!Rect{0, 0, planet.width(), planet.height()}.Contains(tile.x, tile.y)) return std::nullopt;
  GroundSites own = *this;
  own.Keep([&](const SiteRule& rule) { return GroundSite{&rule, tile}.Suffix() == suffix; });
  for (const GroundSite& site : own.In(planet, tile)) {
    if (site.corner == tile) return site;
  }
  return std::nullopt;
}

}  // namespace farfield
