#include "generate/planet/planet.h"

#include <algorithm>
#include <cmath>

#include "core/error.h"
#include "core/hash.h"
#include "generate/planet/vegetation.h"

namespace farfield::surface {
namespace {

// Large areas are made in blocks that fit the processor's caches.
constexpr int kBlock = 128;

std::shared_ptr<const Terrain> TerrainOf(const Body& body, const Settings& settings,
                                         const Rules& rules) {
  Validate(body);
  Validate(settings);
  if (rules.terrain.from_causes != (rules.character != nullptr))
    throw Error(ErrorCode::kInternal, "the planet's character does not suit its rules");
  return std::make_shared<const Terrain>(body, settings, rules.terrain, rules.character);
}

}  // namespace

Planet::Planet(const Body& body, const Settings& settings, std::shared_ptr<const Terrain> terrain,
               const Rules& rules, const SettlementNaming* naming)
    : seed_(Hash(body.seed, "surface decorations")),
      settings_(settings),
      terrain_(std::move(terrain)),
      works_(body.seed, *terrain_, settings_, rules.settlements, naming) {}

Planet::Planet(const Body& body, const Settings& settings, const Rules& rules,
               const SettlementNaming& naming)
    : Planet(body, settings, TerrainOf(body, settings, rules), rules, &naming) {}

Planet::Planet(const Planet& wild, const Body& body, const Rules& rules,
               const SettlementNaming& naming)
    : Planet(body, wild.settings_, wild.terrain_, rules, &naming) {}

std::shared_ptr<const Planet> Planet::Wild(const Body& body, const Settings& settings,
                                           const Rules& rules) {
  return std::shared_ptr<const Planet>(
      new Planet(body, settings, TerrainOf(body, settings, rules), rules, nullptr));
}

size_t Planet::Bytes() const { return sizeof *this + terrain_->Bytes() + works_.Bytes(); }

void Planet::CheckArea(const Rect& area) const {
  if (area.Empty()) {
    throw Error(ErrorCode::kInvalidArgument, "an area of {} x {} tiles is empty", area.width,
                area.height);
  }
  if (area.y < 0 || int64_t{area.y} + area.height > height()) {
    throw Error(ErrorCode::kOutOfRange, "rows {} to {} pass a pole: this planet has rows 0 to {}",
                area.y, int64_t{area.y} + area.height - 1, height() - 1);
  }
  if (area.x < -kFurthest || int64_t{area.x} + area.width > kFurthest) {
    throw Error(ErrorCode::kOutOfRange, "x must be within {} of 0", kFurthest);
  }
}

std::pair<Tiles, Samples> Planet::Finish(const Rect& block) const {
  // Nothing lies past a pole, so the polar rows border on bare ground.
  Tiles tiles;
  tiles.area = block.Grown(kBankMargin + kForestMargin);
  tiles.cover.resize(tiles.area.size());
  Land land = terrain_->Read(Window::Of(tiles.area));
  tiles.height = std::move(land.height);
  tiles.ground = std::move(land.ground);
  tiles.biome = std::move(land.biome);
  const Rect map = tiles.area.Intersect({tiles.area.x, 0, tiles.area.width, height()});
  if (map != tiles.area) {
    tiles.area.ForEach([&](int x, int y) {
      if (!map.Contains(x, y)) tiles.ground[tiles.area.Index(x, y)] = Ground::kDust;
    });
  }
  works_.Dig(tiles);
  MakeBanks(tiles);

  std::vector<uint8_t> cleared(tiles.area.size());
  works_.Build(tiles, cleared);
  terrain_->biome().Overgrow(land.at, cleared, tiles);
  TidyForests(tiles, cleared);
  Decorate(seed_, *terrain_, settings_, land, cleared, block, tiles);
  return {std::move(tiles), std::move(land.at)};
}

Tiles Planet::Read(const Rect& area, int margin) const {
  CheckArea(area);
  if (margin < 0 || margin > kMostMargin) {
    throw Error(ErrorCode::kInvalidArgument, "a margin must be from 0 to {}", kMostMargin);
  }
  if (area.size() > kMostTiles) {
    throw Error(ErrorCode::kTooLarge, "{} x {} tiles are more than the {} of one request",
                area.width, area.height, kMostTiles);
  }
  Tiles tiles(area.Grown(margin));
  const Rect map = tiles.area.Intersect({tiles.area.x, 0, tiles.area.width, height()});
  for (int y = map.y; y < map.bottom(); y += kBlock) {
    for (int x = map.x; x < map.right(); x += kBlock) {
      const Rect block = map.Intersect({x, y, kBlock, kBlock});
      tiles.Paste(Finish(block).first, block);
    }
  }
  if (map != tiles.area) {
    tiles.area.ForEach([&](int x, int y) {
      const size_t to = tiles.area.Index(x, y);
      const size_t from = tiles.area.Index(x, std::clamp(y, 0, height() - 1));
      tiles.height[to] = tiles.height[from];
      tiles.ground[to] = tiles.ground[from];
      tiles.cover[to] = tiles.cover[from];
      tiles.biome[to] = tiles.biome[from];
    });
  }
  return tiles;
}

Overview Planet::Sketch(const Window& window) const {
  if (window.step < 1 || window.step > kMostStep) {
    throw Error(ErrorCode::kInvalidArgument, "a pixel must be from 1 to {} tiles wide", kMostStep);
  }
  CheckArea({window.corner.x, window.corner.y, window.columns, window.rows});
  if (window.size() > kMostPixels || int64_t{window.columns} * window.step > 4 * width()) {
    throw Error(ErrorCode::kTooLarge,
                "an overview has at most {} pixels and four turns of a planet", kMostPixels);
  }
  // The last row of pixels may hang over the pole.
  CheckArea({window.corner.x, window.corner.y, window.columns * window.step,
             (window.rows - 1) * window.step + 1});
  return surface::Sketch(window, *terrain_, works_);
}

std::optional<size_t> Planet::FindSettlement(std::string_view id) const {
  const auto found = std::ranges::find(settlements(), id, &Site::id);
  if (found == settlements().end()) return std::nullopt;
  return found - settlements().begin();
}

Point Planet::LandingPlace() const {
  if (!settlements().empty()) {
    return std::ranges::min(settlements(), {},
                            [&](const Site& site) {
                              const Samples at = terrain_->Read({site.centre, 1, 1}).at;
                              const float discomfort =
                                  std::abs(at.celsius[0] - 18) + std::abs(at.rain[0] - 0.55F) * 50;
                              return std::pair(!site.large, discomfort);
                            })
        .centre;
  }
  const int step = width() / 128;
  const Window window{{step / 2, step / 2}, 128, 64, step};
  const Land land = terrain_->Read(window);
  const auto appeal = [&](int i) {
    // Low ground is near a shore, where there is most to see.
    const bool open = land.ground[i] != terrain_->biome().liquid();
    return (land.Firm(i) ? 2000.F
            : open       ? 1000.F
                         : 0.F) -
           std::abs(land.at.relief[i]) * 100 - std::abs(land.at.height[i] - 2) -
           static_cast<float>(std::abs(i / window.columns - 32));
  };
  int best = 0;
  for (int i = 1; i < static_cast<int>(window.size()); ++i) {
    if (appeal(i) > appeal(best)) best = i;
  }
  const Point near{step / 2 + best % window.columns * step,
                   step / 2 + best / window.columns * step};
  const Tiles tiles = Read(Rect::Around(near, 24).Intersect({0, 0, width(), height()}));
  std::pair<int, Point> nearest{INT32_MAX, near};
  tiles.area.ForEach([&](int x, int y) {
    const size_t i = tiles.area.Index(x, y);
    if (tiles.cover[i] != Cover::kNone || tiles.ground[i] == terrain_->biome().liquid()) return;
    nearest = std::min(nearest, {std::abs(x - near.x) + std::abs(y - near.y), {x, y}});
  });
  return nearest.second;
}

}  // namespace farfield::surface
