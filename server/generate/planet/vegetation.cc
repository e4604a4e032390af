#include "generate/planet/vegetation.h"

#include <algorithm>
#include <cstring>

#include "core/error.h"
#include "core/hash.h"
#include "generate/scatter/best_of_n.h"

namespace farfield::surface {
namespace {

// Decorations are drawn for each square of this width.
constexpr int kPlot = 32;
constexpr int kDeepestBorder = 5;

// A plot's part of a heatmap: random heights every 8 tiles, shared with its neighbours, and slopes
// between them.
class Heatmap {
 public:
  Heatmap(uint32_t key, Point plot, int planet_width) {
    Rect{0, 0, kPosts, kPosts}.ForEach([&](int x, int y) {
      const int column = (plot.x / kSpacing + x) % (planet_width / kSpacing);
      posts_[y][x] = static_cast<int>(Mix(column << 16 | (plot.y / kSpacing + y), key) >> 20);
    });
  }

  int operator()(Point at) const {
    const auto along = [&](const auto& row) {
      return row[at.x / kSpacing] * (kSpacing - at.x % kSpacing) +
             row[at.x / kSpacing + 1] * (at.x % kSpacing);
    };
    return along(posts_[at.y / kSpacing]) * (kSpacing - at.y % kSpacing) +
           along(posts_[at.y / kSpacing + 1]) * (at.y % kSpacing);
  }

 private:
  static constexpr int kSpacing = 8;
  static constexpr int kPosts = kPlot / kSpacing + 1;

