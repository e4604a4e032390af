#pragma once

#include <functional>
#include <vector>

#include "farfield/v1/stream.pb.h"
#include "wire/chunk_key.h"

namespace farfield {

// The chunks that a client should hold: those whose nearest point is within their tier's range.
// A flat world has chunks only at z = 0.
class View {
 public:
  // Holds none.
  View() = default;
  View(const v1::WorldInfo& world, const Position& position, const v1::ViewComplete& ranges);

  bool Contains(const ChunkKey& key) const;
  // In light years, to the nearest point of a chunk that the view contains.
  double Distance(const ChunkKey& key) const;
  // The work follows the rows of chunks, and those that are visited.
  void ForEachNotIn(const View& other, const std::function<void(const ChunkKey&)>& visit) const;

 private:
  // Chunks along x, from `first` to `last`. It is empty if `first` is the greater.
  struct Row {
    int64_t first = 1, last = 0;
  };

  // Lengths are in chunks.
  struct Ball {
    Cell cell;
    Vec3 inside{};
    // Negative for a tier that is left out.
    double range = -1;
    double chunk_ly = 0;
    bool flat = false;

    double Gap(int axis, int64_t coordinate) const;
    Row RowAt(int64_t y, int64_t z) const;
  };

  std::vector<Ball> tiers_;
};

}  // namespace farfield
