#include "generate/galaxy/galaxy.h"

#include <algorithm>
#include <cmath>

#include "core/random.h"
#include "generate/galaxy/rules.h"

namespace farfield {
namespace {

std::array<Vec3, 3> Axes(double spin, double tilt, double heading) {
  const auto turned = [](Vec3 v, int from, int to, double angle) {
    const double along = v[from];
    v[from] = along * Cos(angle) - v[to] * Sin(angle);
    v[to] = along * Sin(angle) + v[to] * Cos(angle);
    return v;
  };
  std::array<Vec3, 3> axes{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}};
  for (Vec3& axis : axes)
    axis = turned(turned(turned(axis, 0, 1, spin), 1, 2, tilt), 0, 1, heading);
  return axes;
}

Galaxy FromSettings(uint64_t seed, const GalaxySettings& settings) {
  Random random(Hash(seed, "form"));
  Galaxy galaxy;
  galaxy.seed = seed;
  galaxy.shape = settings.shape;
  galaxy.radius_ly = settings.radius_ly;
  galaxy.density = static_cast<float>(settings.density_per_ly3);
  galaxy.bulge = static_cast<float>(settings.bulge);
  // A giant's disc is thicker, and would be opaque from above.
  galaxy.dust =
      static_cast<float>(settings.dust * std::min(kUsualRadiusLy / settings.radius_ly, 1.0));
  galaxy.rules = settings.rules;
  galaxy.heatmap = settings.heatmap.get();
  galaxy.arms = settings.arms;
  galaxy.arms_start = settings.shape == Shape::kBarred ? 0.23F : 0.14F;
  // Softening opens the arms towards the centre; the pitch is the stated one at the Sun's radius.
  const double pitch = settings.pitch_degrees * kPi / 180;
  const double opening = 1 + Galaxy::kArmSoftening / Galaxy::kSunRadius;
  const double winding = settings.arms * opening * kLn2 * Cos(pitch) / (2 * kPi * Sin(pitch));
  galaxy.winding = static_cast<float>(winding);
  // An arm leaves each end of the bar.
  galaxy.phase =
      static_cast<float>(-winding * Log(galaxy.arms_start + Galaxy::kArmSoftening) / kLn2);
  galaxy.raggedness = static_cast<float>(random.Between(0.22, 0.36));
  galaxy.thickness = settings.shape == Shape::kIrregular ? 4 : 1;
  galaxy.squash[0] = static_cast<float>(random.Between(0.65, 0.95));
  galaxy.squash[1] = galaxy.squash[0] * static_cast<float>(random.Between(0.65, 0.95));
  return galaxy;
}

}  // namespace

Vec3 Galaxy::ToWorld(const Vec3& own) const {
  Vec3 world;
  for (int i = 0; i < 3; ++i) {
    world[i] = own[0] * axes[0][i] + own[1] * axes[1][i] + own[2] * axes[2][i];
  }
  return world;
}

Vec3 Galaxy::ToOwn(const Vec3& world) const {
  return {Dot(axes[0], world), Dot(axes[1], world), Dot(axes[2], world)};
}

Quanta Galaxy::QuantaOf(const Position& position) const {
  Quanta quanta;
  for (int axis = 0; axis < 3; ++axis) {
    quanta[axis] =
        static_cast<int32_t>((position[axis] - centre[axis]) >> (kTickBits + kQuantumLog2Ly));
  }
  return quanta;
}

Position Galaxy::At(const Quanta& quanta) const {
  constexpr Ticks kQuantum = PowerOfTwoLy(kQuantumLog2Ly);
  return {centre[0] + quanta[0] * kQuantum, centre[1] + quanta[1] * kQuantum,
          centre[2] + quanta[2] * kQuantum};
}

Galaxy HomeGalaxy(uint64_t seed, const GalaxySettings& settings) {
  Galaxy galaxy = FromSettings(Hash(seed, "home galaxy"), settings);
  const double spin = 2 * kPi * UnitInterval(Hash(galaxy.seed, "spin"));
  galaxy.axes = settings.shape == Shape::kPainted
                    ? std::array{Vec3{1, 0, 0}, Vec3{0, 1, 0}, Vec3{0, 0, 1}}
                    : Axes(spin, 0, 0);
  return galaxy;
}

Galaxy OtherGalaxy(uint64_t seed, const GalaxySettings& settings, const Cell& sector,
                   const Position& centre) {
  const uint64_t own_seed = Hash(Hash(seed, "galaxy"), sector[0], sector[1], sector[2]);
  Random random(own_seed);
  const std::vector<ShapeOdds>& shapes = settings.rules->shapes;
  auto odds = shapes.begin();
  for (double roll = random.Unit(); odds + 1 != shapes.end() && roll >= odds->share; ++odds) {
    roll -= odds->share;
  }
  GalaxySettings own{.rules = settings.rules};
  own.shape = odds->shape;
  own.radius_ly = std::round(random.LogBetween(odds->least_radius_ly, odds->most_radius_ly));
  own.density_per_ly3 = settings.density_per_ly3 * random.LogBetween(0.6, 1.5);
  own.arms = std::array{2, 2, 2, 4, own.shape == Shape::kSpiral ? 3 : 2}[random.Below(5)];
  // Open arms go with a small bulge, along Hubble's sequence.
  const double lateness = random.Unit();
  own.pitch_degrees = 10 + 14 * lateness;
  own.bulge = 2 * Exp(-1.8 * lateness);
  own.dust = settings.dust * random.LogBetween(0.6, 1.4);

  Galaxy galaxy = FromSettings(own_seed, own);
  galaxy.sector = sector;
  galaxy.centre = centre;
  const double spin = random.Between(0, 2 * kPi);
  const double height = random.Between(-1, 1);
  const double heading = random.Between(0, 2 * kPi);
  const double tilt = settings.dimensions == 2 ? 0 : Atan2(std::sqrt(1 - height * height), height);
  galaxy.axes = Axes(spin, tilt, heading);
  return galaxy;
}

}  // namespace farfield