  std::array<std::array<int, kPosts>, kPosts> posts_;
};

// Wanders from 1 to kDeepestBorder, by at most one from each tile to the next.
int BorderDepth(uint64_t seed, int side, int along) {
  constexpr int kSpan = 5;
  const auto post = [&](int n) { return static_cast<int>(Hash(seed, side, n) % kDeepestBorder); };
  const int past = along % kSpan;
  return 1 + (post(along / kSpan) * (kSpan - past) + post(along / kSpan + 1) * past + 2) / kSpan;
}

// For each inner tile of a row: how many of the four beside it are forest, and 8 more if it is.
void MarkForests(const Cover* row, int width, uint8_t* marks) {
  const auto wooded = [row](int x) -> uint8_t { return row[x] == Cover::kForest; };
  for (int x = 1; x + 1 < width; ++x)
    marks[x] =
        wooded(x - 1) + wooded(x + 1) + wooded(x - width) + wooded(x + width) + 8 * wooded(x);
}

void RazeCutBuildings(const std::vector<Cover>& before, Tiles& tiles) {
  std::vector<Point> razed;
  tiles.area.ForEach([&](int x, int y) {
    const size_t i = tiles.area.Index(x, y);
    if (before[i] == Cover::kBuilding && tiles.cover[i] != before[i]) razed.push_back({x, y});
  });
  for (size_t next = 0; next < razed.size(); ++next) {
    Rect::Around(razed[next], 1).Intersect(tiles.area).ForEach([&](int x, int y) {
      Cover& cover = tiles.cover[tiles.area.Index(x, y)];
      if (cover != Cover::kBuilding) return;
      cover = Cover::kNone;
      razed.push_back({x, y});
    });
  }
}

}  // namespace

void MakeBanks(Tiles& tiles) {
  const int width = tiles.area.width;
  Ground* ground = tiles.ground.data();
  if (std::ranges::find(tiles.ground, Ground::kWater) == tiles.ground.end()) return;
  // Each row's sums come from the grounds as they were, and no water changes.
  std::vector<uint8_t> columns(width);
  uint8_t* water = columns.data();
  for (int y = 1; y + 1 < tiles.area.height; ++y) {
    Ground* row = ground + static_cast<size_t>(y) * width;
    for (int x = 0; x < width; ++x)
      water[x] = (row[x - width] == Ground::kWater) + (row[x] == Ground::kWater) +
                 (row[x + width] == Ground::kWater);
    for (int x = 1; x + 1 < width; ++x) {
      const auto round = static_cast<uint8_t>(water[x - 1] + water[x] + water[x + 1]);
      row[x] = (row[x] == Ground::kGrass) & (round >= 3) ? Ground::kSand : row[x];
    }
  }
}

void TidyForests(Tiles& tiles, const std::vector<uint8_t>& cleared) {
  const int width = tiles.area.width;
  Cover* cover = tiles.cover.data();
  // Those that are not forest and have it on all four sides; or are, and have it on none.
  const auto odd_tiles = [&tiles, cover, width](bool holes) {
    std::vector<size_t> found;
    std::vector<uint8_t> row_marks(width);
    uint8_t* marks = row_marks.data();
    const auto wanted = static_cast<uint8_t>(holes ? 4 : 8);
    for (int y = 1; y + 1 < tiles.area.height; ++y) {
      const Cover* row = cover + static_cast<size_t>(y) * width;
      MarkForests(row, width, marks);
      if (!std::memchr(marks, wanted, width)) continue;
      for (int x = 1; x + 1 < width; ++x) {
        if (marks[x] == wanted) found.push_back(row + x - cover);
      }
    }
    return found;
  };
  const std::vector<Cover> before = tiles.cover;
  for (const size_t i : odd_tiles(/*holes=*/true)) {
    // A hole that cannot grow trees is widened instead.
    if (before[i] == Cover::kNone && !cleared[i] && tiles.ground[i] == Ground::kGrass) {
      cover[i] = Cover::kForest;
    } else {
      cover[i + 1] = Cover::kNone;
    }
  }
  // Felling a lone tree changes no other tree's neighbours.
  for (const size_t i : odd_tiles(/*holes=*/false)) cover[i] = Cover::kNone;
}

void Decorate(uint64_t seed, const Terrain& terrain, const Settings& settings, const Land& land,
              const std::vector<uint8_t>& cleared, const Rect& wanted, Tiles& tiles) {
  const auto decorate = [&](Point plot, Cover kind, int count, int tries) {
    const Point wrapped{Wrap(plot.x, terrain.width()), plot.y};
    const Heatmap heat(static_cast<uint32_t>(Hash(seed, static_cast<int>(kind))), wrapped,
                       terrain.width());
    const auto key = static_cast<uint32_t>(Hash(seed, static_cast<int>(kind), wrapped.x, plot.y));
    uint32_t draws = 0;
    const auto draw = [&] {
      const uint32_t bits = Mix(draws++, key);
      return Point{static_cast<int>(bits % kPlot), static_cast<int>(bits / kPlot % kPlot)};
    };
    for (int n = 0; n < count; ++n) {
      const Point at = BestOfN(tries, draw, heat);
      if (!wanted.Contains(plot.x + at.x, plot.y + at.y)) continue;
      const size_t i = tiles.area.Index(plot.x + at.x, plot.y + at.y);
      if (tiles.cover[i] != Cover::kNone || (cleared[i] && kind == Cover::kBoulder)) continue;
      tiles.cover[i] = terrain.biome().Decoration(kind, tiles.ground[i], land.at, i);
    }
  };
  const int tries = settings.decoration_tries;
  for (int y = wanted.y - Wrap(wanted.y, kPlot); y < wanted.bottom(); y += kPlot) {
    for (int x = wanted.x - Wrap(wanted.x, kPlot); x < wanted.right(); x += kPlot) {
      decorate({x, y}, Cover::kBoulder, settings.boulders, tries);
      decorate({x, y}, Cover::kBush, settings.bushes, tries);
      decorate({x, y}, Cover::kFlowers, settings.flowers, 2 * tries);
    }
  }
}

void AddBorder(uint64_t seed, Tiles& tiles) {
  const Rect& area = tiles.area;
  if (std::min(area.width, area.height) <= 2 * kDeepestBorder) {
    throw Error(ErrorCode::kInvalidArgument,
                "a border needs an area of more than {0} x {0} tiles, and this is {1} x {2}",
                2 * kDeepestBorder, area.width, area.height);
  }
  seed = Hash(Hash(seed, "surface border"), area.x, area.y);
  const std::vector<Cover> before = tiles.cover;
  const auto bar = [&](int side, int length, const auto& index) {
    for (int along = 0; along < length; ++along) {
      for (int in = BorderDepth(seed, side, along); in-- > 0;) {
        tiles.cover[index(along, in)] = Cover::kBarrier;
      }
    }
  };
  const auto at = [&](int x, int y) { return area.Index(area.x + x, area.y + y); };
  bar(0, area.width, [&](int along, int in) { return at(along, in); });
  bar(1, area.width, [&](int along, int in) { return at(along, area.height - 1 - in); });
  bar(2, area.height, [&](int along, int in) { return at(in, along); });
  bar(3, area.height, [&](int along, int in) { return at(area.width - 1 - in, along); });
  RazeCutBuildings(before, tiles);
  TidyForests(tiles, std::vector<uint8_t>(area.size()));
}

}  // namespace farfield::surface
