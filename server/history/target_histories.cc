#include "history/target_histories.h"

#include <algorithm>

#include "edits/operations.h"
#include "edits/surface_plan.h"
#include "generate/system/system.h"
#include "history/past_states.h"
#include "store/transaction.h"

namespace farfield {
namespace {

struct Pin {
  uint64_t made = 0;
  // 0 if it has not.
  uint64_t ended = 0;
  SurfaceRecord record;
  int width = 0;
};

// What the batch in hand does to one target.
struct Step {
  void Note(const v1::Edit& edit) {
    does_more |= !edit.has_add();
    if (!edit.has_add()) return;
    if (!additions) additions = std::make_shared<Additions>();
    if (edit.add().has_undoes()) return additions->undoings.push_back(edit.add());
    additions->deltas[edit.add().key()] += static_cast<uint64_t>(edit.add().delta());
  }

  uint64_t hash_before = HashOfState("");
  const Pin* pin = nullptr;
  std::shared_ptr<Additions> additions;
  bool does_more = false;
};

struct Steps {
  std::vector<TargetChange> list;
  // For a target on a surface.
  const Pin* pin = nullptr;
};

class Tracker {
 public:
  Tracker(Sql& db, const Generated& generated, size_t max_steps)
      : db_(db), generated_(generated), max_steps_(max_steps) {}

  void Follow(const LoggedBatch& logged, bool own) {
    const auto& edits = logged.batch.edits();
    step_ = {.sequence = logged.first_sequence,
             .author = &*authors_.insert(logged.author()).first,
             .own = own,
             .restores = std::all_of(edits.begin(), edits.end(),
                                     [](const v1::Edit& edit) { return edit.has_restore(); })};
    if (own || !objects_.empty()) FollowObjects(logged.batch);
    if (own || !tiles_.empty()) FollowTiles(logged.batch);
  }

  TargetHistories Finish() && {
    // A star sorts before its bodies, which follow what becomes of it.
    for (const auto& entry : objects_) {
      const std::string& id = entry.first;
      const v1::Object now = tables::FindObject(db_, id).value_or(Charged<v1::Object>()).state;
      const ObjectStates states(
          db_, id, [&] { return Unedited(id, entry.second.pin); },
          MayHaveTraits(id) ? generated_.GiftsTo(ledger_, id) : Gifts());
      histories_.objects[id] = Judge(entry.second, ContentOf(now), now.revision(), states);
    }
    for (const auto& [address, steps] : tiles_) {
      const v1::EditedTile now = tables::FindTile(db_, address).state;
      histories_.tiles[address] =
          Judge(steps, ContentOf(now), now.revision(), TileStates(db_, address));
    }
    return std::move(histories_);
  }

 private:
  // A target with no past state in a batch that names it had no edits before.
  void FollowObjects(const v1::EditBatch& batch) {
    std::map<std::string, Step> steps;
    for (const auto rows =
             db_.Query("SELECT id, state FROM past_objects WHERE sequence = ?", step_.sequence);
         rows->Next();)
      steps[rows->Text(0)].hash_before = HashOfState(rows->Bytes(1));
    for (const v1::Edit& edit : batch.edits()) {
      if (step_.own && IsCreatedId(edit.target()) && (edit.has_destroy() || edit.has_reset()))
        histories_.erased.insert(edit.target());
      if (!EditsTiles(edit) && !IsRevision(edit)) steps[edit.target()].Note(edit);
    }
    for (auto& [id, step] : steps) {
      const std::optional<SurfaceId> on = SplitSurfaceId(id);
      if (on && step_.own) step.pin = PinAt(std::string(on->planet));
      Add(objects_, id, std::move(step));
    }
  }

  void FollowTiles(const v1::EditBatch& batch) {
    std::map<TileAddress, Step> steps;
    for (const auto rows = db_.Query(
             "SELECT place, past_tiles.revision, state, surface, planet, ended "
             "FROM past_tiles CROSS JOIN pins WHERE sequence = ? AND pins.pin = past_tiles.pin",
             step_.sequence);
         rows->Next();) {
      Step& step = steps[tables::AddressOfPlace(rows->Integer(3), rows->Integer(0))];
      step.hash_before = HashOfState(ContentOf(tables::TileOf(*rows)));
      if (static_cast<uint64_t>(rows->Integer(5)) != step_.sequence) continue;
      // It went with its star.
      for (const Pin& pin : PinsOf(rows->Text(4))) {
        if (pin.ended == step_.sequence) step.pin = &pin;
      }
    }
    for (const v1::Edit& edit : batch.edits()) {
      const Pin* pin = EditsTiles(edit) ? PinAt(edit.target()) : nullptr;
      if (!pin) continue;
      const auto cover = [&](const v1::Area& area) {
        for (int64_t i = 0; i < int64_t{area.width()} * area.height(); ++i) {
          Step& step = steps[AddressOf(pin->record.id, pin->width, area.x() + i % area.width(),
                                       area.y() + i / area.width())];
          step.pin = pin;
          step.Note(edit);
        }
      };
      if (!edit.has_restore()) cover(TilesOf(edit));
      for (const v1::Restore::Row& row : edit.restore().rows())
        cover(MakeArea(row.x(), row.y(), row.tiles_size(), 1));
    }
    // One with no pin was only razed, or built again.
    for (auto& [address, step] : steps) {
      if (step.pin) Add(tiles_, address, std::move(step));
    }
  }

