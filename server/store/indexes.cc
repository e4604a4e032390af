#include "store/indexes.h"

#include <algorithm>
#include <map>

#include "core/hash.h"
#include "core/meter.h"
#include "generate/system/system.h"
#include "store/schema.h"
#include "store/tables.h"
#include "wire/sites.h"

namespace farfield {
namespace {

// The grid of spheres, and the steps in its cells.
constexpr int kSphereCellLog2Ly = 6;
constexpr int kSphereStepLog2Ly = -10;

// A reader may not upgrade a world, so it sifts the objects of one that has no lists.
std::vector<v1::Object> SiftObjects(Sql& db, int64_t list, const ListPlace& after, bool one_kind,
                                    size_t limit) {
  std::map<ListPlace, v1::Object> first;
  TableScan scan(db, TableNamed("objects"));
  while (const SqlRow* row = scan.Next()) {
    v1::Object object = tables::ObjectOf(db, *row);
    ListPlace place{object.kind(), object.id()};
    if (place <= after || (one_kind && place.kind != after.kind) ||
        std::ranges::count(ListsOf(object), list) == 0)
      continue;
    first.emplace(std::move(place), std::move(object));
    if (first.size() > limit) first.erase(std::prev(first.end()));
  }
  std::vector<v1::Object> objects;
  objects.reserve(first.size());
  for (auto& [place, object] : first) objects.push_back(std::move(object));
  return objects;
}

}  // namespace

int64_t ObjectList::Number() const {
  return static_cast<int64_t>(Hash(Hash(Hash(0, static_cast<int>(place)), owner), id));
}

std::vector<int64_t> ListsOf(const v1::Object& object) {
  using enum ObjectList::Place;
  std::vector<int64_t> lists;
  if (object.gone() || (object.owner().empty() && !IsCreatedId(object.id()))) return lists;
  const auto add = [&](ObjectList::Place place, std::string_view id) {
    if (place != kAny && id.empty()) return;
    lists.push_back(ObjectList{"", place, id}.Number());
    if (!object.owner().empty()) lists.push_back(ObjectList{object.owner(), place, id}.Number());
  };
  const std::optional<SurfaceId> part = SplitSurfaceId(object.id());
  const std::string_view planet = part ? part->planet : object.site().planet();
  add(kAny, "");
  add(kInside, object.inside());
  add(kPlanet, planet);
  add(kSystem, planet.empty() ? object.star() : SplitBodyId(planet).star);
  return lists;
}

bool Extent::Meets(const Extent& other) const {
  for (int axis = 0; axis < 3; ++axis) {
    if (low[axis] > other.high[axis] || high[axis] < other.low[axis]) return false;
  }
  return cell == other.cell;
}

std::vector<Extent> ExtentsOf(int64_t surface, int surface_width, const v1::Area& area) {
  std::vector<Extent> extents;
  const auto width = static_cast<int>(area.width());
  for (const ChunkKey& key : ChunksOf(surface, surface_width, area)) {
    const int east = EastOf(area, key.cell[0] * kChunkSide, surface_width);
    const int top = area.y() - static_cast<int>(key.cell[1]) * kChunkSide;
    // An area that goes nearly round the planet may both end and begin in one chunk.
    const bool begins = surface_width - east < kChunkSide;
    const int left = east < width ? 0 : surface_width - east;
    const int right =
        begins && east < width ? kChunkSide : left + width - (east < width ? east : 0);
    extents.push_back({key,
                       {left, std::max(top, 0), 0},
                       {std::min(right, kChunkSide) - 1,
                        std::min(top + static_cast<int>(area.height()), kChunkSide) - 1, 0}});
  }
  return extents;
}

std::vector<Extent> ExtentsOf(const Position& centre, double radius_ly) {
  const Position low = centre + Vec3{-radius_ly, -radius_ly, -radius_ly};
  const Position high = centre + Vec3{radius_ly, radius_ly, radius_ly};
  const Cell first = Cell::Of(low, kSphereCellLog2Ly);
  const Cell last = Cell::Of(high, kSphereCellLog2Ly);
  std::vector<Extent> extents;
  for (int64_t x = first[0]; x <= last[0]; ++x) {
    for (int64_t y = first[1]; y <= last[1]; ++y) {
      for (int64_t z = first[2]; z <= last[2]; ++z) {
        Extent& extent = extents.emplace_back(Extent{{0, {x, y, z}}});
        const Box cell = extent.cell.cell.Bounds(kSphereCellLog2Ly);
        for (int axis = 0; axis < 3; ++axis) {
          const auto steps = [&](Ticks at) {
            return static_cast<int>(
                (std::clamp(at, cell.low[axis], cell.high[axis]) - cell.low[axis]) >>
                (kTickBits + kSphereStepLog2Ly));
          };
          extent.low[axis] = steps(low[axis]);
          extent.high[axis] = steps(high[axis]);
        }
      }
    }
  }
  return extents;
}

std::vector<Extent> ExtentsOf(const v1::Object& object) {
  const int traits = (object.owner().empty() ? 0 : Extent::kOwned) |
                     (object.has_site() && !object.site().takes_no_room() ? Extent::kTakesRoom : 0);
  std::vector<Extent> extents;
  if (traits != 0 && object.has_place()) {
    extents = ExtentsOf(object.place().surface(), static_cast<int>(object.place().surface_width()),
                        AreaOf(object));
  } else if (traits != 0 && object.radius_ly() > 0 && IsCreatedId(object.id())) {
    extents = ExtentsOf(PositionOf(object), object.radius_ly());
  }
  for (Extent& extent : extents) extent.traits = traits;
  return extents;
}

void tables::WriteIndexes(Sql& db, std::string_view id, const IndexRows& before,
                          const IndexRows& after) {
  const auto leaves = [](int64_t list, const IndexRows& from, const IndexRows& to) {
    return from.kind != to.kind || std::ranges::count(to.lists, list) == 0;
  };
  for (const int64_t list : before.lists) {
    if (leaves(list, before, after))
      db.Execute("DELETE FROM lists WHERE list = ? AND kind = ? AND id = ?", list, before.kind, id);
  }
  for (const int64_t list : after.lists) {
    if (leaves(list, after, before))
      db.Execute("INSERT INTO lists VALUES (?, ?, ?) ON CONFLICT DO NOTHING", list, after.kind, id);
  }
  if (before.extents == after.extents) return;
  for (const Extent& old : before.extents)
    db.Execute("DELETE FROM extents WHERE (tier, x, y, z, id) = (?, ?, ?, ?, ?)", old.cell, id);
  for (const auto& [cell, low, high, traits] : after.extents) {
    db.Execute("INSERT INTO extents VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", cell, id, traits,
               low[0], low[1], low[2], high[0], high[1], high[2]);
  }
}

std::vector<v1::Object> tables::ReadList(Sql& db, int64_t list, const ListPlace& after,
                                         bool one_kind, size_t limit) {
  if (FormatOf(db) < TableNamed("lists").since)
    return SiftObjects(db, list, after, one_kind, limit);
  const auto rows = db.Query(
      fmt::format("SELECT objects.id, revision, state FROM (SELECT kind, id FROM lists "
                  "  WHERE list = ? AND {} ORDER BY kind, id LIMIT ?) AS page CROSS JOIN objects "
                  "WHERE objects.id = page.id ORDER BY page.kind, page.id",
                  one_kind ? "kind = ? AND id > ?" : "(kind, id) > (?, ?)"),
      list, after.kind, after.id, Saturated(limit));
  std::vector<v1::Object> objects;
  while (rows->Next()) objects.push_back(ObjectOf(*rows));
  return objects;
}

std::vector<std::string> tables::ReadListIds(Sql& db, int64_t list) {
  std::vector<std::string> ids;
  if (FormatOf(db) < TableNamed("lists").since) {
    for (const v1::Object& object : SiftObjects(db, list, {}, false, SIZE_MAX))
      ids.push_back(object.id());
    return ids;
  }
  for (const auto rows = db.Query("SELECT id FROM lists WHERE list = ?", list); rows->Next();) {
    Meter::Check();
    ids.push_back(rows->Text(0));
  }
  return ids;
}

std::vector<std::string> tables::FindMeeting(Sql& db, const Extent& extent) {
  const auto& [cell, low, high, traits] = extent;
  const auto rows = db.MostlyEmpty().Query(
      "SELECT id FROM extents WHERE (tier, x, y, z) = (?, ?, ?, ?) AND traits & ? <> 0 "
      "AND low_x <= ? AND low_y <= ? AND low_z <= ? AND high_x >= ? AND high_y >= ? AND high_z >= "
      "?",
      cell, traits, high[0], high[1], high[2], low[0], low[1], low[2]);
  std::vector<std::string> ids;
  while (rows->Next()) ids.push_back(rows->Text(0));
  return ids;
}

}  // namespace farfield
