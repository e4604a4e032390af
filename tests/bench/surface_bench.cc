// An Earth-like planet of 8,192 x 4,096 tiles, in chunks of 64 x 64.

#include <benchmark/benchmark.h>

#include <algorithm>

#include "core/hash.h"
#include "generate/planet/globe.h"
#include "generate/planet/packing.h"
#include "generate/surfaces.h"
#include "tests/bench/ratios.h"
#include "tests/generate/planet/wire_bytes.h"

namespace farfield::surface {
namespace {

constexpr int kChunk = 64;

SurfaceBasis EarthOf(uint64_t seed) {
  return {seed, farfield::BodyKind::kTerran, 1, 288, 0.65, 1, Life::kComplex};
}

std::shared_ptr<const Planet> MakeEarth(uint64_t seed, int version = kVersion) {
  return MakeSurface(EarthOf(seed), {{}, version, {}});
}

// From nothing to the chunk at the landing place, on a new planet each time.
void SurfaceFirstChunk(benchmark::State& state, int version) {
  uint64_t seed = 0;
  double bytes = 0;
  for (auto _ : state) {
    const auto made = MakeEarth(++seed, version);
    const Planet& planet = *made;
    const Point place = planet.LandingPlace();
    benchmark::DoNotOptimize(planet.Read({place.x, place.y, kChunk, kChunk}));
    bytes += static_cast<double>(planet.Bytes());
  }
  state.counters["planet_bytes"] = bytes / static_cast<double>(seed);
  state.SetItemsProcessed(state.iterations());
}
BENCHMARK_CAPTURE(SurfaceFirstChunk, version_1, 1)->Unit(benchmark::kMillisecond)->Iterations(10);
BENCHMARK_CAPTURE(SurfaceFirstChunk, version_2, 2)->Unit(benchmark::kMillisecond)->Iterations(10);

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
// Or `again`, once those are there.
void SurfaceLandTiles(benchmark::State& state, int version, bool again) {
  const auto made = MakeEarth(1, version);
  const Planet& planet = *made;
  const std::vector<Rect> chunks = LandChunks(planet);
  for (size_t n = 0; again && n < chunks.size(); ++n) planet.Read(chunks[n]);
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
BENCHMARK_CAPTURE(SurfaceLandTiles, version_1, 1, false)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(1);
BENCHMARK_CAPTURE(SurfaceLandTiles, version_2, 2, false)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(1);
BENCHMARK_CAPTURE(SurfaceLandTiles, again_version_1, 1, true)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(1);
BENCHMARK_CAPTURE(SurfaceLandTiles, again_version_2, 2, true)
    ->Unit(benchmark::kMillisecond)
    ->Iterations(1);

// Patches of one level, anywhere on the planet. Those that are finished lay out what is built
// there.
void GlobePatch(benchmark::State& state) {
  const auto planet = MakeEarth(1);
  const auto level = static_cast<int>(state.range(0));
  uint64_t next = 0;
  for (auto _ : state) {
    const uint64_t bits = Hash(0, next);
    const int last = (1 << level) - 1;
    const std::vector<Vec3> directions =
        PatchAddress{static_cast<int>(next++ % kGlobeFaces), level,
                     static_cast<int>(bits >> 40) & last, static_cast<int>(bits & 0xffff) & last}
            .Samples();
    benchmark::DoNotOptimize(
        GlobeSampler(planet->width(), directions)
            .Sample(*planet, level >= GlobeSampler::FinishedLevel(planet->width()), nullptr));
  }
}
BENCHMARK(GlobePatch)
    ->Unit(benchmark::kMillisecond)
    ->Arg(0)
    ->Arg(3)
    ->Arg(5)
    ->Arg(10)
    ->Iterations(300);

// From nothing to all six faces.
void DistantGlobe(benchmark::State& state) {
  uint64_t seed = 0;
  for (auto _ : state) {
    const auto planet = MakeWildSurface(EarthOf(++seed), {{}, kVersion, {}});
    for (int face = 0; face < kGlobeFaces; ++face) {
      const std::vector<Vec3> directions = PatchAddress{face}.Samples();
      benchmark::DoNotOptimize(
          GlobeSampler(planet->width(), directions).Sample(*planet, false, nullptr));
    }
  }
}
BENCHMARK(DistantGlobe)->Unit(benchmark::kMillisecond)->Iterations(10);

const bool kSurfaceRatios =
    ReportRatio("SurfaceFirstChunk/version_2", "SurfaceFirstChunk/version_1") &&
    ReportRatio("SurfaceLandTiles/version_2", "SurfaceLandTiles/version_1") &&
    ReportRatio("SurfaceLandTiles/again_version_2", "SurfaceLandTiles/again_version_1");

// Each of the planet's cities in turn, 257 tiles across, from reading its land to naming it.
void SurfaceCity(benchmark::State& state) {
  const Settings settings;
  const auto made = MakeEarth(1);
  const Planet& planet = *made;
  size_t next = 0;
  for (auto _ : state) {
    benchmark::DoNotOptimize(LayOut(planet.settlements()[next],
                                    planet.works().network().gates[next], planet.terrain(),
                                    settings, SettlementRulesOf(kVersion)));
    if (!planet.settlements()[++next].large) next = 0;
  }
}
BENCHMARK(SurfaceCity)->Unit(benchmark::kMillisecond)->Iterations(96);

// A map of 256 x 256 pixels near the landing place, at this many tiles to a pixel.
void SurfaceOverview(benchmark::State& state) {
  const auto made = MakeEarth(1);
  const Planet& planet = *made;
  const auto step = static_cast<int>(state.range(0));
  const Point place = planet.LandingPlace();
  const Point corner{place.x - 128 * step,
                     std::clamp(place.y - 128 * step, 0, planet.height() - 256 * step)};
  for (auto _ : state) benchmark::DoNotOptimize(planet.Sketch({corner, 256, 256, step}));
}
BENCHMARK(SurfaceOverview)->Unit(benchmark::kMillisecond)->Arg(1)->Arg(4)->Arg(16);

}  // namespace
}  // namespace farfield::surface
