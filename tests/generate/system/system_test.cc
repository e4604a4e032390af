#include <gtest/gtest.h>

#include "core/error.h"
#include "generate/galaxy/star_field.h"
#include "generate/system/authored.h"
#include "generate/system/filters.h"
#include "generate/system/nature.h"
#include "tests/generate/system/sample.h"

namespace farfield {
namespace {

template <typename Action>
std::string Refusal(Action action) {
  try {
    action();
  } catch (const Error& error) {
    return error.what();
  }
  return "accepted";
}

uint64_t Digest(uint64_t hash, const System& system) {
  const auto add = [&](auto... values) {
    hash = Hash(hash, std::bit_cast<uint64_t>(static_cast<double>(values))...);
  };
  add(system.age_gyr, system.metallicity, system.plane_inclination, system.plane_node);
  for (const Body& b : system.bodies) {
    const Orbit& o = b.orbit;
    hash = Hash(Hash(hash, b.seed),
                BodySuffix(system, b) + BodyName(system, b, "") + SpectralTypeOf(system, b));
    add(b.kind, b.parent, b.mass_earth, b.radius_earth, b.temperature_k, b.luminosity_solar,
        b.spin_hours, b.tilt, b.tidally_locked, b.flux_earth, b.atmosphere, b.pressure_bar,
        b.water_share, b.habitability, b.life, b.rings_km.inner, b.rings_km.outer, b.belt_au.inner,
        b.belt_au.outer);
    add(o.semi_major_axis_au, o.eccentricity, o.inclination, o.ascending_node, o.periapsis_argument,
        o.mean_anomaly, o.period_days);
    for (const uint8_t richness : b.resources) add(richness);
    for (const double au : PositionAt(system, b, 1e5)) add(au);
  }
  return hash;
}

// A change here moves planets from under players' edits.
TEST(GenerateSystem, GivesTheSameBitsEverywhere) {
  const auto star_of = [](StarKind kind, uint32_t kelvin, int step, Population population) {
    return Star{{}, SpectralType(kind, kelvin), kelvin, step, population};
  };
  const std::array stars = {star_of(StarKind::kWhiteDwarf, 4500, 1800, kOld),
                            star_of(StarKind::kWhiteDwarf, 15000, 3850, kYoung),
                            star_of(StarKind::kSubgiant, 5600, 6500, kDisc),
                            star_of(StarKind::kGiant, 4700, 7750, kDisc),
                            star_of(StarKind::kSupergiant, 3700, 10800, kNewborn),
                            DwarfOfMass(0.8, kOld),
                            DwarfOfMass(3, kYoung),
                            DwarfOfMass(20, kNewborn)};
  Random random(1);
  uint64_t hash = 0;
  for (int n = 0; n < 2000; ++n) {
    Star star = n % 2 ? stars[n / 2 % stars.size()] : DwarfOfMass(random.Between(0.08, 1.5));
    star.star_count = 1 + random.Below(4);
    hash = Digest(hash, GenerateSystem(42, NthSector(n), star));
  }
  EXPECT_EQ(hash, 0xb537521f04a6b937ULL) << std::hex << hash;
}

TEST(GenerateSystem, UsesAllOfTheSeedAndTheSector) {
  const auto age = [](uint64_t seed, Cell sector) {
    return GenerateSystem(seed, sector, DwarfOfMass(1)).age_gyr;
  };
  EXPECT_NE(age(1, {}), age(1 + (uint64_t{1} << 32), {}));
  for (int axis = 0; axis < 3; ++axis) {
    Cell far;
    far[axis] = int64_t{1} << 62;
    EXPECT_NE(age(1, {}), age(1, far));
  }
}

TEST(DescribeWorlds, GivesEachBodyAloneWhatItHasAmongOthers) {
  SystemSettings settings = NewestSystems();
  settings.moon_abundance = 10;
  Random random(1);
  size_t most_moons = 0;
  for (int n = 0; n < 300; ++n) {
    const System system = GenerateSystem(1, NthSector(n), LocalStar(random), settings);
    most_moons = std::max(most_moons, system.Of(BodyRole::kMoon).size());
    for (const Body& body : system.bodies) {
      if (body.role != BodyRole::kPlanet && body.role != BodyRole::kMoon) continue;
      const Body& planet = body.role == BodyRole::kMoon ? system.bodies[body.parent] : body;
      Body alone{body.role, {}, body.number, body.parent, body.seed, body.orbit, body.mass_earth};
      DescribeWorlds({system, HostOf(system, system.bodies[planet.parent]), settings}, {},
                     {&alone, 1});
      EXPECT_TRUE(alone == body) << n << BodySuffix(system, body);
    }
  }
  EXPECT_GT(most_moons, 24);
}

TEST(SystemSettings, RemoveWhatIsSetToNothing) {
  Random random(2);
  for (int n = 0; n < 2000; ++n) {
    const Star star = AnyStar(random);
    EXPECT_TRUE(GenerateSystem(2, NthSector(n), star, {.planet_abundance = 0})
                    .Of(BodyRole::kPlanet)
                    .empty());
    for (const Body& body : GenerateSystem(2, NthSector(n), star, {1, 0, 0, 0, 0}).bodies) {
      EXPECT_TRUE(body.kind != BodyKind::kGasGiant && body.role != BodyRole::kMoon &&
                  body.life == Life::kNone && body.kind != BodyKind::kBlackHole &&
                  body.kind != BodyKind::kNeutronStar);
    }
  }
}

TEST(SystemSettings, NameTheOneThatIsOutOfRange) {
  EXPECT_EQ(Refusal([] { SystemSettings{}.Validate(); }), "accepted");
  EXPECT_EQ(Refusal([] { SystemSettings{.life_chance = 2}.Validate(); }),
            "life_chance must be from 0 to 1, not 2");
  EXPECT_EQ(Refusal([] { SystemSettings{.moon_abundance = NAN}.Validate(); }),
            "moon_abundance must be from 0 to 10, not nan");
}

TEST(SystemFilter, FindsTheSameBodyAsALookThroughTheWholeSystem) {
  Random random(3);
  for (int n = 0; n < 5000; ++n) {
    const Star star = n % 2 ? AnyStar(random) : LocalStar(random);
    const System system = GenerateSystem(3, NthSector(n), star);
    for (const SystemFilter& filter : SystemFilters()) {
      const auto suffix = FindMatch(3, NthSector(n), star, {}, filter);
      ASSERT_EQ(suffix ? FindBody(system, *suffix) : nullptr, FirstMatch(system, filter))
          << filter.name;
    }
  }
}

TEST(SystemFilter, IsFoundAsPeopleTypeItOrRefusedWithTheChoices) {
  EXPECT_EQ(SystemFilterNamed("Black hole").name, "black_hole");
  EXPECT_EQ(SystemFilterNamed("ringed-giant").name, "ringed_giant");
  EXPECT_TRUE(Refusal([] {
                SystemFilterNamed("cheese");
              }).starts_with("cannot search for \"cheese\": choose from habitable_planet, "));
}

TEST(FindHomePlanet, AcceptsOnlyLivingPlanetsOfSingleGDwarfs) {
  Random random(4);
  int found = 0;
  for (int n = 0; n < 60000; ++n) {
    const Star star = LocalStar(random);
    const auto suffix = FindHomePlanet(4, NthSector(n), star, NewestSystems());
    if (!suffix) continue;
    ++found;
    const System system = GenerateSystem(4, NthSector(n), star, NewestSystems());
    const Body& planet = *FindBody(system, *suffix);
    const std::string& type = SpectralTypes()[star.type];
    EXPECT_TRUE(type[0] == 'G' && type.substr(2) == "V" && star.star_count == 1) << type;
    EXPECT_TRUE(planet.kind == BodyKind::kTerran && planet.Habitable() &&
                planet.life == Life::kComplex);
  }
  EXPECT_GT(found, 10);
}

TEST(FindHomePlanet, SucceedsNearTheSpawnSiteOfAGalaxy) {
  for (uint64_t seed = 0; seed < 5; ++seed) {
    const GalaxyField galaxy_field(seed, {});
    const StarField field(galaxy_field, {});
    StarBatch stars;
    field.Generate(Box::Around(galaxy_field.spawn_site(), 150), {}, stars);
    int homes = 0;
    for (size_t row = 0; row < stars.count; ++row) {
      const Cell sector = Cell::Of(stars[row].position, field.scatter().sector_log2_ly());
      homes += FindHomePlanet(seed, sector, stars[row]).has_value();
    }
    EXPECT_GT(homes, 10) << "among " << stars.count << " stars of seed " << seed;
  }
}

class SolarSystem : public testing::Test {
 protected:
  const Body& Add(int parent, double mass_earth, double au, KnownTraits known = {}) {
    return system_
        .bodies[AddBody(parent, {mass_earth, {.semi_major_axis_au = au}, {}, known}, {}, system_)];
  }

