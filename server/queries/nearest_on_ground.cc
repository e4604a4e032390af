// The nearest sites and created objects on planets' ground.

#include <algorithm>
#include <cmath>

#include "queries/matcher.h"
#include "queries/searches.h"
#include "wire/content/system_message.h"
#include "wire/sites.h"
#include "wire/systems.h"
#include "world/surface.h"

namespace farfield {
namespace {

// In stars.
constexpr double kPlanetCost = 5e5;
constexpr double kCharacterCost = 2e4;
constexpr double kDrawCost = 2;
constexpr double kGroundObjectCost = 20;

// On one planet, a filter that names no kind means any site.
v1::Filter FilterOnGround(const World& world, const v1::NearestQuery& query, const Scope& scope) {
  v1::Filter filter = query.filter();
  if (query.planet().empty() || !filter.kinds().empty()) return filter;
  Budget unspent(scope.max_stars, "");
  const Matcher named(world, filter, scope, unspent);
  if (!named.kinds().contains(std::string(kStarKind))) return filter;
  for (const auto& [rule, chooser] : world.generator().game().grounded())
    filter.add_kinds(rule->kind);
  return filter;
}

class GroundSearch {
 public:
  GroundSearch(const World& world, const v1::NearestQuery& query, const Scope& scope)
      : world_(world),
        query_(query),
        scope_(scope),
        count_(CountOf(query)),
        limit_tiles_(CheckedAmount("the greatest distance", query.max_distance_tiles())),
        budget_(scope.max_stars,
                "ask for fewer, loosen the filter, name a planet, or set a greatest distance"),
        matcher_(world, FilterOnGround(world, query, scope), scope, budget_) {}

  std::vector<v1::Object> OnOnePlanet() && {
    if (query_.has_x() != query_.has_y())
      throw Error(ErrorCode::kInvalidArgument, "give both x and y, or neither");
    if (query_.has_position() || query_.max_distance_ly() > 0)
      throw Error(
          ErrorCode::kInvalidArgument,
          "a search of one planet goes by tiles, and takes no position or distance in space");
    const v1::Object body = FindPlanet(world_, scope_.PlanetOf(world_, query_.planet()));
    Search(body, SurfaceOf(world_, body));
    return std::move(found_);
  }

  std::vector<v1::Object> PlanetByPlanet(double limit_ly) && {
    const auto& rules = world_.generator().game().grounded();
    if (std::ranges::none_of(rules, [&](const auto& rule) { return Wants(*rule.first); }))
      return {};
    v1::NearestQuery bodies;
    if (query_.has_position()) *bodies.mutable_position() = query_.position();
    bodies.set_max_distance_ly(limit_ly);
    bodies.mutable_filter()->set_where(std::string(kSolidBodies));
    *bodies.mutable_filter()->mutable_realms() = query_.filter().realms();
    for (uint32_t done = 0; found_.size() < count_; done = bodies.count()) {
      if (done == kMaxNearest) budget_.Spend(HUGE_VAL);
      bodies.set_count(std::min(std::max(done * 8, 32U), kMaxNearest));
      const std::vector<v1::Object> near = FindNearestInSpace(world_, bodies, scope_);
      for (size_t n = done; n < near.size() && found_.size() < count_; ++n) Consider(near[n]);
      if (near.size() < bodies.count()) break;
    }
    return std::move(found_);
  }

 private:
  bool Wants(const SiteRule& rule) const {
    return matcher_.MayMatchLightless(rule.kind) ||
           (world_.head() > 0 && matcher_.kinds().contains(rule.kind));
  }

  void Consider(const v1::Object& body) {
    budget_.Spend(kCharacterCost);
    if (!world_.NewestSurfaceSettings()->enabled && !world_.ledger().FindPin(body.id())) return;
    const SurfaceRecord record = SurfaceOf(world_, body);
    GroundSites sites(world_.generator(), record.planet, SurfaceBasisOf(record.body).value(),
                      world_.generated().Surfaces().CharacterOf(world_.ledger(), record).get());
    sites.Keep([&](const SiteRule& rule) { return Wants(rule); });
    if (sites.any()) Search(body, record);
  }

