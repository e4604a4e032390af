#include "farfield/surface.h"

#include <utility>

#include "core/error.h"
#include "wire/surfaces.h"

namespace farfield::client {
namespace {

static_assert(TileGrid::kSide == kChunkSide);

Error Misfit() { return {ErrorCode::kMalformed, "a chunk's columns do not describe its tiles"}; }

std::vector<uint8_t> Expand(const google::protobuf::RepeatedField<uint32_t>& runs) {
  std::vector<uint8_t> values;
  values.reserve(kChunkTiles);
  for (int i = 0; i + 1 < runs.size(); i += 2) {
    if (runs[i] > UINT8_MAX || runs[i + 1] > kChunkTiles - values.size()) throw Misfit();
    values.insert(values.end(), runs[i + 1], runs[i]);
  }
  if (values.size() != kChunkTiles) throw Misfit();
  return values;
}

}  // namespace

TileGrid::TileGrid(const v1::TileColumns& columns)
    : heights_(kChunkTiles),
      grounds_(Expand(columns.ground_runs())),
      covers_(Expand(columns.cover_runs())),
      biomes_(columns.biome_runs().empty() ? std::vector<uint8_t>(kChunkTiles)
                                           : Expand(columns.biome_runs())) {
  if (columns.height_steps_size() != kChunkTiles) throw Misfit();
  for (int i = 0; i < kChunkTiles; ++i) {
    const int64_t before = i == 0 ? 0 : heights_[i - (i % kSide == 0 ? kSide : 1)];
    const int64_t height = before + columns.height_steps(i);
    if (!std::in_range<int16_t>(height)) throw Misfit();
    heights_[i] = static_cast<int16_t>(height);
  }
}

Tile TileGrid::At(int column, int row) const {
  const int i = row * kSide + column;
  const auto found = edited_.find(i);
  if (found == edited_.end()) return {heights_[i], grounds_[i], covers_[i], nullptr, biomes_[i]};
  const v1::EditedTile& edits = found->second;
  return {HeightAfter(edits, heights_[i]), GroundAfter(edits, grounds_[i]),
          CoverAfter(edits, covers_[i]), &edits, biomes_[i]};
}

void TileGrid::Apply(const v1::ChunkChange& change) {
  for (const v1::EditedTile& tile : change.tiles()) {
    if (tile.revision() == 0) {
      edited_.erase(tile.index());
    } else {
      edited_[tile.index()] = tile;
    }
  }
}

}  // namespace farfield::client
