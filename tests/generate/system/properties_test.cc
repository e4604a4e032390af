// What holds in every system. A failure prints the number that Sample turns into the system.

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <set>

#include "core/luminosity.h"
#include "generate/system/mechanics.h"
#include "generate/system/stars.h"
#include "tests/generate/system/sample.h"

namespace farfield {
namespace {

struct Sample {
  explicit Sample(uint64_t number) : seed(number) {
    Random random(number);
    star = random.Chance(0.5) ? AnyStar(random) : LocalStar(random);
    for (int64_t& axis : sector.axes)
      axis = static_cast<int64_t>(random.Bits()) >> random.Below(64);
    if (random.Chance(0.3)) settings = {10, 100, 10, random.Chance(0.5) ? 1 : 30.0, 1};
    system = GenerateSystem(seed, sector, star, settings);
  }

  const Body& ParentOf(const Body& body) const { return system.bodies[body.parent]; }

  uint64_t seed;
  Star star;
  Cell sector;
  SystemSettings settings;
  System system;
};

void ForManySystems(void (*property)(const Sample&), int count = 10000) {
  const rc::detail::TestParams params{.seed = 1, .maxSuccess = count};
  const auto result = rc::detail::checkTestable(
      [&] {
        property(Sample(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<uint64_t>()))));
      },
      rc::detail::TestMetadata{}, params);
  std::ostringstream message;
  rc::detail::printResultMessage(result, message);
  EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

bool Near(double a, double b, double share) { return std::abs(a - b) <= share * std::abs(b); }

TEST(EverySystem, ShowsExactlyTheStarThatItWasMadeFor) {
  ForManySystems([](const Sample& s) {
    const Body& primary = s.system.bodies[0];
    RC_ASSERT(SpectralTypeOf(s.system, primary) == SpectralTypes()[s.star.type]);
    RC_ASSERT(primary.temperature_k == s.star.temperature_k);
    RC_ASSERT(primary.luminosity_solar == LuminositySolar(s.star.luminosity_step));
    RC_ASSERT(static_cast<int>(s.system.Of(BodyRole::kStar).size()) == s.star.star_count);
    for (const Body& body : s.system.bodies) {
      RC_ASSERT(body.role == BodyRole::kBarycentre ||
                body.luminosity_solar <= primary.luminosity_solar);
    }
  });
}

TEST(EverySystem, HasStarsWhoseMassAgeSizeAndLightAgree) {
  ForManySystems([](const Sample& s) {
    const double age = s.system.age_gyr;
    RC_ASSERT(age > 0 && age < 13.8);
    if (s.star.population == kOld) RC_ASSERT(age > 9.99 && s.system.metallicity < -0.1);
    if (s.star.population == kNewborn) RC_ASSERT(age < 0.0301);
    for (const Body& star : s.system.Of(BodyRole::kStar)) {
      const double mass = star.MassSolar();
      RC_ASSERT(Near(star.luminosity_solar,
                     std::pow(star.RadiusSolar(), 2) * std::pow(star.temperature_k / 5772, 4),
                     1e-9));
      if (star.kind == BodyKind::kMainSequence) {
        RC_ASSERT(age < LifetimeGyr(mass));
        const double log_luminosity = std::log10(star.luminosity_solar);
        RC_ASSERT(Near(mass,
                       MainSequenceAt(&MainSequenceStar::log_luminosity, log_luminosity).mass_solar,
                       0.36));
      } else if (star.kind <= BodyKind::kSupergiant) {
        RC_ASSERT(age > LifetimeGyr(mass) && age < 1.2 * LifetimeGyr(mass));
      } else if (star.kind == BodyKind::kWhiteDwarf) {
        RC_ASSERT(mass > 0.2 && mass < 1.3);
      }
    }
  });
}

TEST(EverySystem, ObeysKeplersThirdLaw) {
  ForManySystems([](const Sample& s) {
    for (const Body& body : s.system.bodies) {
      if (body.parent < 0) continue;
      const Body& parent = s.ParentOf(body);
      const bool half = body.role <= BodyRole::kBarycentre;
      const double au = half ? SeparationAu(s.system, parent) : body.orbit.semi_major_axis_au;
      const double suns =
          parent.MassSolar() + (half || body.role > BodyRole::kMoon ? 0 : body.MassSolar());
      // The Gaussian gravitational constant.
      RC_ASSERT(Near(body.orbit.period_days,
                     2 * kPi / 0.01720209895 * std::sqrt(au * au * au / suns), 1e-7));
    }
  });
}

TEST(EverySystem, KeepsOrbitsFromCrossingAndNeighboursWellApart) {
  ForManySystems([](const Sample& s) {
    const auto reach = [](const Body& body) {
      return body.role == BodyRole::kBelt ? body.belt_au
                                          : Zone{body.orbit.PeriapsisAu(), body.orbit.ApoapsisAu()};
    };
    for (const Body& a : s.system.bodies) {
      if (a.role < BodyRole::kPlanet) continue;
      RC_ASSERT(reach(a).inner > s.ParentOf(a).RadiusAu() + a.RadiusAu());
      for (const Body* b = &a + 1; b < s.system.bodies.data() + s.system.bodies.size(); ++b) {
        if (b->parent != a.parent || b->role == BodyRole::kComet) continue;
        RC_ASSERT(reach(a).outer < reach(*b).inner || reach(*b).outer < reach(a).inner);
        if (b->role == BodyRole::kBelt) continue;
        const double inner = a.orbit.semi_major_axis_au, outer = b->orbit.semi_major_axis_au;
        const double hill =
            std::cbrt((a.mass_earth + b->mass_earth) / (3 * s.ParentOf(a).mass_earth));
        RC_ASSERT((outer - inner) / (hill * (inner + outer) / 2) > 7.999);
      }
    }
  });
}

TEST(EverySystem, KeepsWhatOrbitsAPairInItsStableZones) {
  ForManySystems([](const Sample& s) {
    for (const Body& body : s.system.bodies) {
      if (body.role < BodyRole::kPlanet || body.role == BodyRole::kMoon) continue;
      const Body& host = s.ParentOf(body);
      if (host.role == BodyRole::kBarycentre) {
        const auto [a, b] = s.system.PairOf(host);
        const double e = a->orbit.eccentricity;
        const double mu = std::min(a->mass_earth, b->mass_earth) / host.mass_earth;
        RC_ASSERT(body.orbit.PeriapsisAu() / SeparationAu(s.system, host) >
                  1.6 + 5.1 * e - 2.22 * e * e + 4.12 * mu - 4.27 * e * mu - 5.09 * mu * mu +
                      4.61 * e * e * mu * mu);
      }
      if (host.parent < 0) continue;
      const double e = host.orbit.eccentricity;
      const double mu = 1 - host.mass_earth / s.ParentOf(host).mass_earth;
      RC_ASSERT(body.orbit.ApoapsisAu() / SeparationAu(s.system, s.ParentOf(host)) <
                0.464 - 0.38 * mu - 0.631 * e + 0.586 * mu * e + 0.15 * e * e - 0.198 * mu * e * e);
    }
  });
}

TEST(EverySystem, NestsItsPairsAndBalancesThemOnTheirBarycentres) {
  ForManySystems([](const Sample& s) {
    for (const Body& pair : s.system.Of(BodyRole::kBarycentre)) {
      const auto [a, b] = s.system.PairOf(pair);
      const double closest = a->orbit.PeriapsisAu() + b->orbit.PeriapsisAu();
      for (const Body* half : {a, b}) {
        RC_ASSERT(closest > 2.5 * (half->role == BodyRole::kBarycentre
                                       ? SeparationAu(s.system, *half)
                                       : half->RadiusAu()));
      }
      const OffsetAu first = OffsetAt(a->orbit, 12345), second = OffsetAt(b->orbit, 12345);
      for (int axis = 0; axis < 3; ++axis) {
        RC_ASSERT(std::abs(first[axis] * a->mass_earth + second[axis] * b->mass_earth) <
                  1e-9 * closest * pair.mass_earth);
      }
    }
  });
}

TEST(EverySystem, KeepsMoonsBetweenTheRocheAndHillLimitsAndOutsideRings) {
  ForManySystems([](const Sample& s) {
    for (const Body& moon : s.system.Of(BodyRole::kMoon)) {
      const Body& planet = s.ParentOf(moon);
      RC_ASSERT(moon.orbit.PeriapsisAu() >
                2.44 * moon.RadiusAu() * std::cbrt(planet.mass_earth / moon.mass_earth));
      RC_ASSERT(moon.orbit.PeriapsisAu() * 149597871 > planet.rings_km.outer);
      RC_ASSERT(moon.orbit.ApoapsisAu() <
                0.5 * planet.orbit.PeriapsisAu() *
                    std::cbrt(planet.mass_earth / (3 * s.ParentOf(planet).mass_earth)));
    }
  });
}

TEST(EverySystem, HasWorldsWhoseKindsFitTheirClimates) {
  ForManySystems([](const Sample& s) {
    for (const Body& body : s.system.bodies) {
      if (body.role != BodyRole::kPlanet && body.role != BodyRole::kMoon) continue;
      RC_ASSERT(HasSurface(body.kind) || IsGaseous(body.kind));
      RC_ASSERT(body.temperature_k >= 2.7 && body.temperature_k < 6000);
      RC_ASSERT(body.water_share >= 0 && body.water_share <= 1);
      RC_ASSERT(body.radius_earth > 0 && body.radius_earth < 25 && body.spin_hours > 0);
      if (body.kind == BodyKind::kTerran || body.kind == BodyKind::kOcean || body.Habitable()) {
        RC_ASSERT(body.temperature_k > 255 && body.temperature_k < 373 &&
                  body.pressure_bar > 0.006);
      }
      if (body.kind == BodyKind::kIce) RC_ASSERT(body.temperature_k < 273);
      if (body.kind == BodyKind::kLava) RC_ASSERT(body.water_share == 0);
      if (body.tidally_locked) RC_ASSERT(body.spin_hours == 24 * body.orbit.period_days);
      RC_ASSERT((body.atmosphere == Atmosphere::kOxygen) == (body.life == Life::kComplex));
    }
  });
}

TEST(EverySystem, GivesEachBodyItsOwnIdNameAndSeed) {
  ForManySystems(
      [](const Sample& s) {
        std::set<std::string> names;
        std::set<uint64_t> seeds;
        for (const Body& body : s.system.bodies) {
          const std::string id = "s1_-2_3" + BodySuffix(s.system, body);
          RC_ASSERT(id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789._-") == id.npos);
          RC_ASSERT(SplitBodyId(id).star == "s1_-2_3");
          RC_ASSERT(FindBody(s.system, SplitBodyId(id).suffix) == &body);
          RC_ASSERT(names.insert(BodyName(s.system, body, "Vega")).second);
          RC_ASSERT(seeds.insert(body.seed).second);
        }
      },
      3000);
}

TEST(EverySystem, BeginsWithTheBodiesOfEachLesserDepth) {
  ForManySystems(
      [](const Sample& s) {
        for (const auto& [depth, last] : {std::pair(SystemDepth::kStars, BodyRole::kBarycentre),
                                          std::pair(SystemDepth::kPlanets, BodyRole::kPlanet)}) {
          System expected = s.system;
          std::erase_if(expected.bodies,
                        [last = last](const Body& body) { return body.role > last; });
          RC_ASSERT(GenerateSystem(s.seed, s.sector, s.star, s.settings, depth) == expected);
        }
      },
      3000);
}

}  // namespace
}  // namespace farfield
