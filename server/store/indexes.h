#pragma once

// Two ways to objects that follow from their states alone: the lists that they are in, and the room
// that they take. The functions on tables throw kStorage.

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "store/sql.h"

namespace farfield {

// Whether it has the form of a created object's id, chosen or picked.
inline bool IsCreatedId(std::string_view id) {
  return id.starts_with('o') && id.find('.') == std::string_view::npos;
}

// The objects with an owner and in a place, either of which may be any.
struct ObjectList {
  enum class Place { kAny, kInside, kSystem, kPlanet };

  // Part of the stored format.
  int64_t Number() const;

  std::string_view owner;
  Place place = Place::kAny;
  std::string_view id;
};

// The numbers of the lists that it is in. Only what is created or owned is in any.
std::vector<int64_t> ListsOf(const v1::Object& object);

// The part of an area, or of the box round a sphere, that lies in one cell of a grid.
struct Extent {
  bool Meets(const Extent& other) const;
  bool operator==(const Extent&) const = default;

  ChunkKey cell;
  // From the cell's corner. Both are inside.
  std::array<int, 3> low{}, high{};
  // Of these.
  int traits = 0;
  static constexpr int kOwned = 1;
  static constexpr int kTakesRoom = 2;
};

std::vector<Extent> ExtentsOf(int64_t surface, int surface_width, const v1::Area& area);
std::vector<Extent> ExtentsOf(const Position& centre, double radius_ly);
// None unless it has a trait.
std::vector<Extent> ExtentsOf(const v1::Object& object);

// An object's rows in both.
struct IndexRows {
  IndexRows() = default;
  explicit IndexRows(const v1::Object& object)
      : kind(object.kind()), lists(ListsOf(object)), extents(ExtentsOf(object)) {}

  std::string kind;
  std::vector<int64_t> lists;
  std::vector<Extent> extents;
};

// A place in a list, which is sorted by both.
struct ListPlace {
  std::string kind;
  std::string id;

  auto operator<=>(const ListPlace&) const = default;
};

namespace tables {

void WriteIndexes(Sql& db, std::string_view id, const IndexRows& before, const IndexRows& after);
// Up to `limit`, after a place. With `one_kind`, only those of that place's kind.
std::vector<v1::Object> ReadList(Sql& db, int64_t list, const ListPlace& after, bool one_kind,
                                 size_t limit);
std::vector<std::string> ReadListIds(Sql& db, int64_t list);
// The ids of the objects that meet an extent, and have its one trait.
std::vector<std::string> FindMeeting(Sql& db, const Extent& extent);

}  // namespace tables
}  // namespace farfield
