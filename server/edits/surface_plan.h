#pragma once

// The part of a batch's plan that is on surfaces: pins, tiles and revisions. docs/surfaces.md
// states the rules.

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <string>

#include "edits/permissions.h"
#include "edits/plan.h"
#include "store/transaction.h"
#include "wire/surfaces.h"

namespace farfield {

// Its calls throw the refusal of an edit.
class SurfacePlanner final : public GeneratedParts {
 public:
  SurfacePlanner(const Generated& generated, Sql& db, Targets& targets,
                 const Permissions& permissions, BatchPlan& plan, Effort& effort,
                 uint64_t first_sequence);

  // Pins a planet's surface for an edit, and the rest of this class then takes it as given.
  void Enter(std::string_view planet, const v1::Edit& edit);
  // The same with no pin, for a batch that only reads there. Returns whether it has a surface.
  bool Look(std::string_view planet);
  // Throws unless the area lies between the poles.
  Whereabouts Locate(const std::string& planet, v1::Area area);
  // Takes away the pins and tiles of a star's planets, which have ceased to exist.
  void Erase(const std::string& star, int index);

  // A settlement or a part of one, as it was generated.
  std::optional<v1::Object> FindGenerated(std::string_view id) override;
  // The smallest area that has all of such a part's tiles, or else its settlement's.
  v1::Area AreaOfPart(std::string_view id);
  // Before and after ApplyEdit, for such an object. `index` is the edit's in its batch.
  void CheckSuits(const v1::Edit& edit);
  void FollowEdit(const v1::Edit& edit, int index);

  // The actor must have leave of whoever each tile belongs to. Returns whether any is nobody's.
  // Tiles that are `held` already need none.
  bool CheckOwners(const Whereabouts::Ground& ground, const v1::Area& held = {});
  // The ids of the generated buildings and landmarks that still stand there.
  std::vector<std::string> StandingIn(const Whereabouts::Ground& ground);

  void SetTiles(const v1::Edit& edit, std::string_view author, int index);
  // Gives the sum.
  int64_t AddToTile(const v1::Edit& edit, std::string_view author, int index);
  void RestoreTiles(const v1::Edit& edit, int index);
  void Revise(const v1::Edit& edit);

  struct TileChange {
    ChunkKey chunk;
    int last_edit;
    // Towards kMaxOverlayBytes.
    size_t bytes_before;
    size_t bytes;
    Charged<size_t> cost_before;
    int64_t checksum_change;
    const v1::EditedTile& tile;
  };
  // Adds the tiles to the plan's writes and charges, and tells of each for the sake of its chunk.
  void Finish(const std::function<void(const TileChange&)>& changed);

 private:
  struct Entered {
    SurfaceRecord record;
    int width = 0;
    // Otherwise the batch has only looked at it so far.
    bool edited = false;
  };
  struct TouchedTile {
    v1::EditedTile tile;
    size_t bytes_before = 0;
    // What it counted towards an author's stored bytes, and whose.
    Charged<size_t> cost_before{0};
    int64_t checksum_before = 0;
    // Whether its surface's pin has it stored.
    bool stored = false;
    int last_edit = -1;
  };
  // Hides the pins that the batch has taken away.
  class Ledger : public SqlLedger {
   public:
    using SqlLedger::SqlLedger;
    std::optional<SurfaceRecord> FindPin(std::string_view planet) const override {
      return unpinned.contains(planet) ? std::nullopt : SqlLedger::FindPin(planet);
    }

    std::set<std::string, std::less<>> unpinned;
  };

  // Null if there is none.
  const v1::Settlement* SettlementOf(std::string_view id);
  const Entered& SurfaceOf(std::string_view planet) const { return entered_.find(planet)->second; }
  const v1::Palettes& Palettes();
  static TouchedTile Stored(Charged<v1::EditedTile> found);
  Entered& Open(std::string_view planet, uint32_t revision);
  void CountVisits(size_t tiles);
  std::optional<uint32_t> Number(std::string_view what, const std::string& name);
  TouchedTile& Load(const Entered& surface, int64_t x, int64_t y);
  void Stamp(int index, TouchedTile& touched);

  const Generated& generated_;
  Ledger ledger_;
  Targets& targets_;
  const Permissions& permissions_;
  BatchPlan& plan_;
  Effort& effort_;
  const uint64_t first_sequence_;

  std::map<std::string, Entered, std::less<>> entered_;
  std::map<std::string, std::optional<v1::Settlement>, std::less<>> settlements_;
  std::map<TileAddress, TouchedTile> tiles_;
  std::shared_ptr<const v1::Palettes> palettes_;
  size_t tiles_visited_ = 0;
  size_t bytes_ = 0;
};

// The tiles that an edit covers, if EditsTiles. For a Restore, its first row.
v1::Area TilesOf(const v1::Edit& edit);
// Throws kOutOfRange if such an area passes a pole, or goes more than once round.
void CheckArea(int surface_width, int64_t y, int64_t width, int64_t height);

}  // namespace farfield
