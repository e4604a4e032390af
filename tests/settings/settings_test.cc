#include <png.h>

#include <set>

#include <gmock/gmock.h>
#include "generate/tiers.h"
#include "tests/wire/content.h"
#include "tests/world/stored_world.h"

namespace farfield {
namespace {

class SettingsTest : public testing::Test {
 protected:
  SettingsRequest File(std::string_view toml) const {
    return {.file = folder_.Write("w.toml", toml)};
  }
  std::string Resolved(std::string_view toml) const {
    return SettingsToml(ResolveSettings(File(toml)));
  }
  World Start(const SettingsRequest& request) const {
    return {OpenWorldFolder(folder_.path() / "world", [&] { return NewWorldRecord(request); }),
            request};
  }

  TempFolder folder_;
};

TEST_F(SettingsTest, AWrongSettingNamesTheFileTheLineAndTheKey) {
  const std::vector<std::array<std::string, 3>> cases = {
      {"[galaxy]\nshpae = 'spiral'", "2: galaxy.shpae", "did you mean galaxy.shape?"},
      {"[galaxy]\n\ndensity = 1", "3: galaxy.density", "galaxy.density_per_ly3?"},
      {"[galxy]", "1: galxy", "did you mean galaxy?"},
      {"[galaxy]\nseed = 1", "2: galaxy.seed", "did you mean seed?"},
      {"'stars.interference_ly' = 9", "1: \"stars.interference_ly\"", "not a known key"},
      {"galaxy = 3", "1: galaxy", "[galaxy]"},
      {"galaxy.shape = 'cube'", "1: galaxy.shape", "barred, spiral"},
      {"galaxy.shape = spiral", "1: \"galaxy.shape", "\"quotes\""},
      {"galaxy.arms = 2.5", "1: galaxy.arms", "whole number"},
      {"galaxy.arms = '2'", "1: galaxy.arms", "without quotes"},
      {"galaxy.dust = nan", "1: galaxy.dust", "from 0 to 10"},
      {"galaxy.version = 1000", "1: galaxy.version", "from 1 to"},
      {"\ngalaxy.density_per_ly3 = 5", "2: galaxy.density_per_ly3", "room for at most"},
      {"stars.min_distance_ly = 50", "1: stars.min_distance_ly", "room for at most"},
      {"stars.interference_ly = 0.5", "1: stars.interference_ly", "1 to 64 times"},
      {"galaxy.shape = 'painted'", "1: galaxy.shape", "heatmap"},
      {"galaxy.heatmap = 'none.png'", "1: galaxy.heatmap", "cannot read"},
      {"galaxy.heatmap = 'w.toml'", "1: galaxy.heatmap", "not a PNG"},
      {"seed = ''", "1: seed", "from 1 to 256"},
      {"seed = 18446744073709551615", "1: \"seed", "\"quotes\""},
  };
  for (const auto& [toml, place, why] : cases) {
    const auto error = Thrown([&, text = toml] { Resolved(text); });
    EXPECT_TRUE(IsError(error, ErrorCode::kInvalidArgument, "w.toml:" + place)) << toml;
    EXPECT_TRUE(IsError(error, ErrorCode::kInvalidArgument, why)) << toml;
  }
}

TEST_F(SettingsTest, AFileMeansTheSameHoweverItIsSavedOrSpelt) {
  const std::string clean = Resolved("[galaxy]\nshape = \"spiral\"\narms = 2\n");
  EXPECT_NE(clean, Resolved(""));
  EXPECT_EQ(clean, Resolved("\xef\xbb\xbf[galaxy]\r\n\tshape='Spiral' # two\r\narms=2.0"));
  EXPECT_EQ(clean, Resolved(clean));
}

TEST_F(SettingsTest, InterferenceFollowsTheMinimumDistanceUnlessItIsGiven) {
  EXPECT_EQ(ResolveSettings(File("stars.min_distance_ly = 2")).stars.interference_ly, 6);
  EXPECT_EQ(ResolveSettings(File("stars = { min_distance_ly = 2, interference_ly = 3 }"))
                .stars.interference_ly,
            3);
}

TEST_F(SettingsTest, EverySeedGivesItsOwnWorldWhetherANumberOrText) {
  const auto stars = [&](std::string_view seed, std::optional<std::string> flag = {}) {
    SettingsRequest request = File(fmt::format("seed = {}\n{}", seed, kDenseWorld));
    request.seed = std::move(flag);
    return ContentOf(Generator(ResolveSettings(request)), {}, false).at(0).SerializeAsString();
  };
  EXPECT_TRUE(stars("42") == stars("'42'"));
  EXPECT_TRUE(stars("42") == stars("7", "42"));
  std::set<std::string> worlds;
  for (const char* seed : {"42", "4294967338", "-42", "9223372036854775807",
                           "'18446744073709551615'", "'18446744073709551614'", "'Андромеда'"}) {
    EXPECT_TRUE(worlds.insert(stars(seed)).second) << seed;
  }
}

TEST_F(SettingsTest, AStoredWorldKeepsItsSettingsAndRefusesOthers) {
  SettingsRequest first = File("galaxy = { shape = 'spiral', dust = 0.30000000000000004 }");
  first.seed = "a \"quoted\"\n\\ séed";
  const std::string made = Start(first).info().SerializeAsString();
  EXPECT_TRUE(Start(first).info().SerializeAsString() == made);
  EXPECT_TRUE(IsError(Thrown([&] { Start({.seed = "other"}); }), ErrorCode::kConflict, "seed = "));
  EXPECT_TRUE(IsError(Thrown([&] { Start(File("galaxy.shape = 'barred'")); }), ErrorCode::kConflict,
                      "galaxy.shape = \"spiral\""));
  EXPECT_TRUE(IsError(Thrown([&] { Start(File("galaxy.dust = 0.3")); }), ErrorCode::kConflict,
                      "galaxy.dust"));
  EXPECT_TRUE(Start({}).info().SerializeAsString() == made);
}

TEST_F(SettingsTest, WrongSettingsMakeNoWorld) {
  EXPECT_TRUE(Thrown([&] { Start(File("galaxy.arms = 0")); }));
  EXPECT_EQ(Start(File("galaxy.arms = 3")).generated().settings().galaxy.arms, 3);
}

TEST_F(SettingsTest, AWorldFromANewerGeneratorIsRefused) {
  const std::string stored = StoreSettings({{.galaxy_version = kGalaxyVersion + 1}});
  EXPECT_TRUE(IsError(Thrown([&] { RestoreSettings(stored, {}); }), ErrorCode::kUnsupported,
                      "newer version"));
}

// Stored edits are filed by tier and chunk.
TEST(Tiers, AreThoseOfVersion1) {
  const auto tiers = [](Shape shape, int dimensions, double density_per_ly3) {
    const v1::WorldInfo world = InfoOf(Generator(
        {.galaxy = {
             .shape = shape, .dimensions = dimensions, .density_per_ly3 = density_per_ly3}}));
    std::string text;
    for (const v1::Tier& tier : world.tiers())
      text += fmt::format("{}:{} ", tier.min_luminosity_solar(), tier.chunk_ly());
    return text;
  };
  EXPECT_THAT(tiers(Shape::kSpiral, 3, 0.004),
              testing::StartsWith("0:64 0.1:128 1:128 10:256 100:512 1000:512 10000:1024 "
                                  "100000:2048 0:8192 0:8388608 0:8 "));
  EXPECT_THAT(tiers(Shape::kUniform, 2, 0.01),
              testing::StartsWith("0:256 0.1:512 1:512 10:1024 100:2048 1000:2048 10000:4096 "
                                  "100000:8192 0:8 "));
  EXPECT_THAT(tiers(Shape::kUniform, 3, 1e-9), testing::StartsWith("0:512 "));
  EXPECT_THAT(tiers(Shape::kUniform, 3, 1), testing::StartsWith("0:16 "));
}

struct PngKind {
  int colour_type;
  int depth;
  int interlace = PNG_INTERLACE_NONE;
};

constexpr int kSide = 8;

// Of 0 to 3, and different under every flip and turn.
int Shade(int column, int row) { return row < 2 ? column / 2 : column < 2 ? 3 : 0; }

// Where there is alpha, it carries the picture on white.
std::string Painted(const PngKind& kind) {
  std::string file;
  png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
  png_infop info = png_create_info_struct(png);
  png_set_write_fn(
      png, &file,
      [](png_structp from, png_bytep bytes, size_t size) {
        static_cast<std::string*>(png_get_io_ptr(from))->append(bytes, bytes + size);
      },
      [](png_structp /*from*/) {});
  png_set_IHDR(png, info, kSide, kSide, kind.depth, kind.colour_type, kind.interlace, 0, 0);
  const bool indexed = kind.colour_type == PNG_COLOR_TYPE_PALETTE;
  const std::array<png_color, 4> palette{
      {{255, 255, 255}, {170, 170, 170}, {85, 85, 85}, {0, 0, 0}}};
  if (indexed) png_set_PLTE(png, info, palette.data(), palette.size());
  png_write_info(png, info);
  png_set_packing(png);
  const int channels = png_get_channels(png, info);
  const int white = (1 << std::min(kind.depth, 8)) - 1;
  for (int row = png_set_interlace_handling(png) * -kSide; row < 0; ++row) {
    std::vector<png_byte> bytes;
    for (int sample = 0; sample < kSide * channels; ++sample) {
      const int shade = Shade(sample / channels, row & (kSide - 1));
      const bool under_alpha = channels % 2 == 0 && sample % channels < channels - 1;
      bytes.insert(bytes.end(), kind.depth == 16 ? 2 : 1,
                   indexed       ? 3 - shade
                   : under_alpha ? white
                                 : white * shade / 3);
    }
    png_write_row(png, bytes.data());
  }
  png_write_end(png, info);
  png_destroy_write_struct(&png, &info);
  return file;
}

constexpr std::string_view kPaintedWorld = "galaxy = { shape = 'painted', heatmap = 'map.png' }";

TEST_F(SettingsTest, EveryOrdinaryKindOfPngGivesTheSameHeatmap) {
  for (const PngKind& kind :
       std::vector<PngKind>{{PNG_COLOR_TYPE_GRAY, 2},
                            {PNG_COLOR_TYPE_GRAY, 4},
                            {PNG_COLOR_TYPE_GRAY, 8},
                            {PNG_COLOR_TYPE_GRAY, 16},
                            {PNG_COLOR_TYPE_GRAY_ALPHA, 8},
                            {PNG_COLOR_TYPE_GRAY_ALPHA, 16},
                            {PNG_COLOR_TYPE_RGB, 8},
                            {PNG_COLOR_TYPE_RGB, 16},
                            {PNG_COLOR_TYPE_RGBA, 8},
                            {PNG_COLOR_TYPE_RGBA, 16},
                            {PNG_COLOR_TYPE_PALETTE, 2},
                            {PNG_COLOR_TYPE_PALETTE, 8},
                            {PNG_COLOR_TYPE_RGB, 8, PNG_INTERLACE_ADAM7},
                            {PNG_COLOR_TYPE_PALETTE, 4, PNG_INTERLACE_ADAM7}}) {
    SCOPED_TRACE(fmt::format("type {}, depth {}, interlace {}", kind.colour_type, kind.depth,
                             kind.interlace));
    folder_.Write("map.png", Painted(kind));
    const auto heatmap = ResolveSettings(File(kPaintedWorld)).galaxy.heatmap;
    const auto middle = [](int pixel) { return static_cast<float>(2 * pixel + 1) / kSide - 1; };
    for (int row = 0; row < kSide; ++row) {
      for (int column = 0; column < kSide; ++column)
        ASSERT_NEAR(heatmap->At(middle(column), -middle(row)), Shade(column, row) / 3.0, 1e-4);
    }
  }
}

TEST_F(SettingsTest, AWrongChecksumIsRefusedInAFileButNotInAStoredWorld) {
  std::string png = Painted({PNG_COLOR_TYPE_GRAY, 8});
  folder_.Write("map.png", png);
  WorldSettings settings = ResolveSettings(File(kPaintedWorld));
  png[png.find("IEND") - 5] ^= 1;
  folder_.Write("map.png", png);
  EXPECT_TRUE(IsError(Thrown([&] { ResolveSettings(File(kPaintedWorld)); }),
                      ErrorCode::kInvalidArgument, "CRC error"));
  settings.heatmap_png = png;
  EXPECT_NE(RestoreSettings(StoreSettings(settings), {}).galaxy.heatmap, nullptr);
}

TEST_F(SettingsTest, AStoredWorldKeepsItsHeatmapAndRefusesAnother) {
  const fs::path map = folder_.Write("map.png", Painted({PNG_COLOR_TYPE_GRAY, 8}));
  const std::string spawn = Start(File(kPaintedWorld)).info().spawn().star();
  ASSERT_NE(spawn, "");
  folder_.Write("map.png", Painted({PNG_COLOR_TYPE_GRAY, 1}));
  EXPECT_TRUE(
      IsError(Thrown([&] { Start(File(kPaintedWorld)); }), ErrorCode::kConflict, "galaxy.heatmap"));
  folder_.Write("map.png", Contents(map).substr(0, 50));
  EXPECT_TRUE(
      IsError(Thrown([&] { Start(File(kPaintedWorld)); }), ErrorCode::kInvalidArgument, "damaged"));
  fs::remove(map);
  EXPECT_EQ(Start({}).info().spawn().star(), spawn);
}

}  // namespace
}  // namespace farfield
