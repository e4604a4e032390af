#include "maps/maps.h"

#include <gtest/gtest.h>

#include <cmath>
#include <numeric>

#include "maps/map_labels.h"
#include "wire/convert.h"

namespace farfield {
namespace {

const World& Usual() {
  static const World kWorld{WorldSettings{}};
  return kWorld;
}

v1::MapQuery AroundSpawn(double span_ly) {
  v1::MapQuery query;
  SetPosition(PositionOf(Usual().info().spawn()), *query.mutable_centre());
  query.set_span_ly(span_ly);
  return query;
}

int Brightness(const Rgba& pixel) { return pixel[0] + pixel[1] + pixel[2]; }

TEST(Maps, AUniformWorldGlowsAtEveryScale) {
  for (const int dimensions : {2, 3}) {
    const World world{
        WorldSettings{{.galaxy = {.shape = Shape::kUniform, .dimensions = dimensions}}}};
    for (const double pixel_ly : {17.0, 1e3, 1e9}) {
      v1::MapQuery query;
      query.set_span_ly(64 * pixel_ly);
      const Image map = DrawMap(world, MapLayer::kColour, query, {64, 64});
      const int darkest = Brightness(std::ranges::min(map.pixels, {}, Brightness));
      EXPECT_GT(darkest, 60) << pixel_ly;
      EXPECT_LT(darkest, 400) << pixel_ly;
    }
  }
}

TEST(Maps, FourTilesAreTheQuartersOfOnePicture) {
  for (const double span_ly : {131072, 8192, 256}) {
    v1::MapQuery query = AroundSpawn(span_ly);
    query.set_slab_ly(span_ly);
    for (size_t index = 0; index < kMapLayerNames.size(); ++index) {
      const auto layer = static_cast<MapLayer>(index);
      const Image whole = DrawMap(Usual(), layer, query, {128, 128});
      for (int quarter = 0; quarter < 4; ++quarter) {
        const Image tile = DrawMap(Usual(), layer, query, {64, 64, 1, quarter % 2, quarter / 2});
        int differing = 0;
        for (int i = 0; i < 64 * 64; ++i) {
          const Rgba& expected = whole.At(quarter % 2 * 64 + i % 64, quarter / 2 * 64 + i / 64);
          differing += std::abs(Brightness(tile.pixels[i]) - Brightness(expected)) > 3 ? 1 : 0;
        }
        EXPECT_LE(differing, 1) << kMapLayerNames[index] << " over " << span_ly;
      }
    }
  }
}

TEST(Maps, TheGalaxyHasAWarmBulgeBlueArmsAndPinkKnots) {
  const Image image = DrawMap(Usual(), MapLayer::kColour, {}, {768, 768});
  EXPECT_GT(image.At(384, 366)[0], image.At(384, 366)[2] + 40);
  EXPECT_GT(std::ranges::count_if(image.pixels, [](const Rgba& p) { return p[2] > p[0] + 30; }),
            20000);
  EXPECT_GT(std::ranges::count_if(image.pixels,
                                  [](const Rgba& p) { return p[0] > p[1] + 30 && p[2] > p[1]; }),
            100);
  EXPECT_LT(Brightness(image.At(0, 0)), 10);
}

TEST(Maps, CloseUpAStarIsWhereItsPositionSays) {
  v1::MapQuery query = AroundSpawn(4);
  query.set_slab_ly(0.5);
  SetPosition(PositionOf(query.centre()) + Vec3{-1.01, -0.49, 0}, *query.mutable_centre());
  const Image image = DrawMap(Usual(), MapLayer::kColour, query, {});
  EXPECT_GT(Brightness(image.At(192, 96)), 700);
  EXPECT_LT(Brightness(image.At(192, 159)), 100);
}

TEST(Maps, TheCoreIsNotWhiteWithStarsCloseUp) {
  const Image image = DrawMap(Usual(), MapLayer::kColour, {}, {256, 256, 10, 512, 512});
  EXPECT_LT(std::ranges::count_if(image.pixels, [](const Rgba& p) { return Brightness(p) > 690; }),
            1500);
}

TEST(Maps, AnotherGalaxyIsFaceOnAlongItsOwnAxes) {
  for (const Galaxy& galaxy :
       Usual().generator().galaxy_field().GalaxiesCentredIn(Box::Around({}, 4e6))) {
    if (!galaxy.armed()) continue;
    v1::MapQuery query;
    query.set_galaxy(ObjectNames::Id(galaxy));
    const v1::MapValues map = MapValues(Usual(), MapLayer::kDensity, query, {64, 64});
    const double systems = std::accumulate(map.values().begin(), map.values().end(), 0.0) *
                           map.pixel_ly() * map.pixel_ly();
    EXPECT_NEAR(systems / Usual().generator().stars().Estimate(
                              Box::Around(galaxy.centre, galaxy.extent_ly()), 0),
                1, 0.5);
    const int aside = static_cast<int>(galaxy.radius_ly / 2 / map.pixel_ly());
    EXPECT_NEAR(std::log(map.values(32 * 64 + 32 + aside) / map.values((32 + aside) * 64 + 32)), 0,
                1.2);
  }
}

TEST(Maps, LabelsAddToThePicture) {
  const v1::MapQuery query = AroundSpawn(40);
  const Image plain = DrawMap(Usual(), MapLayer::kColour, query, {});
  const Image labelled = Labelled(Usual(), SlabOf(Usual(), MapLayer::kColour, query, {}), plain);
  const auto is_green = [](const Rgba& pixel) { return pixel[1] > pixel[0] + 40; };
  EXPECT_EQ(std::ranges::count_if(plain.pixels, is_green), 0);
  EXPECT_GT(std::ranges::count_if(labelled.pixels, is_green), 50);
}

TEST(Maps, WhatCannotBeDrawnIsRefused) {
  const auto draw = [](const v1::MapQuery& query, MapWindow window = {}) {
    DrawMap(Usual(), MapLayer::kColour, query, window);
  };
  EXPECT_THROW(draw({}, {.zoom = 2, .x = 4}), Error);
  EXPECT_THROW(draw({}, {.zoom = 25}), Error);
  EXPECT_THROW(draw({}, {.width = 5000}), Error);
  EXPECT_THROW(draw(AroundSpawn(1e10)), Error);
  EXPECT_THROW(draw(AroundSpawn(NAN)), Error);
  v1::MapQuery deep = AroundSpawn(10);
  deep.set_slab_ly(1e11);
  EXPECT_THROW(draw(deep), Error);
  v1::MapQuery query;
  query.set_galaxy(Usual().info().spawn().star());
  EXPECT_THROW(draw(query), Error);
}

}  // namespace
}  // namespace farfield
