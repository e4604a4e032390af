#include <google/protobuf/text_format.h>
#include <gtest/gtest.h>

#include <functional>
#include <set>

#include "wire/chunk_key.h"
#include "wire/convert.h"
#include "wire/framing.h"
#include "wire/systems.h"

namespace farfield {
namespace {

template <typename Message>
Message Parse(const std::string& text) {
  Message message;
  EXPECT_TRUE(google::protobuf::TextFormat::ParseFromString(text, &message));
  return message;
}

std::optional<ErrorCode> Thrown(const std::function<void()>& action) {
  try {
    action();
  } catch (const Error& error) {
    return error.code();
  }
  return std::nullopt;
}

v1::WorldInfo World() {
  return Parse<v1::WorldInfo>(R"(
      sector_ly: 0.5 limit_ly: "1e18" spectral_types: ["G2V", "DA"]
      tiers { content: "stars" chunk_ly: 16 }
      tiers { content: "stars" chunk_ly: 64 min_luminosity_solar: 10 }
      tiers { content: "other" chunk_ly: 1024 })");
}

v1::StarColumns OneStar() {
  return Parse<v1::StarColumns>(R"(
      x: 2048 y: 4096 z: 0 spectral_type: 1 temperature_k: 9000 luminosity_step: 4000 traits: 6)");
}

ChunkKey HomeOf(const std::string& x, double luminosity_solar) {
  v1::Object object;
  SetPosition({ParseLy(x), 0, 0}, object);
  object.set_luminosity_solar(luminosity_solar);
  return HomeChunk(World(), object);
}

TEST(Framing, LengthIsAVarint) {
  std::string stream;
  AppendFrame(std::string(300, 'a'), stream);
  EXPECT_EQ(stream, "\xac\x02" + std::string(300, 'a'));
}

TEST(Framing, MessagesComeOutWholeHoweverTheStreamIsSplit) {
  const std::vector<std::string> messages = {"a", "", std::string(127, '\xff'),
                                             std::string(128, '\0'), std::string(20'000, 'b')};
  std::string stream;
  for (const std::string& message : messages) AppendFrame(message, stream);
  for (const size_t step : {1, 2, 3, 131, 100'000}) {
    FrameReader reader;
    std::vector<std::string> read;
    for (size_t at = 0; at < stream.size(); at += step) {
      reader.Append(stream.substr(at, step));
      while (const auto message = reader.Next(20'000)) read.emplace_back(*message);
    }
    EXPECT_TRUE(read == messages) << step;
  }
}

TEST(Framing, OversizedFrameIsRefusedBeforeItsBodyArrives) {
  for (const char* length : {"\xad\x02", "\xff\xff\xff\xff\xff\xff\xff\xff\xff\x01"}) {
    FrameReader reader;
    reader.Append(length);
    EXPECT_EQ(Thrown([&] { reader.Next(300); }), ErrorCode::kTooLarge);
  }
}

TEST(Framing, LengthThatNeverEndsIsMalformed) {
  FrameReader reader;
  reader.Append(std::string(9, '\x80'));
  EXPECT_FALSE(reader.Next(300));
  reader.Append("\x80");
  EXPECT_EQ(Thrown([&] { reader.Next(300); }), ErrorCode::kMalformed);
}

TEST(ChunkKeys, SurviveTheWireAtTheirExtremes) {
  const ChunkKey key{7, {INT64_MIN, -1, INT64_MAX}};
  v1::ChunkKey parsed;
  ASSERT_TRUE(parsed.ParseFromString(ToProto(key).SerializeAsString()));
  EXPECT_TRUE(FromProto(parsed) == key);
}

TEST(ChunkKeys, NeighboursHashApart) {
  std::set<size_t> hashes;
  for (uint32_t n = 0; n < 256; ++n) {
    const int64_t bits = n;
    hashes.insert(ChunkKeyHash()({n / 64, {bits % 4 - 2, bits / 4 % 4 - 2, bits / 16 % 4 - 2}}));
  }
  EXPECT_EQ(hashes.size(), 256);
}

TEST(ChunkKeys, HomeChunkFloorsOnBothSidesOfZero) {
  const std::pair<std::string, int> cases[] = {{"0", 0},   {"15.9", 0}, {"16", 1},  {"-0.5", -1},
                                               {"-1", -1}, {"-16", -1}, {"-17", -2}};
  for (const auto& [x, chunk] : cases) {
    const ChunkKey home = HomeOf(x, 1);
    EXPECT_EQ(home.cell[0], chunk) << x;
    EXPECT_TRUE(ChunkBounds(World(), home).Contains({ParseLy(x), 0, 0})) << x;
  }
}

TEST(ChunkKeys, HomeChunkIsInTheStarTierOfTheLuminosity) {
  EXPECT_TRUE(HomeOf("70", 0) == (ChunkKey{0, {4, 0, 0}}));
  EXPECT_TRUE(HomeOf("70", 9.999) == (ChunkKey{0, {4, 0, 0}}));
  EXPECT_TRUE(HomeOf("70", 10) == (ChunkKey{1, {1, 0, 0}}));
}

TEST(ChunkKeys, UnknownTierHasNoBounds) {
  EXPECT_EQ(Thrown([] { ChunkBounds(World(), {3, {}}); }), ErrorCode::kInvalidArgument);
}

TEST(Columns, RowBecomesAStarWithTheIdOfItsSector) {
  const Position corner = ChunkBounds(World(), {0, {-1, 0, 0}}).low;
  google::protobuf::TextFormat::Printer printer;
  printer.SetSingleLineMode(true);
  std::string text;
  ASSERT_TRUE(printer.PrintToString(StarAt(World(), corner, OneStar(), 0), &text));
  EXPECT_EQ(text, R"(id: "s-32_1_0" kind: "star" x: "-15.75" y: "0.5" z: "0" spectral_type: "DA" )"
                  R"(temperature_k: 9000 luminosity_solar: 0.01 population: "II" star_count: 3 )");
}

TEST(Columns, UnevenOrOutOfRangeColumnsAreMalformed) {
  EXPECT_FALSE(Thrown([] { CheckColumns(World(), OneStar()); }));
  const std::function<void(v1::StarColumns&)> faults[] = {
      [](auto& stars) { stars.add_x(0); },
      [](auto& stars) { stars.clear_y(); },
      [](auto& stars) { stars.clear_z(); },
      [](auto& stars) { stars.clear_spectral_type(); },
      [](auto& stars) { stars.clear_temperature_k(); },
      [](auto& stars) { stars.clear_luminosity_step(); },
      [](auto& stars) { stars.clear_traits(); },
      [](auto& stars) { stars.set_spectral_type(0, 2); },
      [](auto& stars) { stars.set_spectral_type(0, UINT32_MAX); },
      [](auto& stars) { stars.set_luminosity_step(0, 13'000); }};
  for (const auto& fault : faults) {
    v1::StarColumns stars = OneStar();
    fault(stars);
    EXPECT_EQ(Thrown([&] { CheckColumns(World(), stars); }), ErrorCode::kMalformed)
        << stars.ShortDebugString();
  }
}

TEST(Errors, KeepTheirCodeAndTextOnTheWire) {
  const Error back = FromProto(ToProto(Error(ErrorCode::kBusy, "{}", "a {} b")));
  EXPECT_EQ(back.code(), ErrorCode::kBusy);
  EXPECT_STREQ(back.what(), "a {} b");
  EXPECT_EQ(ToProto(std::runtime_error("other")).code(), v1::ERROR_CODE_INTERNAL);
}

TEST(CheckSystem, RefusesOrbitsThatLeadNowhere) {
  v1::System system;
  SetPosition({}, system);
  system.add_stars()->set_id("s");
  v1::Body& planet = *system.add_planets();
  planet.set_id("s.p1");
  planet.set_parent("s");
  EXPECT_NO_THROW(CheckSystem(system));
  for (const char* parent : {"s.p1", "s.p2"}) {
    planet.set_parent(parent);
    EXPECT_THROW(CheckSystem(system), Error) << parent;
  }
}

}  // namespace
}  // namespace farfield
