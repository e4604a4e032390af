#pragma once

#include "generate/terrain/fields.h"
#include "generate/terrain/settings.h"
#include "generate/terrain/tiles.h"

namespace farfield::surface {

// Cuts the fields into grounds and wild covers, as suits the kind of planet.
class Biome {
 public:
  Biome(const Body& body, const Settings& settings, bool has_sea);

  // What fills rivers and lakes: water or lava.
  Ground liquid() const { return liquid_; }
  bool living() const { return living_; }
  // With no air or no warmth to weather them, its rocks are grey.
  bool stark() const { return airless_ || kind_ == BodyKind::kIce || kind_ == BodyKind::kLava; }
  // Whether anything can run over the land at all.
  bool flows() const { return flows_; }
  bool Frozen(const Samples& at, size_t i) const;

  Ground GroundAt(const Samples& at, size_t i) const;
  // Forest, crags or nothing.
  Cover CoverAt(const Samples& at, size_t i, Ground ground) const;
  // What grows or lies on a ground in place of flowers, a bush or a boulder; perhaps nothing.
  Cover Decoration(Cover wanted, Ground ground, const Samples& at, size_t i) const;

 private:
  Ground LivingGround(const Samples& at, size_t i) const;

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
