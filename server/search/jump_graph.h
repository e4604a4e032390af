#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <unordered_map>
#include <vector>

#include "generate/galaxy/star_field.h"

namespace farfield {

// Appends where the stars in a box are. It may leave out those dimmer than the luminosity step.
using StarSource = std::function<void(const Box&, int min_luminosity_step, std::vector<Position>&)>;

// The stars that are a jump apart, loaded a block at a time as a search comes near them.
//
// Where a jump spans many stars, only the brighter ones are loaded, so that a long jump costs no
// more than a short one.
class JumpGraph {
 public:
  // The two ends are stars whether or not the source gives them.
  static constexpr uint32_t kStart = 0;
  static constexpr uint32_t kGoal = 1;

  // A block is thinned to about `block_stars`. `stars` and `source` must outlive the graph.
  JumpGraph(const StarField& stars, const StarSource& source, const Position& start,
            const Position& goal, double jump_ly, double block_stars);

  size_t size() const { return places_.size(); }
  // From the start.
  const Vec3& place(uint32_t star) const { return places_[star]; }
  Position PositionOf(uint32_t star) const { return start_ + places_[star]; }
  // Whether any star has been left out.
  bool thinned() const { return thinned_; }
  // As a Budget counts it.
  double work() const { return work_; }

  // Calls `visit(other, distance_ly)` for each star within a jump, this one included. The size may
  // have grown by the time of any call.
  template <typename Visit>
  void ForEachNeighbour(uint32_t star, const Visit& visit) {
    const size_t count = FindNeighbours(places_[star]);
    for (size_t i = 0; i < count; ++i) visit(near_[i].star, std::sqrt(near_[i].squared_ly));
  }

 private:
  // A block is this many cells wide, and a cell is at least a jump wide.
  static constexpr int kBlockBits = 2;
  static constexpr int kBlockCells = 1 << kBlockBits;
  static constexpr double kTestCost = 0.04;

  // Where each cell's stars start, with x counting fastest, and where the last one's end.
  using Block = std::array<uint32_t, kBlockCells * kBlockCells * kBlockCells + 1>;
  struct CellHash {
    size_t operator()(const Cell& cell) const;
  };

  struct Neighbour {
    uint32_t star;
    double squared_ly;
  };

  // Fills the start of near_, and returns how many there are.
  size_t FindNeighbours(Vec3 from);
  Cell CellOf(const Vec3& place) const;
  // The ranges of stars in the cells round a place, until the next call.
  const std::vector<std::pair<uint32_t, uint32_t>>& RunsAround(const Vec3& place);
  const Block& Load(const Cell& block);

  const StarField& stars_;
  const StarSource& source_;
  Position start_;
  double jump_ly_;
  double cell_ly_;
  double block_stars_;
  bool thinned_ = false;
  double work_ = 0;
  std::vector<Vec3> places_;
  std::unordered_map<Cell, Block, CellHash> blocks_;
  std::vector<std::pair<uint32_t, uint32_t>> runs_;
  std::vector<Neighbour> near_;
};

}  // namespace farfield
