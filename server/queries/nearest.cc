// The nearest objects that match a filter.

#include <algorithm>
#include <cmath>
#include <map>

#include "queries/matcher.h"
#include "queries/overlay.h"
#include "queries/searches.h"
#include "search/outward.h"
#include "world/region.h"

namespace farfield {
namespace {

using Verdict = Outward::Verdict;

constexpr uint32_t kUsualCount = 10;
constexpr double kFirstStarsLy = 16;
constexpr double kFirstFeaturesLy = 1024;
constexpr double kFirstGalaxiesLy = 1 << 21;
constexpr double kShellPartStars = 8000;
constexpr double kPartGalaxies = 200;
// In stars.
constexpr double kDescribeCost = 50;
constexpr double kFeatureCost = 30;
constexpr double kFeatureBoxCost = 1000;
constexpr double kGalaxyBoxCost = 10000;
constexpr double kBlackHoleCost = 30000;

class NearestSearch {
 public:
  NearestSearch(const World& world, const v1::NearestQuery& query, const Scope& scope)
      : world_(world),
        scope_(scope),
        stars_(world.generator().stars()),
        centre_(Viewpoint(world.info(), query)),
        count_(CountOf(query)),
        limit_ly_(Length(stars_.bounds().SizeLy())),
        budget_(scope.max_stars, "ask for fewer, loosen the filter, or set a greatest distance"),
        matcher_(world, query.filter(), scope, budget_),
        overlay_(world, budget_) {
    if (CheckedAmount("the greatest distance", query.max_distance_ly()) > 0)
      limit_ly_ = std::min(limit_ly_, query.max_distance_ly());
    scope.CheckViewpoint(centre_);
    if (scope.fence) limit_ly_ = std::min(limit_ly_, Length(scope.fence->SizeLy()));
  }

  std::vector<v1::Object> Run() {
    const std::vector<Source> sources = Sources();
    std::vector<Outward> walks;
    for (const Source& source : sources)
      walks.emplace_back(stars_, centre_, source.first_ly, source.judge);
    // All kinds move outwards in step, and edits come first since they replace what is generated.
    for (double done_ly = -1, radius_ly = kFirstStarsLy; done_ly < limit_ly_; radius_ly *= 2) {
      OfferEdited(done_ly, radius_ly);
      for (size_t i = 0; i < sources.size(); ++i) {
        while (const std::optional<Box> box = walks[i].Next(std::min(radius_ly, limit_ly_)))
          sources[i].offer(*box);
      }
      done_ly = radius_ly;
    }
    std::vector<v1::Object> nearest;
    for (auto& [key, object] : found_) nearest.push_back(std::move(object));
    return nearest;
  }

 private:
  struct Source {
    double first_ly;
    Outward::Judge judge;
    std::function<void(const Box&)> offer;
  };

  bool Wants(FeatureKind kind) const { return features_[static_cast<size_t>(kind)]; }

  std::vector<Source> Sources() {
    std::vector<Source> sources;
    if (const LuminosityRange range = matcher_.light().luminosities(); range.low < range.high) {
      sources.push_back({kFirstStarsLy,
                         [this, range](const Box& box) {
                           if (!matcher_.MayMatchStarsIn(box)) return Verdict::kEmpty;
                           return FitStars(stars_, box, range.low, kShellPartStars, budget_);
                         },
                         [this](const Box& box) { OfferStars(box); }});
    }
    for (const SiteField& field : world_.generator().game().site_fields()) {
      if (matcher_.kinds().contains(field.rule().kind)) contents_.emplace(kSitesContent);
      if (!matcher_.MayMatchLightless(field.rule().kind)) continue;
      sources.push_back({std::ldexp(1, kSiteTiers[field.tier()].chunk_log2_ly),
                         [this, &field](const Box& box) {
                           return matcher_.MayMatchLightless(field.rule().kind, &box)
                                      ? FitSites(field, box, budget_)
                                      : Verdict::kEmpty;
                         },
                         [this, &field](const Box& box) { OfferSites(field, box); }});
    }
    if (!stars_.galaxy_field().home()) return sources;
    for (const FeatureWords& words : kFeatureWords)
      features_.push_back(matcher_.MayMatchLightless(words.kind));
    if (std::ranges::count(features_, true) > (Wants(FeatureKind::kBlackHole) ? 1 : 0)) {
      sources.push_back({kFirstFeaturesLy, [this](const Box& box) { return FitsFeatures(box); },
                         [this](const Box& box) { OfferFeatures(box); }});
    }
    if (Wants(FeatureKind::kBlackHole) || matcher_.MayMatchLightless(kGalaxyKind)) {
      sources.push_back({kFirstGalaxiesLy, [this](const Box& box) { return FitsGalaxies(box); },
                         [this](const Box& box) { OfferGalaxies(box); }});
    }
    return sources;
  }