  // In ever larger squares.
  void Search(const v1::Object& body, const SurfaceRecord& record) {
    budget_.Spend(kPlanetCost);
    const Surface surface(world_, {record});
    const int width = surface.planet().width();
    const surface::Point from = query_.has_x()
                                    ? surface::Point{surface::Wrap(query_.x(), width), query_.y()}
                                    : surface.planet().LandingPlace();
    if (from.y < 0 || from.y >= width / 2)
      throw Error(ErrorCode::kOutOfRange, "row {} is past a pole: this planet has rows 0 to {}",
                  from.y, width / 2 - 1);
    GroundSites sites = surface.Sites();
    sites.Keep([&](const SiteRule& rule) { return Wants(rule); });
    const double limit = limit_tiles_ > 0 ? std::min<double>(limit_tiles_, width) : width;
    const size_t before = found_.size();
    for (double reach = 16; found_.size() < count_ && reach < 2 * std::max(limit, 16.0);
         reach *= 2) {
      found_.resize(before);
      for (auto& [key, object] : Within(surface, sites, from, std::min(reach, limit))) {
        CopyPosition(body, object);
        object.set_realm(body.realm());
        if (object.gone() || !matcher_.Matches(object)) continue;
        if (body.has_distance_ly()) object.set_distance_ly(body.distance_ly());
        object.set_distance_tiles(key.first);
        found_.push_back(std::move(object));
        if (found_.size() == count_) return;
      }
    }
  }

  // By distance and id.
  std::map<std::pair<double, std::string>, v1::Object> Within(const Surface& surface,
                                                              const GroundSites& sites,
                                                              surface::Point from, double reach) {
    const int width = surface.planet().width();
    surface::Rect area = surface::Rect::Around(from, static_cast<int>(reach) + 1);
    area.width = std::min(area.width, width);
    std::map<std::pair<double, std::string>, v1::Object> near;
    const auto add = [&](const v1::Object& object) {
      budget_.Spend(kGroundObjectCost);
      if (!matcher_.kinds().contains(object.kind()) ||
          !(object.has_site() || IsGroundSiteId(object.id())))
        return;
      const double distance = DistancesTo(AreaOf(object), MakeTile(from.x, from.y), width).nearest;
      if (distance <= reach) near.try_emplace({distance, object.id()}, object);
    };
    // Edits come first, since they replace what is generated.
    surface.ForEachEdit(
        area,
        [&](int /*x*/, int /*y*/, const v1::EditedTile& /*tile*/) { budget_.Spend(kDrawCost); },
        add);
    if (!sites.any()) return near;
    for (const ChunkKey& key :
         ChunksOf(surface.record().id, width, MakeArea(area.x, area.y, area.width, area.height))) {
      budget_.Spend(1 + kDrawCost * sites.DrawsInPlot());
      for (const GroundSite& site :
           sites.In(surface.planet(), {static_cast<int>(key.cell[0]) * kChunkSide,
                                       static_cast<int>(key.cell[1]) * kChunkSide}))
        add(surface.Describe(site, Hidden::kIncluded));
    }
    return near;
  }

  const World& world_;
  const v1::NearestQuery& query_;
  const Scope& scope_;
  const uint32_t count_;
  const double limit_tiles_;
  Budget budget_;
  Matcher matcher_;
  std::vector<v1::Object> found_;
};

}  // namespace

std::vector<v1::Object> FindNearestOnGround(const World& world, const v1::NearestQuery& query,
                                            const Scope& scope, double limit_ly) {
  GroundSearch search(world, query, scope);
  return query.planet().empty() ? std::move(search).PlanetByPlanet(limit_ly)
                                : std::move(search).OnOnePlanet();
}

}  // namespace farfield
