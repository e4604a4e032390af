#include "edits/surface_plan.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "edits/limits.h"
#include "edits/quotas.h"
#include "generate/system/system.h"
#include "wire/sites.h"

namespace farfield {
namespace {

// So many comparisons or look-ups in memory make one of Effort's steps.
constexpr size_t kQuickInStep = 32;

}  // namespace

void CheckArea(int surface_width, int64_t y, int64_t width, int64_t height) {
  if (y < 0 || y + height > surface_width / 2) {
    throw Error(ErrorCode::kOutOfRange, "rows {} to {} pass a pole: this planet has rows 0 to {}",
                y, y + height - 1, surface_width / 2 - 1);
  }
  if (width > surface_width) {
    throw Error(ErrorCode::kOutOfRange, "{} tiles go more than once round a planet of {}", width,
                surface_width);
  }
}

v1::Area TilesOf(const v1::Edit& edit) {
  if (edit.has_add()) return MakeArea(edit.add().tile().x(), edit.add().tile().y(), 1, 1);
  if (edit.has_restore()) {
    const v1::Restore::Row& row = edit.restore().rows(0);
    return MakeArea(row.x(), row.y(), row.tiles_size(), 1);
  }
  v1::Area area = MakeArea(edit.set_tiles().x(), edit.set_tiles().y(), 0, 0);
  area.set_width(std::max(edit.set_tiles().width(), 1U));
  area.set_height(std::max(edit.set_tiles().height(), 1U));
  return area;
}

SurfacePlanner::SurfacePlanner(const Generated& generated, Sql& db, Targets& targets,
                               const Permissions& permissions, BatchPlan& plan, Effort& effort,
                               uint64_t first_sequence)
    : generated_(generated),
      ledger_(db),
      targets_(targets),
      permissions_(permissions),
      plan_(plan),
      effort_(effort),
      first_sequence_(first_sequence) {}

SurfacePlanner::Entered& SurfacePlanner::Open(std::string_view planet, uint32_t revision) {
  if (const auto found = entered_.find(planet); found != entered_.end()) return found->second;
  // A pin ends with its planet, so it spares most edits the making of a system.
  std::optional<SurfaceRecord> record = ledger_.FindPin(planet);
  if (!record) {
    if (SplitSurfaceId(planet) || !targets_.Now(planet))
      throw Error(ErrorCode::kNotFound, "no planet has the id {}", Quoted(planet));
    const v1::Object star = targets_.Now(SplitBodyId(planet).star).value_or(v1::Object());
    targets_.SpendOnSystem(star);
    record = generated_.Surfaces().Choose(ledger_, *targets_.Now(planet), star, revision);
  }
  const int width = generated_.Surfaces().WidthOf(ledger_, *record);
  return entered_.emplace(planet, Entered{*record, width}).first->second;
}

void SurfacePlanner::Enter(std::string_view planet, const v1::Edit& edit) {
  const uint32_t revision = edit.surface_revision();
  Entered& surface = Open(planet, revision);
  const bool undoes = edit.has_restore() || edit.add().has_undoes();
  if (!surface.edited && !undoes &&
      (targets_.Peek(planet).gone() || targets_.Peek(SplitBodyId(planet).star).gone()))
    throw Error(ErrorCode::kConflict, "{} is destroyed, and its surface with it", Quoted(planet));
  if (revision != 0 && revision != surface.record.revision) {
    throw Error(ErrorCode::kConflict,
                "the surface of {} keeps revision {}, and this edit was made on revision {}",
                Quoted(planet), surface.record.revision, revision);
  }
  if (std::exchange(surface.edited, true) || surface.record.pinned) return;
  plan_.writes.pins.push_back(surface.record);
  plan_.resurfaced.planets.emplace_back(planet);
}

bool SurfacePlanner::Look(std::string_view planet) {
  try {
    Open(planet, 0);
    return true;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kNotFound) throw;
    return false;
  }
}

