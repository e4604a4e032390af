// An Earth-like planet of 8,192 x 4,096 tiles, in chunks of 64 x 64.

#include <benchmark/benchmark.h>

#include <algorithm>

#include "generate/planet/planet.h"
#include "generate/terrain/packing.h"
#include "tests/generate/planet/wire_bytes.h"

namespace farfield::surface {
namespace {

constexpr int kChunk = 64;

// From nothing to the chunk at the landing place, on a new planet each time.
void SurfaceFirstChunk(benchmark::State& state) {
  uint64_t seed = 0;
  double bytes = 0;
  for (auto _ : state) {
    const Planet planet({.seed = ++seed}, {});
    const Point place = planet.LandingPlace();
    benchmark::DoNotOptimize(planet.Read({place.x, place.y, kChunk, kChunk}));
    bytes += static_cast<double>(planet.Bytes());
  }
  state.counters["planet_bytes"] = bytes / static_cast<double>(seed);
}
BENCHMARK(SurfaceFirstChunk)->Unit(benchmark::kMillisecond)->Iterations(10);

// The sea is cheap, so only chunks whose centre is land count.
std::vector<Rect> LandChunks(const Planet& planet) {
  const Window window{
      {kChunk / 2, kChunk / 2}, planet.width() / kChunk, planet.height() / kChunk, kChunk};
  const Land land = planet.terrain().Read(window);
  std::vector<Rect> chunks;
  Rect{0, 0, window.columns, window.rows}.ForEach([&](int x, int y) {
    if (land.height[y * window.columns + x] < 0) return;
    chunks.push_back({x * kChunk, y * kChunk, kChunk, kChunk});
  });
  return chunks;
}

// Every chunk of land once, each made alone, with the first laying out of its towns and roads.
void SurfaceLandTiles(benchmark::State& state) {
  const Planet planet({.seed = 1}, {});
  const std::vector<Rect> chunks = LandChunks(planet);
  for (auto _ : state) {
    for (const Rect& chunk : chunks) benchmark::DoNotOptimize(planet.Read(chunk));
  }
  state.SetItemsProcessed(static_cast<int64_t>(chunks.size()) * kChunk * kChunk);

  size_t total = 0;
  size_t worst = 0;
  for (const Rect& chunk : chunks) {
    const size_t bytes = WireBytes(Pack(planet.Read(chunk)));
    total += bytes;
    worst = std::max(worst, bytes);
  }
  state.counters["bytes_a_tile"] = static_cast<double>(total) / chunks.size() / kChunk / kChunk;
  state.counters["worst_bytes_a_tile"] = static_cast<double>(worst) / kChunk / kChunk;
}
BENCHMARK(SurfaceLandTiles)->Unit(benchmark::kMillisecond)->Iterations(1);

// Each of the planet's cities in turn, 257 tiles across, from reading its land to naming it.
void SurfaceCity(benchmark::State& state) {
  const Settings settings;
  const Planet planet({.seed = 1}, settings);
  size_t next = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(LayOut(planet.settlements()[next],
                                    planet.works().network().gates[next], planet.terrain(),
                                    settings, SettlementRulesOf(1)));
    if (!planet.settlements()[++next].large) next = 0;
  }
}
BENCHMARK(SurfaceCity)->Unit(benchmark::kMillisecond)->Iterations(96);

// A map of 256 x 256 pixels near the landing place, at this many tiles to a pixel.
void SurfaceOverview(benchmark::State& state) {
  const Planet planet({.seed = 1}, {});
  const auto step = static_cast<int>(state.range(0));
  const Point place = planet.LandingPlace();
  const Point corner{place.x - 128 * step,
                     std::clamp(place.y - 128 * step, 0, planet.height() - 256 * step)};
  for (auto _ : state) benchmark::DoNotOptimize(planet.Sketch({corner, 256, 256, step}));
}
BENCHMARK(SurfaceOverview)->Unit(benchmark::kMillisecond)->Arg(1)->Arg(4)->Arg(16);

}  // namespace
}  // namespace farfield::surface