  Verdict FitsGalaxies(const Box& box) const {
    return stars_.galaxy_field().MostGalaxies(box) > kPartGalaxies ? Verdict::kTooLarge
                                                                   : Verdict::kFits;
  }

  Verdict FitsFeatures(const Box& box) {
    if (FitsGalaxies(box) == Verdict::kTooLarge) return Verdict::kTooLarge;
    budget_.Spend(kFeatureBoxCost);
    if (stars_.galaxy_field().GalaxiesTouching(box).empty()) return Verdict::kEmpty;
    return std::ranges::max(box.SizeLy()) > Field::kWidestLy ? Verdict::kTooLarge : Verdict::kFits;
  }

  // With its members, if it is a star.
  void Offer(double distance_ly, v1::Object object) {
    if (distance_ly > limit_ly_) return;
    budget_.Spend(kDescribeCost);
    if (!scope_.Holds(object)) return;
    for (v1::Object& member : matcher_.MembersThatMatch(object))
      Keep(distance_ly, std::move(member));
    if (matcher_.Matches(object)) Keep(distance_ly, std::move(object));
  }

  void Keep(double distance_ly, v1::Object object) {
    object.set_distance_ly(distance_ly);
    std::pair key(distance_ly, object.id());
    found_.emplace(std::move(key), std::move(object));
    if (found_.size() > count_) found_.erase(std::prev(found_.end()));
    if (found_.size() == count_) limit_ly_ = found_.rbegin()->first.first;
  }

  void OfferEdited(double beyond_ly, double radius_ly) {
    const Box box = Box::Around(centre_, std::min(radius_ly, limit_ly_) * 1.001);
    for (const std::string& content : contents_) {
      for (const Overlay::Placed* placed : overlay_.In(content, Inside(box), Least())) {
        const double distance_ly = Length(placed->position - centre_);
        const std::string& kind = placed->object.kind();
        const bool may_do =
            matcher_.kinds().contains(kind) || (kind == kStarKind && matcher_.wants_members());
        if (distance_ly > beyond_ly && distance_ly <= radius_ly && may_do &&
            matcher_.light().Matches(placed->object))
          Offer(distance_ly, placed->object);
      }
    }
  }

  // An object may lie on the world's very edge.
  Box Inside(const Box& box) const { return box.Intersect(stars_.bounds().Grown(1)); }
  double Least() const { return matcher_.light().min_luminosity_solar(); }

  void OfferStars(const Box& box) {
    GenerateWithin(stars_, box, matcher_.light().luminosities(), budget_, batch_);
    const Offsets offsets(batch_, centre_);
    std::vector<std::pair<double, size_t>> near;
    for (size_t row = 0; row < batch_.count; ++row) {
      if (matcher_.light().Matches(batch_, row)) near.emplace_back(Length(offsets[row]), row);
    }
    std::erase_if(near, [&](const auto& star) { return star.first > limit_ly_; });
    if (near.empty()) return;
    overlay_.In(kStarsContent, box, Least());
    if (matcher_.minds_members()) overlay_.ReadSystems(box);
    std::ranges::sort(near);
    for (const auto& [distance_ly, row] : near) {
      if (distance_ly > limit_ly_) break;
      const Star star = batch_[row];
      if (scope_.Holds(star.position) && !overlay_.Replaces(star) &&
          (overlay_.ChangesSystemOf(star) || matcher_.MatchesGenerated(star)))
        Offer(distance_ly, world_.generated().Describe(star));
    }
  }

  void OfferSites(const SiteField& field, const Box& box) {
    std::vector<std::pair<double, Position>> near;
    for (const Position& position : field.In(box))
      near.emplace_back(Length(position - centre_), position);
    if (!near.empty()) overlay_.In(kSitesContent, box);
    std::ranges::sort(near);
    for (const auto& [distance_ly, position] : near) {
      const SpaceSite site{&field, position};
      if (distance_ly > limit_ly_) break;
      if (!overlay_.Replaces(Game::Id(site))) Offer(distance_ly, world_.generated().Describe(site));
    }
  }

