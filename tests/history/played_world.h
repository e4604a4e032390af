#pragma once

// A stored world with real systems and surfaces, and players who edit it.

#include <gmock/gmock.h>

#include <random>

#include "history/compact.h"
#include "history/rollback.h"
#include "history/verify.h"
#include "tests/world/stored_world.h"
#include "world/surface.h"

namespace farfield {

class PlayedWorld : public testing::Test, protected StoredWorld {
 protected:
  PlayedWorld() : StoredWorld(kSmallPlanets) {}

  static std::string Do(std::string_view id, std::string_view operation) {
    return fmt::format("target: '{}' {}", id, operation);
  }
  static std::string Own(std::string_view id, std::string_view owner) {
    return Do(id, fmt::format("set_owner {{ owner: '{}' }}", owner));
  }
  // Its first planet is solid.
  static std::string NewStar(double mass_earth = 1) {
    return Do("o-new", fmt::format("create {{ kind: 'star' position {{ x: '5' y: '5' }} design {{ "
                                   "stars {{ spectral_type: 'G2V' }} bodies {{ name: 'Rock' "
                                   "mass_earth: {} orbit {{ semi_major_axis_au: 1 }} }} }} }}",
                                   mass_earth));
  }
  static std::string Dock(std::string_view parent) {
    return Do("o-dock", fmt::format("create {{ kind: 'dock' orbit {{ parent: '{}' "
                                    "semi_major_axis_au: 0.002 }} }}",
                                    parent));
  }
  static std::string Site(std::string_view planet, int x, int y, int width, int height,
                          std::string_view more = "") {
    return fmt::format("site {{ planet: '{}' x: {} y: {} width: {} height: {} {} }}", planet, x, y,
                       width, height, more);
  }
  static std::string Add(std::string_view id, std::string_view key, int64_t delta,
                         std::string_view more = "") {
    return Do(id, fmt::format("add {{ key: '{}' delta: {} {} }}", key, delta, more));
  }

  std::optional<v1::Error> As(const std::string& player, const std::vector<std::string>& edits) {
    return Commit(Actor{.player = player}, Batch(edits)).error;
  }

  v1::EditedTile TileAt(int x, int y) const {
    return Surface(world, planet_).ReadAsMessage(MakeArea(x, y, 1, 1)).edited(0);
  }
  static std::string SetKey(std::string_view id, std::string_view key, int value) {
    return Do(id, fmt::format("set_properties {{ set {{ key: '{}' value {{ integer: {} }} }} }}",
                              key, value));
  }

  // Every object and tile, less its revision.
  static std::vector<std::string> State(const EditReader& reader) {
    std::vector<std::string> state;
    reader.Inspect([&](Sql& db) {
      for (const auto rows = db.Query("SELECT id, 0, state FROM objects ORDER BY id");
           rows->Next();)
        state.push_back(tables::ObjectOf(*rows).ShortDebugString());
      for (const auto rows = db.Query("SELECT place, 0, state, surface FROM tiles, pins "
                                      "WHERE pins.pin = tiles.pin ORDER BY surface, place");
           rows->Next();) {
        state.push_back(fmt::format("{} {} {}", rows->Integer(3), rows->Integer(0),
                                    tables::TileOf(*rows).ShortDebugString()));
      }
    });
    return state;
  }

  void CarryOut(std::vector<Undoing> plan, const std::function<void(const Undoing&)>& report) {
    const auto commit = [&](v1::EditBatch batch) {
      batch.set_edit_id(RandomId());
      const EditOutcome outcome = Commit("rollback", batch);
      if (outcome.error) throw FromProto(*outcome.error);
      return outcome.ack;
    };
    RollBack(*store, std::move(plan), commit, report);
  }
  // Gives the reasons for what was skipped.
  std::vector<std::string> Undo(const std::string& player, int64_t since_ms = 0) {
    std::vector<std::string> skipped;
    CarryOut(PlanRollback(*store, world.generated(), player, since_ms), [&](const Undoing& item) {
      if (!item.skipped.empty()) skipped.push_back(item.edit.target() + " " + item.skipped);
    });
    return skipped;
  }

