#include "edits/surface_plan.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "edits/limits.h"
#include "system/system.h"

namespace farfield {
namespace {

// At least its size as a field of a ChunkState.
size_t Weight(const v1::EditedTile& tile) {
  constexpr size_t kPlainBytes = 28;
  if (tile.revision() == 0) return 0;
  return kPlainBytes + (tile.properties().empty() ? 0 : tile.ByteSizeLong());
}

}  // namespace

SurfacePlanner::SurfacePlanner(const Generated& generated, EditTransaction& transaction,
                               BatchPlan& plan, uint64_t first_sequence, FindObject find)
    : generated_(generated),
      transaction_(transaction),
      plan_(plan),
      first_sequence_(first_sequence),
      find_(std::move(find)) {}

void SurfacePlanner::Enter(std::string_view planet, uint32_t revision) {
  auto found = entered_.find(planet);
  if (found == entered_.end()) {
    const std::optional<v1::Object> body = SplitSurfaceId(planet) ? std::nullopt : find_(planet);
    if (!body) throw Error(ErrorCode::kNotFound, "no planet has the id {}", Quoted(planet));
    if (body->gone() || find_(SplitBodyId(planet).star).value().gone()) {
      throw Error(ErrorCode::kConflict, "{} is destroyed, and its surface with it", Quoted(planet));
    }
    const SurfaceRecord record = generated_.Surfaces().Choose(transaction_, *body, revision);
    const int width = generated_.Surfaces().WidthOf(transaction_, record);
    found = entered_.emplace(planet, Entered{record, width}).first;
    if (!record.pinned) {
      plan_.writes.pins.push_back(record);
      plan_.resurfaced.planets.emplace_back(planet);
    }
  }
  if (const uint32_t pinned = found->second.record.revision; revision != 0 && revision != pinned) {
    throw Error(ErrorCode::kConflict,
                "the surface of {} keeps revision {}, and this edit was made on revision {}",
                Quoted(planet), pinned, revision);
  }
}

const v1::Settlement* SurfacePlanner::SettlementOf(std::string_view id) {
  const auto [planet, settlement] = SplitSurfaceId(id).value();
  auto found = settlements_.find(settlement);
  if (found == settlements_.end()) {
    if (settlements_.size() == kMaxBatchSettlements) {
      throw Error(ErrorCode::kTooLarge, "the batch edits more than {} settlements; split it",
                  kMaxBatchSettlements);
    }
    found = settlements_
                .emplace(settlement, generated_.Surfaces().FindSettlement(
                                         transaction_, SurfaceOf(planet).record, settlement))
                .first;
  }
  return found->second ? &*found->second : nullptr;
}

std::optional<v1::Object> SurfacePlanner::FindGenerated(std::string_view id) {
  // Such as the parent of an orbit, which is then refused.
  if (!entered_.contains(SplitSurfaceId(id)->planet)) return std::nullopt;
  const v1::Settlement* settlement = SettlementOf(id);
  std::optional<v1::Object> object = settlement ? ObjectIn(*settlement, id) : std::nullopt;
  if (!object) return std::nullopt;
  const Entered& surface = SurfaceOf(SplitSurfaceId(id)->planet);
  *object->mutable_place() = PlaceOf(surface.record.id, surface.width, *settlement);
  return object;
}

void SurfacePlanner::CheckSuits(const v1::Edit& edit) {
  const std::optional<v1::Object> object = find_(edit.target());
  if (!object) return;
  const v1::Settlement& settlement = *SettlementOf(edit.target());
  if (settlement.id() != edit.target() && find_(settlement.id())->gone()) {
    throw Error(ErrorCode::kConflict, "the settlement {} is destroyed; only a reset brings it back",
                Quoted(settlement.id()));
  }
  const auto parts = std::ranges::find(kKindsOfParts, object->kind(), &KindOfParts::kind);
  if (edit.has_destroy() && parts != kKindsOfParts.end() && !parts->built) {
    throw Error(ErrorCode::kInvalidArgument, "{} is a {}, which cannot be destroyed",
                Quoted(edit.target()), object->kind());
  }
  const std::string& faction = edit.set_faction().faction();
  if (!faction.empty() && object->kind() == kDistrictKind &&
      std::ranges::count(settlement.factions(), faction, &v1::SettlementPart::id) == 0) {
    throw Error(ErrorCode::kNotFound, "{} has no faction with the id {}", Quoted(settlement.id()),
                Quoted(faction));
  }
}

void SurfacePlanner::FollowEdit(const v1::Edit& edit, int index) {
  if (!edit.has_destroy() && !edit.has_reset()) return;
  const v1::Settlement& settlement = *SettlementOf(edit.target());
  const Entered& surface = SurfaceOf(SplitSurfaceId(edit.target())->planet);
  const bool whole = edit.target() == settlement.id();
  for (const KindOfParts& parts : kKindsOfParts) {
    for (const v1::SettlementPart& part : (settlement.*parts.list)()) {
      if (!parts.built || (!whole && part.id() != edit.target())) continue;
      const bool razed = edit.has_destroy() || find_(part.id())->gone();
      for (const v1::Tile& at : part.tiles()) {
        TouchedTile& touched = Load(surface, at.x(), at.y());
        if (touched.tile.razed() == razed) continue;
        touched.tile.set_razed(razed);
        Stamp(index, touched);
      }
    }
  }
}

std::optional<uint32_t> SurfacePlanner::Number(std::string_view what, const std::string& name) {
  if (name.empty()) return std::nullopt;
  if (!palettes_) palettes_ = generated_.Surfaces().NewestPalettes(transaction_);
  const auto& names = what == "ground" ? palettes_->grounds() : palettes_->covers();
  if (const auto found = std::ranges::find(names, name); found != names.end())
    return found - names.begin();
  std::vector<std::string_view> known(names.begin(), names.end());
  std::erase(known, "");
  throw Error(ErrorCode::kInvalidArgument, "there is no {} {}; this world has {}", what,
              Quoted(name), fmt::join(known, ", "));
}

void SurfacePlanner::SetTiles(const v1::Edit& edit, int index) {
  const v1::SetTiles& change = edit.set_tiles();
  const Entered& surface = SurfaceOf(edit.target());
  const int64_t width = std::max(change.width(), 1U);
  const int64_t height = std::max(change.height(), 1U);
  if (change.y() < 0 || change.y() + height > surface.width / 2) {
    throw Error(ErrorCode::kOutOfRange, "rows {} to {} pass a pole: this planet has rows 0 to {}",
                change.y(), change.y() + height - 1, surface.width / 2 - 1);
  }
  if (width > surface.width) {
    throw Error(ErrorCode::kOutOfRange, "{} tiles go more than once round a planet of {}", width,
                surface.width);
  }
  const std::optional<uint32_t> ground = Number("ground", change.ground());
  const std::optional<uint32_t> cover = Number("cover", change.cover());
  uint64_t revision = 0;
  for (int64_t i = 0; i < width * height; ++i) {
    TouchedTile& touched = Load(surface, change.x() + i % width, change.y() + i / width);
    v1::EditedTile& tile = touched.tile;
    revision = std::max(revision, tile.revision());
    if (change.reset()) {
      tile.clear_ground();
      tile.clear_cover();
      tile.clear_properties();
    }
    if (ground) tile.set_ground(*ground);
    if (cover) tile.set_cover(*cover);
    for (const auto& [key, value] : change.properties().set())
      (*tile.mutable_properties())[key] = value;
    for (const std::string& key : change.properties().clear())
      tile.mutable_properties()->erase(key);
    Stamp(index, touched);
  }
  if (edit.has_expected_revision() && edit.expected_revision() != revision) {
    throw Error(ErrorCode::kConflict, "the tiles at {},{} are at revision {}, not the expected {}",
                change.x(), change.y(), revision, edit.expected_revision());
  }
}

SurfacePlanner::TouchedTile& SurfacePlanner::Load(const Entered& surface, int64_t x, int64_t y) {
  if (++tiles_visited_ > kMaxBatchTiles) {
    throw Error(ErrorCode::kTooLarge, "the batch edits more than {} tiles; split it",
                kMaxBatchTiles);
  }
  const TileAddress address = AddressOf(surface.record.id, surface.width, x, y);
  const auto [entry, is_new] = tiles_.try_emplace(address);
  TouchedTile& touched = entry->second;
  if (is_new) {
    if (surface.record.pinned) touched.tile = transaction_.FindTile(address);
    touched.tile.set_index(address.index);
    touched.bytes_before = Weight(touched.tile);
  }
  return touched;
}

void SurfacePlanner::Stamp(int index, TouchedTile& touched) {
  v1::EditedTile& tile = touched.tile;
  const bool edited =
      tile.has_ground() || tile.has_cover() || tile.razed() || !tile.properties().empty();
  tile.set_revision(edited ? first_sequence_ + index : 0);
  touched.last_edit = index;
  const size_t bytes = Weight(tile);
  if (bytes > kMaxObjectBytes) {
    throw Error(ErrorCode::kTooLarge, "a tile would take {} bytes, and the limit is {}", bytes,
                kMaxObjectBytes);
  }
  if ((bytes_ += bytes) > kMaxBatchTileBytes) {
    throw Error(ErrorCode::kTooLarge, "the batch writes more than {} bytes of tiles; split it",
                kMaxBatchTileBytes);
  }
}

void SurfacePlanner::Revise(const v1::Edit& edit) {
  const size_t newest = transaction_.RevisionDigests().size() + 1;
  if (edit.surface_revision() != 0 && edit.surface_revision() != newest) {
    throw Error(ErrorCode::kConflict, "the newest surface revision is {}, not the expected {}",
                newest, edit.surface_revision());
  }
  if (newest >= kMaxSurfaceRevisions) {
    throw Error(ErrorCode::kTooLarge, "a world has at most {} surface revisions",
                kMaxSurfaceRevisions);
  }
  plan_.writes.revision = generated_.Surfaces().Revise(transaction_, edit.revise_surfaces());
  plan_.resurfaced.all = true;
}

void SurfacePlanner::Finish(const std::function<void(const TileChange&)>& changed) {
  for (auto& [address, touched] : tiles_) {
    const size_t bytes = Weight(touched.tile);
    if (touched.last_edit < 0 || bytes + touched.bytes_before == 0) continue;
    changed({address.chunk, touched.last_edit, touched.bytes_before, bytes, touched.tile});
    plan_.writes.tiles.push_back({address.chunk, std::move(touched.tile)});
  }
}

}  // namespace farfield
