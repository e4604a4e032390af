// A page of a list, and a map of owners or of activity, in a small world and in a large one. The
// large one is made in TMPDIR, and takes a minute to fill.

#include <benchmark/benchmark.h>

#include <random>

#include "core/now.h"
#include "edits/apply.h"
#include "maps/maps.h"
#include "queries/object_listing.h"
#include "store/sqlite/sqlite_store.h"
#include "tests/bench/ratios.h"
#include "wire/convert.h"

namespace farfield {
namespace {

// Ten players have ships of four kinds at a thousand ports, within 10,000 ly.
class Fleet {
 public:
  explicit Fleet(int ships) {
    std::mt19937_64 random(1);
    v1::EditBatch batch;
    for (int ship = 0; ship < 1000; ++ship) {
      v1::Create& create = *batch.add_edits()->mutable_create();
      create.set_kind(fmt::format("ship{}", ship / 10 % 4));
      create.set_owner(fmt::format("player {}", ship % 10));
      create.mutable_position()->set_x(std::to_string(random() % 10'000));
      create.mutable_position()->set_y(std::to_string(random() % 10'000));
    }
    for (int made = 0; made < ships; made += batch.edits_size()) {
      batch.set_edit_id(std::to_string(made));
      const std::unique_ptr<EditTransaction> transaction = store_->Begin();
      const EditOutcome outcome =
          ApplyBatch(world_.generated(), *transaction, Actor::Admin(""), batch, NowMs());
      if (outcome.error) throw FromProto(*outcome.error);
      transaction->Commit();
    }
  }
  ~Fleet() { std::filesystem::remove_all(dir_); }

  static const World& Of(int64_t ships) {
    static std::map<int64_t, Fleet> fleets;
    return fleets.try_emplace(ships, ships).first->second.world_;
  }

 private:
  const std::filesystem::path dir_ =
      std::filesystem::temp_directory_path() / ("farfield-bench-" + RandomId());
  const std::shared_ptr<EditStore> store_ = OpenWorldFolder(
      dir_, [] { return NewWorldRecord({.file = FARFIELD_SOURCE_DIR "/worlds/uniform.toml"}); });
  World world_{store_, {}};
};

// The pages of each player's list in turn, so that the large world's are not the same few.
void ListPage(benchmark::State& state) {
  const World& world = Fleet::Of(state.range(0));
  v1::ListQuery query;
  query.set_count(100);
  int player = 0;
  int64_t objects = 0;
  for (auto _ : state) {
    if (query.after().empty()) query.set_owner(fmt::format("player {}", ++player % 10));
    const v1::ObjectList page = ObjectListing(world, query, Scope(1e9)).Next(SIZE_MAX);
    query.set_after(page.next());
    objects += page.objects_size();
  }
  state.SetItemsProcessed(objects);
}
BENCHMARK(ListPage)->Arg(1000)->Arg(1'000'000)->Unit(benchmark::kMicrosecond);

void TallyMap(benchmark::State& state, MapLayer layer) {
  const World& world = Fleet::Of(state.range(0));
  v1::MapQuery query;
  query.set_span_ly(32'768);
  for (auto _ : state) benchmark::DoNotOptimize(DrawMap(world, layer, query, {}));
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK_CAPTURE(TallyMap, owners, MapLayer::kOwners)->Arg(1000)->Arg(1'000'000);
BENCHMARK_CAPTURE(TallyMap, activity, MapLayer::kActivity)->Arg(1000)->Arg(1'000'000);

const bool kListRatios = ReportRatio("ListPage/1000000", "ListPage/1000") &&
                         ReportRatio("TallyMap/owners/1000000", "TallyMap/owners/1000") &&
                         ReportRatio("TallyMap/activity/1000000", "TallyMap/activity/1000");

}  // namespace
}  // namespace farfield
