#include "farfield/globe.h"

#include <gtest/gtest.h>

#include "core/coordinates.h"

namespace farfield::client {
namespace {

TEST(GlobePlaces, TheMapIsMercatorsAndEndsAtThePolarCircles) {
  EXPECT_NEAR(GeographicOf({0, 0}, 8192).latitude, 66.5133, 1e-4);
  EXPECT_NEAR(GeographicOf({6144, 2048}, 8192).longitude, 90, 1e-9);
  const TilePoint back = TilePointOf(GeographicOf({8191.5, 3000.25}, 8192), 8192);
  EXPECT_NEAR(back.x, 8191.5, 1e-6);
  EXPECT_NEAR(back.y, 3000.25, 1e-6);
  v1::PatchKey north;
  north.set_face(4);
  EXPECT_EQ(DirectionOf(north, 32, 32), (Vec3{0, 0, 1}));
}

TEST(GlobePlaces, ALockedPlanetKeepsLongitudeZeroToItsStarAndPlacesComeBack) {
  v1::System system;
  system.add_stars()->set_id("s");
  v1::Body& planet = *system.add_planets();
  planet.set_id("s.p1");
  planet.set_parent("s");
  planet.set_semi_major_axis_au(0.1);
  planet.set_period_days(12);
  planet.set_spin_hours(12 * 24);
  planet.set_inclination(0.3);
  planet.set_ascending_node(1);
  planet.set_periapsis_argument(2);
  planet.set_mean_anomaly(4);
  planet.set_radius_earth(1);
  for (const double days : {0.0, 5.0, 1234.5}) {
    const Geographic noon = GeographicAt(system, planet, {0, 0, 0}, days);
    EXPECT_NEAR(std::abs(noon.latitude) + std::abs(noon.longitude), 0, 1e-6);
    const Geographic back =
        GeographicAt(system, planet, PositionOn(system, planet, {-40, 170, 500}, days), days);
    EXPECT_NEAR(back.latitude, -40, 1e-6);
    EXPECT_NEAR(back.longitude, 170, 1e-6);
    EXPECT_NEAR(back.altitude_m, 500, 0.01);
  }
}

}  // namespace
}  // namespace farfield::client
