#include <gtest/gtest.h>

#include <algorithm>

#include "draw/space/system_picture.h"
#include "generate/system/authored.h"
#include "tests/generate/system/sample.h"
#include "text/system_text.h"

namespace farfield {
namespace {

System Sol(BodyKind kind = BodyKind::kTerran, Zone rings_km = {}) {
  System system =
      BareSystem(SystemRulesOf(1), 1, std::vector<StarSpec>{{"G2V", 5772, 1, 1}}, 4.57, 0);
  const KnownTraits earth{.kind = kind,
                          .radius_earth = 1,
                          .pressure_bar = 1,
                          .temperature_k = 288,
                          .water_share = 0.71,
                          .life = Life::kComplex,
                          .rings_km = rings_km};
  AddBody(0, {1, {.semi_major_axis_au = 1}, {}, earth}, {}, system);
  const KnownTraits moon{.radius_earth = 0.273, .temperature_k = 250};
  AddBody(1, {0.0123, {.semi_major_axis_au = 0.00257}, {}, moon}, {}, system);
  AddBody(0, {4e-4, {}, {2.1, 3.3}, {.kind = BodyKind::kAsteroidBelt}}, {}, system);
  return system;
}

Image Draw(const System& system, std::string_view name = "Sol") {
  return DrawSystem(system, BodyNames(system, name));
}

TEST(SystemTree, ListsEachBodyUnderWhatItOrbits) {
  const System system = Sol();
  EXPECT_EQ(SystemTree(system, "s1_2_3", BodyNames(system, "Sol")),
            "Sol [s1_2_3]\n"
            "Single star · 1 planet · 1 moon · 4.57 billion years old · [Fe/H] +0.00\n\n"
            "Sol: G2V main sequence, 1 M☉, 1 R☉, 5772 K, 1 L☉, habitable zone 0.951–1.68 AU\n"
            "├─ I [.p1]: terran, 1 AU, 365 days, 1 M⊕, 1 R⊕, 288 K, 1 bar oxygen, 71% water, "
            "complex life, HABITABLE\n"
            "│  └─ Ia [.p1.m1]: rocky, 384,000 km, 27.3 days, radius 1,740 km, 250 K\n"
            "└─ Belt 1 [.b1]: asteroid belt, 2.1–3.3 AU\n");
}

TEST(SystemTree, HasOneLineForEachBodyWhateverItsName) {
  Random random(1);
  for (int n = 0; n < 300; ++n) {
    const System system = GenerateSystem(1, NthSector(n), AnyStar(random));
    const std::string tree = SystemTree(system, "s", BodyNames(system, "a\n\x1b[2J\u009b{}天"));
    EXPECT_EQ(std::ranges::count(tree, '\n'), 3 + std::ssize(system.bodies));
    EXPECT_TRUE(tree.starts_with("a\ufffd\ufffd[2J\ufffd{}天 [s]"));
  }
}

TEST(NumberText, KeepsThreeDigitsAndGroupsThousands) {
  EXPECT_EQ(NumberText(0.012345), "0.0123");
  EXPECT_EQ(NumberText(0.0000482), "0.000048");
  EXPECT_EQ(NumberText(999.7), "1,000");
  EXPECT_EQ(NumberText(1234567), "1,230,000");
}

TEST(DrawSystem, ShadesAPlanetByItsKind) {
  const auto blue = [](const Image& image) {
    return std::ranges::count_if(image.pixels,
                                 [](const Rgba& p) { return p[2] > 110 && p[2] > 2 * p[0]; });
  };
  EXPECT_GT(blue(Draw(Sol(BodyKind::kOcean))), blue(Draw(Sol(BodyKind::kDesert))) + 100);
}

TEST(DrawSystem, ShowsRingsAndNames) {
  const Image plain = Draw(Sol());
  EXPECT_TRUE(Draw(Sol()).pixels == plain.pixels);
  EXPECT_FALSE(Draw(Sol(BodyKind::kTerran, {9000, 14000})).pixels == plain.pixels);
  EXPECT_FALSE(Draw(Sol(), "Ήλιος").pixels == plain.pixels);
}

TEST(DrawSystem, StaysWithinBoundsForCrowdedSystemsAndLongNames) {
  System system = Sol();
  for (int i = 0; i < 200; ++i) {
    AddBody(0, {300, {.semi_major_axis_au = 5}}, {}, system);
    AddBody(1, {1e-4, {.semi_major_axis_au = 0.001}}, {}, system);
  }
  EXPECT_LT(Draw(system, std::string(5000, 'W') + "\xff").width, 6000);
}

TEST(DrawSystem, GivesEveryStarARow) {
  Random random(2);
  for (int n = 0; n < 12; ++n) {
    const Star star = AnyStar(random);
    EXPECT_GT(Draw(GenerateSystem(2, NthSector(n), star)).height, 180 * star.star_count);
  }
}

}  // namespace
}  // namespace farfield
