#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "core/sphere.h"
#include "generate/terrain/biome.h"
#include "generate/terrain/fields.h"
#include "generate/terrain/waters.h"

namespace farfield::surface {

// The bare land at some tiles.
struct Land {
  // As rivers and lakes have changed them.
  Samples at;
  std::vector<Wetness> wet;
  std::vector<int16_t> height;
  std::vector<Ground> ground;
  // As in Tiles.
  std::vector<uint8_t> biome;

  // Fit to build on: not water, lava or ice.
  bool Firm(size_t i) const {
    return ground[i] != Ground::kWater && ground[i] != Ground::kLava && ground[i] != Ground::kIce;
  }
};

// Heights, waters and grounds, before anything is built or grows. A tile needs no margin.
class Terrain {
 public:
  // It has a `character` if the rules are from_causes.
  Terrain(const Body& body, const Settings& settings, const TerrainRules& rules,
          std::shared_ptr<const Character> character = nullptr);

  // In rows.
  Land Read(const Window& window) const;
  // Two rows of two from each of these, as Read would give them.
  Land ReadSquares(std::span<const Point> corners) const;
  // Any tiles, as Read would give them.
  Land ReadEach(std::span<const Point> tiles) const;
  // At directions past the map's edge, in the north or the south. It has no rivers or lakes.
  Land ReadCap(bool south, std::span<const Vec3> directions) const;

  int width() const { return fields_->width(); }
  int height() const { return fields_->width() / 2; }
  bool has_sea() const { return fields_->has_sea(); }
  size_t Bytes() const { return fields_->Bytes() + waters_.Bytes(); }
  const Biome& biome() const { return biome_; }
  const Waters& waters() const { return waters_; }
  // Perhaps null.
  const Character* character() const { return character_.get(); }
  // The tile in the middle of its Character's wonder.
  std::optional<Point> WonderPlace() const;

 private:
  void Shape(Land& land, size_t first, size_t end) const;
  // Without `watered`, no river or lake is near.
  void Settle(Land& land, bool watered = true) const;

  std::shared_ptr<const Character> character_;
  std::unique_ptr<const Fields> fields_;
  Biome biome_;
  Waters waters_;
};

}  // namespace farfield::surface
