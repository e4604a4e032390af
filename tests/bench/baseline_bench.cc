// What a studio would write first: a roll for every 1 ly sector, and then a look at the candidates
// in one octant. It gives positions only, at the density and distances of worlds/uniform.toml.

#include <benchmark/benchmark.h>

#include <algorithm>
#include <vector>

#include "core/hash.h"

namespace farfield {
namespace {

constexpr int kViewLy = 512;

struct Dot {
  std::array<float, 3> at;
  uint64_t key;
};

class SectorScan {
 public:
  explicit SectorScan(int reach_ly)
      : reach_(reach_ly),
        bin_bits_(reach_ly > 8 ? 4 : 3),
        side_(((kViewLy + reach_ly) >> bin_bits_) + 1) {
    bins_.resize(static_cast<size_t>(side_) * side_ * side_);
    for (int z = 0; z < kViewLy + reach_; ++z) {
      for (int y = 0; y < kViewLy + reach_; ++y) RollRow(y, z);
    }
  }

  int64_t CountSurvivors() const {
    int64_t count = 0;
    for (const std::vector<Dot>& bin : bins_) {
      count += std::ranges::count_if(bin, [&](const Dot& dot) {
        return std::ranges::min(dot.at) >= static_cast<float>(reach_) && !Culled(dot);
      });
    }
    return count;
  }

 private:
  size_t Bin(int x, int y, int z) const { return (static_cast<size_t>(z) * side_ + y) * side_ + x; }

  void RollRow(int y, int z) {
    constexpr auto kOdds = static_cast<uint64_t>(0.0039 * 0x1p64);
    const uint64_t row = Hash(1, y, z);
    for (int x = 0, end = kViewLy + reach_; x < end; ++x) {
      const uint64_t roll = Hash(row, x);
      if (roll >= kOdds) continue;
      const uint64_t key = Hash(2, roll);
      const auto inside = [&](int sector, int shift) {
        return static_cast<float>(sector) + static_cast<float>(key >> shift & 4095) / 4096;
      };
      bins_[Bin(x >> bin_bits_, y >> bin_bits_, z >> bin_bits_)].push_back(
          {{inside(x, 0), inside(y, 12), inside(z, 24)}, key});
    }
  }

  bool Culled(const Dot& dot) const {
    const std::array<int, 3> sector{static_cast<int>(dot.at[0]), static_cast<int>(dot.at[1]),
                                    static_cast<int>(dot.at[2])};
    const auto beats = [&](const Dot& other) {
      if (static_cast<int>(other.at[0]) > sector[0] || static_cast<int>(other.at[1]) > sector[1] ||
          static_cast<int>(other.at[2]) > sector[2] || &other == &dot) {
        return false;
      }
      float squared = 0;
      for (int axis = 0; axis < 3; ++axis)
        squared += (dot.at[axis] - other.at[axis]) * (dot.at[axis] - other.at[axis]);
      return squared < static_cast<float>(reach_ * reach_) &&
             UnitInterval(Hash(dot.key, other.key)) * squared * squared < 16;
    };
    for (int z = (sector[2] - reach_) >> bin_bits_; z <= sector[2] >> bin_bits_; ++z) {
      for (int y = (sector[1] - reach_) >> bin_bits_; y <= sector[1] >> bin_bits_; ++y) {
        for (int x = (sector[0] - reach_) >> bin_bits_; x <= sector[0] >> bin_bits_; ++x) {
          if (std::ranges::any_of(bins_[Bin(x, y, z)], beats)) return true;
        }
      }
    }
    return false;
  }

  int reach_;
  int bin_bits_;
  int side_;
  std::vector<std::vector<Dot>> bins_;
};

void Baseline(benchmark::State& state, int reach_ly) {
  int64_t stars = 0;
  for ([[maybe_unused]] auto round : state) stars += SectorScan(reach_ly).CountSurvivors();
  state.SetItemsProcessed(stars);
}
BENCHMARK_CAPTURE(Baseline, uniform, 4)->Unit(benchmark::kMillisecond);
BENCHMARK_CAPTURE(Baseline, wide, 50)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace farfield
