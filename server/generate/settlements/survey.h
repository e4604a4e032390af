#pragma once

#include <vector>

#include "generate/terrain/terrain.h"

namespace farfield::surface {

// One tile in every 8 x 8 of a whole planet: enough to choose sites and to route roads.
class Survey {
 public:
  static constexpr int kStep = 8;

  enum class Kind : uint8_t { kSea, kShallows, kLake, kRiver, kHarsh, kDry, kFertile };
  struct Cell {
    int16_t height;
    Kind kind;
  };

  explicit Survey(const Terrain& terrain);

  int size() const { return static_cast<int>(cells_.size()); }
  int columns() const { return columns_; }
  int rows() const { return columns_ / 2; }
  const Cell& operator[](int cell) const { return cells_[cell]; }
  // Its own tile is firm and clear of any river.
  bool IsLand(int cell) const { return cells_[cell].kind >= Kind::kHarsh; }
  // `column` may be up to one turn out.
  int CellAt(int column, int row) const {
    return row * columns_ + column + (column < 0 ? columns_ : column >= columns_ ? -columns_ : 0);
  }
  int CellOf(Point tile) const { return CellAt(tile.x / kStep, tile.y / kStep); }
  Point TileOf(int cell) const {
    return {cell % columns_ * kStep + kStep / 2, cell / columns_ * kStep + kStep / 2};
  }

 private:
  int columns_;
  std::vector<Cell> cells_;
};

}  // namespace farfield::surface