Whereabouts SurfacePlanner::Locate(const std::string& planet, v1::Area area) {
  const Entered& surface = SurfaceOf(planet);
  CheckArea(surface.width, area.y(), area.width(), area.height());
  area.set_x(EastOf({}, area.x(), surface.width));
  return {targets_.PositionOfStar(SplitBodyId(planet).star),
          Whereabouts::Ground{planet, surface.record.id, surface.width, std::move(area)}};
}

void SurfacePlanner::Erase(const std::string& star, int index) {
  const std::string prefix = star + '.';
  const auto in_system = [&](const auto& entry) { return entry.first.starts_with(prefix); };
  std::set<int64_t> surfaces;
  effort_.Spend(1 + entered_.size() / kQuickInStep);
  for (const auto& entry : entered_) {
    if (in_system(entry)) surfaces.insert(entry.second.record.id);
  }
  for (const SurfaceRecord& pin : tables::FindPins(ledger_.db(), star)) {
    if (!ledger_.unpinned.insert(pin.planet).second) continue;
    plan_.writes.unpinned.push_back(pin.planet);
    plan_.resurfaced.planets.push_back(pin.planet);
    surfaces.insert(pin.id);
    auto stored = tables::FindTiles(ledger_.db(), pin.id, kMaxBatchTiles + 1);
    effort_.Spend(stored.size() / 8);
    if (stored.size() > kMaxBatchTiles) {
      throw Error(ErrorCode::kTooLarge,
                  "{} has more than {} edited tiles, which go with its star; reset some first",
                  Quoted(pin.planet), kMaxBatchTiles);
    }
    CountVisits(stored.size());
    for (auto& entry : stored) tiles_.try_emplace(entry.first, Stored(std::move(entry.second)));
  }
  std::erase_if(entered_, in_system);
  std::erase_if(settlements_, in_system);
  std::erase_if(plan_.writes.pins,
                [&](const SurfaceRecord& pin) { return pin.planet.starts_with(prefix); });
  if (surfaces.empty()) return;
  effort_.Spend(tiles_.size() / kQuickInStep);
  for (auto& [address, touched] : tiles_) {
    if (!surfaces.contains(address.chunk.cell[2])) continue;
    permissions_.CheckLoss(star, CountBackend(touched.tile.properties()) > 0);
    touched.tile.Clear();
    touched.tile.set_index(address.index);
    touched.stored = false;
    touched.last_edit = index;
  }
}

const v1::Settlement* SurfacePlanner::SettlementOf(std::string_view id) {
  const auto [planet, settlement] = SplitSurfaceId(id).value();
  auto found = settlements_.find(settlement);
  if (found == settlements_.end()) {
    if (settlements_.size() == kMaxBatchSettlements) {
      throw Error(ErrorCode::kTooLarge,
                  "the batch edits more than {} settlements and sites on the ground; split it",
                  kMaxBatchSettlements);
    }
    found = settlements_
                .emplace(settlement, generated_.FindOnGround(targets_.galaxy_ledger(), ledger_,
                                                             SurfaceOf(planet).record, settlement))
                .first;
  }
  // Its callers look through its parts.
  if (found->second) effort_.Spend(found->second->buildings_size() / (16 * kQuickInStep));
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
  const std::optional<v1::Object>& object = targets_.Now(edit.target());
  if (!object) return;
  const v1::Settlement& settlement = *SettlementOf(edit.target());
  if (!edit.has_restore() && settlement.id() != edit.target() &&
      targets_.Now(settlement.id())->gone()) {
    throw Error(ErrorCode::kConflict, "the settlement {} is destroyed; only a reset brings it back",
                Quoted(settlement.id()));
  }
  const auto parts = std::ranges::find(kKindsOfParts, object->kind(), &KindOfParts::kind);
  const bool destroys = edit.has_destroy() || edit.restore().object().gone();
  if (destroys && parts != kKindsOfParts.end() && !parts->built) {
    throw Error(ErrorCode::kInvalidArgument, "{} is a {}, which cannot be destroyed",
                Quoted(edit.target()), object->kind());
  }
  const std::string& faction =
      edit.has_restore() ? edit.restore().object().faction() : edit.set_faction().faction();
  if (!faction.empty() && object->kind() == kDistrictKind &&
      std::ranges::count(settlement.factions(), faction, &v1::SettlementPart::id) == 0) {
    throw Error(ErrorCode::kNotFound, "{} has no faction with the id {}", Quoted(settlement.id()),
                Quoted(faction));
  }
}

