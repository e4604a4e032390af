#pragma once

// Reads the tile layers of a map, in any form that the Tiled editor saves: TMJ or TMX, finite or in
// chunks, plain or compressed, with tile sets inside it or beside it.

#include <filesystem>
#include <map>
#include <span>
#include <string>
#include <vector>

#include "generate/terrain/tiles.h"

namespace farfield::tiled {

inline constexpr size_t kMostFileBytes = size_t{64} << 20;
// In all the layers of a map, once they are unpacked.
inline constexpr size_t kMostCells = size_t{1} << 24;

// A cell holds 0 for nothing, or a tile's global id with these bits on top. The diagonal flip
// applies first.
inline constexpr uint32_t kFlipHorizontal = 1U << 31;
inline constexpr uint32_t kFlipVertical = 1U << 30;
inline constexpr uint32_t kFlipDiagonal = 1U << 29;
inline constexpr uint32_t kIdBits = (1U << 28) - 1;

using Properties = std::map<std::string, std::string>;

struct Chunk {
  surface::Rect area;
  std::vector<uint32_t> cells;
};

struct Layer {
  int id = 0;
  std::string name;
  // These take in the groups round the layer. The offset is in pixels.
  bool visible = true;
  double offset_x = 0;
  double offset_y = 0;
  std::vector<Chunk> chunks;
};

struct SetReference {
  uint32_t first_id = 0;
  std::string name;
  Properties properties;
  // Why its own file could not be read, which matters only if the map uses it.
  std::string fault;
};

struct MapFile {
  int width = 0;
  int height = 0;
  int tile_pixels = 0;
  bool infinite = false;
  Properties properties;
  std::vector<SetReference> sets;
  // The tile layers, from the bottom up.
  std::vector<Layer> layers;
};

// Throws kNotFound, kMalformed, kUnsupported or kTooLarge.
MapFile ReadMapFile(const std::filesystem::path& path);

// Cells as base64, after zlib.
std::string PackCells(std::span<const uint32_t> cells);
// `compression` is "", "zlib", "gzip" or "zstd". Never unpacks more than `count` cells, and throws
// kMalformed unless there are just that many.
std::vector<uint32_t> UnpackCells(std::string_view base64, std::string_view compression,
                                  size_t count);

}  // namespace farfield::tiled
