#include "maps/game_layers.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "draw/canvas/canvas.h"
#include "queries/overlay.h"

namespace farfield {
namespace {

// Borders are found this far outside a picture, so that tiles join.
constexpr int kBorderPixels = 3;
// Where sites are too many to draw, a fixed subset stands for them: about this many a pixel, in
// all.
constexpr double kSitesPerPixel = 0.004;
constexpr float kSiteRadius = 2.4F;
constexpr double kMostSiteBlocks = 40'000;
constexpr double kWidestGalaxyPixelLy = 4096;

// The realm at each pixel, with a margin all round.
class RealmGrid {
 public:
  RealmGrid(const Realms& realms, size_t count, const Slab& slab)
      : realms_(realms),
        slab_(slab),
        stride_(slab.width + 2 * kBorderPixels),
        found_(static_cast<size_t>(stride_) * (slab.height + 2 * kBorderPixels), Realms::kNone) {
    Slice(0, {0, 0, slab.width, slab.height}, std::nullopt);
    // One that lies above or below the middle shows at its widest, where that has no other.
    for (int realm = 0; realm < static_cast<int>(count); ++realm) {
      const Realms::Ball& ball = realms.BallOf(realm);
      const Vec3 at = slab.Project(ball.centre);
      if (std::abs(at[2]) < 0.4 * ball.inner_ly ||
          std::abs(at[2]) > slab.thickness_ly / 2 + ball.outer_ly)
        continue;
      Slice(std::clamp(at[2], -slab.thickness_ly / 2, slab.thickness_ly / 2),
            slab.Around(at, ball.outer_ly / slab.pixel_ly + kBorderPixels), realm);
    }
  }

  int At(int x, int y) const { return found_[Index(x, y)]; }

 private:
  static constexpr int kBlock = 32;

  size_t Index(int x, int y) const {
    return static_cast<size_t>(y + kBorderPixels) * stride_ + x + kBorderPixels;
  }

  void Slice(double depth_ly, const PixelRect& rect, std::optional<int> only) {
    for (int y = rect.top - kBorderPixels; y < rect.bottom + kBorderPixels; y += kBlock) {
      for (int x = rect.left - kBorderPixels; x < rect.right + kBorderPixels; x += kBlock) {
        SliceBlock(depth_ly,
                   {x, y, std::min(x + kBlock, rect.right + kBorderPixels),
                    std::min(y + kBlock, rect.bottom + kBorderPixels)},
                   only);
      }
    }
  }

  void SliceBlock(double depth_ly, const PixelRect& block, std::optional<int> only) {
    const int width = block.right - block.left;
    const int count = width * (block.bottom - block.top);
    const Position corner =
        slab_.centre +
        Scaled(slab_.axes[0], (block.left + 0.5 - slab_.width / 2.0) * slab_.pixel_ly) +
        Scaled(slab_.axes[1], (slab_.height / 2.0 - block.top - 0.5) * slab_.pixel_ly) +
        Scaled(slab_.axes[2], depth_ly);
    for (int axis = 0; axis < 3; ++axis) {
      double* along = offsets_[axis].Reserve(count);
      for (int i = 0; i < count; ++i) {
        const int row = i / width;
        along[i] = (slab_.axes[0][axis] * (i % width) - slab_.axes[1][axis] * row) * slab_.pixel_ly;
      }
    }
    realms_.AtEach(Box::Around(corner, 1.5 * kBlock * slab_.pixel_ly), corner, offsets_, count,
                   block_);
    for (int i = 0; i < count; ++i) {
      int16_t& realm = found_[Index(block.left + i % width, block.top + i / width)];
      if (realm == Realms::kNone && block_[i] == only.value_or(block_[i]))
        realm = static_cast<int16_t>(block_[i]);
    }
  }

