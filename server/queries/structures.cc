// Lists of features and of galaxies.

#include <fmt/format.h>

#include <algorithm>
#include <memory>

#include "queries/overlay.h"
#include "queries/searches.h"
#include "world/region.h"

namespace farfield {
namespace {

// In stars, for each galaxy that a region might hold.
constexpr double kGalaxyPlaceCost = 50;
// Galaxies are drawn in a margin too, so a thin region is more work than its volume says.
constexpr double kGalaxyMarginLy = 1e6;

double GalaxySearchCost(const World& world, const Region& region) {
  return kGalaxyPlaceCost *
         world.generator().galaxy_field().MostGalaxies(region.box().Grown(kGalaxyMarginLy));
}

std::set<std::string> CheckedKinds(const v1::ObjectsQuery& query, std::set<std::string> known) {
  for (const std::string& kind : query.kinds()) {
    if (known.contains(kind)) continue;
    throw Error(ErrorCode::kInvalidArgument, "the kind {} is not one of {}", Quoted(kind),
                fmt::join(known, ", "));
  }
  if (query.kinds().empty()) return known;
  return {query.kinds().begin(), query.kinds().end()};
}

// Features are made a galaxy at a time, and described as they are asked for.
class StructureListing {
 public:
  StructureListing(const World& world, const v1::ObjectsQuery& query, std::set<std::string> known,
                   double max_stars)
      : world_(world),
        region_(Region::Of(world.info(), query)),
        kinds_(CheckedKinds(query, std::move(known))),
        min_radius_ly_(CheckedAmount("the least radius", query.min_radius_ly())),
        budget_(max_stars, "ask for a smaller region"),
        overlay_(world, budget_) {
    budget_.Expect(GalaxySearchCost(world, region_));
    const GalaxyField& galaxy_field = world.generator().galaxy_field();
    const Box box = region_.box().Intersect(world.generator().stars().bounds());
    if (!box.Empty())
      galaxies_ =
          of_galaxies() ? galaxy_field.GalaxiesCentredIn(box) : galaxy_field.GalaxiesTouching(box);
    std::erase_if(galaxies_, [&](const Galaxy& galaxy) {
      return !region_.Touches(Box::Around(galaxy.centre, galaxy.extent_ly()).Intersect(box));
    });
    if (!of_galaxies()) budget_.Expect(Budget::kGalaxyCost * static_cast<double>(galaxies_.size()));
    for (const std::string& content : ContentsOf(world.info(), kinds_))
      std::ranges::copy(overlay_.In(content, region_.box()), std::back_inserter(edited_));
  }

  std::optional<v1::Object> Next() {
    while (const std::optional<Structure> structure = NextGenerated()) {
      v1::Object object = world_.generated().Describe(*structure);
      if (!overlay_.Replaces(object.id())) return object;
    }
    while (next_edited_ < edited_.size()) {
      const auto& [position, object] = *edited_[next_edited_++];
      if (Wanted(object.kind(), position, object.radius_ly())) return object;
    }
    return std::nullopt;
  }

 private:
  bool of_galaxies() const { return kinds_.contains(std::string(kGalaxyKind)); }

  bool Wanted(std::string_view kind, const Position& centre, double radius_ly) const {
    return radius_ly >= min_radius_ly_ && region_.Contains(centre) &&
           kinds_.contains(std::string(kind));
  }

  std::optional<Structure> NextGenerated() {
    while (true) {
      while (next_feature_ < features_.features.size()) {
        const Galaxy& galaxy = galaxies_[next_galaxy_ - 1];
        const Feature& feature = *features_.features[next_feature_++];
        if (Wanted(kFeatureWords[static_cast<size_t>(feature.kind)].kind, galaxy.At(feature.centre),
                   feature.radius_ly)) {
          return Structure{galaxy, feature};
        }
      }
      if (next_galaxy_ == galaxies_.size()) return std::nullopt;
      const Galaxy& galaxy = galaxies_[next_galaxy_++];
      if (!of_galaxies()) {
        features_ = world_.generator().galaxy_field().FeaturesTouching(galaxy, region_.box());
        next_feature_ = 0;
      } else if (Wanted(kGalaxyKind, galaxy.centre, galaxy.radius_ly)) {
        return Structure{galaxy};
      }
    }
  }

  const World& world_;
  Region region_;
  std::set<std::string> kinds_;
  double min_radius_ly_;
  Budget budget_;
  Overlay overlay_;

  std::vector<Galaxy> galaxies_;
  size_t next_galaxy_ = 0;
  FeatureList features_;
  size_t next_feature_ = 0;
  std::vector<const Overlay::Placed*> edited_;
  size_t next_edited_ = 0;
};

ObjectSource List(const World& world, const v1::ObjectsQuery& query, std::set<std::string> known,
                  double max_stars) {
  return [listing = std::make_shared<StructureListing>(world, query, std::move(known), max_stars)] {
    return listing->Next();
  };
}

}  // namespace

ObjectSource ListFeatures(const World& world, const v1::ObjectsQuery& query, double max_stars) {
  std::set<std::string> kinds;
  for (const FeatureWords& words : kFeatureWords) kinds.emplace(words.kind);
  v1::ObjectsQuery rest = query;
  rest.clear_kinds();
  const auto& fields = world.generator().game().site_fields();
  for (const std::string& kind : query.kinds()) {
    const auto is_it = [&](const SiteField& field) { return field.rule().kind == kind; };
    if (std::ranges::none_of(fields, is_it)) rest.add_kinds(kind);
  }
  if (query.kinds().empty()) return List(world, query, std::move(kinds), max_stars);
  for (const SiteField& field : fields) kinds.insert(field.rule().kind);
  ObjectSource sites = ListSites(world, query, max_stars);
  if (rest.kinds().empty()) return sites;
  return [features = List(world, rest, std::move(kinds), max_stars), sites] {
    std::optional<v1::Object> next = features();
    return next ? next : sites();
  };
}

ObjectSource ListGalaxies(const World& world, const v1::ObjectsQuery& query, double max_stars) {
  return List(world, query, {std::string(kGalaxyKind)}, max_stars);
}

}  // namespace farfield
