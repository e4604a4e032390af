#include "generate/planet/giant.h"

#include "core/random.h"
#include "core/rgb.h"
#include "core/sphere.h"

namespace farfield::surface {
namespace {

// What the highest clouds are made of follows the temperature.
struct Clouds {
  double most_k;
  std::array<uint32_t, 4> colours;
};
constexpr auto kClouds = std::to_array<Clouds>({
    {62, {0x2444a0, 0x4a78d8, 0xa8c8f4, 0x182868}},    // methane
    {85, {0x4a98a8, 0x8ccfd4, 0xd8f2ee, 0x3a78a0}},    // hydrogen sulphide
    {115, {0xa88850, 0xdcc48c, 0xf6ecd0, 0xfffaf0}},   // ammonia, under haze
    {170, {0x8a4e30, 0xd0a070, 0xf4e8d4, 0xc84a28}},   // ammonia
    {260, {0x8a8470, 0xd8d4b8, 0xfcfcf4, 0xb8a048}},   // water
    {400, {0x7a8a50, 0xc4c880, 0xecf0c8, 0xa87838}},   // sulphur
    {850, {0x1c3c84, 0x3c70b8, 0x84b0dc, 0xd8e8f8}},   // none
    {1400, {0x1c1420, 0x54304c, 0xa06878, 0xe08858}},  // alkali metals
    {1e9, {0x581408, 0xc05018, 0xf8c070, 0xfff0c0}},   // rock
});

double CloudNoise(double x, double y, double z, uint32_t seed) {
  const std::array<double, 3> at = {x + 512, y + 512, z + 512};
  std::array<uint32_t, 3> cell;
  std::array<double, 3> share;
  for (size_t axis = 0; axis < 3; ++axis) {
    cell[axis] = static_cast<uint32_t>(at[axis]);
    const double past = at[axis] - cell[axis];
    share[axis] = past * past * (3 - 2 * past);
  }
  double sum = 0;
  for (uint32_t corner = 0; corner < 8; ++corner) {
    double weight = 0x1p-31;
    uint32_t key = 0;
    for (size_t axis = 0; axis < 3; ++axis) {
      const uint32_t far = corner >> axis & 1;
      weight *= far == 1 ? share[axis] : 1 - share[axis];
      key = key << 10 | ((cell[axis] + far) & 1023);
    }
    sum += weight * static_cast<int32_t>(Mix(key, seed));
  }
  return sum;
}

}  // namespace

Giant::Giant(uint64_t seed, double temperature_k, double bands)
    : seed_(static_cast<uint32_t>(Hash(seed, "clouds"))) {
  Random random(Hash(seed, "bands"));
  const double felt_k = std::min(temperature_k * random.Between(0.85, 1.15), 1e8);
  colours_ = std::ranges::lower_bound(kClouds, felt_k, {}, &Clouds::most_k)->colours;
  const double hue = random.Between(-0.4, 0.4);
  for (uint32_t& colour : colours_) colour = Rgb::Of(colour).Turned(hue).Packed();
  contrast_ = (0.35 + 0.65 * bands) * random.Between(0.7, 1.3);
  frequency_ = (2.5 + 4 * bands) * random.Between(0.7, 1.4);
  turbulence_ = random.Between(0.012, 0.05);
  for (int left = 1 + random.Below(3 + static_cast<int>(12 * bands)); left > 0; --left) {
    const double latitude = random.Between(-55, 55);
    const Vec3 centre = DirectionOf(LatLon{latitude, random.Between(-180, 180)});
    const bool great = storms_.empty();
    storms_.push_back({centre, great ? random.Between(0.1, 0.26) : random.Between(0.03, 0.08),
                       colours_[great ? 3 : 2]});
  }
}

uint32_t Giant::ColourAt(const Vec3& direction) const {
  auto [x, y, z] = direction;
  const Storm* within = nullptr;
  double depth = 0;
  for (const Storm& storm : storms_) {
    // Twice as long as it is wide.
    const Vec3 away{x - storm.centre[0], y - storm.centre[1], (z - storm.centre[2]) * 1.9};
    const double out = Length(away) / storm.radius;
    if (out >= 2) continue;
    // The bands part round it, and it winds them up.
    const double near = (1 - out / 2) * (1 - out / 2);
    const double east = away[1] * storm.centre[0] - away[0] * storm.centre[1];
    z += (away[2] * (Cos(near * 7) - 1) + east * Sin(near * 7)) / 1.9;
    if (out < 1) within = &storm, depth = 1 - out;
  }
  double eddies = 0;
  double size = 5;
  for (uint32_t octave = 1; octave <= 5; ++octave, size *= 2.2)
    eddies +=
        CloudNoise(x * size, y * size, z * size * 2.5, seed_ + octave) * 2.4 / std::sqrt(size);
  const double rough = 0.7 + CloudNoise(0, 0, z * 9, seed_ + 7);
  const double along = (z + eddies * turbulence_ * rough) * frequency_;
  const double band = CloudNoise(0, 0, along, seed_) +
                      CloudNoise(0, 0, along * 2.7, seed_ + 8) * 0.6 +
                      CloudNoise(0, 0, along * 8, seed_ + 9) * 0.3;
  const double shade =
      (band + eddies * 0.12) * contrast_ * 1.3 - z * z * z * z * z * z * 0.45 + 0.1;
  Rgb colour = Rgb::Of(colours_[1]).Towards(Rgb::Of(colours_[shade < 0 ? 0 : 2]), std::abs(shade));
  if (within)
    colour = colour.Towards(Rgb::Of(within->colour), std::min(depth * 3.5 + eddies * depth, 0.8));
  return colour.Packed();
}

}  // namespace farfield::surface
