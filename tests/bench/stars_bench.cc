// Stars a CPU second with every field of a chunk, and the time for a map tile.

#include <benchmark/benchmark.h>

#include "maps/maps.h"
#include "queries/star_listing.h"
#include "tests/bench/ratios.h"
#include "wire/convert.h"

namespace farfield {
namespace {

WorldSettings Preset(const std::string& name) {
  return ResolveSettings({.file = std::string(FARFIELD_SOURCE_DIR "/worlds/") + name + ".toml"});
}

// As `farfield stars --format summary` does.
void List(benchmark::State& state, const World& world, const Box& box,
          double min_luminosity_solar = 0) {
  v1::StarsQuery query;
  SetPosition(box.low, *query.mutable_from());
  SetPosition(box.high, *query.mutable_to());
  query.set_min_luminosity_solar(min_luminosity_solar);
  int64_t stars = 0;
  for ([[maybe_unused]] auto round : state) {
    for (StarListing listing(world, query, 1e18); !listing.done();)
      stars += listing.Next().stars().x_size();
  }
  state.SetItemsProcessed(stars);
}

void Stars(benchmark::State& state, const char* preset, double width_ly = 512,
           double min_luminosity_solar = 0) {
  List(state, World(Preset(preset)), Box::Around({}, width_ly / 2), min_luminosity_solar);
}
BENCHMARK_CAPTURE(Stars, uniform, "uniform")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(Stars, wide, "wide")->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(Stars, over_1000_suns, "uniform", 8192, 1000)->Unit(benchmark::kMillisecond);

// All threads ask one world, each for a place of its own.
void OnThreads(benchmark::State& state) {
  static const World kWorld(Preset("uniform"));
  List(state, kWorld, Box::Around(Position{} + Vec3{4096.0 * state.thread_index(), 0, 0}, 256));
}
BENCHMARK(OnThreads)->Threads(1)->Threads(2)->UseRealTime()->Unit(benchmark::kMillisecond);

const World& MilkyWay() {
  static const World kWorld{WorldSettings{}};
  return kWorld;
}

Position Spawn() { return PositionOf(MilkyWay().info().spawn()); }

// A globular cluster, by its rank in richness from 0 to 1.
Position Cluster(double rank) {
  std::vector<Structure> all = MilkyWay().generator().FeaturesIn(Box::Around({}, 1e5));
  std::erase_if(
      all, [](const Structure& s) { return s.feature->kind != FeatureKind::kGlobularCluster; });
  std::ranges::sort(all, {}, [](const Structure& s) {
    return s.feature->adds[kOld] *
           std::pow(s.feature->radius_ly / std::sqrt(s.feature->concentration), 3);
  });
  return all[0].galaxy.At(
      all[std::lround(rank * static_cast<double>(all.size() - 1))].feature->centre);
}

void InGalaxy(benchmark::State& state, Position (*centre)(), double width_ly) {
  List(state, MilkyWay(), Box::Around(centre(), width_ly / 2));
}
BENCHMARK_CAPTURE(InGalaxy, spawn, Spawn, 512)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(
    InGalaxy, core, [] { return Position{}; }, 256)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(
    InGalaxy, rich_cluster, [] { return Cluster(1); }, 128)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(
    InGalaxy, median_cluster, [] { return Cluster(0.5); }, 128)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(
    InGalaxy, halo,
    [] {
      return Position{} + Vec3{0, 0, 50000};
    },
    512)
    ->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(
    InGalaxy, empty,
    [] {
      return Position{} + Vec3{0, 0, 300000};
    },
    512)
    ->Unit(benchmark::kMillisecond);

// The tile that holds the spawn, encoded as the server does.
void Tile(benchmark::State& state, MapLayer layer, const char* plane) {
  const auto zoom = static_cast<int>(state.range(0));
  v1::MapQuery query;
  query.set_plane(plane);
  const Vec3 at = SlabOf(MilkyWay(), layer, query, {1, 1}).Project(Spawn());
  const MapWindow window{256, 256, zoom, static_cast<int64_t>(at[0] * (1 << zoom)),
                         static_cast<int64_t>(at[1] * (1 << zoom))};
  for ([[maybe_unused]] auto round : state) {
    benchmark::DoNotOptimize(
        EncodePng(DrawMap(MilkyWay(), layer, query, window), PngEffort::kQuick));
  }
}
void Zooms(benchmark::internal::Benchmark* tiles) {
  for (const int zoom : {0, 2, 4, 5, 7, 12}) tiles->Arg(zoom);
  tiles->Unit(benchmark::kMillisecond)->MinTime(0.2);
}
BENCHMARK_CAPTURE(Tile, colour, MapLayer::kColour, "xy")->Apply(Zooms);
BENCHMARK_CAPTURE(Tile, colour_edge_on, MapLayer::kColour, "xz")->Apply(Zooms);
BENCHMARK_CAPTURE(Tile, density, MapLayer::kDensity, "xy")->Apply(Zooms);
BENCHMARK_CAPTURE(Tile, features, MapLayer::kFeatures, "xy")->Apply(Zooms);

const bool kRatios = ReportRatio("Stars/uniform", "Baseline/uniform") &&
                     ReportRatio("Stars/wide", "Baseline/wide") &&
                     ReportRatio("Stars/over_1000_suns", "Stars/uniform") &&
                     ReportRatio("InGalaxy/spawn", "Stars/uniform") &&
                     ReportRatio("InGalaxy/core", "Stars/uniform") &&
                     ReportRatio("InGalaxy/rich_cluster", "Stars/uniform") &&
                     ReportRatio("InGalaxy/median_cluster", "Stars/uniform");

}  // namespace
}  // namespace farfield
