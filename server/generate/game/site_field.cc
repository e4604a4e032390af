#include "generate/game/site_field.h"

#include <algorithm>

#include "core/error.h"
#include "core/hash.h"
#include "core/text.h"

namespace farfield {
namespace {

// In a chunk: of any tier but the first, and of that.
constexpr double kSparseSites = 24;
constexpr double kMostSites = 4000;
// In the middle of an arm, young stars are about this many times as dense as near the Sun.
constexpr double kArmYouth = 4;

Scatter ScatterOfSites(uint64_t seed, double min_distance_ly, int dimensions) {
  return Scatter({.seed = seed,
                  .dimensions = dimensions,
                  .min_distance_ly = min_distance_ly,
                  .interference_ly = min_distance_ly});
}

}  // namespace

// For Scatter::Cover.
struct SiteField::Narrowed {
  Narrowed Within(const Box& box) const { return {field, share, field.DensityIn(box, share)}; }
  const DensityRange& range() const { return densities; }

  const SiteField& field;
  double share;
  DensityRange densities;
};

SiteField::SiteField(const StarField& stars, const GameTables& tables, const Realms& realms,
                     const SiteRule& rule)
    : stars_(stars),
      realms_(realms),
      rule_(rule),
      where_(rule.where, Vocabulary::OfSite(tables, rule)),
      followed_(FollowedBy(tables, rule)),
      scatter_(ScatterOfSites(
          Hash(Hash(stars.galaxy_field().seed(), "sites"), std::string_view(rule.kind)),
          rule.min_distance_ly, stars.scatter().rules().dimensions)),
      bounds_(stars.bounds()) {
  CheckFollowed(stars.galaxy_field().settings(), tables, rule);
  if (scatter_.sector_log2_ly() < stars.scatter().sector_log2_ly()) {
    const Ticks limit = PowerOfTwoLy(scatter_.sector_log2_ly()) << 62;
    bounds_ = {{-limit, -limit, -limit}, {limit, limit, limit}};
  }
  while (tier_ + 1 < kSiteTiers.size() &&
         std::ldexp(rule.density, kSiteTiers[tier_ + 1].chunk_log2_ly *
                                      scatter_.rules().dimensions) <= kSparseSites)
    ++tier_;
}

double SiteField::MostDensity(double min_distance_ly, int dimensions) {
  return std::min(ScatterOfSites(0, min_distance_ly, dimensions).max_density(),
                  std::ldexp(kMostSites, -kSiteTiers[0].chunk_log2_ly * dimensions));
}

SiteField::Followed SiteField::FollowedBy(const GameTables& tables, const SiteRule& rule) {
  if (rule.map) return {Follows::kMap};
  if (rule.follow.empty()) return {};
  std::vector<std::string> known = {"stars", "arms"};
  for (const FeatureWords& words :
       std::span(kFeatureWords).first(static_cast<size_t>(FeatureKind::kBlackHole)))
    known.emplace_back(words.kind);
  const int first_realm = static_cast<int>(known.size());
  std::ranges::copy(Vocabulary::OfSite(tables, rule).realms, std::back_inserter(known));
  const auto found = std::ranges::find(known, Lowered(rule.follow), Lowered);
  if (found == known.end()) {
    known.emplace_back("FILE.png");
    throw Error(ErrorCode::kInvalidArgument, "there is no {} to follow; {}", Quoted(rule.follow),
                Suggestion(rule.follow, known));
  }
  const auto index = static_cast<int>(found - known.begin());
  if (index >= first_realm) return {Follows::kRealm, index - first_realm};
  return {index == 0   ? Follows::kStars
          : index == 1 ? Follows::kArms
                       : Follows::kFeature,
          index - 2};
}

void SiteField::CheckFollowed(const GalaxySettings& galaxy, const GameTables& tables,
                              const SiteRule& rule) {
  const Follows what = FollowedBy(tables, rule).what;
  if (galaxy.shape == Shape::kUniform && (what == Follows::kArms || what == Follows::kFeature))
    throw Error(ErrorCode::kInvalidArgument, "a uniform world has no arms or features");
}

double SiteField::WeightOf(const Densities& densities) const {
  const GalaxyField& galaxies = stars_.galaxy_field();
  const double usual = galaxies.settings().density_per_ly3;
  if (followed_.what == Follows::kStars)
    return std::min(stars_.populations().DensityOfStars(densities) / usual, kMostCrowding);
  const double youth = densities[kYoung] / (kArmYouth * usual * galaxies.rules().local_mix[kYoung]);
  return std::min(youth * youth * youth, 1.0);
}

// At the point of the box where it is greatest. It falls from a feature's middle to its radius.
double SiteField::WeightOfFeatures(const Galaxy& galaxy, const Box& box) const {
  const FeatureList list = stars_.galaxy_field().FeaturesTouching(galaxy, box);
  double weight = 0;
  for (const Feature* feature : list.features) {
    if (static_cast<int>(feature->kind) != followed_.which) continue;
    const double out =
        std::min(box.DistanceLy(galaxy.At(feature->centre)) / feature->radius_ly, 1.0);
    weight = std::max(weight, (1 - out * out) * (1 - out * out));
  }
  return weight;
}

DensityRange SiteField::WeightInGalaxies(const Box& box) const {
  constexpr double kSurelySome = 1000;
  const GalaxyField& galaxies = stars_.galaxy_field();
  if (!galaxies.home()) return {1, 1};
  const DensityRange any{0, followed_.what == Follows::kStars ? kMostCrowding : 1};
  if (galaxies.MostGalaxies(box) > kSurelySome) return any;
  const std::vector<Galaxy> touched = galaxies.GalaxiesTouching(box);
  if (touched.empty()) return {};
  if (std::ranges::max(box.SizeLy()) > Field::kWidestLy) return any;
  if (followed_.what == Follows::kFeature) return {0, WeightOfFeatures(touched[0], box)};
  const DensityBounds bounds = SmoothBounds(touched[0], box);
  DensityRange range{WeightOf(bounds.low), WeightOf(bounds.high)};
  // A disc changes fastest across its plane.
  for (int axis = 0; axis < 3; ++axis)
    range.steepness[axis] += 6 * std::abs(touched[0].axes[2][axis]);
  return range;
}

DensityRange SiteField::WeightIn(const Box& box) const {
  if (followed_.what == Follows::kNothing) return {1, 1};
  if (followed_.what == Follows::kRealm) {
    const Realms::Ball& ball = realms_.BallOf(followed_.which);
    if (!realms_.MayReach(followed_.which, box)) return {};
    return {box.FarthestLy(ball.centre) < 2 * ball.outer_ly ? 1.0 : 0, 1};
  }
  if (followed_.what != Follows::kMap) return WeightInGalaxies(box);
  if (ToLy(box.low[2]) > rule_.height_ly || ToLy(box.high[2]) < -rule_.height_ly) return {};
  const auto across = [&](Ticks ticks, double margin) {
    const double radii = ToLy(ticks) / stars_.galaxy_field().settings().radius_ly;
    return static_cast<float>(std::clamp(radii + margin, -2.0, 2.0));
  };
  constexpr double kRounding = 1e-6;
  return {0, rule_.map->Peak(across(box.low[0], -kRounding), across(box.high[0], kRounding),
                             across(box.low[1], -kRounding), across(box.high[1], kRounding))};
}

double SiteField::WeightAt(const Position& position) const {
  const GalaxyField& galaxies = stars_.galaxy_field();
  if (followed_.what == Follows::kNothing) return 1;
  if (followed_.what == Follows::kRealm)
    return realms_.At(position, rule_.revision) == followed_.which ? 1 : 0;
  if (followed_.what == Follows::kMap) {
    const Vec3 radii = Scaled(position - Position(), 1 / galaxies.settings().radius_ly);
    const double height = ToLy(position[2]) / rule_.height_ly;
    if (std::max(std::abs(radii[0]), std::abs(radii[1])) > 2) return 0;
    return rule_.map->At(static_cast<float>(radii[0]), static_cast<float>(radii[1])) *
           std::max(1 - height * height, 0.0);
  }
  if (!galaxies.home()) return 1;
  const Box point = Box::Around(position, 0);
  const std::vector<Galaxy> around = galaxies.GalaxiesTouching(point);
  if (around.empty()) return 0;
  return followed_.what == Follows::kFeature ? WeightOfFeatures(around[0], point)
                                             : WeightOf(DensitiesAt(around[0], {}, position));
}

DensityRange SiteField::DensityIn(const Box& box, double share) const {
  const Truth answer = where_.Test({.realms = &realms_, .within = &box});
  if (answer == Truth::kNo) return {};
  DensityRange range = WeightIn(box);
  const auto density = [&](double weight) {
    return share * std::min(rule_.density * weight, scatter_.max_density());
  };
  range.low = answer == Truth::kYes ? density(range.low) : 0;
  range.high = density(range.high);
  return range;
}

std::vector<Position> SiteField::In(const Box& box, double share, size_t* tried) const {
  std::vector<Position> sites;
  thread_local Points survivors;
  scatter_.Cover(
      box.Intersect(bounds_), Narrowed{*this, share}, [&](const Box& block, const Narrowed& local) {
        scatter_.Survivors(block, local.range().high, survivors);
        if (tried) *tried += survivors.count;
        for (size_t i = 0; i < survivors.count; ++i) {
          const Position position = survivors.At(i);
          const double density =
              std::min(rule_.density * WeightAt(position), scatter_.max_density());
          if (survivors.level[i] < share * density &&
              where_.Test(Subject::Lightless(rule_.kind, position, realms_)) == Truth::kYes)
            sites.push_back(position);
        }
      });
  return sites;
}

std::optional<Position> SiteField::InSector(const Cell& sector) const {
  const std::vector<Position> sites = In(sector.Bounds(scatter_.sector_log2_ly()));
  return sites.empty() ? std::nullopt : std::optional(sites[0]);
}

double SiteField::Most(const Box& box) const {
  const Box inside = box.Intersect(bounds_);
  const double measure = scatter_.Measure(inside);
  return measure == 0 ? 0 : measure * DensityIn(inside, 1).high;
}

double SiteField::LeastBlocks(const Box& box) const {
  double blocks = 1;
  for (int axis = 0; axis < scatter_.rules().dimensions; ++axis) {
    blocks *= std::max(
        1.0, std::ldexp(box.SizeLy()[axis], -Scatter::kMaxBlockStepBits - scatter_.step_log2_ly()));
  }
  return blocks;
}

double SiteField::ThicknessLy() const {
  const double radius_ly = stars_.galaxy_field().settings().radius_ly;
  if (followed_.what == Follows::kRealm) return realms_.BallOf(followed_.which).inner_ly;
  if (followed_.what == Follows::kMap) return rule_.height_ly;
  if (followed_.what == Follows::kNothing || !stars_.galaxy_field().home()) return INFINITY;
  return radius_ly * (followed_.what == Follows::kStars  ? 0.1
                      : followed_.what == Follows::kArms ? 0.008
                                                         : 0.0005);
}

}  // namespace farfield