  template <typename Key>
  void Add(std::map<Key, Steps>& targets, const Key& key, Step step) {
    if (!step_.own && !targets.contains(key)) return;
    if (++steps_ > max_steps_) {
      throw Error(ErrorCode::kTooLarge,
                  "the rollback would follow more than {} changes to objects and tiles: raise "
                  "--max-changes, which takes up to 400 bytes of memory for each",
                  max_steps_);
    }
    Steps& steps = targets[key];
    TargetChange& change = steps.list.emplace_back(step_);
    change.hash_before = step.hash_before;
    change.only_adds = step.additions && !step.does_more;
    change.additions = std::move(step.additions);
    if (!steps.pin) steps.pin = step.pin;
  }

  const std::vector<Pin>& PinsOf(const std::string& planet) {
    const auto [entry, is_new] = pins_.try_emplace(planet);
    if (!is_new) return entry->second;
    for (const auto rows =
             db_.Query("SELECT planet, revision, surface, body, made, ended FROM pins "
                       "WHERE planet = ? ORDER BY pin",
                       planet);
         rows->Next();) {
      Pin pin{static_cast<uint64_t>(rows->Integer(4)), static_cast<uint64_t>(rows->Integer(5)),
              tables::PinOf(*rows)};
      pin.width = generated_.Surfaces().WidthOf(SqlLedger(db_), pin.record);
      entry->second.push_back(std::move(pin));
    }
    return entry->second;
  }

  // The last that the planet had during this batch; null if the batch took away the one it made.
  const Pin* PinAt(const std::string& planet) {
    const Pin* found = nullptr;
    for (const Pin& pin : PinsOf(planet)) {
      if (pin.made <= step_.sequence && (pin.ended == 0 || pin.ended >= step_.sequence))
        found = &pin;
    }
    return found;
  }

  ObjectStates::Unedited Unedited(const std::string& id, const Pin* pin) const {
    if (const std::optional<SurfaceId> on = SplitSurfaceId(id)) {
      const std::optional<v1::Settlement> settlement =
          pin ? generated_.FindOnGround(ledger_, SqlLedger(db_), pin->record, on->settlement)
              : std::nullopt;
      std::optional<v1::Object> part = settlement ? ObjectIn(*settlement, id) : std::nullopt;
      if (part) *part->mutable_place() = PlaceOf(pin->record.id, pin->width, *settlement);
      return {part, part};
    }
    if (const auto generated =
            IsSpaceSiteId(id) ? generated_.FindSite(ledger_, id, {}) : generated_.Find(id))
      return {generated, generated};
    const std::string star_id(SplitBodyId(id).star);
    if (star_id == id) return {};
    const auto body_of = [&](const std::string& content) -> std::optional<v1::Object> {
      std::optional<v1::Object> star =
          content.empty() ? generated_.Find(star_id) : Parsed<v1::Object>(db_, content);
      if (!star || star->kind() != kStarKind) return std::nullopt;
      star->set_id(star_id);
      return IsSiteId(id) ? generated_.FindSite(ledger_, id, *star)
                          : generated_.FindBody(*star, SplitBodyId(id).suffix);
    };
    const std::string now =
        ContentOf(tables::FindObject(db_, star_id).value_or(Charged<v1::Object>()).state);
    const auto history = histories_.objects.find(star_id);
    return {
        body_of(now),
        body_of(history == histories_.objects.end() ? now : history->second.restore.value_or(now))};
  }

  static TargetHistory Judge(const Steps& steps, const std::string& now, uint64_t revision,
                             const TargetStates& states) {
    TargetHistory history{Undo(steps.list, now, states), revision};
    if (steps.pin) {
      history.planet = steps.pin->record.planet;
      history.surface_revision = steps.pin->record.revision;
    }
    return history;
  }

  Sql& db_;
  const Generated& generated_;
  const GalaxyLedger ledger_{db_};
  size_t max_steps_;
  // That of the batch in hand.
  TargetChange step_;
  size_t steps_ = 0;
  std::set<std::string> authors_;
  std::map<std::string, std::vector<Pin>> pins_;
  std::map<std::string, Steps> objects_;
  std::map<TileAddress, Steps> tiles_;
  TargetHistories histories_;
};

}  // namespace

void CheckLogReaches(Sql& db, int64_t since_ms) {
  const tables::Horizon horizon = tables::ReadHorizon(db);
  if (horizon.sequence == 0 || since_ms > horizon.time_ms) return;
  throw Error(ErrorCode::kCompacted,
              "the log has been compacted, and holds only the edits since the time {}",
              horizon.time_ms + 1);
}

TargetHistories ReadHistories(Sql& db, const Generated& generated, const std::string& player,
                              int64_t since_ms, size_t max_steps) {
  CheckLogReaches(db, since_ms);
  const uint64_t head = tables::Head(db);
  const std::optional<int64_t> first = db.Number(
      "SELECT sequence FROM log WHERE time_ms >= ? AND coalesce(player, sender) = ? "
      "ORDER BY sequence LIMIT 1",
      since_ms, tables::FindAuthor(db, player).number);
  Tracker tracker(db, generated, max_steps);
  for (uint64_t sequence = first.value_or(head + 1); sequence <= head;) {
    const LoggedBatch logged = tables::ReadBatch(db, sequence);
    tracker.Follow(logged, logged.author() == player && logged.time_ms >= since_ms);
    sequence += logged.batch.edits_size();
  }
  return std::move(tracker).Finish();
}

}  // namespace farfield
