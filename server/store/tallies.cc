#include "store/tallies.h"

#include <algorithm>
#include <cmath>

#include "core/meter.h"
#include "farfield/v1/stored.pb.h"
#include "store/schema.h"
#include "store/tables.h"
#include "wire/sites.h"

namespace farfield {
namespace {

constexpr int kWithinBits = 12;
constexpr uint64_t kEditsBetweenFolds = 1024;
constexpr size_t kCellsInMemory = 100'000;

// As the column `grid` has it.
int64_t NumberOf(const TallyGrid& grid) {
  return grid.level + (grid.surface ? 8 : 0) + (grid.owners ? 16 : 0);
}

std::pair<TallyKey, Tally> AtLevel(const Mark& mark, int level) {
  TallyKey key{{!mark.owner.empty(), mark.surface, level}, {}, mark.owner};
  Tally tally{mark.count, mark.area};
  const int shift = 4 * level;
  for (int axis = 0; axis < 3; ++axis) {
    key.cell[axis] = mark.cell[axis] >> shift;
    const int64_t fine_cells = mark.cell[axis] & ((int64_t{1} << shift) - 1);
    tally.sums[axis] = mark.count * (((fine_cells << kWithinBits) + mark.within[axis]) >> shift);
  }
  return {std::move(key), tally};
}

void VisitWaitingMarks(Sql& db, const std::function<void(const Mark&)>& visit) {
  v1::StoredMarks stored;
  for (const auto rows = db.Query("SELECT marks FROM marks"); rows->Next();) {
    rows->Parse(0, stored);
    for (const v1::StoredMarks::Mark& from : stored.marks()) {
      if (from.spot_size() != 6) throw db.Damaged("a mark for its maps has no place");
      Mark mark{.owner = from.owner(), .count = from.count(), .area = from.area()};
      if (from.has_surface()) mark.surface = from.surface();
      for (int axis = 0; axis < 3; ++axis) {
        mark.cell[axis] = from.spot(axis);
        mark.within[axis] = static_cast<int>(from.spot(3 + axis));
      }
      visit(mark);
    }
  }
}

void VisitFirstMarks(Sql& db, const std::function<void(const Mark&)>& visit) {
  TableScan objects(db, TableNamed("objects"));
  while (const SqlRow* row = objects.Next()) {
    const v1::Object object = tables::ObjectOf(db, *row);
    std::ranges::for_each(OwnersMarks(object, std::nullopt), visit);
    const v1::SurfacePlace& place = object.place();
    visit(object.has_place()
              ? Mark::At(place.surface(), static_cast<int>(place.surface_width()), place.area())
              : Mark::At(PositionOf(object)));
  }
  std::map<int64_t, int64_t> surfaces;
  for (const auto rows = db.Query("SELECT pin, surface FROM pins"); rows->Next();)
    surfaces[rows->Integer(0)] = rows->Integer(1);
  TableScan tiles(db, TableNamed("tiles"));
  while (const SqlRow* row = tiles.Next()) {
    const auto [chunk, index] = tables::AddressOfPlace(0, (*row)[1].integer);
    visit(Mark::At(
        surfaces[(*row)[0].integer], kMaxSurfaceWidth,
        MakeArea(static_cast<int>(chunk.cell[0] * kChunkSide + index % kChunkSide),
                 static_cast<int>(chunk.cell[1] * kChunkSide + index / kChunkSide), 1, 1)));
  }
}

void Fold(Sql& db, const Tallies& changes) {
  for (const auto& [key, change] : changes) {
    const auto& [grid, cell, owner] = key;
    const int64_t surface = grid.surface.value_or(0);
    db.Execute(
        "INSERT INTO tallies VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?) "
        "ON CONFLICT (grid, surface, x, y, z, owner) DO UPDATE SET "
        "  marks = tallies.marks + excluded.marks, area = tallies.area + excluded.area,"
        "  sum_x = tallies.sum_x + excluded.sum_x, sum_y = tallies.sum_y + excluded.sum_y,"
        "  sum_z = tallies.sum_z + excluded.sum_z",
        NumberOf(grid), surface, cell[0], cell[1], cell[2], owner, change.count, change.area,
        change.sums[0], change.sums[1], change.sums[2]);
    if (change.count >= 0) continue;
    db.Execute(
        "DELETE FROM tallies WHERE (grid, surface, x, y, z, owner) = (?, ?, ?, ?, ?, ?) "
        "AND marks = 0",
        NumberOf(grid), surface, cell[0], cell[1], cell[2], owner);
  }
}

}  // namespace

Mark Mark::At(const Position& position) {
  Mark mark{.cell = Cell::Of(position, 0)};
  for (int axis = 0; axis < 3; ++axis)
    mark.within[axis] =
        static_cast<int>((position[axis] & (kTicksPerLy - 1)) >> (kTickBits - kWithinBits));
  return mark;
}

Mark Mark::At(int64_t surface, int surface_width, const v1::Area& area) {
  // In half tiles, of which a cell has 32.
  const int64_t around = 2 * int64_t{surface_width};
  const int64_t x = ((2 * int64_t{area.x()} + area.width()) % around + around) % around;
  const int64_t y = 2 * int64_t{area.y()} + area.height();
  const auto within = [](int64_t halves) {
    return static_cast<int>(halves & 31) << (kWithinBits - 5);
  };
  return {surface, {x >> 5, y >> 5, 0}, {within(x), within(y), 0}};
}

std::vector<Mark> OwnersMarks(const v1::Object& object, const std::optional<Position>& star) {
  std::vector<Mark> marks;
  if (object.owner().empty() || object.gone() || !object.inside().empty()) return marks;
  if (object.has_place()) {
    const v1::Area area = AreaOf(object);
    marks.push_back(
        Mark::At(object.place().surface(), static_cast<int>(object.place().surface_width()), area));
    if (object.has_site()) marks.back().area = int64_t{area.width()} * area.height();
    if (object.has_site() && star) marks.push_back(Mark::At(*star));
  } else {
    marks.push_back(Mark::At(PositionOf(object)));
    if (IsCreatedId(object.id()))
      marks.back().area = std::llround(256 * object.radius_ly() * object.radius_ly());
  }
  for (Mark& mark : marks) mark.owner = object.owner();
  return marks;
}

TallyGrid TallyGrid::For(bool owners, std::optional<int64_t> surface, double least_width) {
  TallyGrid grid{owners, surface};
  while (grid.level + 1 < (surface ? kLevelsOnSurface : kLevelsInSpace) &&
         std::ldexp(1.0, grid.width_log2()) < least_width)
    ++grid.level;
  return grid;
}

Vec3 Tally::Middle() const {
  Vec3 middle;
  for (int axis = 0; axis < 3; ++axis)
    middle[axis] =
        std::ldexp(static_cast<double>(sums[axis]) / static_cast<double>(count), -kWithinBits);
  return middle;
}

void AddTally(TallyKey key, const Tally& change, Tallies& tallies) {
  const auto entry = tallies.try_emplace(std::move(key)).first;
  Tally& tally = entry->second;
  tally.count += change.count;
  tally.area += change.area;
  for (int axis = 0; axis < 3; ++axis) tally.sums[axis] += change.sums[axis];
  if (tally == Tally()) tallies.erase(entry);
}

void AddMark(const Mark& mark, Tallies& tallies) {
  const int levels = mark.surface ? TallyGrid::kLevelsOnSurface : TallyGrid::kLevelsInSpace;
  for (int level = 0; level < levels; ++level) {
    auto [key, tally] = AtLevel(mark, level);
    AddTally(std::move(key), tally, tallies);
  }
}

void tables::WriteMarks(Sql& db, uint64_t head_before, uint64_t head,
                        const std::vector<Mark>& marks) {
  // Many marks are alike, such as those of one planet's edits at its star.
  std::map<Mark, int64_t> times;
  for (const Mark& mark : marks) ++times[mark];
  v1::StoredMarks stored;
  for (const auto& [mark, count] : times) {
    v1::StoredMarks::Mark& to = *stored.add_marks();
    if (mark.surface) to.set_surface(*mark.surface);
    to.mutable_spot()->Add(mark.cell.axes.begin(), mark.cell.axes.end());
    to.mutable_spot()->Add(mark.within.begin(), mark.within.end());
    to.set_owner(mark.owner);
    to.set_count(count * mark.count);
    to.set_area(count * mark.area);
  }
  if (!marks.empty()) db.Execute("INSERT INTO marks VALUES (?, ?)", head, stored);
  if (head_before / kEditsBetweenFolds == head / kEditsBetweenFolds) return;
  Tallies changes;
  VisitWaitingMarks(db, [&](const Mark& mark) { AddMark(mark, changes); });
  Fold(db, changes);
  db.Execute("DELETE FROM marks");
}

Tallies tables::ReadTallies(Sql& db, const TallyGrid& grid, const Cell& low, const Cell& high) {
  Tallies tallies;
  const auto add = [&](const Mark& mark) {
    if (mark.surface != grid.surface || mark.owner.empty() == grid.owners) return;
    auto [key, tally] = AtLevel(mark, grid.level);
    for (int axis = 0; axis < 3; ++axis) {
      if (key.cell[axis] < low[axis] || key.cell[axis] > high[axis]) return;
    }
    AddTally(std::move(key), tally, tallies);
  };
  // A reader may not upgrade a world.
  if (FormatOf(db) < TableNamed("tallies").since) {
    VisitFirstMarks(db, add);
    return tallies;
  }
  const int64_t surface = grid.surface.value_or(0);
  const auto column_from = [&](int64_t x) {
    return db.Number(
        "SELECT x FROM tallies WHERE grid = ? AND surface = ? AND x BETWEEN ? AND ? "
        "ORDER BY x LIMIT 1",
        NumberOf(grid), surface, x, high[0]);
  };
  for (std::optional<int64_t> x = column_from(low[0]); x; x = column_from(*x + 1)) {
    const auto rows = db.Query(
        "SELECT y, z, owner, marks, area, sum_x, sum_y, sum_z FROM tallies "
        "WHERE grid = ? AND surface = ? AND x = ? AND y BETWEEN ? AND ? AND z BETWEEN ? AND ?",
        NumberOf(grid), surface, *x, low[1], high[1], low[2], high[2]);
    while (rows->Next()) {
      Meter::Check();
      tallies.emplace_hint(tallies.end(),
                           TallyKey{grid, {*x, rows->Integer(0), rows->Integer(1)}, rows->Text(2)},
                           Tally{rows->Integer(3),
                                 rows->Integer(4),
                                 {rows->Integer(5), rows->Integer(6), rows->Integer(7)}});
    }
  }
  VisitWaitingMarks(db, add);
  return tallies;
}

void tables::VisitTallies(Sql& db,
                          const std::function<void(const TallyKey&, const Tally&)>& visit) {
  TableScan scan(db, TableNamed("tallies"));
  while (const SqlRow* row = scan.Next()) {
    const auto at = [&](size_t column) { return (*row)[column].integer; };
    const TallyGrid grid{(at(0) & 16) != 0, (at(0) & 8) != 0 ? std::optional(at(1)) : std::nullopt,
                         static_cast<int>(at(0) & 7)};
    visit({grid, {at(2), at(3), at(4)}, (*row)[5].bytes}, {at(6), at(7), {at(8), at(9), at(10)}});
  }
  Tallies waiting;
  VisitWaitingMarks(db, [&](const Mark& mark) { AddMark(mark, waiting); });
  for (const auto& [key, tally] : waiting) visit(key, tally);
}

void tables::StartTallies(Sql& db) {
  Tallies changes;
  VisitFirstMarks(db, [&](const Mark& mark) {
    AddMark(mark, changes);
    if (changes.size() > kCellsInMemory) Fold(db, std::exchange(changes, {}));
  });
  Fold(db, changes);
}

}  // namespace farfield
