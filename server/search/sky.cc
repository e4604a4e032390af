#include "search/sky.h"

#include <algorithm>
#include <cmath>

#include "core/portable_math.h"
#include "generate/galaxy/spectral.h"
#include "search/dust.h"
#include "search/outward.h"

namespace farfield {
namespace {

constexpr double kTenParsecsLy = 32.6156;
constexpr double kSunBolometricMagnitude = 4.74;
constexpr double kFirstLy = 16;
// A box is split until it is narrow for its distance, or has too few stars to be worth it.
constexpr double kWidthOverDistance = 0.45;
constexpr double kFewStars = 5000;
constexpr double kMostPartStars = 1e6;
// In stars: following the line to a star through the dust, and keeping the star.
constexpr double kSightCost = 20;
// Of the stars in a band's cube, about this many would be seen if there were no dust.
constexpr double kSightShare = 0.25;

double ReachLy(double absolute_magnitude, double magnitude) {
  return kTenParsecsLy * Exp10((magnitude - absolute_magnitude) / 5);
}

double BandReachLy(const StarField& stars, int band, double magnitude) {
  return ReachLy(stars.populations().brightest_magnitude[band], magnitude);
}

}  // namespace

double ApparentMagnitude(double luminosity_solar, double temperature_k, double distance_ly) {
  const double tens = distance_ly / kTenParsecsLy;
  return AbsoluteMagnitude(luminosity_solar / (tens * tens), temperature_k);
}

double VisibleWithinLy(double luminosity_solar, double magnitude) {
  return ReachLy(kSunBolometricMagnitude, magnitude) * std::sqrt(luminosity_solar);
}

double SkyCost(const StarField& stars, const Position& eye, double magnitude) {
  double generated = 0;
  for (int band = 0; band < kBands; ++band) {
    generated +=
        stars.Estimate(Box::Around(eye, BandReachLy(stars, band, magnitude)), BandFloorStep(band));
  }
  return generated * (1 + kSightShare * kSightCost);
}

std::vector<SeenStar> GeneratedSky(const StarField& stars, const Position& eye, double magnitude,
                                   Budget& budget) {
  std::array<double, kBands> reach_ly;
  for (int band = 0; band < kBands; ++band) reach_ly[band] = BandReachLy(stars, band, magnitude);
  // Each box is generated once, down to the dimmest band that can be seen from its nearest point.
  const auto dimmest_step = [&](const Box& box) {
    const double distance_ly = box.DistanceLy(eye);
    int band = kBands - 1;
    while (band > 0 && reach_ly[band] < distance_ly) --band;
    return BandFloorStep(band);
  };
  Outward parts(stars, eye, kFirstLy, [&](const Box& box) {
    const bool narrow = std::ranges::max(box.SizeLy()) <= kWidthOverDistance * box.DistanceLy(eye);
    return FitStars(stars, box, dimmest_step(box), narrow ? kMostPartStars : kFewStars, budget);
  });

  std::vector<SeenStar> seen;
  const double farthest_ly = std::ranges::max(reach_ly);
  DustView dust(stars.galaxy_field(), eye, farthest_ly, budget);
  const double sun_reach_ly = VisibleWithinLy(1, magnitude);
  StarBatch batch;
  while (const std::optional<Box> part = parts.Next(farthest_ly)) {
    GenerateWithin(stars, *part, {.low = dimmest_step(*part)}, budget, batch);
    const Offsets offsets(batch, eye);
    for (size_t row = 0; row < batch.count; ++row) {
      const double squared = Dot(offsets[row], offsets[row]);
      const double luminosity = LuminositySolar(static_cast<int>(batch.luminosity_step[row]));
      if (squared == 0 || squared > luminosity * sun_reach_ly * sun_reach_ly) continue;
      const double clear =
          ApparentMagnitude(luminosity, batch.temperature_k[row], std::sqrt(squared));
      if (clear > magnitude) continue;
      budget.Spend(kSightCost);
      const Star star = batch[row];
      if (const double dimmed = clear + dust.To(star.position); dimmed <= magnitude)
        seen.push_back({star, dimmed});
    }
  }
  return seen;
}

}  // namespace farfield