  std::vector<std::string> Faults() {
    return Verify(*store, world.generated(), folder.path() / RandomId()).faults;
  }

  // The store is for one thread at a time, so these use one of their own.
  std::unique_ptr<EditStore> SecondWriter() {
    const fs::path dir = folder.path() / "world";
    return TestPostgres() ? OpenTestStore(dir, {}) : ShareWorldFolder(dir);
  }
  void RunSql(const std::string& sql) {
    const std::unique_ptr<EditStore> writer = SecondWriter();
    const std::unique_ptr<EditTransaction> transaction = writer->Begin();
    transaction->db().Execute(sql);
    transaction->Commit();
  }
  Compaction CompactAll() { return Compact(*SecondWriter(), INT64_MAX); }

  std::string AnyEdit() {
    const auto pick = [&](const std::vector<std::string>& of) { return of[random_() % of.size()]; };
    const std::string id = pick({star_, planet_, "o-new", "o-new.p1", "o-dock", town_.id(),
                                 building_, "o-base", "o-chest"});
    const std::string ground = pick({planet_, "o-new.p1"});
    const std::string holder = pick({"o-dock", "o-base", "o-chest"});
    const int n = static_cast<int>(random_() % 4);
    return pick(
        {RenameText(id, fmt::format("Name {}", n)),
         Do(id, "destroy {}"),
         Do(id, "reset {}"),
         Do(id, "reset {}"),
         NewStar(1 + n % 2),
         Dock(ground),
         Do(id, fmt::format("move {{ position {{ x: '{}' y: '0' }} }}", 100 * n)),
         Do(planet_, fmt::format("move {{ orbit {{ parent: '{}' semi_major_axis_au: {} }} }}",
                                 star_, n + 1)),
         Do(id, fmt::format("set_star {{ luminosity_solar: {} }}", n + 1)),
         Do(id, fmt::format("set_properties {{ set {{ key: 'k' value {{ integer: {} }} }} }}", n)),
         TilesText(ground, -n, n, "width: 3 cover: 'road'"),
         TilesText(ground, -n, n, "height: 2 ground: 'ice'"),
         TilesText(ground, -n, n, "width: 2 reset: true"),
         TilesText(ground, -n, n, pick({"raise: 3", "elevation: 40", "reset_elevation: true"})),
         Do("o-base", "create { kind: 'base' " + Site(ground, -n, n, 2, 2) + " }"),
         Do("o-chest", fmt::format("create {{ kind: 'chest' inside: '{}' }}", holder)),
         Do(id, "move { " + Site(ground, -n, n, 2, 1) + " }"),
         Do(id, fmt::format("move {{ inside: '{}' }}", holder)),
         Do(holder, "destroy { with_contents: true }"),
         Add(id, "k", n - 1),
         Add(ground, "k", n + 1, "tile { x: 0 y: 0 }")});
  }
  void Play(const std::string& player, int batch_count) {
    for (int done = 0; done < batch_count;) {
      std::vector<std::string> edits = {AnyEdit()};
      while (random_() % 2 == 0) edits.push_back(AnyEdit());
      const std::optional<v1::Error> error = As(player, edits);
      ASSERT_NE(error.value_or(v1::Error()).code(), v1::ERROR_CODE_INTERNAL) << error->message();
      ASSERT_NE(error.value_or(v1::Error()).code(), v1::ERROR_CODE_STORAGE) << error->message();
      if (!error) ++done;
    }
  }

  const std::string star_ = world.info().spawn().star();
  const std::string planet_ = world.info().spawn().planet();
  const v1::Settlement town_ = Surface(world, planet_).SettlementAt(0, false);
  const std::string building_ = town_.buildings(0).id();
  const std::vector<std::string> none_;
  std::mt19937 random_{5};
};

}  // namespace farfield