void SurfacePlanner::FollowEdit(const v1::Edit& edit, int index) {
  if (!edit.has_destroy() && !edit.has_reset() && !edit.has_restore()) return;
  const v1::Settlement& settlement = *SettlementOf(edit.target());
  const Entered& surface = SurfaceOf(SplitSurfaceId(edit.target())->planet);
  const bool whole = edit.target() == settlement.id();
  const bool all_razed = targets_.Now(settlement.id())->gone();
  for (const KindOfParts& parts : kKindsOfParts) {
    for (const v1::SettlementPart& part : (settlement.*parts.list)()) {
      if (!parts.built || (!whole && part.id() != edit.target())) continue;
      const bool razed = all_razed || targets_.Now(part.id())->gone();
      for (const v1::Tile& at : part.tiles()) {
        TouchedTile& touched = Load(surface, at.x(), at.y());
        if (touched.tile.razed() == razed) continue;
        touched.tile.set_razed(razed);
        Stamp(index, touched);
      }
    }
  }
}

const v1::Palettes& SurfacePlanner::Palettes() {
  if (!palettes_) palettes_ = generated_.Surfaces().NewestPalettes(ledger_);
  return *palettes_;
}

std::optional<uint32_t> SurfacePlanner::Number(std::string_view what, const std::string& name) {
  if (name.empty()) return std::nullopt;
  const auto& names = what == "ground" ? Palettes().grounds() : Palettes().covers();
  if (const auto found = std::ranges::find(names, name); found != names.end())
    return found - names.begin();
  std::vector<std::string_view> known(names.begin(), names.end());
  std::erase(known, "");
  throw Error(ErrorCode::kInvalidArgument, "there is no {} {}; this world has {}", what,
              Quoted(name), fmt::join(known, ", "));
}

v1::Area SurfacePlanner::AreaOfPart(std::string_view id) {
  const v1::Settlement& settlement = *SettlementOf(id);
  const int width = SurfaceOf(SplitSurfaceId(id)->planet).width;
  for (const KindOfParts& parts : kKindsOfParts) {
    const PartList& list = (settlement.*parts.list)();
    const auto part = std::ranges::find(list, id, &v1::SettlementPart::id);
    if (part != list.end() && !part->tiles().empty()) return BoundsOf(settlement, *part, width);
  }
  return settlement.area();
}

