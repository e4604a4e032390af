// Five octaves of gradient noise over the same 256 x 256 points.

#include <benchmark/benchmark.h>

#include <vector>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "tests/bench/noise_bench.cc"
#include <hwy/foreach_target.h>

#include "core/noise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {

void FillRow(float y, float spacing, int count, float* out) {
  for (int x = 0; x < count; x += kLanes) {
    Store(FractalNoise(ToFloats(hn::Iota(kInts, x)) * spacing, All(y), 1, 5), out + x);
  }
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
#define STB_PERLIN_IMPLEMENTATION
#include <stb/stb_perlin.h>

namespace farfield {

HWY_EXPORT(FillRow);

namespace {

constexpr int kSide = 256;
constexpr float kSpacing = 0.013F;

template <typename Fill>
void Measure(benchmark::State& state, const Fill& fill) {
  std::vector<float> row(kSide);
  for (auto _ : state) {
    for (int y = 0; y < kSide; ++y) {
      fill(static_cast<float>(y) * kSpacing, row.data());
      benchmark::DoNotOptimize(row.data());
      benchmark::ClobberMemory();
    }
  }
  state.SetItemsProcessed(state.iterations() * kSide * kSide);
}

void NoiseStb(benchmark::State& state) {
  Measure(state, [](float y, float* row) {
    for (int x = 0; x < kSide; ++x) {
      row[x] = stb_perlin_fbm_noise3(static_cast<float>(x) * kSpacing, y, 0, 2, 0.5F, 5);
    }
  });
}
BENCHMARK(NoiseStb);

// Once for each instruction set that this processor has, the best first.
void NoiseHighway(benchmark::State& state) {
  const int64_t target = hwy::SupportedAndGeneratedTargets()[state.range(0)];
  hwy::SetSupportedTargetsForTest(target);
  state.SetLabel(hwy::TargetName(target));
  Measure(state, [](float y, float* row) {
    HWY_DYNAMIC_DISPATCH(FillRow)(y, kSpacing, kSide, row);
  });
  hwy::SetSupportedTargetsForTest(0);
}
BENCHMARK(NoiseHighway)->DenseRange(0, hwy::SupportedAndGeneratedTargets().size() - 1);

}  // namespace
}  // namespace farfield
#endif
