// The half of a SurfacePlanner that changes tiles.

#include <algorithm>

#include "core/error.h"
#include "edits/limits.h"
#include "edits/quotas.h"
#include "edits/surface_plan.h"
#include "wire/sites.h"

namespace farfield {
namespace {

void CheckRevision(const v1::Edit& edit, int x, int y, uint64_t revision) {
  if (edit.has_expected_revision() && edit.expected_revision() != revision) {
    throw Error(ErrorCode::kConflict, "the tiles at {},{} are at revision {}, not the expected {}",
                x, y, revision, edit.expected_revision());
  }
}

void SetHeight(const v1::SetTiles& change, v1::EditedTile& tile) {
  if (change.reset() || change.reset_elevation() || change.has_elevation()) {
    tile.clear_elevation();
    tile.clear_raised();
  }
  if (change.has_elevation()) tile.set_elevation(change.elevation());
  tile.set_raised(tile.raised() + change.raise());
  if (std::abs(tile.raised()) <= kMaxElevation) return;
  throw Error(ErrorCode::kOutOfRange, "a tile may be raised or lowered by {} in all",
              kMaxElevation);
}

// A palette has gaps, which later generators may fill.
bool Names(const google::protobuf::RepeatedPtrField<std::string>& palette, uint32_t number) {
  return number < static_cast<uint32_t>(palette.size()) &&
         !palette[static_cast<int>(number)].empty();
}

}  // namespace

int64_t SurfacePlanner::AddToTile(const v1::Edit& edit, std::string_view author, int index) {
  const v1::Tile& at = edit.add().tile();
  TouchedTile& touched = Load(SurfaceOf(edit.target()), at.x(), at.y());
  CheckRevision(edit, at.x(), at.y(), touched.tile.revision());
  const int64_t sum =
      AddTo(edit.add(), {author, edit.sent_as()}, "", *touched.tile.mutable_properties());
  Stamp(index, touched);
  return sum;
}

void SurfacePlanner::SetTiles(const v1::Edit& edit, std::string_view author, int index) {
  const v1::SetTiles& change = edit.set_tiles();
  const Entered& surface = SurfaceOf(edit.target());
  const int64_t width = std::max(change.width(), 1U);
  const int64_t height = std::max(change.height(), 1U);
  const std::optional<uint32_t> ground = Number("ground", change.ground());
  const std::optional<uint32_t> cover = Number("cover", change.cover());
  uint64_t revision = 0;
  const size_t keys = change.properties().set_size() + change.properties().clear_size();
  for (int64_t i = 0; i < width * height; ++i) {
    effort_.Spend(keys / kQuickInStep);
    TouchedTile& touched = Load(surface, change.x() + i % width, change.y() + i / width);
    v1::EditedTile& tile = touched.tile;
    revision = std::max(revision, tile.revision());
    if (change.reset() || change.reset_ground()) tile.clear_ground();
    if (change.reset() || change.reset_cover()) tile.clear_cover();
    if (change.reset()) permissions_.CheckWipe(tile.properties());
    if (change.reset()) KeepBackend(*tile.mutable_properties());
    SetHeight(change, tile);
    if (ground) tile.set_ground(*ground);
    if (cover) tile.set_cover(*cover);
    SetProperties(change.properties(), {author, edit.sent_as()}, "", *tile.mutable_properties());
    Stamp(index, touched);
  }
  CheckRevision(edit, change.x(), change.y(), revision);
}

// Whether a tile is razed follows its building, so that is left as it is.
void SurfacePlanner::RestoreTiles(const v1::Edit& edit, int index) {
  const Entered& surface = SurfaceOf(edit.target());
  uint64_t revision = 0;
  for (const v1::Restore::Row& row : edit.restore().rows()) {
    CheckArea(surface.width, row.y(), row.tiles_size(), 1);
    int64_t x = row.x();
    for (const v1::EditedTile& wanted : row.tiles()) {
      if (!Names(Palettes().grounds(), wanted.ground()) ||
          !Names(Palettes().covers(), wanted.cover())) {
        throw Error(ErrorCode::kInvalidArgument,
                    "the tile at {},{} has a ground or a cover that is not in the palettes", x,
                    row.y());
      }
      TouchedTile& touched = Load(surface, x++, row.y());
      revision = std::max(revision, touched.tile.revision());
      v1::EditedTile tile = wanted.revision() == 0 ? v1::EditedTile() : wanted;
      tile.set_index(touched.tile.index());
      tile.set_razed(touched.tile.razed());
      touched.tile = std::move(tile);
      Stamp(index, touched);
    }
  }
  CheckRevision(edit, edit.restore().rows(0).x(), edit.restore().rows(0).y(), revision);
}

void SurfacePlanner::CountVisits(size_t tiles) {
  if ((tiles_visited_ += tiles) > kMaxBatchTiles) {
    throw Error(ErrorCode::kTooLarge, "the batch edits more than {} tiles; split it",
                kMaxBatchTiles);
  }
}

SurfacePlanner::TouchedTile SurfacePlanner::Stored(Charged<v1::EditedTile> found) {
  TouchedTile touched{.bytes_before = Weight(found.state),
                      .cost_before = {Cost(found.state), found.author},
                      .checksum_before = tables::ChecksumOf(found.state),
                      .stored = found.state.revision() != 0};
  touched.tile = std::move(found.state);
  return touched;
}

SurfacePlanner::TouchedTile& SurfacePlanner::Load(const Entered& surface, int64_t x, int64_t y) {
  CountVisits(1);
  Meter::Check();
  const TileAddress address = AddressOf(surface.record.id, surface.width, x, y);
  const auto [entry, is_new] = tiles_.try_emplace(address);
  TouchedTile& touched = entry->second;
  if (is_new) {
    if (surface.record.pinned) touched = Stored(tables::FindTile(ledger_.db(), address));
    touched.tile.set_index(address.index);
  }
  return touched;
}

void SurfacePlanner::Stamp(int index, TouchedTile& touched) {
  v1::EditedTile& tile = touched.tile;
  tile.set_revision(HasOwnEdits(tile) || tile.razed() ? first_sequence_ + index : 0);
  touched.last_edit = index;
  const size_t bytes = Weight(tile);
  if (IsTooLarge(Cost(tile), tile.properties())) {
    throw Error(ErrorCode::kTooLarge, "a tile would pass the limit of {} bytes", kMaxObjectBytes);
  }
  if ((bytes_ += bytes) > kMaxBatchTileBytes) {
    throw Error(ErrorCode::kTooLarge, "the batch writes more than {} bytes of tiles; split it",
                kMaxBatchTileBytes);
  }
}

}  // namespace farfield