// A tile belongs with the first of these that has an owner: the object that stands on it; the
// building or landmark there, or its settlement; the smallest claim on it; its planet.
bool SurfacePlanner::CheckOwners(const Whereabouts::Ground& ground, const v1::Area& held) {
  if (permissions_.above_owners()) return false;
  const v1::Area& area = ground.area;
  const uint64_t tiles = uint64_t{area.width()} * area.height();
  if (tiles > kMaxBatchTiles) CountVisits(tiles);
  std::set<std::string> settlements;
  std::map<std::tuple<bool, uint32_t, std::string>, v1::Area> sites;
  for (const std::string& id :
       targets_.Meeting(ExtentsOf(ground.surface, ground.surface_width, area), Extent::kOwned)) {
    if (const std::optional<SurfaceId> part = SplitSurfaceId(id); part && !IsGroundSiteId(id)) {
      settlements.emplace(part->settlement);
      continue;
    }
    const v1::Object& object = targets_.Peek(id);
    const v1::Area own = AreaOf(object);
    sites[{object.site().takes_no_room(), own.width() * own.height(), id}] = own;
  }
  std::vector<bool> taken(sites.empty() && settlements.empty() ? 0 : tiles);
  uint64_t bare = tiles;
  const auto take = [&](int64_t x, int64_t y) {
    if (!Covers(area, x, y, ground.surface_width)) return false;
    const size_t i = (y - area.y()) * area.width() + EastOf(area, x, ground.surface_width);
    if (taken[i]) return false;
    --bare;
    return static_cast<bool>(taken[i] = true);
  };
  const auto take_sites = [&](bool claims) {
    for (const auto& [key, site] : sites) {
      if (std::get<bool>(key) != claims || bare == 0) continue;
      const v1::Area& walked = std::get<uint32_t>(key) < tiles ? site : area;
      effort_.Spend(uint64_t{walked.width()} * walked.height() / (8 * kQuickInStep));
      bool any = false;
      for (int64_t y = walked.y(); y < walked.y() + int64_t{walked.height()}; ++y) {
        for (int64_t x = walked.x(); x < walked.x() + int64_t{walked.width()}; ++x)
          any |= Covers(site, x, y, ground.surface_width) && take(x, y);
      }
      if (any) permissions_.CheckLeave(std::get<std::string>(key));
    }
  };
  effort_.Spend(uint64_t{held.width()} * held.height() / (8 * kQuickInStep));
  for (int64_t i = 0; !taken.empty() && i < int64_t{held.width()} * held.height(); ++i)
    take(held.x() + i % held.width(), held.y() + i / held.width());
  take_sites(/*claims=*/false);
  for (const std::string& id : settlements) {
    effort_.Spend(SettlementOf(id)->buildings_size() / kQuickInStep);
    const auto inside = [&](const v1::Tile& at) {
      return Covers(area, at.x(), at.y(), ground.surface_width);
    };
    for (const KindOfParts& parts : kKindsOfParts) {
      if (!parts.built) continue;
      for (const v1::SettlementPart& part : (SettlementOf(id)->*parts.list)()) {
        if (std::ranges::none_of(part.tiles(), inside) ||
            (targets_.Peek(part.id()).owner().empty() && targets_.Peek(id).owner().empty()))
          continue;
        bool any = false;
        for (const v1::Tile& at : part.tiles()) any |= take(at.x(), at.y());
        if (any) permissions_.CheckLeave(part.id());
      }
    }
  }
  take_sites(/*claims=*/true);
  return bare > 0 && !permissions_.CheckLeave(ground.planet);
}

std::vector<std::string> SurfacePlanner::StandingIn(const Whereabouts::Ground& ground) {
  std::vector<std::string> ids =
      generated_.Surfaces().BuildingsIn(ledger_, Open(ground.planet, 0).record, ground.area);
  effort_.Spend(1 + ids.size());
  std::erase_if(ids, [&](const std::string& id) {
    return targets_.Peek(SplitSurfaceId(id)->settlement).gone() || targets_.Peek(id).gone();
  });
  return ids;
}

void SurfacePlanner::Revise(const v1::Edit& edit) {
  const size_t newest = ledger_.RevisionDigests().size() + 1;
  if (edit.surface_revision() != 0 && edit.surface_revision() != newest) {
    throw Error(ErrorCode::kConflict, "the newest surface revision is {}, not the expected {}",
                newest, edit.surface_revision());
  }
  if (newest >= kMaxSurfaceRevisions) {
    throw Error(ErrorCode::kTooLarge, "a world has at most {} surface revisions",
                kMaxSurfaceRevisions);
  }
  plan_.writes.revision = generated_.Surfaces().Revise(ledger_, edit.revise_surfaces());
  plan_.resurfaced.all = true;
}

void SurfacePlanner::Finish(const std::function<void(const TileChange&)>& changed) {
  for (auto& [address, touched] : tiles_) {
    const size_t bytes = Weight(touched.tile);
    if (touched.last_edit < 0 || bytes + touched.bytes_before == 0) continue;
    Meter::Check();
    changed({address.chunk, touched.last_edit, touched.bytes_before, bytes, touched.cost_before,
             tables::ChecksumOf(touched.tile) - touched.checksum_before, touched.tile});
    if (touched.bytes_before > 0) ++plan_.writes.past_tiles[touched.bytes_before];
    plan_.writes.charges[touched.cost_before.author] -=
        static_cast<int64_t>(touched.cost_before.state);
    plan_.writes.charges[kThisAuthor] += static_cast<int64_t>(Cost(touched.tile));
    if (touched.stored || bytes > 0)
      plan_.writes.tiles.push_back({address.chunk, std::move(touched.tile), touched.stored});
  }
}

}  // namespace farfield
