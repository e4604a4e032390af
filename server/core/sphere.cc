#include "core/sphere.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/portable_math.h"

namespace farfield {
namespace {

// From -1 to 1 across a cube's face, in even steps of angle. It is exactly odd, and exact at the
// ends, so that faces meet.
double AlongFace(int patch, double share, int level) {
  const double even = std::ldexp(patch + share, 1 - level) - 1;
  const double angle = std::abs(even) * (kPi / 4);
  return std::copysign(std::abs(even) == 1 ? 1 : Sin(angle) / Cos(angle), even);
}

Vec3 OnFace(int face, double u, double v) {
  const std::array<Vec3, kGlobeFaces> on_cube = {
      {{1, u, -v}, {-u, 1, -v}, {-1, -u, -v}, {u, -1, -v}, {v, u, 1}, {-v, u, -1}}};
  const auto [x, y, z] = on_cube[face];
  const double scale = 1 / std::sqrt(x * x + y * y + z * z);
  // Adding 0 turns -0 into 0.
  return {x * scale + 0.0, y * scale + 0.0, z * scale + 0.0};
}

std::vector<Vec3> GridOn(const PatchAddress& patch, int count, double first, double step) {
  std::vector<double> columns(count);
  for (int i = 0; i < count; ++i) columns[i] = AlongFace(patch.x, first + i * step, patch.level);
  std::vector<Vec3> directions;
  directions.reserve(columns.size() * count);
  for (int row = 0; row < count; ++row) {
    const double v = AlongFace(patch.y, first + row * step, patch.level);
    for (const double u : columns) directions.push_back(OnFace(patch.face, u, v));
  }
  return directions;
}

double AngleBetween(const Vec3& a, const Vec3& b) {
  return 2 * Atan2(Length(Vec3{a[0] - b[0], a[1] - b[1], a[2] - b[2]}),
                   Length(Vec3{a[0] + b[0], a[1] + b[1], a[2] + b[2]}));
}

}  // namespace

void PatchAddress::Check() const {
  const auto check = [](std::string_view name, int value, int most) {
    if (value >= 0 && value <= most) return;
    throw Error(ErrorCode::kInvalidArgument, "the patch's {} is {}, and must be from 0 to {}", name,
                static_cast<uint32_t>(value), most);
  };
  check("face", face, kGlobeFaces - 1);
  check("level", level, kMostPatchLevel);
  check("x", x, (1 << level) - 1);
  check("y", y, (1 << level) - 1);
}

Vec3 PatchAddress::DirectionAt(double across, double down) const {
  return OnFace(face, AlongFace(x, across, level), AlongFace(y, down, level));
}

std::vector<Vec3> PatchAddress::Samples() const {
  return GridOn(*this, kPatchSide, 0, 1.0 / (kPatchSide - 1));
}

std::vector<Vec3> PatchAddress::Pixels(int side) const {
  return GridOn(*this, side, 0.5 / side, 1.0 / side);
}

Vec3 DirectionOf(const LatLon& place) {
  const double north = place.latitude * (kPi / 180);
  const double east = place.longitude * (kPi / 180);
  return {Cos(north) * Cos(east), Cos(north) * Sin(east), Sin(north)};
}

LatLon LatLonOf(const Vec3& vector) {
  const auto [x, y, z] = vector;
  return {Atan2(z, std::sqrt(x * x + y * y)) * (180 / kPi), Atan2(y, x) * (180 / kPi)};
}

MapPlace MapPlaceOf(const Vec3& direction, int width) {
  const double z = std::clamp(direction[2], -1 + 1e-15, 1 - 1e-15);
  const double tiles_a_radian = width / (2 * kPi);
  const double x = Atan2(direction[1], direction[0]) * tiles_a_radian + width / 2.0;
  return {std::clamp<double>(x, 0, width),
          width / 4.0 - Log((1 + z) / (1 - z)) / 2 * tiles_a_radian};
}

Vec3 DirectionOf(const MapPlace& place, int width) {
  const double east = (place.x / width - 0.5) * 2 * kPi;
  const double rise = Exp(std::clamp((0.25 - place.y / width) * 2 * kPi, -30.0, 30.0));
  const double across = 2 / (rise + 1 / rise);
  return {across * Cos(east), across * Sin(east), (rise - 1 / rise) * across / 2};
}

std::vector<PatchAddress> PatchesFor(const Vec3& eye, double error, double relief, int most_level) {
  const double out = std::max(Length(eye), 1.0);
  const Vec3 under = DirectionOf(LatLonOf(eye));
  const auto dip = [](double radii) { return Atan2(std::sqrt(radii * radii - 1), 1); };
  const double horizon = dip(out) + dip(1 + relief);
  std::vector<PatchAddress> open;
  std::vector<PatchAddress> chosen;
  open.reserve(kGlobeFaces);
  for (int face = 0; face < kGlobeFaces; ++face) open.push_back({face});
  for (size_t next = 0; next < open.size(); ++next) {
    const PatchAddress patch = open[next];
    const double side = std::ldexp(kPi / 2, -patch.level);
    const double away =
        std::max(0.0, AngleBetween(under, patch.DirectionAt(0.5, 0.5)) - side * 0.71);
    const double aside = 2 * Sin(away / 2);
    const double distance = std::sqrt((out - 1) * (out - 1) + out * aside * aside);
    if (patch.level == most_level || away > horizon ||
        side / (kPatchSide - 1) <= error * distance) {
      chosen.push_back(patch);
      continue;
    }
    for (int quarter = 0; quarter < 4; ++quarter) open.push_back(patch.Child(quarter));
  }
  return chosen;
}

}  // namespace farfield
