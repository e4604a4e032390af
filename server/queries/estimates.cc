#include "queries/estimates.h"

#include <algorithm>

#include "core/decimal.h"
#include "core/random.h"
#include "wire/convert.h"

namespace farfield {
namespace {

constexpr double kNearLy = 1000;
constexpr size_t kSampleSites = 1000;
constexpr size_t kSamplePlaces = 1200;
constexpr size_t kLeastPlaces = 30;
// At each place, so many stars are made up: one for each of some cohorts, which take turns.
constexpr size_t kStarsAtPlace = 12;

struct Counts {
  void Add(double count, bool near) {
    near_spawn += near ? count : 0;
    in_galaxy += count;
  }

  double near_spawn = 0, in_galaxy = 0;
};

struct Thinned {
  std::vector<Position> places;
  // How many each stands for.
  double weight = 1;
};

// A lower density gives an exact subset, so a sample is the field itself at one that is low enough.
Thinned Thin(const SiteField& field, const Position& centre, double radius_ly, size_t wanted) {
  constexpr size_t kMostTried = 200'000;
  const Box box = Box::Around(centre, radius_ly);
  Thinned thinned;
  size_t tried = 0;
  for (double share = std::min(1.0, 100 / (field.Most(box) + 1));;) {
    thinned = {field.In(box, share, &tried), 1 / share};
    std::erase_if(thinned.places,
                  [&](const Position& place) { return Length(place - centre) > radius_ly; });
    const size_t count = thinned.places.size();
    if (share == 1 || count >= wanted * 2 / 3 || tried > kMostTried) return thinned;
    share = std::min(
        1.0, share * std::min(8.0, static_cast<double>(wanted) / static_cast<double>(count + 1)));
  }
}

class Estimator {
 public:
  explicit Estimator(const Generator& generator)
      : realms(generator.game().tables().realms.size()),
        traits(generator.game().tables().traits.size()),
        sites(generator.game().tables().sites.size()),
        generator_(generator),
        game_(generator.game()),
        stars_(generator.stars()) {
    for (const SiteField& field : game_.site_fields()) CountSites(field);
    if (!realms.empty() || game_.adds_to_systems()) CountStars();
  }

  std::vector<Counts> realms, traits, sites;

 private:
  const std::optional<Galaxy>& home() const { return stars_.galaxy_field().home(); }
  const Position& spawn() const { return generator_.spawn().position; }
  size_t IndexOf(const SiteRule& rule) const { return &rule - game_.tables().sites.data(); }

  void CountSites(const SiteField& field) {
    const auto count = [](const Thinned& some) {
      return static_cast<double>(some.places.size()) * some.weight;
    };
    Counts& tally = sites[IndexOf(field.rule())];
    tally.near_spawn = count(Thin(field, spawn(), kNearLy, kSampleSites));
    if (!home()) return;
    // Sites that may lie very close are made in small blocks, of which a galaxy has too many.
    SiteRule spaced = field.rule();
    spaced.min_distance_ly =
        std::max(spaced.min_distance_ly, std::min(2.0, 0.3 * std::cbrt(1 / spaced.density)));
    const SiteField wide(stars_, game_.tables(), game_.realms(), spaced);
    tally.in_galaxy = std::max(
        tally.near_spawn, count(Thin(wide, home()->centre, home()->extent_ly(), kSampleSites)));
  }

  // Near the spawn, each realm and the rest are sampled apart, so that none is missed for being
  // small.
  void CountStars() {
    const size_t each = std::max(kLeastPlaces, kSamplePlaces / (realms.size() + 1));
    const auto is_near = [&](const Position& place) { return Length(place - spawn()) <= kNearLy; };
    const auto is_far = [&](const Position& place) {
      return home() && !is_near(place) && Length(place - home()->centre) <= home()->extent_ly();
    };
    for (int realm = Realms::kNone; realm < std::ssize(realms); ++realm) {
      const auto in_realm = [&](const Position& place) {
        return game_.realms().At(place) == realm;
      };
      const Realms::Ball* ball = realm == Realms::kNone ? nullptr : &game_.realms().BallOf(realm);
      const bool is_small = ball && ball->outer_ly < kNearLy;
      if (!ball || Length(ball->centre - spawn()) < ball->outer_ly + kNearLy) {
        Sample(is_small ? ball->centre : spawn(), is_small ? ball->outer_ly : kNearLy, each,
               /*near=*/true,
               [&](const Position& place) { return is_near(place) && in_realm(place); });
      }
      if (!home()) continue;
      const bool is_inside = ball && ball->outer_ly < home()->extent_ly();
      Sample(is_inside ? ball->centre : home()->centre,
             is_inside ? ball->outer_ly : home()->extent_ly(), each,
             /*near=*/false,
             [&](const Position& place) { return is_far(place) && in_realm(place); });
    }
  }

