// The nearest objects that match a filter.

#include <algorithm>
#include <cmath>
#include <map>

#include "search/outward.h"
#include "world/filter.h"
#include "world/overlay.h"
#include "world/region.h"
#include "world/searches.h"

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
  NearestSearch(const World& world, const v1::NearestQuery& query, double max_stars,
                const CostlyTest& also)
      : world_(world),
        stars_(world.generator().stars()),
        centre_(Viewpoint(world.info(), query)),
        count_(query.count() == 0 ? kUsualCount : query.count()),
        limit_ly_(Length(stars_.bounds().SizeLy())),
        filter_(query.filter(), stars_.populations()),
        also_(also),
        budget_(max_stars, "ask for fewer, loosen the filter, or set a greatest distance"),
        overlay_(world, budget_) {
    if (count_ > kMaxNearest) {
      throw Error(ErrorCode::kTooLarge,
                  "the count is {}, and the limit is {}: for more, list what is in a sphere",
                  count_, kMaxNearest);
    }
    if (CheckedAmount("the greatest distance", query.max_distance_ly()) > 0)
      limit_ly_ = std::min(limit_ly_, query.max_distance_ly());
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
          (this->*sources[i].offer)(*box);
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
    void (NearestSearch::*offer)(const Box&);
  };

  bool Wants(FeatureKind kind) const { return features_[static_cast<size_t>(kind)]; }

  std::vector<Source> Sources() {
    std::vector<Source> sources;
    if (const LuminosityRange range = filter_.luminosities(); range.low < range.high) {
      sources.push_back({kFirstStarsLy,
                         [this, range](const Box& box) {
                           return FitStars(stars_, box, range.low, kShellPartStars, budget_);
                         },
                         &NearestSearch::OfferStars});
    }
    if (!stars_.galaxy_field().home()) return sources;
    for (const FeatureWords& words : kFeatureWords)
      features_.push_back(filter_.MatchesAll(words.kind));
    if (std::ranges::count(features_, true) > (Wants(FeatureKind::kBlackHole) ? 1 : 0)) {
      sources.push_back({kFirstFeaturesLy, [this](const Box& box) { return FitsFeatures(box); },
                         &NearestSearch::OfferFeatures});
    }
    if (Wants(FeatureKind::kBlackHole) || filter_.MatchesAll(kGalaxyKind)) {
      sources.push_back({kFirstGalaxiesLy, [this](const Box& box) { return FitsGalaxies(box); },
                         &NearestSearch::OfferGalaxies});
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

  void Offer(double distance_ly, v1::Object object) {
    if (distance_ly > limit_ly_) return;
    budget_.Spend(kDescribeCost + also_.cost);
    if (also_.passes && !also_.passes(object)) return;
    object.set_distance_ly(distance_ly);
    std::pair key(distance_ly, object.id());
    found_.emplace(std::move(key), std::move(object));
    if (found_.size() > count_) found_.erase(std::prev(found_.end()));
    if (found_.size() == count_) limit_ly_ = found_.rbegin()->first.first;
  }

  void OfferEdited(double beyond_ly, double radius_ly) {
    const Box box = Box::Around(centre_, std::min(radius_ly, limit_ly_) * 1.001);
    for (const std::string& content : ContentsOf(world_.info(), filter_.kinds())) {
      for (const Overlay::Placed* placed : overlay_.In(content, Inside(box), Least())) {
        const double distance_ly = Length(placed->position - centre_);
        if (distance_ly > beyond_ly && distance_ly <= radius_ly && filter_.Matches(placed->object))
          Offer(distance_ly, placed->object);
      }
    }
  }

  // An object may lie on the world's very edge.
  Box Inside(const Box& box) const { return box.Intersect(stars_.bounds().Grown(1)); }
  double Least() const { return filter_.min_luminosity_solar(); }

  void OfferStars(const Box& box) {
    GenerateWithin(stars_, box, filter_.luminosities(), budget_, batch_);
    const Offsets offsets(batch_, centre_);
    std::vector<std::pair<double, size_t>> near;
    for (size_t row = 0; row < batch_.count; ++row) {
      if (filter_.Matches(batch_, row)) near.emplace_back(Length(offsets[row]), row);
    }
    std::erase_if(near, [&](const auto& star) { return star.first > limit_ly_; });
    if (near.empty()) return;
    overlay_.In(kStarsContent, box, Least());
    std::ranges::sort(near);
    for (const auto& [distance_ly, row] : near) {
      if (distance_ly > limit_ly_) break;
      budget_.Spend(also_.may_pass_cost);
      if (also_.may_pass && !also_.may_pass(batch_[row])) continue;
      if (!overlay_.Replaces(batch_[row]))
        Offer(distance_ly, world_.generated().Describe(batch_[row]));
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
    const bool galaxies = filter_.MatchesAll(kGalaxyKind);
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
  const StarField& stars_;
  Position centre_;
  uint32_t count_;
  // Nothing farther can be in the answer.
  double limit_ly_;
  Filter filter_;
  const CostlyTest& also_;
  Budget budget_;
  Overlay overlay_;
  // By FeatureKind.
  std::vector<bool> features_;
  StarBatch batch_;
  std::map<std::pair<double, std::string>, v1::Object> found_;
};

}  // namespace

std::vector<v1::Object> FindNearest(const World& world, const v1::NearestQuery& query,
                                    double max_stars, const CostlyTest& also) {
  return NearestSearch(world, query, max_stars, also).Run();
}

}  // namespace farfield
