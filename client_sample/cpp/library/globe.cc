#include "farfield/globe.h"

#include <cmath>

#include "core/sphere.h"
#include "wire/frames.h"

namespace farfield::client {
namespace {

constexpr double kEarthRadiusM = 6'371'000;

// From the equator's ascending node to longitude 0. A body that is tidally locked keeps that
// longitude towards its parent.
double SpinAt(const v1::Body& body, double days) {
  const double turns =
      body.spin_hours() > 0 ? std::fmod(days * 24, body.spin_hours()) / body.spin_hours() : 0;
  return body.periapsis_argument() + body.mean_anomaly() + kPi + 2 * kPi * turns;
}

}  // namespace

Geographic GeographicOf(const TilePoint& point, uint32_t width) {
  const LatLon place =
      LatLonOf(farfield::DirectionOf(MapPlace{point.x, point.y}, static_cast<int>(width)));
  return {place.latitude, place.longitude};
}

TilePoint TilePointOf(const Geographic& place, uint32_t width) {
  const auto [x, y] = MapPlaceOf(DirectionOf(place), static_cast<int>(width));
  return {x < width ? x : 0, y};
}

Vec3 DirectionOf(const v1::PatchKey& patch, double column, double row) {
  const PatchAddress address{static_cast<int>(patch.face()), static_cast<int>(patch.level()),
                             static_cast<int>(patch.x()), static_cast<int>(patch.y())};
  address.Check();
  return address.DirectionAt(column / (kPatchSide - 1), row / (kPatchSide - 1));
}

Vec3 DirectionOf(const Geographic& place) {
  return farfield::DirectionOf(LatLon{place.latitude, place.longitude});
}

Vec3 InSystemAxes(const v1::Body& body, const Vec3& vector, double days) {
  return Tilted(Tilted(vector, 0, SpinAt(body, days)), body.inclination() + body.tilt(),
                body.ascending_node());
}

Au3 PositionOn(const v1::System& system, const v1::Body& body, const Geographic& place,
               double days) {
  const double out_au = (body.radius_earth() * kEarthRadiusM + place.altitude_m) / kMetresPerAu;
  return Sum(PositionAt(system, body, days),
             Scaled(InSystemAxes(body, DirectionOf(place), days), out_au));
}

Geographic GeographicAt(const v1::System& system, const v1::Body& body, const Au3& position,
                        double days) {
  const Vec3 out = farfield::Difference(position, PositionAt(system, body, days));
  const Vec3 untilted = Tilted(Tilted(out, 0, -body.ascending_node()),
                               -(body.inclination() + body.tilt()), -SpinAt(body, days));
  const auto [latitude, longitude] = LatLonOf(untilted);
  return {latitude, longitude, Length(out) * kMetresPerAu - body.radius_earth() * kEarthRadiusM};
}

}  // namespace farfield::client
