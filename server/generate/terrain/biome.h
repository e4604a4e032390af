#pragma once

#include "generate/terrain/character.h"
#include "generate/terrain/fields.h"
#include "generate/terrain/settings.h"
#include "generate/terrain/tiles.h"

namespace farfield::surface {

// Cuts the fields into grounds and wild covers: by the biomes of the planet's Character or, if it
// has none, by its kind.
class Biome {
 public:
  // `character` may be null, and must outlive it.
  Biome(const Body& body, const Settings& settings, bool has_sea, const Character* character);

  // What fills rivers and lakes: water or lava.
  Ground liquid() const { return liquid_; }
  bool living() const { return living_; }
  // With no air or no warmth to weather them, its rocks are grey.
  bool stark() const { return airless_ || kind_ == BodyKind::kIce || kind_ == BodyKind::kLava; }
  // Whether anything can run over the land at all.
  bool flows() const { return flows_; }
  // Its rivers and lakes are only their beds.
  bool dried_up() const { return flows_ && !has_sea_; }
  bool Frozen(const Samples& at, size_t i) const;

  // Sets Samples::biome, which the rest need.
  void Classify(Samples& at) const;
  // Makes sea ice of those `biomes` that are the sea, where it is cold enough.
  void FreezeSeas(const Samples& at, uint8_t* biomes) const;
  // With the sea's. 0 on a planet that has no biomes.
  uint8_t BiomeAt(const Samples& at, size_t i) const {
    if (!character_) return 0;
    if (!has_sea_ || at.height[i] >= 0) return at.biome[i];
    return Frozen(at, i) ? Character::kSeaIce : Character::kSea;
  }
  Ground GroundOf(uint8_t biome) const { return growths_[biome].ground; }
  Ground GroundAt(const Samples& at, size_t i) const {
    return character_ ? GroundOf(BiomeAt(at, i)) : GroundByKind(at, i);
  }
  // Such as forest or crags; or nothing.
  Cover CoverAt(const Samples& at, size_t i, Ground ground) const {
    if (!character_) return CoverByKind(at, i, ground);
    return growths_[at.biome[i]].On(ground, at.patch[i], at.grain[i]);
  }
  // Gives that to each of the tiles that is not `cleared`.
  void Overgrow(const Samples& at, const std::vector<uint8_t>& cleared, Tiles& tiles) const;
  // What grows or lies on a ground in place of flowers, a bush or a boulder; perhaps nothing.
  Cover Decoration(Cover wanted, Ground ground, const Samples& at, size_t i) const;

 private:
  // A biome's cover stands where a mix of the two noises is high enough.
  struct Growth {
    Cover On(Ground tile, float patch, float grain) const {
      const int stands = static_cast<int>(patch * patchiness + grain * graininess > least) &
                         static_cast<int>(tile == ground);
      return static_cast<Cover>(static_cast<int>(cover) * stands);
    }

    Ground ground;
    Cover cover;
    float patchiness, graininess, least;
  };

  Ground GroundByKind(const Samples& at, size_t i) const;
  Cover CoverByKind(const Samples& at, size_t i, Ground ground) const;
  Ground LivingGround(const Samples& at, size_t i) const;

  const Character* character_;
  std::vector<Growth> growths_;
  TileFilter ashore_;
  BodyKind kind_;
  bool has_sea_;
  bool airless_;
  bool living_;
  bool flows_;
  Ground liquid_;
  float beach_height_;
  float rock_relief_;
  float snow_celsius_;
  float sea_ice_celsius_;
  float grass_rain_;
  float forest_rain_;
};

}  // namespace farfield::surface