  void Sample(const Position& centre, double radius_ly, size_t wanted, bool near,
              const std::function<bool(const Position&)>& counts) {
    const GalaxySettings& galaxy = stars_.galaxy_field().settings();
    const double spacing_ly = std::max(radius_ly / 4096, 0.125);
    const SiteRule like_stars{
        .kind = "sample",
        .density = SiteField::MostDensity(spacing_ly, galaxy.dimensions) / SiteField::kMostCrowding,
        .min_distance_ly = spacing_ly,
        .follow = "stars"};
    const Thinned thinned = Thin(SiteField(stars_, game_.tables(), game_.realms(), like_stars),
                                 centre, radius_ly, wanted);
    const double stars_each = thinned.weight * galaxy.density_per_ly3 / like_stars.density;
    for (const Position& place : thinned.places) {
      if (!counts(place)) continue;
      if (const int realm = game_.realms().At(place); realm != Realms::kNone)
        realms[realm].Add(stars_each, near);
      if (game_.adds_to_systems()) SampleCohorts(place, stars_each, near);
    }
  }

  void SampleCohorts(const Position& place, double stars, bool near) {
    const PopulationTables& tables = stars_.populations();
    const Densities densities = stars_.DensitiesAt(place, Field::Detail::kSmooth);
    const double each = stars / (tables.DensityOfStars(densities) + 1e-30) *
                        static_cast<double>(tables.cohorts.size()) / kStarsAtPlace;
    for (size_t i = 0; i < kStarsAtPlace; ++i) {
      const size_t index = next_cohort_++ % tables.cohorts.size();
      const Cohort& cohort = tables.cohorts[index];
      // Each has a place of its own, and so dice and a system of its own.
      const Star star = tables.Draw(index, random_, place + Vec3{static_cast<double>(i), 0, 0});
      Count(star, each * densities[cohort.population] * cohort.share, near);
    }
  }

  // By their chances and not their dice, so that a rare one shows.
  void Count(const Star& star, double weight, bool near) {
    const System system = generator_.SystemOf(star, SystemDepth::kEverything);
    Subject subject = Subject::Of(star, game_.realms());
    subject.system = &system;
    game_.traits().MarkBodies(subject, marks_);
    const auto expected = [&](const Chooser& chooser) {
      double count = 0;
      for (int index = 0; index < std::ssize(system.bodies); ++index) {
        if (!chooser.MayPick(system.bodies[index], index)) continue;
        subject.Become(index);
        count += chooser.where().Test(subject) == Truth::kYes ? chooser.chance() : 0;
      }
      return count * weight;
    };
    for (size_t trait = 0; trait < traits.size(); ++trait)
      traits[trait].Add(expected(game_.traits().ChooserOf(trait)), near);
    for (const auto& [rule, chooser] : game_.orbiters())
      sites[IndexOf(*rule)].Add(
          expected(chooser) * static_cast<double>(rule->count.least + rule->count.most) / 2, near);
  }

  const Generator& generator_;
  const Game& game_;
  const StarField& stars_;
  Random random_{0};
  size_t next_cohort_ = 0;
  std::vector<Marks> marks_;
};

}  // namespace

void AddEstimates(const Generator& generator, v1::WorldInfo& info) {
  const Estimator estimator(generator);
  const auto fill = [&](const Counts& tally, v1::Estimate* estimate) {
    const auto rounded = [](double count) { return Rounded(count, 2); };
    estimate->set_near_spawn(rounded(tally.near_spawn));
    if (generator.galaxy_field().home()) estimate->set_in_galaxy(rounded(tally.in_galaxy));
  };
  for (int i = 0; i < info.realms_size(); ++i)
    fill(estimator.realms[i], info.mutable_realms(i)->mutable_stars());
  for (int i = 0; i < info.traits_size(); ++i)
    fill(estimator.traits[i], info.mutable_traits(i)->mutable_estimate());
  for (int i = 0; i < info.sites_size(); ++i) {
    if (generator.game().tables().sites[i].place != SitePlace::kGround)
      fill(estimator.sites[i], info.mutable_sites(i)->mutable_estimate());
  }
}

}  // namespace farfield