  System system_ =
      BareSystem(SystemRulesOf(1), 1, std::vector<StarSpec>{{"G2V", 5772, 1, 1}}, 4.57, 0);
};

TEST_F(SolarSystem, FollowsFromMassesAndOrbits) {
  const Body mercury = Add(0, 0.0553, 0.387, {.kind = BodyKind::kRocky});
  EXPECT_NEAR(mercury.orbit.period_days, 87.97, 0.1);

  EXPECT_EQ(mercury.atmosphere, Atmosphere::kNone);
  EXPECT_NEAR(mercury.temperature_k, 440, 15);
  const Body jupiter = Add(0, 317.8, 5.203);
  EXPECT_EQ(jupiter.kind, BodyKind::kGasGiant);
  EXPECT_NEAR(jupiter.radius_earth, 11, 1.5);
  EXPECT_NEAR(jupiter.temperature_k, 124, 5);
  const BodySpec io_spec{
      0.015, {.semi_major_axis_au = 0.00282, .eccentricity = 0.0041}, {}, {.radius_earth = 0.286}};
  const Body io = system_.bodies[AddBody(2, io_spec, {}, system_)];
  EXPECT_EQ(io.kind, BodyKind::kLava);
  EXPECT_TRUE(io.tidally_locked);
  EXPECT_NEAR(io.orbit.period_days, 1.769, 0.005);
  EXPECT_NEAR(Add(0, 0.107, 1.524, {.kind = BodyKind::kDesert}).radius_earth, 0.532, 0.05);
}

TEST_F(SolarSystem, KeepsWhatItsAuthorSettledAndDerivesTheRest) {
  const Body earth = Add(0, 1, 1,
                         {.radius_earth = 1,
                          .spin_hours = 23.93,
                          .pressure_bar = 1.013,
                          .water_share = 0.71,
                          .life = Life::kComplex});
  EXPECT_EQ(earth.kind, BodyKind::kTerran);
  EXPECT_EQ(earth.spin_hours, 23.93);
  EXPECT_EQ(earth.atmosphere, Atmosphere::kOxygen);
  EXPECT_NEAR(earth.temperature_k, 288, 1);
  EXPECT_EQ(earth.habitability, 1);
  EXPECT_NEAR(Add(0, 0.815, 0.723, {.pressure_bar = 92}).temperature_k, 737, 30);
  EXPECT_NEAR(Add(0, 0.107, 1.524, {.pressure_bar = 0.0064}).temperature_k, 210, 10);
}

TEST_F(SolarSystem, KeepsIdsAndNamesAsBodiesAreAdded) {
  Add(0, 1, 1);
  AddBody(0, {4e-4, {}, {2.1, 3.3}, {.kind = BodyKind::kAsteroidBelt}}, {}, system_);
  const uint64_t moon_seed = Add(1, 0.0123, 0.00257).seed;
  Add(0, 317.8, 5.2);
  Add(2, 0.015, 0.00282);
  Add(1, 1e-9, 0.004);
  Add(0, 4e-11, 17.8, {.kind = BodyKind::kComet});
  EXPECT_EQ(FindBody(system_, ".p1.m1")->seed, moon_seed);
  EXPECT_EQ(BodyNames(system_, "Sol"),
            (std::vector<std::string>{"Sol", "Sol I", "Sol II", "Sol Ia", "Sol Ib", "Sol IIa",
                                      "Sol Belt 1", "Sol Comet 1"}));
  for (const char* suffix : {".", "p1", ".p0", ".p3", ".p01", ".P1", ".p1.", ".m1", ".s1", ".p2.m2",
                             ".p1.p2", ".p-1", ".p99999999999999999999999", ".b1.m1"}) {
    EXPECT_EQ(FindBody(system_, suffix), nullptr) << suffix;
  }
}

TEST_F(SolarSystem, RefusesImpossibleBodiesAndStaysAsItWas) {
  Add(0, 1, 1);
  Add(1, 0.0123, 0.00257);
  const System before = system_;
  EXPECT_EQ(Refusal([&] { Add(1, 2, 0.01); }), "mass_earth must be from 1e-16 to 1, not 2");
  EXPECT_EQ(Refusal([&] { Add(2, 1e-5, 1e-4); }), "a planet cannot orbit a moon");
  EXPECT_EQ(Refusal([&] { Add(0, 1, 2, {.water_share = 71}); }),
            "water_share must be from 0 to 1, not 71");
  EXPECT_TRUE(Refusal([&] {
                Add(0, 1, 0.001);
              }).starts_with("the orbit comes within 0.001 AU, inside its star"));
  EXPECT_TRUE(Refusal([&] { Add(0, 1, NAN); }).starts_with("semi_major_axis_au must be"));
  EXPECT_TRUE(Refusal([&] { Add(9, 1, 1); }).starts_with("the parent's index"));
  EXPECT_TRUE(system_ == before);
}

TEST(BareSystem, PutsEachCompanionRoundTheStarsBeforeIt) {
  const std::vector<StarSpec> stars = {
      {"G2V", {}, {}, 1.08}, {"K1V", {}, {}, 0.91, 23.3, 0.52}, {"M5.5Ve", {}, {}, {}, 8700, 0.5}};
  const System system = BareSystem(SystemRulesOf(1), 1, stars);
  EXPECT_NEAR(system.bodies[1].orbit.period_days / 365.25, 79.8, 0.3);
  EXPECT_EQ(SpectralTypeOf(system, system.bodies[2]), "M5.5Ve");
  EXPECT_EQ(BodyName(system, system.Root(), "Toliman"), "Toliman ABC");
  EXPECT_TRUE(Refusal([] {
                BareSystem(SystemRulesOf(1), 1, std::vector<StarSpec>{{"G2V"}, {"K1V"}});
              }).starts_with("separation_au must be"));
}

System SystemOfStar(uint64_t seed, const StarSpec& star) {
  System system = BareSystem(SystemRulesOf(1), seed, {&star, 1});
  PopulateSystem({}, SystemDepth::kEverything, system);
  return system;
}

TEST(SystemOfStar, KeepsThePlayersStarAndGivesItPlanets) {
  size_t planets = 0;
  for (uint64_t seed = 0; seed < 100; ++seed) {
    const System system = SystemOfStar(seed, {"k2 v", 5000, 0.35});
    EXPECT_EQ(SpectralTypeOf(system, system.bodies[0]), "K2V");
    EXPECT_EQ(system.bodies[0].temperature_k, 5000);
    EXPECT_EQ(system.bodies[0].luminosity_solar, 0.35);
    EXPECT_NEAR(system.bodies[0].MassSolar(), 0.8, 0.06);
    planets += system.Of(BodyRole::kPlanet).size();
  }
  EXPECT_GT(planets, 200);
  EXPECT_EQ(Refusal([] { SystemOfStar(1, {"Q7"}); }),
            "\"Q7\" is not a spectral type such as G2V, K0III or DA");
}

TEST(SystemOfStar, StaysFiniteForStarsThatNatureCouldNotMake) {
  for (const char* type : {"O3V", "M9V", "K0III", "G2IV", "B0Ia", "DA"}) {
    for (const double temperature_k : {100.0, 6000.0, 1e6}) {
      for (int n = 0; n < 190; ++n) {
        const System system =
            SystemOfStar(n, {type, temperature_k, std::stod("1e" + std::to_string(n % 19 - 9))});
        for (const Body& b : system.bodies) {
          const double sum = system.age_gyr + b.mass_earth + b.radius_earth + b.temperature_k +
                             b.spin_hours + b.pressure_bar + PositionAt(system, b, 1)[0];
          ASSERT_TRUE(std::isfinite(sum)) << type << " " << temperature_k << " " << n;
        }
      }
    }
  }
}

TEST(OffsetAt, PlacesABodyAsTheFrameSays) {
  const auto expect = [](const OffsetAu& actual, const OffsetAu& expected) {
    for (int axis = 0; axis < 3; ++axis) EXPECT_NEAR(actual[axis], expected[axis], 1e-9);
  };
  expect(OffsetAt({2, 0.5, 0, 0, 0, 0, 100}, 0), {1, 0, 0});
  expect(OffsetAt({2, 0.5, 0, 0, 0, 0, 100}, -1e12 - 50), {-3, 0, 0});
  expect(OffsetAt({1, 0, 0, 0, 0, 0, 100}, 25), {0, 1, 0});
  expect(OffsetAt({1, 0, kPi / 2, kPi / 2, 0, 0, 100}, 0), {0, 1, 0});
  expect(OffsetAt({1, 0, kPi / 2, kPi / 2, kPi / 4, kPi / 4, 100}, 0), {0, 0, 1});
  expect(OffsetAt({}, 5), {0, 0, 0});
}

TEST(EccentricAnomaly, SolvesKeplersEquationForTheLongestOrbits) {
  for (const double e : {0.0, 0.3, 0.9, 0.9999}) {
    for (double mean = 0; mean < 2 * kPi; mean = 1.05 * mean + 1e-6) {
      const double anomaly = EccentricAnomaly(mean, e);
      EXPECT_NEAR(anomaly - e * std::sin(anomaly), mean, 1e-12);
    }
  }
}

}  // namespace
}  // namespace farfield
