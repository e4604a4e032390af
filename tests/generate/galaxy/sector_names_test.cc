#include <gtest/gtest.h>

#include <set>
#include "core/random.h"
#include "generate/galaxy/rules.h"
#include "generate/galaxy/sector_names.h"
#include "generate/galaxy/settings.h"

namespace farfield {
namespace {

TEST(Names, MapBackToTheirSectorAtEveryDistance) {
  Random random(2);
  for (int i = 0; i < 5000; ++i) {
    Cell sector;
    for (int64_t& axis : sector.axes) axis = static_cast<int64_t>(random.Bits()) >> (1 + i % 62);
    ASSERT_EQ(
        SectorOfName(GalaxyRulesOf(1).sounds, 7, NameOfSector(GalaxyRulesOf(1).sounds, 7, sector)),
        sector)
        << NameOfSector(GalaxyRulesOf(1).sounds, 7, sector);
  }
}

TEST(Names, DifferBetweenNeighboursAndBetweenSeeds) {
  std::set<std::string> names;
  for (int i = 0; i < 8000; ++i)
    names.insert(
        NameOfSector(GalaxyRulesOf(1).sounds, 7, {i % 20 + 246, i / 20 % 20, i / 400 - 10}));
  EXPECT_EQ(names.size(), 8000);
  EXPECT_NE(NameOfSector(GalaxyRulesOf(1).sounds, 7, {}),
            NameOfSector(GalaxyRulesOf(1).sounds, 7 + (uint64_t{1} << 32), {}));
}

TEST(Names, IgnoreCaseAndSpacesButNotSpelling) {
  const Cell sector{1000, -5, 3};
  std::string name = NameOfSector(GalaxyRulesOf(1).sounds, 7, sector);
  for (char& letter : name) letter = static_cast<char>(std::toupper(letter));
  EXPECT_EQ(SectorOfName(GalaxyRulesOf(1).sounds, 7, "  " + name + " "), sector);
  EXPECT_FALSE(SectorOfName(GalaxyRulesOf(1).sounds, 7, name + "qq"));
  EXPECT_FALSE(SectorOfName(GalaxyRulesOf(1).sounds, 7, ""));
}

}  // namespace
}  // namespace farfield
