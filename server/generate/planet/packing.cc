#include "generate/planet/packing.h"

#include <utility>

#include "core/error.h"

namespace farfield::surface {
namespace {

template <typename T>
std::vector<uint32_t> Runs(const std::vector<T>& values) {
  std::vector<uint32_t> runs;
  for (size_t start = 0, end = 0; start < values.size(); start = end) {
    while (end < values.size() && values[end] == values[start]) ++end;
    runs.push_back(static_cast<uint32_t>(values[start]));
    runs.push_back(static_cast<uint32_t>(end - start));
  }
  return runs;
}

template <typename T>
std::vector<T> Expand(const std::vector<uint32_t>& runs, size_t size) {
  std::vector<T> values;
  size_t i = 0;
  for (; i + 1 < runs.size() && runs[i] <= UINT8_MAX && runs[i + 1] <= size - values.size();
       i += 2) {
    values.insert(values.end(), runs[i + 1], static_cast<T>(runs[i]));
  }
  if (i != runs.size() || values.size() != size) {
    throw Error(ErrorCode::kMalformed, "the runs do not describe {} tiles", size);
  }
  return values;
}

int HeightBefore(const Tiles& tiles, size_t index) {
  if (index == 0) return 0;
  return tiles.height[index - (index % tiles.area.width == 0 ? tiles.area.width : 1)];
}

}  // namespace

PackedTiles Pack(const Tiles& tiles) {
  PackedTiles packed{std::vector<int32_t>(tiles.height.size()), Runs(tiles.ground),
                     Runs(tiles.cover), Runs(tiles.biome)};
  if (packed.biome_runs.size() == 2 && packed.biome_runs[0] == 0) packed.biome_runs.clear();
  for (size_t i = 0; i < tiles.height.size(); ++i) {
    packed.height_steps[i] = tiles.height[i] - HeightBefore(tiles, i);
  }
  return packed;
}

Tiles Unpack(const PackedTiles& packed, const Rect& area) {
  if (area.Empty() || packed.height_steps.size() != area.size()) {
    throw Error(ErrorCode::kMalformed, "{} heights do not fill {} x {} tiles",
                packed.height_steps.size(), area.width, area.height);
  }
  Tiles tiles(area);
  for (size_t i = 0; i < area.size(); ++i) {
    const int64_t height = int64_t{packed.height_steps[i]} + HeightBefore(tiles, i);
    if (!std::in_range<int16_t>(height)) {
      throw Error(ErrorCode::kMalformed, "the height {} does not fit 16 bits", height);
    }
    tiles.height[i] = static_cast<int16_t>(height);
  }
  tiles.ground = Expand<Ground>(packed.ground_runs, area.size());
  tiles.cover = Expand<Cover>(packed.cover_runs, area.size());
  if (!packed.biome_runs.empty()) tiles.biome = Expand<uint8_t>(packed.biome_runs, area.size());
  return tiles;
}

}  // namespace farfield::surface
