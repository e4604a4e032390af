#pragma once

#include <absl/container/inlined_vector.h>

#include <optional>
#include <vector>

#include <algorithm>
#include <cmath>
#include <set>

#include "farfield/v1/stream.pb.h"
#include "stream/output/prefetch.h"
#include "wire/chunk_key.h"
#include "wire/sites.h"
#include "wire/surfaces.h"

namespace farfield {

// The chunks that a client should hold: those whose nearest point is within their tier's range.
// A flat world has chunks only at z = 0.
class View {
 public:
  // It then holds none, as a new one does.
  void Clear();
  // Adds the chunks of space.
  void Look(const v1::WorldInfo& world, const Position& position, const v1::ViewComplete& ranges);
  // And a surface's.
  void Land(const v1::Surface& surface, const v1::SurfaceView& view);
  // And those of containers' contents.
  void Open(const google::protobuf::RepeatedPtrField<std::string>& containers);

  void Prefetch() const { PrefetchAll(std::span(tiers_)); }
  bool Contains(const ChunkKey& key) const;
  // Or nearly does. A chunk that is held stays for so long, so that hovering on an edge costs
  // nothing.
  bool Keeps(const ChunkKey& key) const;
  // How many chunks of space it contains.
  size_t CountInSpace() const;
  // In light years, to the nearest point of a chunk that the view keeps. Chunks that are not
  // in space are at negative distances, so that they come first.
  double Distance(const ChunkKey& key) const;
  // The work follows the rows of chunks, and those that are added.
  void AddEachNotIn(const View& other, std::vector<ChunkKey>& keys) const;

 private:
  // Chunks along x, from `first` to `last`. It is empty if `first` is the greater.
  template <typename Number>
  struct RowOf {
    Number first = 1, last = 0;

    bool operator==(const RowOf&) const = default;
  };
  using Row = RowOf<int64_t>;

  // Lengths are in chunks.
  struct Ball {
    static constexpr int64_t kBaseStep = 64;

    // A range of 0 leaves the tier out.
    Ball(const Position& position, double width_ly, double range_ly, bool flat);

    double Gap(int axis, int64_t coordinate) const {
      int64_t apart = 0;
      if (__builtin_sub_overflow(coordinate, cell[axis], &apart)) return HUGE_VAL;
      const double low = static_cast<double>(apart) - inside[axis];
      return std::max(std::max(low, -low - 1), 0.0);
    }
    Vec3 Gaps(const Cell& to) const { return {Gap(0, to[0]), Gap(1, to[1]), Gap(2, to[2])}; }
    Row RowAt(int64_t y, int64_t z) const;

    Cell cell;
    Vec3 inside;
    double chunk_ly;
    double range;
    // The rows lie in a rectangle from here, and are listed along y first.
    int64_t low_y = 0, low_z = 0;
    uint64_t along_y = 0, along_z = 0;
    // They count from a multiple of kBaseStep, so they are small, and yet most moves leave them
    // equal.
    int64_t base_x = 0;
    // Those of a usual view need no block of their own, which would be a miss for each tier.
    absl::InlinedVector<RowOf<int8_t>, 40> rows;
  };

  // Lengths are in tiles.
  struct Disc {
    int64_t surface = 0;
    int width = 0;
    // x is inside the map.
    int64_t x = 0, y = 0;
    int64_t range = 0;

    double Gap(const Cell& cell) const;
  };

  std::vector<Ball> tiers_;
  std::optional<Disc> disc_;
  std::set<ChunkKey> contents_;
};

}  // namespace farfield
