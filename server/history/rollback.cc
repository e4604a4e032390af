#include "history/rollback.h"

#include <algorithm>
#include <set>
#include <span>

#include "edits/restore.h"
#include "generate/system/system.h"
#include "history/past_states.h"
#include "store/tables.h"
#include "wire/convert.h"

namespace farfield {
namespace {

// Well within a frame, for batches that go through a server.
constexpr size_t kBatchEdits = 1000;
constexpr size_t kBatchBytes = size_t{256} << 10;
constexpr size_t kRunBytes = size_t{64} << 10;

std::string EditedLater(const std::string& author) { return Quoted(author) + " edited it later"; }

// A star comes before its bodies, they before what is in orbit round them, and all that before what
// is on their surfaces or in containers. Created objects cease to exist after that, since they take
// it with them. Adds come last, as a restore would undo them.
int Turn(const Undoing& item) {
  const std::string& id = item.edit.target();
  const v1::Object& object = item.edit.restore().object();
  if (item.edit.has_add()) return 7;
  if (item.tiles) return 3;
  if (SplitSurfaceId(id) || object.has_site()) return 4;
  if (!object.inside().empty()) return 5;
  if (!SplitBodyId(id).suffix.empty()) return 1;
  if (IsCreatedId(id) && !item.edit.restore().has_object()) return 6;
  return object.has_body() ? 2 : 0;
}

v1::Tile TileAt(const TileAddress& address) {
  return MakeTile(
      static_cast<int>(address.chunk.cell[0] * kChunkSide + address.index % kChunkSide),
      static_cast<int>(address.chunk.cell[1] * kChunkSide + address.index / kChunkSide));
}

class Planner {
 public:
  Planner(Sql& db, const TargetHistories& histories) : db_(db), histories_(histories) {}

  std::vector<Undoing> Plan() && {
    for (const auto& [id, history] : histories_.objects) {
      if (history.overtaken_by) Skip(id, EditedLater(*history.overtaken_by));
      if (history.restore) RestoreObject(id, history);
    }
    for (const bool skips : {true, false}) {
      for (const auto& [address, history] : histories_.tiles) {
        if (skips && history.overtaken_by)
          AddTile(address, history, EditedLater(*history.overtaken_by));
        if (!skips && history.restore) AddTile(address, history, Obstacle(history.planet));
      }
    }
    for (const auto& [id, history] : histories_.objects) TakeBackAdds(id, history, std::nullopt);
    for (const auto& [address, history] : histories_.tiles)
      TakeBackAdds(history.planet, history, TileAt(address));
    std::ranges::stable_sort(plan_, {}, Turn);
    return std::move(plan_);
  }

 private:
  void Skip(const std::string& id, std::string why) {
    plan_.emplace_back(Undoing{.skipped = std::move(why)}).edit.set_target(id);
  }

  void TakeBackAdds(const std::string& target, const TargetHistory& history,
                    const std::optional<v1::Tile>& tile) {
    if (IsWiped(target)) return;
    for (const v1::Add& add : history.adds) {
      Undoing& item = plan_.emplace_back(Undoing{.skipped = Obstacle(target)});
      item.edit.set_target(target);
      item.edit.set_surface_revision(history.surface_revision);
      *item.edit.mutable_add() = add;
      if (!tile) continue;
      *item.edit.mutable_add()->mutable_tile() = *tile;
      item.tiles = MakeArea(tile->x(), tile->y(), 1, 1);
    }
  }

  // What went with a star must not come back on another that has its id.
  std::string Obstacle(const std::string& id) const {
    const std::string star(SplitBodyId(id).star);
    if (star == id || !histories_.erased.contains(star)) return "";
    const std::optional<std::string>& author = histories_.objects.at(star).overtaken_by;
    return author ? Quoted(*author) + " edited its star later" : "";
  }

  // Putting back another star under the same id takes away the edits to this one's bodies.
  bool IsWiped(const std::string& id) const {
    return replaced_.contains(std::string(SplitBodyId(id).star));
  }

