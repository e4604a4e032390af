#include "generate/galaxy/field.h"

#include <algorithm>
#include <cmath>

namespace farfield {

static_assert(Field::kWidestLy * 1.74 < GalaxyField::kGapLy);

Field Field::Within(const Box& box) const {
  Field local = Narrowed(box);
  if (local.galaxy_) local.Bound(box);
  return local;
}

Field Field::Narrowed(const Box& box) const {
  Field local(*galaxy_field_, band_, cap_, detail_);
  if (!galaxy_field_->home()) {
    local.range_.low = local.range_.high = DownToBand(Uniform());
    return local;
  }
  local.galaxy_ = galaxy_;
  if (!galaxy_) {
    constexpr double kSurelySome = 1000;
    const bool crowded = galaxy_field_->MostGalaxies(box) > kSurelySome;
    const std::vector<Galaxy> galaxies =
        crowded ? std::vector<Galaxy>() : galaxy_field_->GalaxiesTouching(box);
    if (!crowded && galaxies.empty()) return local;
    if (std::ranges::max(box.SizeLy()) > kWidestLy) {
      local.range_.high = cap_;
      return local;
    }
    local.galaxy_ = std::make_shared<const std::pair<Galaxy, FeatureList>>(
        galaxies[0], detail_ == Detail::kSmooth
                         ? FeatureList()
                         : galaxy_field_->FeaturesTouching(galaxies[0], box));
  }
  const QuantaBox bounds(local.galaxy_->first, box);
  for (const Feature* feature : galaxy_ ? features_ : local.galaxy_->second.features) {
    if (feature->radius_ly > 0 && bounds.Touches(*feature)) local.features_.push_back(feature);
  }
  return local;
}

void Field::Bound(const Box& box) {
  const Galaxy& galaxy = galaxy_->first;
  const DensityBounds smooth = SmoothBounds(galaxy, box);
  const QuantaBox bounds(galaxy, box);
  Densities most{};
  Densities middling{};
  for (const Feature* feature : features_) {
    const float nearest_ly = std::sqrt(bounds.SquaredDistanceLy(*feature));
    const float peak = feature->Ceiling(nearest_ly * 0.999F) * 1.001F;
    const float farther =
        feature->Ceiling(nearest_ly + static_cast<float>(Length(box.SizeLy())) / 2);
    for (int i = 0; i < kPopulations; ++i) {
      most[i] = std::max(most[i], peak * feature->adds[i]);
      middling[i] = std::max(middling[i], farther * feature->adds[i]);
    }
  }
  const double low = DownToBand(smooth.low);
  const double high = DownToBand(smooth.high);
  const double peak = DownToBand(most);
  range_.low = std::min(low + DownToBand(middling), cap_);
  range_.high = std::min(high + peak, cap_);
  // A disc changes fastest across its plane, and a feature alike in all directions.
  const double flatness = galaxy.shape == Shape::kElliptical ? 0 : peak > high - low ? 0.5 : 6;
  for (int axis = 0; axis < 3; ++axis)
    range_.steepness[axis] = 1 + flatness * std::abs(galaxy.axes[2][axis]);
}

Densities Field::Uniform() const {
  Densities densities = galaxy_field_->rules().uniform_mix;
  for (float& density : densities)
    density *= static_cast<float>(galaxy_field_->settings().density_per_ly3);
  return densities;
}

void Field::Evaluate(const Points& points, DensityColumns& densities) const {
  if (galaxy_) return DensitiesAt(galaxy_->first, features_, points, densities);
  const Densities even = At(points.origin);
  for (int i = 0; i < kPopulations; ++i) {
    float* column = densities[i].Reserve(points.count);
    // Columns are padded, and GCC fills with vectors only if it sees that they fit the count.
    for (size_t row = 0; row < (points.count + 15) / 16 * 16; ++row) column[row] = even[i];
  }
}

Densities Field::At(const Position& position) const {
  if (galaxy_) return DensitiesAt(galaxy_->first, features_, position);
  return galaxy_field_->home() ? Densities{} : Uniform();
}

}  // namespace farfield
