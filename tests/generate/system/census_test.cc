// Many systems against published figures. Each test prints what it counted, for docs/systems.md.

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <functional>
#include <map>
#include <numeric>

#include "generate/system/filters.h"
#include "generate/system/mechanics.h"
#include "tests/generate/system/sample.h"

namespace farfield {
namespace {

constexpr int kSystems = 40000;

using Stars = std::function<Star(Random&)>;

void Survey(const Stars& stars, const std::function<void(const System&)>& visit,
            SystemDepth depth = SystemDepth::kPlanets) {
  Random random(7);
  for (int n = 0; n < kSystems; ++n)
    visit(GenerateSystem(7, NthSector(n), stars(random), NewestSystems(), depth));
}

Stars Dwarfs(double lightest, double heaviest, Population population = kDisc) {
  return
      [=](Random& random) { return DwarfOfMass(random.Between(lightest, heaviest), population); };
}

double PlanetsPerStar(const Stars& stars,
                      const std::function<bool(const System&, const Body&)>& counts) {
  double count = 0;
  Survey(stars, [&](const System& system) {
    for (const Body& planet : system.Of(BodyRole::kPlanet)) count += counts(system, planet);
  });
  return count / kSystems;
}

bool AnyPlanet(const System&, const Body&) { return true; }
bool IsInnerGiant(const System&, const Body& planet) {
  return planet.kind == BodyKind::kGasGiant && planet.orbit.semi_major_axis_au < 2.5;
}

void ExpectFigure(std::string_view what, double counted, double published, double tolerance) {
  fmt::print("{}: {:.3g} (published {:.3g})\n", what, counted, published);
  EXPECT_NEAR(counted, published, tolerance) << what;
}

// For an aim of the design, which has no published figure.
void ExpectBetween(std::string_view what, double counted, double low, double high) {
  fmt::print("{}: {:.3g}\n", what, counted);
  EXPECT_TRUE(counted > low && counted < high) << what;
}

double Mean(const std::vector<double>& values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}
double Deviation(const std::vector<double>& values) {
  const double squares = std::inner_product(values.begin(), values.end(), values.begin(), 0.0);
  return std::sqrt(squares / static_cast<double>(values.size()) - Squared(Mean(values)));
}

TEST(Census, GiantsFollowTheirStarsMass) {
  ExpectFigure("giants within 2.5 AU at 0.5 suns", PlanetsPerStar(Dwarfs(0.5, 0.5), IsInnerGiant),
               0.03, 0.008);
  ExpectFigure("at 1 sun", PlanetsPerStar(Dwarfs(1, 1), IsInnerGiant), 0.07, 0.012);
  ExpectFigure("at 2 suns", PlanetsPerStar(Dwarfs(2, 2, kYoung), IsInnerGiant), 0.14, 0.025);
}

TEST(Census, GiantsFollowTheirStarsMetals) {
  std::array<std::vector<double>, 2> metals, giants;
  Survey(Dwarfs(0.9, 0.9), [&](const System& system) {
    const bool rich = system.metallicity > -0.04;
    metals[rich].push_back(system.metallicity);
    giants[rich].push_back(std::ranges::any_of(
        system.bodies, [&](const Body& body) { return IsInnerGiant(system, body); }));
  });
  ExpectFigure("slope of giants with [Fe/H]",
               std::log10(Mean(giants[1]) / Mean(giants[0])) / (Mean(metals[1]) - Mean(metals[0])),
               1.2, 0.2);
}

TEST(Census, PopulationTwoIsPoorInPlanets) {
  const auto ratio = [](auto counts) {
    return PlanetsPerStar(Dwarfs(0.7, 0.8, kOld), counts) /
           PlanetsPerStar(Dwarfs(0.7, 0.8), counts);
  };
  ExpectBetween("planets, old over disc", ratio(AnyPlanet), 0.15, 0.45);
  ExpectBetween("giants, old over disc", ratio(IsInnerGiant), 0.02, 0.18);
}

TEST(Census, RedDwarfsHaveManySmallPlanets) {
  const Stars kepler_m_dwarfs = Dwarfs(0.35, 0.6);
  ExpectFigure("1-4 Earth radii under 200 days",
               PlanetsPerStar(kepler_m_dwarfs,
                              [](const System&, const Body& planet) {
                                return planet.radius_earth > 1 && planet.radius_earth < 4 &&
                                       planet.orbit.period_days < 200;
                              }),
               2.5, 0.2);
  ExpectFigure("1-1.5 Earth radii in the habitable zone",
               PlanetsPerStar(kepler_m_dwarfs,
                              [](const System& system, const Body& planet) {
                                const Zone flux = HabitableFlux(system.bodies[0].temperature_k);
                                return planet.radius_earth > 1 && planet.radius_earth < 1.5 &&
                                       planet.flux_earth < flux.inner &&
                                       planet.flux_earth > flux.outer;
                              }),
               0.16, 0.05);
}

TEST(Census, SunlikeStarsHaveKeplersSmallPlanetsAndHotJupiters) {
  const auto per_star = [](Zone radius_earth, Zone days) {
    return PlanetsPerStar(Dwarfs(0.8, 1.2), [&](const System&, const Body& planet) {
      return planet.radius_earth >= radius_earth.inner &&
             planet.radius_earth < radius_earth.outer && planet.orbit.period_days >= days.inner &&
             planet.orbit.period_days < days.outer;
    });
  };
  ExpectFigure("1-1.7 Earth radii, 10-100 days", per_star({1, 1.7}, {10, 100}), 0.2, 0.03);
  ExpectFigure("1.7-4 Earth radii, 10-100 days", per_star({1.7, 4}, {10, 100}), 0.3, 0.05);
  ExpectFigure("8-24 Earth radii, 1-10 days", per_star({8, 24}, {1, 10}), 0.0057, 0.0014);
}

TEST(Census, HeavyGiantsAreALittleLargerThanJupiter) {
  std::vector<double> radii;
  Survey(Dwarfs(0.7, 1.5), [&](const System& system) {
    for (const Body& planet : system.Of(BodyRole::kPlanet)) {
      if (planet.mass_earth > 300) radii.push_back(planet.radius_earth);
    }
  });
  std::ranges::sort(radii);
  ExpectBetween("median radius over 300 Earth masses", radii[radii.size() / 2], 11.4, 12.8);
}

TEST(Census, CloseNeighboursAreAboutTwentyHillRadiiApart) {
  std::vector<double> spacings;
  Survey(Dwarfs(0.7, 1.1), [&](const System& system) {
    const std::span<const Body> planets = system.Of(BodyRole::kPlanet);
    for (size_t i = 1; i < planets.size() && planets[i].orbit.period_days < 100; ++i) {
      if (planets[i].parent != planets[i - 1].parent) break;
      const double inner = planets[i - 1].orbit.semi_major_axis_au,
                   outer = planets[i].orbit.semi_major_axis_au;
      const double share =
          HillShare(planets[i - 1].mass_earth + planets[i].mass_earth, system.bodies[0].mass_earth);
      spacings.push_back(2 * (outer - inner) / (outer + inner) / share);
    }
  });
  std::ranges::sort(spacings);
  ExpectFigure("median spacing", spacings[spacings.size() / 2], 20, 2);
  const auto wide = static_cast<double>(spacings.end() - std::ranges::lower_bound(spacings, 10));
  ExpectFigure("share over 10", wide / static_cast<double>(spacings.size()), 0.93, 0.045);
}

TEST(Census, RadiiScatterRoundTheMassRadiusRelation) {
  std::vector<double> rocky, neptunian;
  Survey(Dwarfs(0.7, 1.1), [&](const System& system) {
    for (const Body& planet : system.Of(BodyRole::kPlanet)) {
      const double mass = planet.mass_earth;
      if (mass > 0.3 && mass < 2 && planet.flux_earth > 3)
        rocky.push_back(planet.radius_earth / std::pow(mass, 0.279));
      if (mass > 10 && mass < 50) neptunian.push_back(planet.radius_earth / std::pow(mass, 0.589));
    }
  });
  ExpectFigure("rocky coefficient", Mean(rocky), 1.008, 0.02);
  ExpectFigure("rocky scatter", Deviation(rocky) / Mean(rocky), 0.04, 0.01);
  ExpectFigure("Neptunian coefficient", Mean(neptunian), 0.808, 0.03);
  ExpectFigure("Neptunian scatter", Deviation(neptunian) / Mean(neptunian), 0.146, 0.02);
}

TEST(Census, SunlikePairsHaveTheObservedPeriodsAndFlatMassRatios) {
  std::vector<double> log_days, ratios;
  const auto pairs = [](Random&) {
    Star star = DwarfOfMass(1);
    star.star_count = 2;
    return star;
  };
  Survey(
      pairs,
      [&](const System& system) {
        const Body& companion = system.bodies[1];
        if (system.bodies.size() != 3 || companion.kind != BodyKind::kMainSequence) return;
        log_days.push_back(std::log10(companion.orbit.period_days));
        ratios.push_back(companion.mass_earth / system.bodies[0].mass_earth);
      },
      SystemDepth::kStars);
  // Cutting off pairs that would touch or drift apart narrows the bell.
  ExpectFigure("mean log period", Mean(log_days), 5.03, 0.25);
  ExpectFigure("its deviation", Deviation(log_days), 2.28, 0.35);
  ExpectFigure("mean mass ratio", Mean(ratios), 0.55, 0.02);
  ExpectFigure("its deviation", Deviation(ratios), 0.26, 0.02);
}

TEST(Census, AFewPerCentOfGDwarfsHaveAPlanetToStartOn) {
  Random random(7);
  double homes = 0;
  for (int n = 0; n < kSystems; ++n) {
    homes +=
        FindHomePlanet(7, NthSector(n), DwarfOfMass(random.Between(0.88, 1.06)), NewestSystems())
            .has_value();
  }
  ExpectBetween("single G dwarfs with a home planet", homes / kSystems, 0.02, 0.06);
}

TEST(Census, EveryKindOccursAndNoneDominates) {
  std::map<BodyKind, double> bodies, planets;
  std::map<BodyRole, double> roles;
  std::map<std::string_view, double> matches;
  const auto count = [&](const System& system) {
    for (const Body& body : system.bodies) ++bodies[body.kind], ++roles[body.role];
    for (const Body& planet : system.Of(BodyRole::kPlanet)) ++planets[planet.kind];
    for (const SystemFilter& filter : SystemFilters())
      matches[filter.name] += FirstMatch(system, filter) != nullptr;
  };
  Survey(LocalStar, count, SystemDepth::kEverything);
  for (const auto& [role, total] : roles)
    fmt::print("{} per system: {:.3g}\n", NameOf(role), total / kSystems);
  EXPECT_EQ(planets.size(), 9);
  for (const auto& [kind, total] : planets) {
    fmt::print("{}: {:.1f}% of planets\n", NameOf(kind), 100 * total / roles[BodyRole::kPlanet]);
    EXPECT_GT(total / roles[BodyRole::kPlanet], 0.003) << NameOf(kind);
    EXPECT_LT(total / roles[BodyRole::kPlanet], 0.35) << NameOf(kind);
  }
  for (const auto& [name, total] : matches) {
    fmt::print("{}: {:.2g}% of systems\n", name, 100 * total / kSystems);
    EXPECT_GT(total, 0) << name;
  }
  Survey(AnyStar, count, SystemDepth::kStars);
  EXPECT_EQ(bodies.size(), kBodyKindNames.size());
}

}  // namespace
}  // namespace farfield