  bool HoldsOthersWork(const std::string& star) const {
    const auto theirs = [](const auto& histories, const auto& key) {
      const auto found = histories.find(key);
      return found == histories.end() || found->second.has_others_work;
    };
    for (const auto& objects : {tables::FindParts(db_, star), tables::FindMembers(db_, star)}) {
      for (const v1::Object& object : objects) {
        if (theirs(histories_.objects, object.id())) return true;
      }
    }
    for (const std::string& id :
         tables::ReadListIds(db_, ObjectList{"", ObjectList::Place::kSystem, star}.Number())) {
      if (theirs(histories_.objects, id)) return true;
    }
    for (const SurfaceRecord& pin : tables::FindPins(db_, star)) {
      for (const auto& [address, found] : tables::FindTiles(db_, pin.id, kUsualMostChanges)) {
        if (HasOwnEdits(found.state) && theirs(histories_.tiles, address)) return true;
      }
    }
    return false;
  }

  void RestoreObject(const std::string& id, const TargetHistory& history) {
    if (std::string obstacle = Obstacle(id); !obstacle.empty()) return Skip(id, obstacle);
    const bool wiped = IsWiped(id);
    if (wiped && history.restore->empty()) return;
    v1::Edit edit;
    edit.set_target(id);
    edit.set_expected_revision(wiped ? 0 : history.revision);
    edit.set_surface_revision(history.surface_revision);
    v1::Restore& restore = *edit.mutable_restore();
    if (!history.restore->empty())
      *restore.mutable_object() = Parsed<v1::Object>(db_, *history.restore);
    const auto now = IsCreatedId(id) ? tables::FindObject(db_, id) : std::nullopt;
    const bool ends_system =
        now && now->state.kind() == kStarKind && !HaveOneSystem(now->state, restore.object());
    if (ends_system && HoldsOthersWork(id)) {
      return Skip(id, "others edited its system later");
    }
    if (ends_system && restore.has_object()) replaced_.insert(id);
    plan_.push_back({std::move(edit)});
  }

  void AddTile(const TileAddress& address, const TargetHistory& history,
               const std::string& skipped) {
    const bool wiped = skipped.empty() && IsWiped(history.planet);
    if (wiped && history.restore->empty()) return;
    const int x = TileAt(address).x();
    const int y = TileAt(address).y();
    if (!Continues(address, x, y, skipped)) {
      Undoing& item = plan_.emplace_back(Undoing{{}, MakeArea(x, y, 0, 1), skipped});
      item.edit.set_target(history.planet);
      item.edit.set_surface_revision(history.surface_revision);
      v1::Restore::Row& row = *item.edit.mutable_restore()->add_rows();
      row.set_x(x);
      row.set_y(y);
      run_chunk_ = address.chunk;
      run_bytes_ = 0;
    }
    Undoing& item = plan_.back();
    item.tiles->set_width(item.tiles->width() + 1);
    if (!skipped.empty()) return;
    item.edit.set_expected_revision(
        std::max(item.edit.expected_revision(), wiped ? 0 : history.revision));
    v1::EditedTile& tile = *item.edit.mutable_restore()->mutable_rows(0)->add_tiles();
    tile = Parsed<v1::EditedTile>(db_, *history.restore);
    // Any revision but 0 says that it had edits.
    if (!history.restore->empty()) tile.set_revision(1);
    run_bytes_ += history.restore->size();
  }

  bool Continues(const TileAddress& address, int x, int y, const std::string& skipped) const {
    if (plan_.empty() || !plan_.back().tiles) return false;
    const v1::Area& run = *plan_.back().tiles;
    return run_chunk_ == address.chunk && run.y() == y &&
           run.x() + static_cast<int>(run.width()) == x && plan_.back().skipped == skipped &&
           run_bytes_ < kRunBytes;
  }

  Sql& db_;
  const TargetHistories& histories_;
  std::vector<Undoing> plan_;
  std::set<std::string> replaced_;
  ChunkKey run_chunk_;
  size_t run_bytes_ = 0;
};

bool IsAboutTheEdits(ErrorCode code) {
  using enum ErrorCode;
  return code == kConflict || code == kNotFound || code == kInvalidArgument || code == kTooLarge ||
         code == kOutOfRange;
}

class Runner {
 public:
  Runner(const EditReader& world, const CommitBatch& commit) : world_(world), commit_(commit) {}

