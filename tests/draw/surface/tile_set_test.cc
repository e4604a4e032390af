#include "draw/surface/tile_set.h"

#include <gtest/gtest.h>

#include <set>

#include "core/error.h"
#include "draw/surface/relief_map.h"
#include "generate/planet/planet.h"

namespace farfield {
namespace {

using surface::Cover;
using surface::Ground;
using surface::Planet;
using surface::Rect;
using surface::Tiles;

constexpr surface::Body kBody{.seed = 1, .radius_earth = 0.25};

std::vector<Rgba> Cut(const Image& image, const Rect& part) {
  std::vector<Rgba> pixels;
  part.ForEach([&](int x, int y) { pixels.push_back(image.At(x, y)); });
  return pixels;
}

Rect PlaceOf(int picture) {
  return {picture % kCompleteSheetColumns * 16, picture / kCompleteSheetColumns * 16, 16, 16};
}

TEST(TileSet, HasAnOpaquePictureForEveryChoiceOfCorners) {
  const Image sheet = TileSet::Default().CompleteSheet();
  Tiles tiles({0, 0, 2, 2});
  for (int picture = 0; picture < kCornerPictures; ++picture) {
    const GroundCorners corners = CornersOf(picture).value();
    tiles.ground.assign(corners.begin(), corners.end());
    ASSERT_EQ(CornersOf(GroundPicture(tiles, 1, 1)), corners);
    int clear = 0;
    PlaceOf(picture).ForEach([&](int x, int y) { clear += sheet.At(x, y)[3] != 255; });
    ASSERT_EQ(clear, 0) << picture;
  }
  EXPECT_FALSE(CornersOf(-1));
  EXPECT_FALSE(CornersOf(kPictures - 1));
}

TEST(TileSet, ASideLooksTheSameWhateverTheFarCornersAre) {
  const Image sheet = TileSet::Default().CompleteSheet();
  for (int picture = 0; picture < kCornerPictures; ++picture) {
    const int north = picture / (kGrounds * kGrounds);
    const Rect plain = PlaceOf(north * kGrounds * kGrounds + north);
    const Rect place = PlaceOf(picture);
    int differing = 0;
    for (int x = 0; x < 16; ++x) {
      differing += sheet.At(place.x + x, place.y) != sheet.At(plain.x + x, plain.y);
    }
    // An outline may bend by a pixel or two as it leaves the side.
    ASSERT_LE(differing, 6) << picture;
  }
}

TEST(TileSet, EveryCoverHasAPictureThatReadsBack) {
  const Image sheet = TileSet::Default().CompleteSheet();
  Tiles tiles({0, 0, 5, 5});
  EXPECT_FALSE(CoverPicture(tiles, 2, 2));
  for (size_t value = 1; value < surface::kCoverNames.size(); ++value) {
    const auto cover = static_cast<Cover>(value);
    tiles.cover.assign(25, Cover::kNone);
    Rect{0, 0, 4, 4}.ForEach(
        [&](int x, int y) { tiles.cover[tiles.area.Index(x + 1, y)] = cover; });
    Rect{1, 0, 4, 4}.ForEach([&](int x, int y) {
      const int picture = CoverPicture(tiles, x, y).value();
      EXPECT_EQ(CoverOf(picture), cover == Cover::kBarrier ? Cover::kCrag : cover);
      const std::vector<Rgba> pixels = Cut(sheet, PlaceOf(picture));
      EXPECT_GT(std::set(pixels.begin(), pixels.end()).size(), 1U) << picture;
    });
  }
}

TEST(TileSet, PicturesDrawnApartJoinUp) {
  const Planet planet(kBody, {});
  const Rect whole = Rect::Around(planet.LandingPlace(), 20);
  const Image image = TileSet::Default().Draw(planet.Read(whole, kPictureMargin), whole, 2);
  for (int n = 0; n < 30; ++n) {
    // A turn further east, too.
    const Rect part{whole.x + n + planet.width(), whole.y + n * 7 % 30, 5, 6};
    EXPECT_TRUE(TileSet::Default().Draw(planet.Read(part, kPictureMargin), part, 2).pixels ==
                Cut(image, {n * 8, n * 7 % 30 * 8, 40, 48}));
  }
}

TEST(TileSet, InAPlanetsColoursSlopesAreLitFromTheNorthWest) {
  const TileSet tile_set(std::make_shared<const surface::Character>(
      surface::Character{.biomes = {{"plain", Ground::kDirt, 0x806040}},
                         .ground_colours = surface::kUsualGroundColours}));
  const auto light = [&](int rise) {
    Tiles tiles(Rect{0, 0, 4, 4}.Grown(kPictureMargin));
    tiles.biome.assign(tiles.area.size(), 0);
    tiles.ground.assign(tiles.area.size(), Ground::kDirt);
    tiles.area.ForEach([&](int x, int y) {
      tiles.height[tiles.area.Index(x, y)] = static_cast<int16_t>(50 + rise * (x + y));
    });
    int sum = 0;
    for (const Rgba& pixel : tile_set.Draw(tiles, {0, 0, 4, 4}).pixels) sum += pixel[0];
    return sum;
  };
  EXPECT_GT(light(1), light(0) * 1.05);
  EXPECT_LT(light(-1), light(0) * 0.95);
}

TEST(TileSet, DrawsWithAUsersSheetAndRefusesOneOfTheWrongShape) {
  constexpr Rgba kPink = {255, 0, 255, 255};
  const TileSet set(Image(kSheetColumns * 32, kSheetRows * 32, kPink));
  Tiles tiles({0, 0, 2, 1});
  tiles.ground[0] = static_cast<Ground>(200);
  tiles.cover[1] = static_cast<Cover>(200);
  EXPECT_TRUE(set.Draw(tiles, tiles.area).pixels == std::vector(64 * 32, kPink));
  EXPECT_THROW(TileSet(Image(256, 256)), Error);
  EXPECT_THROW(set.Draw(tiles, tiles.area, 3), Error);
  EXPECT_THROW(set.Draw(tiles, {0, 0, 4096, 4096}), Error);
}

TEST(ReliefMap, MapsDrawnApartJoinUp) {
  const Planet planet(kBody, {});
  for (const int step : {1, 4, 8}) {
    const surface::Point centre = planet.LandingPlace();
    const surface::Point corner{centre.x - 16 * step, centre.y - 16 * step};
    const Image whole = DrawReliefMap(planet.Sketch({corner, 32, 32, step}));
    const Image east = DrawReliefMap(planet.Sketch({{centre.x + step, corner.y}, 15, 32, step}));
    EXPECT_TRUE(east.pixels == Cut(whole, {17, 0, 15, 32})) << step;
    EXPECT_GT(std::set(whole.pixels.begin(), whole.pixels.end()).size(), 50U);
  }
}

}  // namespace
}  // namespace farfield
