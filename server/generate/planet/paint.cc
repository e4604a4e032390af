#include "generate/planet/paint.h"

#include <cmath>

namespace farfield::surface {
namespace {

// 0 at `from` and 1 at `to`.
float Share(float value, float from, float to) { return (value - from) / (to - from); }

Paint BiomePaint(const Character& character, bool living, const OverviewPixel& at) {
  const Paint own = PaintOf(character.ColourOf(at.biome, at.ground));
  const bool liquid = at.ground == Ground::kWater || at.ground == Ground::kLava;
  if (liquid && at.biome == Character::kSea) {
    const Paint shallows = PaintOf(character.biomes[Character::kFreshWater].colour);
    // Lava has a crust away from its shores, with bright seams.
    const float crust =
        at.ground == Ground::kLava
            ? std::min(Share(-at.height, 1, 9), 1.F) * std::min(std::abs(at.patch) * 5, 1.F) * 0.8F
            : 0;
    return shallows.Lit(1.15F)
        .Towards(own, Share(-at.height, 0, 7))
        .Towards(own.Lit(0.55F), std::max(Share(-at.height, 5, 62), crust));
  }
  if (at.biome == Character::kSeaIce)
    return own.Lit(1.06F + std::max(at.height, -60.F) * 0.0014F + at.mineral * 0.08F -
                   std::max(Share(std::abs(at.patch), 0.035F, 0), 0.F) * 0.07F);
  const float mottling = living ? 0.07F : 0.16F;
  return own.Lit(1 + std::clamp(at.mineral, -0.7F, 0.7F) * mottling + at.patch * 0.04F);
}

Paint GroundPaint(const Colouring& map, const OverviewPixel& at) {
  if (map.character) return BiomePaint(*map.character, map.living, at);
  const float depth = std::max(-at.height, 0.F);
  switch (at.ground) {
    case Ground::kWater:
      if (at.height >= 0) return 0x4898d8;
      return Paint(0x68c0e0)
          .Towards(0x3c88d0, Share(depth, 0, 7))
          .Towards(0x1c4890, Share(depth, 5, 62));
    case Ground::kLava:
      if (at.height >= 0) return 0xf87820;
      return Paint(0xffc040)
          .Towards(0xf06018, Share(depth, 0, 4))
          .Towards(0x901810, Share(depth, 3, 38));
    case Ground::kGrass:
      return Paint(0xb8bc68)
          .Towards(0x70b858, Share(at.rain, 0.28F, 0.55F))
          .Towards(0x90a880, Share(at.celsius, 6, -10));
    case Ground::kSand:
      if (!map.living) return Paint(0xe4bc80).Towards(0xd09860, Share(at.height, -20, 60));
      return Paint(0xecd898).Towards(0xe0b878, Share(at.height, 5, 75));
    case Ground::kDirt:
      if (!map.living) return Paint(0xcc9460).Towards(0x985c40, Share(at.rain, 0.1F, 0.75F));
      return Paint(0xd0ac70)
          .Towards(0xa87048, Share(at.rain, 0.2F, 0.75F))
          .Towards(0xa09880, Share(at.celsius, 4, -10) * 0.7F);
    case Ground::kRock:
      if (map.liquid == Ground::kLava) return Paint(0x605458).Towards(0x988884, at.height / 200);
      if (map.stark) return Paint(0x8c8890).Towards(0xc0bcc0, Share(at.height, 0, 150));
      if (!map.living) return Paint(0x986848).Towards(0xb09480, Share(at.height, 30, 170));
      return Paint(0x8c8468).Towards(0xb8b0a8, Share(at.height, 40, 170));
    case Ground::kSnow:
      return Paint(0xe0eaf4).Towards(0xf8fafc, Share(at.height, 0, 70));
    case Ground::kIce:
      return Paint(0xd4ecf8)
          .Towards(0xb0d4ec, Share(depth, 0, 50))
          .Towards(0x78a8d4, Share(std::abs(at.patch), 0.035F, 0) * 0.25F);
    case Ground::kDust:
      if (map.liquid == Ground::kLava) return 0x686068;
      return Paint(0x949094).Towards(0xc4c0b8, Share(at.height, -20, 70));
    case Ground::kBasalt:
      if (map.liquid == Ground::kLava) return Paint(0x502828).Towards(0x403c48, at.height / 12);
      if (!map.stark) return 0x6c5048;
      return Paint(0x605c68).Towards(0x908c90, Share(at.height, -30, 50));
  }
  return 0xd0ac70;
}

}  // namespace

Paint PaintOf(const Colouring& map, const OverviewPixel& at, bool from_afar) {
  const Paint ground = GroundPaint(map, at);
  if (at.cover == Cover::kNone) return ground;
  if (map.character) {
    const PlanetBiome& biome = map.character->biomes[at.biome];
    const float share = at.ground == Ground::kSnow ? 0.45F : from_afar ? 0.6F : 0.85F;
    if (at.cover == biome.cover) return ground.Towards(PaintOf(biome.cover_colour), share);
    if (at.cover == Cover::kForest || at.cover == Cover::kTree)
      return ground.Towards(PaintOf(map.character->leaf_colour), share);
  }
  switch (at.cover) {
    case Cover::kForest: {
      const Paint trees = Paint(0x2c8040).Towards(0x2c6450, Share(at.celsius, 16, -2));
      return ground.Towards(trees, at.ground == Ground::kSnow ? 0.5F : from_afar ? 0.55F : 0.85F);
    }
    case Cover::kRoad:
    case Cover::kWell:
      return 0xecdcb0;
    case Cover::kBridge:
      return 0xa87440;
    case Cover::kBuilding:
      return 0xc04838;
    case Cover::kLandmark:
    case Cover::kStands:
      return 0x48a098;
    case Cover::kPaving:
    case Cover::kFountain:
    case Cover::kStall:
      return 0xc8c4c0;
    case Cover::kYard:
    case Cover::kTank:
    case Cover::kCrates:
    case Cover::kRocket:
      return 0x909098;
    case Cover::kTurf:
    case Cover::kTree:
      return 0x48a048;
    case Cover::kField:
      return 0xe0b848;
    case Cover::kBarrier:
      return 0x584c48;
    default:
      return ground;
  }
}

}  // namespace farfield::surface