  void OfferStructure(const Structure& structure, const Position& position) {
    const double distance_ly = Length(position - centre_);
    if (distance_ly > limit_ly_) return;
    v1::Object object = world_.generated().Describe(structure);
    if (!overlay_.Replaces(object.id())) Offer(distance_ly, std::move(object));
  }

  void OfferFeatures(const Box& box) {
    overlay_.In(kFeaturesContent, box);
    for (const Galaxy& galaxy : stars_.galaxy_field().GalaxiesTouching(box)) {
      const FeatureList list = stars_.galaxy_field().FeaturesTouching(galaxy, box);
      budget_.Spend(kFeatureCost * static_cast<double>(list.features.size()));
      for (const Feature* feature : list.features) {
        const Position position = galaxy.At(feature->centre);
        if (Wants(feature->kind) && feature->kind != FeatureKind::kBlackHole &&
            box.Contains(position)) {
          OfferStructure({galaxy, *feature}, position);
        }
      }
    }
  }

  // A black hole is at its galaxy's centre, so finding it takes none of the other features.
  void OfferGalaxies(const Box& box) {
    budget_.Spend(kGalaxyBoxCost);
    const bool galaxies = matcher_.MayMatchLightless(kGalaxyKind);
    if (galaxies) overlay_.In(kGalaxiesContent, box);
    for (const Galaxy& galaxy : stars_.galaxy_field().GalaxiesCentredIn(box)) {
      if (galaxies) OfferStructure({galaxy}, galaxy.centre);
      if (!Wants(FeatureKind::kBlackHole) || Length(galaxy.centre - centre_) > limit_ly_) continue;
      budget_.Spend(kBlackHoleCost);
      overlay_.In(kFeaturesContent, Box::Around(galaxy.centre, 0));
      if (const auto hole = stars_.galaxy_field().FindFeature(galaxy, FeatureKind::kBlackHole, {}))
        OfferStructure({galaxy, *hole}, galaxy.centre);
    }
  }

  const World& world_;
  const Scope& scope_;
  const StarField& stars_;
  Position centre_;
  uint32_t count_;
  // Nothing farther can be in the answer.
  double limit_ly_;
  Budget budget_;
  Matcher matcher_;
  Overlay overlay_;
  // Of the tiers whose edits may match.
  std::set<std::string> contents_ = ContentsOf(world_.info(), matcher_.kinds());
  // By FeatureKind.
  std::vector<bool> features_;
  StarBatch batch_;
  std::map<std::pair<double, std::string>, v1::Object> found_;
};

}  // namespace

uint32_t CountOf(const v1::NearestQuery& query) {
  if (query.count() <= kMaxNearest) return query.count() == 0 ? kUsualCount : query.count();
  throw Error(ErrorCode::kTooLarge,
              "the count is {}, and the limit is {}: for more, list what is in a sphere",
              query.count(), kMaxNearest);
}

std::vector<v1::Object> FindNearestInSpace(const World& world, const v1::NearestQuery& query,
                                           const Scope& scope) {
  return NearestSearch(world, query, scope).Run();
}

std::vector<v1::Object> FindNearest(const World& world, const v1::NearestQuery& query,
                                    const Scope& scope) {
  if (!query.planet().empty()) return FindNearestOnGround(world, query, scope, 0);
  if (query.has_x() || query.has_y())
    throw Error(ErrorCode::kInvalidArgument, R"(a tile needs a planet, such as "spawn")");
  std::vector<v1::Object> found = FindNearestInSpace(world, query, scope);
  if (world.generator().game().grounded().empty()) return found;
  const double limit_ly = found.size() == CountOf(query)
                              ? std::max(found.back().distance_ly(), 1e-9)
                              : query.max_distance_ly();
  std::ranges::move(FindNearestOnGround(world, query, scope, limit_ly), std::back_inserter(found));
  std::ranges::stable_sort(found, {}, &v1::Object::distance_ly);
  found.resize(std::min<size_t>(found.size(), CountOf(query)));
  return found;
}

}  // namespace farfield
