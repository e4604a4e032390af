// Lists of sites in space.

#include <algorithm>
#include <memory>

#include "queries/overlay.h"
#include "queries/searches.h"
#include "world/region.h"

namespace farfield {
namespace {

constexpr double kPartSites = 1000;
constexpr double kPartBlocks = 8;
// In stars: bounding the density in a box, starting on a block, placing a site, and describing one.
constexpr double kSiteBoundCost = 150;
constexpr double kSiteBlockCost = 200;
constexpr double kSitePlaceCost = 10;
constexpr double kSiteCost = 50;

// The region is halved again and again, for each kind in turn.
class SiteListing {
 public:
  SiteListing(const World& world, const v1::ObjectsQuery& query, double max_stars)
      : world_(world),
        region_(Region::Of(world.info(), query)),
        budget_(max_stars, "ask for a smaller region") {
    const Box box = region_.box().Intersect(world.generator().stars().bounds());
    for (const SiteField& field : world.generator().game().site_fields()) {
      if (std::ranges::count(query.kinds(), field.rule().kind) == 0 || query.min_radius_ly() > 0)
        continue;
      if (field.rule().follow.empty() && field.rule().where.empty())
        budget_.Expect(kSiteCost * field.Most(box));
      waiting_.emplace_back(&field, box);
    }
    if (waiting_.empty()) return;
    edited_ = overlay_.In(kSitesContent, region_.box());
    std::erase_if(edited_, [&](const Overlay::Placed* placed) {
      return !region_.Contains(placed->position) ||
             std::ranges::count(query.kinds(), placed->object.kind()) == 0;
    });
  }

  std::optional<v1::Object> Next() {
    while (!ready_.empty() || !waiting_.empty()) {
      if (ready_.empty()) {
        TakePart();
        continue;
      }
      const SpaceSite site = ready_.back();
      ready_.pop_back();
      budget_.Spend(kSiteCost);
      if (region_.Contains(site.position) && !overlay_.Replaces(Game::Id(site)))
        return world_.generated().Describe(site);
    }
    return next_edited_ < edited_.size() ? std::optional(edited_[next_edited_++]->object)
                                         : std::nullopt;
  }

 private:
  void TakePart() {
    const auto [field, box] = waiting_.back();
    waiting_.pop_back();
    if (!region_.Touches(box)) return;
    const Outward::Verdict verdict = FitSites(*field, box, budget_);
    if (verdict == Outward::Verdict::kFits) {
      for (const Position& position : field->In(box)) ready_.push_back({field, position});
    } else if (verdict == Outward::Verdict::kTooLarge) {
      for (const Box& half : box.Halves()) waiting_.emplace_back(field, half);
    }
  }

  const World& world_;
  Region region_;
  Budget budget_;
  Overlay overlay_{world_, budget_};
  std::vector<std::pair<const SiteField*, Box>> waiting_;
  std::vector<SpaceSite> ready_;
  std::vector<const Overlay::Placed*> edited_;
  size_t next_edited_ = 0;
};

}  // namespace

Outward::Verdict FitSites(const SiteField& field, const Box& box, Budget& budget) {
  budget.Spend(kSiteBoundCost);
  const double most = field.Most(box);
  if (most == 0) return Outward::Verdict::kEmpty;
  const double blocks = field.LeastBlocks(box);
  if (most > kPartSites || blocks > kPartBlocks) return Outward::Verdict::kTooLarge;
  budget.Spend(kSiteBlockCost * blocks + kSitePlaceCost * most);
  return Outward::Verdict::kFits;
}

ObjectSource ListSites(const World& world, const v1::ObjectsQuery& query, double max_stars) {
  return [listing = std::make_shared<SiteListing>(world, query, max_stars)] {
    return listing->Next();
  };
}

}  // namespace farfield