  const Realms& realms_;
  const Slab& slab_;
  const int stride_;
  std::vector<int16_t> found_;
  std::array<Column<double>, 3> offsets_;
  Column<int32_t> block_;
};

void Over(const Colour& colour, float opacity, Rgba& pixel) {
  const auto byte = [](float part) { return static_cast<uint8_t>(std::lrint(255 * part)); };
  PaintOver({byte(colour.r), byte(colour.g), byte(colour.b), byte(opacity)}, pixel);
}

// Of the pixels round one, the share that are in another realm. The nearer count for more.
float ShareOfOthers(const RealmGrid& grid, int x, int y) {
  float others = 0;
  for (int dy = -2; dy <= 2; ++dy) {
    for (int dx = -2; dx <= 2; ++dx) {
      if (grid.At(x + dx, y + dy) != grid.At(x, y))
        others += static_cast<float>((3 - std::abs(dx)) * (3 - std::abs(dy)));
    }
  }
  return others / 81;
}

Image PaintRealms(const Game& game, const Slab& slab) {
  const std::vector<RealmRule>& rules = game.tables().realms;
  const RealmGrid grid(game.realms(), rules.size(), slab);
  Image image(slab.width, slab.height, {0, 0, 0, 0});
  for (int y = 0; y < slab.height; ++y) {
    for (int x = 0; x < slab.width; ++x) {
      if (const int realm = grid.At(x, y); realm != Realms::kNone)
        Over(Colour::Hex(rules[realm].colour),
             0.2F + 0.75F * Saturate(3.5F * ShareOfOthers(grid, x, y)), image.At(x, y));
    }
  }
  return image;
}

// Calls `visit(kind, x, y)` for those that are drawn, as they now are. The sparsest kinds come
// last.
void ForEachSiteShown(const World& world, const Game& game, const Slab& slab,
                      const std::function<void(size_t, double, double)>& visit) {
  const Box box = slab.Bounds(kSiteRadius + 2).Intersect(world.generator().stars().bounds());
  const std::deque<SiteField>& fields = game.site_fields();
  if (fields.empty() || box.Empty()) return;
  Budget unlimited(HUGE_VAL, "");
  Overlay overlay(world, unlimited);
  const std::vector<const Overlay::Placed*> edited = overlay.In(kSitesContent, box);
  std::vector<size_t> order(fields.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(),
                           [&](size_t kind) { return fields[kind].rule().density; });
  for (const size_t kind : order) {
    const SiteField& field = fields[kind];
    const auto show = [&](const Position& position) {
      if (const Vec3 at = slab.Project(position); std::abs(at[2]) <= slab.thickness_ly / 2)
        visit(kind, at[0], at[1]);
    };
    const bool follows = std::isfinite(field.ThicknessLy());
    if (field.LeastBlocks(box) > kMostSiteBlocks ||
        (follows && slab.pixel_ly > kWidestGalaxyPixelLy))
      continue;
    const double depth_ly =
        world.info().dimensions() == 2 ? 1 : std::min(slab.thickness_ly, field.ThicknessLy());
    const double each_pixel = field.rule().density * depth_ly * slab.pixel_ly * slab.pixel_ly;
    const double share =
        std::min(1.0, kSitesPerPixel / static_cast<double>(fields.size()) / each_pixel);
    for (const Position& position : field.In(box, share)) {
      if (!overlay.Replaces(Game::Id({&field, position}))) show(position);
    }
    for (const Overlay::Placed* placed : edited) {
      if (placed->object.kind() == field.rule().kind) show(placed->position);
    }
  }
}

Image PaintSites(const World& world, const Game& game, const Slab& slab) {
  Image image(slab.width, slab.height, {0, 0, 0, 0});
  ForEachSiteShown(world, game, slab, [&](size_t kind, double across, double down) {
    const PixelRect rect = slab.Around({across, down, 0}, kSiteRadius + 2);
    for (int y = rect.top; y < rect.bottom; ++y) {
      for (int x = rect.left; x < rect.right; ++x) {
        // A diamond, which no star is, with a dark edge.
        const auto out =
            static_cast<float>(0.72 * (std::abs(x + 0.5 - across) + std::abs(y + 0.5 - down)));
        Over({}, 0.6F * Saturate(kSiteRadius + 1.2F - out), image.At(x, y));
        Over(Colour::Hex(game.site_fields()[kind].rule().colour),
             Saturate(kSiteRadius + 0.3F - out), image.At(x, y));
      }
    }
  });
  return image;
}

}  // namespace

Image PaintGameLayer(const World& world, MapLayer layer, const Slab& slab) {
  const Game& game = world.generator().game();
  return layer == MapLayer::kRealms ? PaintRealms(game, slab) : PaintSites(world, game, slab);
}

void MeasureGameLayer(const World& world, MapLayer layer, const Slab& slab, v1::MapValues& values) {
  const Game& game = world.generator().game();
  values.mutable_values()->Resize(slab.width * slab.height, 0);
  if (layer == MapLayer::kSites) {
    values.set_unit(
        "the place among the names, from 1, of the kind of a site that is drawn there; 0 for none");
    for (const SiteField& field : game.site_fields()) values.add_names(field.rule().kind);
    return ForEachSiteShown(world, game, slab, [&](size_t kind, double x, double y) {
      if (x >= 0 && x < slab.width && y >= 0 && y < slab.height)
        values.set_values(static_cast<int>(y) * slab.width + static_cast<int>(x),
                          static_cast<float>(kind + 1));
    });
  }
  values.set_unit("the realm's place among the names, from 1; 0 for none");
  for (const RealmRule& realm : game.tables().realms) values.add_names(realm.name);
  const RealmGrid grid(game.realms(), game.tables().realms.size(), slab);
  for (int i = 0; i < values.values_size(); ++i)
    values.set_values(i, static_cast<float>(grid.At(i % slab.width, i / slab.width) + 1));
}

}  // namespace farfield
