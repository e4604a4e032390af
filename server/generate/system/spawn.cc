#include "generate/system/spawn.h"

#include <algorithm>
#include <vector>

#include "generate/galaxy/spectral.h"

namespace farfield {

std::optional<Star> FindSpawnStar(const StarField& stars,
                                  const std::function<bool(const Star&)>& suits) {
  constexpr int kFarthestLy = 8192;
  constexpr LuminosityRange kSunLike{kSolarLuminosityStep - 150, kSolarLuminosityStep + 150};
  const Position& site = stars.galaxy_field().spawn_site();
  StarBatch batch;
  for (int radius_ly = 32; radius_ly <= kFarthestLy; radius_ly *= 2) {
    stars.Generate(Box::Around(site, radius_ly), kSunLike, batch);
    std::vector<Star> near;
    for (size_t row = 0; row < batch.count; ++row) {
      const Star star = batch[row];
      if (star.star_count == 1 && star.population != kNewborn &&
          KindOfType(star.type) == StarKind::kDwarf && SpectralTypes()[star.type][0] == 'G' &&
          Length(star.position - site) < radius_ly) {
        near.push_back(star);
      }
    }
    std::ranges::sort(near, {}, [&](const Star& star) {
      return std::pair(Length(star.position - site), star.position);
    });
    if (const auto found = std::ranges::find_if(near, suits); found != near.end()) return *found;
  }
  return std::nullopt;
}

}  // namespace farfield
