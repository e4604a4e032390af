#include <gtest/gtest.h>

#include <cmath>

#include "core/coordinates.h"
#include "core/error.h"
#include "core/luminosity.h"
#include "core/memo.h"
#include "core/random.h"

namespace farfield {
namespace {

TEST(Coordinates, DecimalsAreExactFarFromTheOrigin) {
  for (const char* text :
       {"0", "-0.5", "100000000000000000.000244140625", "-4611686018427387904", "0.1", "-0.1"}) {
    EXPECT_EQ(FormatLy(ParseLy(text)), text);
  }
  EXPECT_TRUE(ParseLy("1e17") == ParseLy(" +100000000000000000.0 "));
  EXPECT_TRUE(ParseLy("125e-3") == kTicksPerLy / 8);
}

TEST(Coordinates, EveryTickSurvivesText) {
  Random random(1);
  for (int i = 0; i < 20000; ++i) {
    const Ticks ticks = Ticks{static_cast<int64_t>(random.Bits())} >> random.Below(60);
    ASSERT_TRUE(ParseLy(FormatLy(ticks)) == ticks) << FormatLy(ticks);
  }
}

TEST(Coordinates, WhatIsNotANumberIsRefused) {
  for (const char* text :
       {"", "nan", "inf", "1e", "0x10", "1.2.3", "--1", "1 2", "1e20", "1e999999999999"}) {
    EXPECT_THROW(ParseLy(text), Error) << text;
  }
  EXPECT_THROW(ParsePosition("1"), Error);
  EXPECT_THROW(ParsePosition("1,2,3,4"), Error);
}

TEST(Coordinates, CellsFloorBelowZero) {
  const auto cell = [](const char* x) { return Cell::Of({ParseLy(x), 0, 0}, 6)[0]; };
  EXPECT_EQ(cell("0"), 0);
  EXPECT_EQ(cell("-0.5"), -1);
  EXPECT_EQ(cell("-1"), -1);
  EXPECT_EQ(cell("-64"), -1);
  EXPECT_EQ(cell("-65"), -2);
}

TEST(Coordinates, ASectorHasExactlyOneId) {
  const Cell sector{-3, 0, INT64_MAX};
  EXPECT_EQ(ParseSectorId("s", SectorId("s", sector)), sector);
  for (const char* id :
       {"s", "s1_2", "s01_2_3", "s-0_2_3", "s1_2_3_", "t1_2_3", "s1_2_99999999999999999999"}) {
    EXPECT_FALSE(ParseSectorId("s", id)) << id;
  }
}

TEST(Hash, ALiteralIsAsAnyOtherText) {
  EXPECT_EQ(Hash(7, ""), Hash(7, std::string_view()));
  EXPECT_EQ(Hash(7, "bulk"), Hash(7, std::string_view("bulk")));
  EXPECT_EQ(Hash(7, "a purpose of over sixteen bytes"),
            Hash(7, std::string_view("a purpose of over sixteen bytes")));
}

TEST(PortableMath, AgreesWithTheLibrary) {
  Random random(3);
  for (int i = 0; i < 5000; ++i) {
    const double x = random.Between(-40, 40);
    const double y = random.LogBetween(1e-12, 1e12);
    ASSERT_NEAR(Exp(x) / std::exp(x), 1, 1e-13);
    ASSERT_NEAR(Log(y), std::log(y), 1e-13);
    ASSERT_NEAR(Sin(x), std::sin(x), 1e-13);
    ASSERT_NEAR(Cos(x), std::cos(x), 1e-13);
    ASSERT_NEAR(Atan2(x, Log(y)), std::atan2(x, Log(y)), 1e-13);
  }
}

TEST(Luminosity, AFloorAdmitsTheValueThatWasPrinted) {
  for (int step = 0; step < kLuminositySteps; step += 7) {
    ASSERT_EQ(FirstLuminosityStep(std::stod(fmt::format("{:.4g}", LuminositySolar(step)))), step);
  }
}

TEST(Memo, KeepsWhatWasUsedLastWithinItsBytes) {
  Memo<int, int> memo(25000, [](const int& /*value*/) { return size_t{10000}; });
  int made = 0;
  const auto get = [&](int key) { return *memo.Get(key, [&] { return ++made; }); };
  EXPECT_EQ(get(1), 1);
  EXPECT_EQ(get(2), 2);
  EXPECT_EQ(get(1), 1);
  EXPECT_EQ(get(3), 3);
  EXPECT_EQ(get(1), 1);
  EXPECT_EQ(get(2), 4);
}

TEST(Quoted, KeepsUsersTextOnOneLine) {
  EXPECT_EQ(Quoted("a\nb\x1b\xff").find_first_of("\n\x1b\xff"), std::string::npos);
  EXPECT_LT(Quoted(std::string(100000, 'x')).size(), 1000);
}

}  // namespace
}  // namespace farfield
