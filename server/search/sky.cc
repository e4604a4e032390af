#include "search/sky.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/portable_math.h"
#include "generate/galaxy/spectral.h"
#include "search/dust.h"
#include "search/outward.h"

namespace farfield {
namespace {

constexpr double kTenParsecsLy = 32.6156;
constexpr double kSunBolometricMagnitude = 4.74;
// In stars. A block takes longer than this, but a higher charge would refuse skies between the
// galaxies that the usual limit has always allowed.
constexpr double kSurveyBlockCost = 20;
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

void AddSeen(const StarBatch& batch, const Position& eye, double magnitude, DustView& dust,
             Budget& budget, std::vector<SeenStar>& seen) {
  const double sun_reach_ly = VisibleWithinLy(1, magnitude);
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
  std::vector<SeenStar> seen;
  DustView dust(stars.galaxy_field(), eye, std::ranges::max(reach_ly), budget);
  const double widest_ly =
      std::ldexp(1, StarField::kMaxBoxStepBits - 1 + stars.scatter().step_log2_ly());
  StarBatch batch;
  // Each shell is generated down to the dimmest band that can be seen from within it.
  Shell shell{.centre = eye, .outer_ly = 0};
  for (int band = kBands - 1; band >= 0; --band) {
    if (reach_ly[band] <= shell.outer_ly) continue;
    shell.inner_ly = std::exchange(shell.outer_ly, reach_ly[band]);
    Outward parts(stars, eye, shell.outer_ly, [&](const Box& box) {
      if (box.FarthestLy(eye) <= shell.inner_ly) return Outward::Verdict::kEmpty;
      if (std::ranges::max(box.SizeLy()) <= widest_ly) return Outward::Verdict::kFits;
      const bool empty =
          FitStars(stars, box, BandFloorStep(band), 0, budget) == Outward::Verdict::kEmpty;
      return empty ? Outward::Verdict::kEmpty : Outward::Verdict::kTooLarge;
    });
    while (const std::optional<Box> part = parts.Next(shell.outer_ly)) {
      stars.Survey(*part, shell, {.low = BandFloorStep(band)}, batch, [&] {
        budget.Spend(kSurveyBlockCost + static_cast<double>(batch.count));
        AddSeen(batch, eye, magnitude, dust, budget, seen);
        batch.count = 0;
      });
    }
  }
  return seen;
}

}  // namespace farfield
