#include "generate/terrain/biome.h"

#include <algorithm>
#include <cmath>

namespace farfield::surface {
namespace {

// The noises fray every boundary, which would otherwise be a smooth contour.
float Chill(const Samples& at, size_t i) {
  return at.celsius[i] + at.patch[i] * 3 + at.grain[i] * 1.5F;
}
float Ruggedness(const Samples& at, size_t i) { return at.relief[i] + at.grain[i] * 0.06F; }

}  // namespace

Biome::Biome(const Body& body, const Settings& settings, bool has_sea)
    : kind_(body.kind),
      has_sea_(has_sea),
      airless_(body.pressure_bar < settings.airless_bar),
      living_(body.life && !airless_ && kind_ != BodyKind::kLava),
      flows_(has_sea && (!airless_ || kind_ == BodyKind::kLava)),
      liquid_(kind_ == BodyKind::kLava ? Ground::kLava : Ground::kWater),
      beach_height_(static_cast<float>(settings.beach_height)),
      rock_relief_(static_cast<float>(settings.rock_relief)),
      snow_celsius_(static_cast<float>(settings.snow_celsius)),
      sea_ice_celsius_(static_cast<float>(settings.sea_ice_celsius)),
      grass_rain_(static_cast<float>(settings.grass_rain)),
      forest_rain_(static_cast<float>(settings.forest_rain)) {}

bool Biome::Frozen(const Samples& at, size_t i) const {
  if (kind_ == BodyKind::kLava) return false;
  // Pack ice breaks into floes at its edge, and holds longest in the shallows.
  const float shelter = std::max(0.F, 3 + at.height[i] * 0.3F);
  return airless_ || Chill(at, i) + at.grain[i] * 2 - shelter < sea_ice_celsius_;
}

Ground Biome::GroundAt(const Samples& at, size_t i) const {
  const float height = at.height[i];
  if (has_sea_ && height < 0) return Frozen(at, i) ? Ground::kIce : liquid_;
  const float rugged = Ruggedness(at, i);
  const float patch = at.patch[i];
  const bool rocky = rugged > rock_relief_;
  // Where nothing grows, outcrops and drifts keep a plain from being blank.
  const float grain = at.grain[i];
  const bool outcrop = grain - patch * 0.3F + rugged > 0.52F;
  if (kind_ == BodyKind::kLava) {
    if (rocky || outcrop) return Ground::kRock;
    if (std::abs(patch) < 0.06F && grain + height * 0.006F < -0.16F) return Ground::kLava;
    const bool ash = at.rain[i] + patch * 0.2F - grain * 0.2F < 0.1F && height > 3;
    return ash ? Ground::kDust : Ground::kBasalt;
  }
  if (kind_ == BodyKind::kIce && !(living_ && Chill(at, i) > snow_celsius_)) {
    if (rugged > rock_relief_ * (airless_ ? 1.25F : 1.7F)) return Ground::kRock;
    const bool glacier = std::abs(patch) < at.rain[i] * 0.2F - 0.07F || rugged < -0.12F;
    return glacier ? Ground::kIce : Ground::kSnow;
  }
  if (airless_) {
    if (rocky) return Ground::kRock;
    return height + patch * 6 + grain * 5 < -2 || rugged < -0.19F ? Ground::kBasalt : Ground::kDust;
  }
  // A dry world has frost only where it is far colder, or damp.
  const float frost = has_sea_ ? snow_celsius_ : snow_celsius_ - 72;
  if (Chill(at, i) < frost && (kind_ != BodyKind::kDesert || std::abs(patch) < at.rain[i] * 2)) {
    return rocky && at.grain[i] > 0.22F ? Ground::kRock : Ground::kSnow;
  }
  if (rocky) return Ground::kRock;
  if (has_sea_ && height < beach_height_ * (1 + patch * 1.6F)) return Ground::kSand;
  if (living_) return LivingGround(at, i);
  if (outcrop) return Ground::kRock;
  const float damp = at.rain[i] + patch * 0.14F + grain * 0.17F + rugged * 0.5F;
  // Wind leaves drifts on the hard ground, and scours hollows in the sand.
  if (grain < -0.33F) return Ground::kSand;
  if (grain > 0.36F) return Ground::kDirt;
  if (kind_ == BodyKind::kDesert) return damp < 0.17F ? Ground::kSand : Ground::kDirt;
  return damp < 0.4F ? Ground::kSand : damp < 0.8F ? Ground::kDirt : Ground::kBasalt;
}

Ground Biome::LivingGround(const Samples& at, size_t i) const {
  const float damp = at.rain[i] + at.patch[i] * 0.11F + at.grain[i] * 0.04F;
  if (damp < grass_rain_ - 0.07F && at.celsius[i] > 4) {
    const float stony = at.grain[i] - at.patch[i] * 0.3F + damp;
    return stony > 0.78F ? Ground::kRock : stony > 0.58F ? Ground::kDirt : Ground::kSand;
  }
  const bool tundra = Chill(at, i) < snow_celsius_ + 3 - damp * 5;
  const bool bare = at.grain[i] - at.patch[i] * 0.4F > 0.42F + damp * 0.45F;
  return damp < grass_rain_ || tundra || bare ? Ground::kDirt : Ground::kGrass;
}

Cover Biome::CoverAt(const Samples& at, size_t i, Ground ground) const {
  if (ground == Ground::kRock || ground == Ground::kSnow) {
    // Crags stand in clumps, with passes between them even on the highest ground.
    const float above = std::min(at.relief[i] - rock_relief_, 0.2F);
    if (above > 0 && at.grain[i] + above * 1.3F > (ground == Ground::kSnow ? 0.42F : 0.32F))
      return Cover::kCrag;
  }
  if (!living_ || (ground != Ground::kGrass && ground != Ground::kSnow)) return Cover::kNone;
  const float cold = std::max(0.F, snow_celsius_ - 1 - at.celsius[i]) * 0.06F;
  const float growth = at.rain[i] + at.patch[i] * 0.6F + at.grain[i] * 0.24F - cold;
  return growth > forest_rain_ ? Cover::kForest : Cover::kNone;
}

Cover Biome::Decoration(Cover wanted, Ground ground, const Samples& at, size_t i) const {
  if (ground == Ground::kWater || ground == Ground::kLava) return Cover::kNone;
  if (wanted == Cover::kBoulder) return ground == Ground::kIce ? Cover::kNone : wanted;
  if (ground == Ground::kGrass) return wanted;
  if (wanted == Cover::kFlowers) {
    const bool scree = !living_ && ground != Ground::kIce && at.grain[i] > 0.15F;
    return scree ? Cover::kBoulder : Cover::kNone;
  }
  if (ground == Ground::kRock) return Cover::kBoulder;
  if (kind_ == BodyKind::kIce) return at.grain[i] > 0.1F ? Cover::kCrystal : Cover::kNone;
  if (airless_) return ground == Ground::kIce ? Cover::kNone : Cover::kCrater;
  if (!living_) return Cover::kNone;
  if (ground == Ground::kSand && at.rain[i] < grass_rain_) return Cover::kCactus;
  return ground == Ground::kDirt ? Cover::kBush : Cover::kNone;
}

}  // namespace farfield::surface
