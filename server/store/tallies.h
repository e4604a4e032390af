#pragma once

// Counts of edits, and of each owner's objects, in grids from the finest to the widest. A map reads
// the grid that suits its pixels, so its cost does not depend on the log.
//
// A commit only appends its marks. They go into the grids every thousand edits, since writing
// scattered cells at once would cost each edit several pages.

#include <array>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "store/sql.h"

namespace farfield {

// A change to the tallies at one place.
struct Mark {
  static Mark At(const Position& position);
  // At its middle.
  static Mark At(int64_t surface, int surface_width, const v1::Area& area);

  // The one that takes it away.
  Mark Negated() const { return {surface, cell, within, owner, -count, -area}; }
  auto operator<=>(const Mark&) const = default;

  // As Surface.id; unset in space.
  std::optional<int64_t> surface;
  // Of the finest grid, and the place in it, in 4096ths.
  Cell cell;
  std::array<int, 3> within{};
  // Empty for edits.
  std::string owner;
  int64_t count = 1;
  // What it covers: in tiles, or as the square of a radius in sixteenths of a light year.
  int64_t area = 0;
};

// Those of an object's owner. `star` is the position of the star of an object with a site.
std::vector<Mark> OwnersMarks(const v1::Object& object, const std::optional<Position>& star);

struct TallyGrid {
  // Each grid's cells are sixteen times as wide as the last's.
  static constexpr int kLevelsInSpace = 6;
  static constexpr int kLevelsOnSurface = 2;

  // The finest whose cells are at least this wide, in light years or tiles; or else the widest.
  static TallyGrid For(bool owners, std::optional<int64_t> surface, double least_width);
  int width_log2() const { return (surface ? 4 : 0) + 4 * level; }

  auto operator<=>(const TallyGrid&) const = default;

  bool owners = false;
  std::optional<int64_t> surface;
  int level = 0;
};

struct TallyKey {
  TallyGrid grid;
  Cell cell;
  std::string owner;

  auto operator<=>(const TallyKey&) const = default;
};

struct Tally {
  // Of its marks, from the cell's corner, as a share of the cell.
  Vec3 Middle() const;
  bool operator==(const Tally&) const = default;

  int64_t count = 0;
  int64_t area = 0;
  std::array<int64_t, 3> sums{};
};

// Cells that come to nothing are left out.
using Tallies = std::map<TallyKey, Tally>;
void AddTally(TallyKey key, const Tally& change, Tallies& tallies);
// To each of its grids.
void AddMark(const Mark& mark, Tallies& tallies);

// These throw kStorage, and must be called inside a transaction.
namespace tables {

// For a commit that takes the log from one head to another.
void WriteMarks(Sql& db, uint64_t head_before, uint64_t head, const std::vector<Mark>& marks);
// The cells from `low` to `high` inclusive on each axis.
Tallies ReadTallies(Sql& db, const TallyGrid& grid, const Cell& low, const Cell& high);
// Every cell and every mark that is still to go into them.
void VisitTallies(Sql& db, const std::function<void(const TallyKey&, const Tally&)>& visit);
// For a world from before there were any. Each stored object and tile counts as one edit.
void StartTallies(Sql& db);

}  // namespace tables
}  // namespace farfield
