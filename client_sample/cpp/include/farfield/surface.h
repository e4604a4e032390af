#pragma once

// The tiles of a planet's surface.

#include <cstdint>
#include <map>
#include <vector>

#include "farfield/v1/stream.pb.h"

namespace farfield::client {

// As it is now, with its edits.
struct Tile {
  // Sea level is 0.
  int height = 0;
  // Numbers in Surface.palettes, which may be past their ends just after a revision.
  uint32_t ground = 0;
  uint32_t cover = 0;
  // For its revision and properties; null if it has no edits. Valid until the next Poll.
  const v1::EditedTile* edited = nullptr;
  // Indexes Surface.palettes.biomes, if there are any.
  uint32_t biome = 0;
};

// The tiles of one chunk: 64 rows of 64.
class TileGrid {
 public:
  static constexpr int kSide = 64;

  // Throws unless the columns fill the grid exactly.
  explicit TileGrid(const v1::TileColumns& columns);

  // Each is from 0 to kSide - 1.
  Tile At(int column, int row) const;
  // By EditedTile.index.
  const std::map<uint32_t, v1::EditedTile>& edited() const { return edited_; }

  void Apply(const v1::ChunkChange& change);

 private:
  std::vector<int16_t> heights_;
  std::vector<uint8_t> grounds_;
  std::vector<uint8_t> covers_;
  std::vector<uint8_t> biomes_;
  std::map<uint32_t, v1::EditedTile> edited_;
};

}  // namespace farfield::client
