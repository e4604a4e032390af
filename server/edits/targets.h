#pragma once

// The objects of the world, as one batch has left them so far.

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "edits/effort.h"
#include "edits/operations.h"
#include "store/sql.h"

namespace farfield {

// An object that the batch has read in full, and what it was before.
struct TouchedTarget {
  Target target;
  Listing listing_before;
  size_t bytes_before = 0;
  size_t system_bytes_before = 0;
  size_t backend_before = 0;
  int64_t checksum_before = 0;
  Charged<int64_t> cost_before{0};
  // As Outline gives it; of what was stored.
  std::optional<v1::Object> outline_before;
  // Otherwise it has only followed another, and counts towards the same author as before.
  bool named = false;
  // Set once an edit is about to change it.
  std::optional<Gifts> gifts;
  // -1 for one that the batch has only read.
  int last_edit = -1;
};

// Where an object or a tile is, through any containers.
struct Whereabouts {
  struct Ground {
    std::string planet;
    int64_t surface = 0;
    int surface_width = 0;
    v1::Area area;
  };

  // Its own, or its star's.
  std::optional<Position> position;
  std::optional<Ground> ground;
  // Of a sphere that is being laid.
  double radius_ly = 0;
};

// Makes the settlements and their parts.
class GeneratedParts {
 public:
  virtual ~GeneratedParts() = default;
  virtual std::optional<v1::Object> FindGenerated(std::string_view id) = 0;
};

// Its calls may throw the refusal of an edit.
class Targets {
 public:
  using Touched = std::map<std::string, TouchedTarget, std::less<>>;

  // `parts` need not be ready yet.
  Targets(const Generated& generated, Sql& db, Effort& effort, GeneratedParts& parts)
      : generated_(generated), db_(db), effort_(effort), parts_(parts) {}

  TouchedTarget& Load(std::string_view id);
  // The same, with what its traits give it. Nothing else needs to know of those.
  TouchedTarget& LoadToEdit(std::string_view id);
  // A body or a site in orbit as it was generated, with its star as given.
  std::optional<v1::Object> MemberOf(const v1::Object& star, std::string_view id);
  const GalaxyLedger& galaxy_ledger() const { return galaxy_ledger_; }
  const std::optional<v1::Object>& Now(std::string_view id) { return Load(id).target.Now(); }
  // What edits have made of it, perhaps without its properties; empty if there are none. It
  // generates nothing.
  const v1::Object& Peek(std::string_view id);
  // After each change to one that was loaded. `index` is the edit's in its batch.
  void Changed(const std::string& id, int index);

  // The edited bodies and created objects that are in a star's system.
  std::vector<std::string> Members(const std::string& star);
  // The created objects on the ground there, and those directly inside a container.
  std::vector<std::string> OnGround(const std::string& star);
  std::vector<std::string> Contents(const std::string& container);
  // The edited objects that are part of this one, in orbit round it or its parts, or on their
  // ground.
  std::vector<std::string> Within(const std::string& id);
  // Those with a trait of Extent that meet any of these.
  std::set<std::string> Meeting(std::vector<Extent> extents, int trait);

  Whereabouts Locate(const v1::Object& object);
  // As it is now, or else as it was before the batch.
  std::optional<Position> PositionOfStar(std::string_view star, bool before = false);

  void SpendOnSystem(const std::optional<v1::Object>& star);

  // Sorted, so that the plan is the same every time and writes walk each index once.
  Touched& touched() { return touched_; }

 private:
  std::optional<v1::Object> FindGenerated(std::string_view id);
  // The ids that were in a list before the batch, or have been since.
  const std::set<std::string>& EverIn(const ObjectList& list);
  // Whether what is at `body` is carried along with `id`.
  bool GoesRound(std::string body, const std::string& id);

  const Generated& generated_;
  Sql& db_;
  Effort& effort_;
  GeneratedParts& parts_;
  const GalaxyLedger galaxy_ledger_{db_, /*may_be_old=*/false};
  Touched touched_;
  std::map<std::string, v1::Object, std::less<>> peeked_;
  size_t loaded_bytes_ = 0;
  // By star, and by list: the ids that this batch has put there, and whether those that are stored
  // have been added.
  struct Joined {
    std::set<std::string> ids;
    bool has_stored = false;
  };
  std::map<std::string, Joined> members_;
  std::map<int64_t, Joined> lists_;
  // By trait and cell: the extents that objects have had in this batch.
  std::map<std::pair<int, ChunkKey>, std::vector<std::pair<Extent, const std::string*>>> extents_;
};

// All but its properties and its design, which may be large.
v1::Object Outline(v1::Object& object);

}  // namespace farfield