  // Reports those that are settled, and gives those that are refused.
  std::vector<Undoing> Run(std::span<Undoing> rest,
                           const std::function<void(const Undoing&)>& report) {
    std::vector<Undoing> refused;
    while (!rest.empty()) {
      std::vector<Undoing> items;
      for (size_t bytes = 0; !rest.empty() && items.size() < kBatchEdits && bytes < kBatchBytes &&
                             (items.empty() || Turn(rest[0]) == Turn(items[0]));
           rest = rest.subspan(1)) {
        if (!rest[0].skipped.empty()) {
          report(rest[0]);
          continue;
        }
        bytes += items.emplace_back(std::move(rest[0])).edit.ByteSizeLong();
      }
      Commit(items);
      for (Undoing& item : items)
        item.skipped.empty() ? report(item) : refused.push_back(std::move(item));
    }
    return refused;
  }

 private:
  // Halves a batch that is refused, until the edits at fault stand alone.
  void Commit(std::span<Undoing> items) {
    v1::EditBatch batch;
    for (const Undoing& item : items) *batch.add_edits() = Refreshed(item);
    if (batch.edits().empty()) return;
    try {
      const v1::EditAck ack = commit_(std::move(batch));
      appended_.emplace_back(ack.first_sequence(), ack.first_sequence() + ack.targets_size());
    } catch (const Error& error) {
      if (!IsAboutTheEdits(error.code())) throw;
      if (items.size() == 1) {
        items[0].skipped = error.what();
        return;
      }
      Commit(items.first(items.size() / 2));
      Commit(items.subspan(items.size() / 2));
    }
  }

  // Restoring a star carries its system along, and removing a container spills it, which is no
  // reason to skip what is in them.
  v1::Edit Refreshed(const Undoing& item) const {
    v1::Edit edit = item.edit;
    if (item.tiles || edit.has_add() || appended_.empty()) return edit;
    const uint64_t now = world_.FindObject(edit.target()).value_or(v1::Object()).revision();
    for (const auto& [first, end] : appended_) {
      if (now >= first && now < end) edit.set_expected_revision(now);
    }
    return edit;
  }

  const EditReader& world_;
  const CommitBatch& commit_;
  // The sequence numbers of this rollback's own edits.
  std::vector<std::pair<uint64_t, uint64_t>> appended_;
};

}  // namespace

std::vector<Undoing> PlanRollback(const EditReader& world, const Generated& generated,
                                  const std::string& player, int64_t since_ms, size_t max_steps) {
  std::vector<Undoing> plan;
  world.Inspect([&](Sql& db) {
    const TargetHistories histories = ReadHistories(db, generated, player, since_ms, max_steps);
    plan = Planner(db, histories).Plan();
  });
  return plan;
}

void RollBack(const EditReader& world, std::vector<Undoing> plan, const CommitBatch& commit,
              const std::function<void(const Undoing&)>& report) {
  Runner runner(world, commit);
  const auto first_add =
      std::ranges::find_if(plan, [](const Undoing& item) { return item.edit.has_add(); });
  std::vector<Undoing> refused = runner.Run({plan.begin(), first_add}, report);
  // One may have lacked its container, or room that another has left since.
  const auto retry = [&] {
    for (size_t before = SIZE_MAX; !refused.empty() && refused.size() < before;) {
      before = refused.size();
      for (Undoing& item : refused) item.skipped.clear();
      refused = runner.Run(refused, report);
    }
  };
  retry();
  // Someone may have built in its place, which is no reason to lose it and all that it held.
  for (Undoing& item : refused) {
    if (item.edit.restore().object().has_site())
      item.edit.mutable_restore()->mutable_object()->mutable_site()->set_takes_no_room(true);
  }
  retry();
  std::ranges::for_each(refused, report);
  std::ranges::for_each(runner.Run({first_add, plan.end()}, report), report);
}

}  // namespace farfield
