#include "generate/terrain/biome.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace farfield::surface {
namespace {

// A byte of 1 for each bit that is set.
constexpr auto kBytesOfBits = [] {
  std::array<uint64_t, 256> table{};
  for (uint64_t bits = 0; bits < table.size(); ++bits) {
    for (int bit = 0; bit < 8; ++bit) table[bits] |= (bits >> bit & 1) << 8 * bit;
  }
  return table;
}();

// The noises fray every boundary, which would otherwise be a smooth contour.
float Chill(const Samples& at, size_t i) {
  return at.celsius[i] + at.patch[i] * 3 + at.grain[i] * 1.5F;
}
float Ruggedness(const Samples& at, size_t i) { return at.relief[i] + at.grain[i] * 0.06F; }

}  // namespace

Biome::Biome(const Body& body, const Settings& settings, bool has_sea, const Character* character)
    : character_(character),
      kind_(body.kind),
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
      forest_rain_(static_cast<float>(settings.forest_rain)) {
  if (!character) return;
  if (has_sea)
    ashore_.Add(
        {TileFilter::Operation::kNot,
         ashore_.Add({.operation = TileFilter::Operation::kLess, .field = TileField::kHeight})});
  const Sea sea = character->sea;
  liquid_ = sea == Sea::kLava ? Ground::kLava : Ground::kWater;
  flows_ = has_sea ? sea != Sea::kIce && (!airless_ || sea == Sea::kLava)
                   : character->forms.dry_rivers > 0;
  for (const PlanetBiome& biome : character->biomes) {
    // Woods are wide, and all else stands in small clumps with ways between.
    const bool wide = biome.cover == Cover::kForest;
    const float bare = 1 - 2 * biome.cover_share;
    // The level that this share of tiles pass, by the spread of each mix of noise.
    const float level = bare * (0.3F + 0.25F * bare * bare) * (wide ? 1 : 0.6F);
    growths_.push_back({biome.ground, biome.cover, wide ? 0.7F : 0.15F, wide ? 0.42F : 0.85F,
                        std::abs(bare) == 1 ? bare * 9 : level});
  }
}

void Biome::Classify(Samples& at) const {
  if (!character_) return;
  constexpr size_t kAtOnce = TileFilter::kAtOnce;
  const std::vector<PlanetBiome>& biomes = character_->biomes;
  at.biome.resize(at.count + kAtOnce);
  for (size_t first = 0; first < at.count; first += kAtOnce) {
    uint64_t left =
        ashore_.Matches(at, first, ~uint64_t{0} >> (kAtOnce - std::min(at.count - first, kAtOnce)));
    std::array<uint64_t, kAtOnce / 8> chosen{};
    // The last has no filter.
    for (size_t biome = Character::kFirstOfLand; left != 0; ++biome) {
      const uint64_t bits = biomes[biome].where.Matches(at, first, left);
      left &= ~bits;
      for (size_t n = 0; bits != 0 && n < chosen.size(); ++n)
        chosen[n] |= kBytesOfBits[bits >> 8 * n & 255] * biome;
    }
    std::memcpy(&at.biome[first], chosen.data(), sizeof chosen);
  }
}

void Biome::FreezeSeas(const Samples& at, uint8_t* biomes) const {
  uint8_t* const end = biomes + at.count;
  for (uint8_t* sea = std::find(biomes, end, Character::kSea); sea != end; ++sea) {
    // The noises of Frozen never come to this much.
    const bool is_mild = character_->sea == Sea::kWater &&
                         at.celsius[sea - biomes] > sea_ice_celsius_ + 25 && !airless_;
    if (*sea == Character::kSea && !is_mild && Frozen(at, sea - biomes)) *sea = Character::kSeaIce;
  }
}

void Biome::Overgrow(const Samples& at, const std::vector<uint8_t>& cleared, Tiles& tiles) const {
  // Bytes may alias anything, so each pointer is read once.
  const uint8_t* clear = cleared.data();
  const Ground* ground = tiles.ground.data();
  const uint8_t* biome = tiles.biome.data();
  const Growth* growths = growths_.data();
  const float* patch = at.patch.data();
  const float* grain = at.grain.data();
  Cover* cover = tiles.cover.data();
  for (size_t i = 0, count = cleared.size(); i < count; ++i) {
    if (clear[i]) continue;
    cover[i] = growths ? growths[biome[i]].On(ground[i], patch[i], grain[i])
                       : CoverByKind(at, i, ground[i]);
  }
}

bool Biome::Frozen(const Samples& at, size_t i) const {
  if (character_ ? character_->sea != Sea::kWater : kind_ == BodyKind::kLava)
    return character_ && character_->sea == Sea::kIce;
  // Pack ice breaks into floes at its edge, and holds longest in the shallows.
  const float shelter = std::max(0.F, 3 + at.height[i] * 0.3F);
  return airless_ || Chill(at, i) + at.grain[i] * 2 - shelter < sea_ice_celsius_;
}

Ground Biome::GroundByKind(const Samples& at, size_t i) const {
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

Cover Biome::CoverByKind(const Samples& at, size_t i, Ground ground) const {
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
  if (character_) {
    const PlanetBiome& biome = character_->biomes[BiomeAt(at, i)];
    if (ground != biome.ground) return Cover::kNone;
    return biome.strewn[static_cast<size_t>(wanted) - static_cast<size_t>(Cover::kFlowers)];
  }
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
