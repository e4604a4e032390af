#include "generate/terrain/terrain.h"

#include <algorithm>
#include <cmath>

#include "generate/terrain/noise_fields.h"
#include "generate/terrain/shaped_fields.h"

namespace farfield::surface {
namespace {

// Slopes the land down to a river, and waters it.
void ShapeValley(const Wetness& wet, Samples& at, size_t i) {
  const float out = wet.river_gap / Wetness::kValley;
  const float near = 1 - out * out * (3 - 2 * out);
  const float bank = static_cast<float>(wet.river_level) + 1.5F;
  if (at.height[i] > bank) at.height[i] += (bank - at.height[i]) * near;
  at.relief[i] *= 1 - near * 0.7F;
  at.rain[i] += std::max(0.F, 0.5F - at.rain[i]) * near;
  if (at.river.data()) at.river[i] = std::max(at.river[i], near);
}

int16_t Floor(float height) {
  const auto whole = static_cast<int>(height);
  return static_cast<int16_t>(whole - (height < static_cast<float>(whole) ? 1 : 0));
}

std::unique_ptr<const Fields> FieldsOf(const Body& body, const Settings& settings,
                                       const TerrainRules& rules, const Character* character) {
  if (character) return std::make_unique<ShapedFields>(body, settings, rules, *character);
  return std::make_unique<NoiseFields>(body, settings, rules);
}

Land DryLand(Samples at) {
  Land land{std::move(at)};
  land.wet.assign(land.at.count, {});
  return land;
}

}  // namespace

Terrain::Terrain(const Body& body, const Settings& settings, const TerrainRules& rules,
                 std::shared_ptr<const Character> character)
    : character_(std::move(character)),
      fields_(FieldsOf(body, settings, rules, character_.get())),
      biome_(body, settings, fields_->has_sea(), character_.get()),
      waters_(body.seed, *fields_, biome_, settings, rules) {}

// Sinks rivers and lakes into the land.
void Terrain::Shape(Land& land, size_t first, size_t end) const {
  for (size_t i = first; i < end; ++i) {
    const Wetness& wet = land.wet[i];
    float& height = land.at.height[i];
    if (wet.in_lake || wet.river_gap <= 0) {
      if (height >= 0) height = wet.in_lake ? wet.lake_level : wet.river_level;
      if (biome_.dried_up() && height >= 0) land.at.river[i] = 1, land.at.relief[i] = 0;
    } else if ((wet.river_level & wet.lake_level & wet.bank) != Wetness::kDry) {
      if (wet.lake_level != Wetness::kDry) height = std::max<float>(height, wet.lake_level);
      if (wet.river_level != Wetness::kDry && height >= 0) ShapeValley(wet, land.at, i);
      if (height >= 0) height = std::max<float>(height, wet.bank);
    }
  }
}

void Terrain::Settle(Land& land, bool watered) const {
  Samples& at = land.at;
  const size_t count = at.count;
  biome_.Classify(at);
  land.height.resize(count);
  land.ground.resize(count);
  land.biome.resize(count);
  const float* heights = at.height.data();
  const Wetness* wet = land.wet.data();
  int16_t* height = land.height.data();
  Ground* ground = land.ground.data();
  uint8_t* biome = land.biome.data();
  for (size_t i = 0; i < count; ++i) height[i] = Floor(heights[i]);
  if (!character_) {
    for (size_t i = 0; i < count; ++i)
      ground[i] =
          wet[i].in_lake || wet[i].river_gap <= 0 ? biome_.liquid() : biome_.GroundAt(at, i);
    return;
  }
  std::copy_n(at.biome.data(), count, biome);
  const bool sea = has_sea();
  if (sea) biome_.FreezeSeas(at, biome);
  for (size_t i = 0; sea && watered && i < count; ++i) {
    if (wet[i].in_lake || wet[i].river_gap <= 0)
      biome[i] = height[i] < 0 ? Character::kSea : Character::kFreshWater;
  }
  std::array<Ground, 256> grounds;
  for (size_t n = 0; n < character_->biomes.size(); ++n) grounds[n] = character_->biomes[n].ground;
  for (size_t i = 0; i < count; ++i) ground[i] = grounds[biome[i]];
}

Land Terrain::Read(const Window& window) const {
  Land land = DryLand(fields_->Sample(Spots::Of(window, width())));
  const bool watered = waters_.Fill(window, land.at, 0, land.wet.data());
  if (watered) Shape(land, 0, window.size());
  Settle(land, watered);
  return land;
}

Land Terrain::ReadSquares(std::span<const Point> corners) const {
  std::vector<Point> tiles;
  tiles.reserve(4 * corners.size());
  for (const auto [x, y] : corners)
    tiles.insert(tiles.end(), {{x, y}, {x + 1, y}, {x, y + 1}, {x + 1, y + 1}});
  Land land = DryLand(fields_->At(tiles));
  for (size_t first = 0; biome_.flows() && first < tiles.size(); first += 4) {
    if (waters_.Fill({tiles[first], 2, 2}, land.at, first, &land.wet[first]))
      Shape(land, first, first + 4);
  }
  Settle(land);
  return land;
}

Land Terrain::ReadEach(std::span<const Point> tiles) const {
  Land land = DryLand(fields_->At(tiles));
  for (size_t i = 0; i < tiles.size(); ++i) {
    if (waters_.Fill({tiles[i], 1, 1}, land.at, i, &land.wet[i])) Shape(land, i, i + 1);
  }
  Settle(land);
  return land;
}

Land Terrain::ReadCap(bool south, std::span<const Vec3> directions) const {
  const auto tiles = static_cast<float>(width());
  const float overhang = Fields::kOverhang * tiles;
  Spots past_edge;
  Spots on_cap;
  std::vector<float> shares;
  for (const Vec3& direction : directions) {
    const MapPlace place = MapPlaceOf(direction, width());
    const auto x = static_cast<float>(place.x - 0.5);
    const float y = std::clamp(static_cast<float>(place.y - 0.5), -overhang, tiles / 2 + overhang);
    past_edge.Add(std::min(x < 0 ? x + tiles : x, tiles - 0.01F), y);
    const double scale = tiles / kCapScale / (1 + std::abs(direction[2]));
    on_cap.Add(static_cast<float>(direction[0] * scale) + tiles * (south ? 0.75F : 0.25F),
               static_cast<float>(direction[1] * scale) + tiles / 4);
    const float share = std::clamp((south ? y - tiles / 2 : -y) / overhang, 0.F, 1.F);
    shares.push_back(share * share * (3 - 2 * share));
  }
  Land land = DryLand(fields_->PastEdge(std::move(past_edge)));
  const Samples cap = fields_->OnCap(south, on_cap);
  for (size_t column = 0; column < cap.columns; ++column) {
    const auto field = static_cast<TileField>(column);
    float* values = land.at[field].data();
    // At the pole, the map's own part must count for exactly nothing.
    for (size_t i = 0; i < cap.count; ++i)
      values[i] = values[i] * (1 - shares[i]) + cap[field][i] * shares[i];
  }
  Settle(land);
  return land;
}

std::optional<Point> Terrain::WonderPlace() const {
  if (!character_) return std::nullopt;
  const auto& wonder = static_cast<const ShapedFields&>(*fields_).atlas().geology().wonder;
  if (!wonder) return std::nullopt;
  const MapPlace place = MapPlaceOf({(*wonder)[0], (*wonder)[1], (*wonder)[2]}, width());
  return Point{static_cast<int>(place.x) % width(), static_cast<int>(place.y)};
}

}  // namespace farfield::surface
