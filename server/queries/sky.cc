// The sky, with edits applied.

#include "search/sky.h"

#include <algorithm>
#include <cmath>
#include <memory>

#include "queries/overlay.h"
#include "queries/searches.h"
#include "search/dust.h"

namespace farfield {
namespace {

constexpr double kNakedEye = 6.5;
constexpr double kMostMagnitude = 40;

double CheckedMagnitude(const v1::SkyQuery& query) {
  const double magnitude = query.has_magnitude() ? query.magnitude() : kNakedEye;
  if (!(std::abs(magnitude) <= kMostMagnitude)) {
    throw Error(ErrorCode::kInvalidArgument, "the magnitude is {}, but must be from -{} to {}",
                magnitude, kMostMagnitude, kMostMagnitude);
  }
  return magnitude;
}

class Sky {
 public:
  Sky(const World& world, const v1::SkyQuery& query, double max_stars)
      : world_(world),
        eye_(Viewpoint(world.info(), query)),
        magnitude_(CheckedMagnitude(query)),
        budget_(max_stars, "ask for a lower magnitude, since each one less is a third of the work"),
        overlay_(world, budget_) {
    const StarField& stars = world.generator().stars();
    budget_.Expect(SkyCost(stars, eye_, magnitude_));
    AddEdited();
    generated_ = GeneratedSky(stars, eye_, magnitude_, budget_);
    for (const SeenStar& seen : generated_) {
      if (!overlay_.Replaces(seen.star)) lights_.push_back({seen.magnitude, &seen.star});
    }
    std::ranges::stable_sort(lights_, {}, &Light::magnitude);
  }

  std::optional<v1::Object> Next() {
    if (next_ == lights_.size()) return std::nullopt;
    const Light& light = lights_[next_++];
    v1::Object star =
        light.edited ? light.edited->object : world_.generated().Describe(*light.star);
    star.set_distance_ly(
        Length((light.edited ? light.edited->position : light.star->position) - eye_));
    // Rounding down keeps the order, and keeps it within the magnitude that was asked for.
    star.set_magnitude(std::floor(light.magnitude * 1000) / 1000);
    return star;
  }

 private:
  // One of the two is set.
  struct Light {
    double magnitude;
    const Star* star = nullptr;
    const Overlay::Placed* edited = nullptr;
  };

  // Each tier is read as far as its brightest could be seen, and the last has no brightest.
  std::vector<const Overlay::Placed*> EditedInReach() {
    std::vector<const Overlay::Placed*> found;
    const Box world = world_.generator().stars().bounds().Grown(1);
    double ceiling = INFINITY;
    for (int tier = world_.info().tiers_size() - 1; tier >= 0; --tier) {
      if (world_.info().tiers(tier).content() != kStarsContent) continue;
      const double floor = world_.info().tiers(tier).min_luminosity_solar();
      const Box box =
          std::isinf(ceiling)
              ? world
              : Box::Around(eye_, VisibleWithinLy(ceiling, magnitude_)).Intersect(world);
      for (const Overlay::Placed* placed : overlay_.In(kStarsContent, box, floor)) {
        if (placed->object.luminosity_solar() < ceiling) found.push_back(placed);
      }
      ceiling = floor;
    }
    return found;
  }

  void AddEdited() {
    double farthest_ly = 0;
    for (const Overlay::Placed* placed : EditedInReach()) {
      const v1::Object& star = placed->object;
      const double distance_ly = Length(placed->position - eye_);
      if (star.kind() != kStarKind || star.luminosity_solar() <= 0 || distance_ly == 0) continue;
      const double clear =
          ApparentMagnitude(star.luminosity_solar(), star.temperature_k(), distance_ly);
      if (clear > magnitude_) continue;
      lights_.push_back({.magnitude = clear, .edited = placed});
      farthest_ly = std::max(farthest_ly, distance_ly);
    }
    if (lights_.empty()) return;
    DustView dust(world_.generator().galaxy_field(), eye_, farthest_ly, budget_);
    for (Light& light : lights_) light.magnitude += dust.To(light.edited->position);
    std::erase_if(lights_, [&](const Light& light) { return light.magnitude > magnitude_; });
  }

  const World& world_;
  Position eye_;
  double magnitude_;
  Budget budget_;
  Overlay overlay_;
  std::vector<SeenStar> generated_;
  std::vector<Light> lights_;
  size_t next_ = 0;
};

}  // namespace

ObjectSource ListSky(const World& world, const v1::SkyQuery& query, double max_stars) {
  return [sky = std::make_shared<Sky>(world, query, max_stars)] { return sky->Next(); };
}

}  // namespace farfield
