#include "search/dust.h"

#include <algorithm>
#include <cmath>

#include "generate/galaxy/density.h"

namespace farfield {
namespace {

// In stars: making a feature, and finding the galaxy at a place.
constexpr double kFeatureCost = 30;
constexpr double kGalaxySearchCost = 200;

Vec3 Difference(const Vec3& to, const Vec3& from) {
  return {to[0] - from[0], to[1] - from[1], to[2] - from[2]};
}

Vec3 Towards(const Vec3& from, const Vec3& line, double share) {
  return {from[0] + line[0] * share, from[1] + line[1] * share, from[2] + line[2] * share};
}

Vec3 CentreLy(const Feature& feature) {
  return {feature.centre[0] * double{kQuantumLy}, feature.centre[1] * double{kQuantumLy},
          feature.centre[2] * double{kQuantumLy}};
}

}  // namespace

GalaxyDust::GalaxyDust(const GalaxyField& galaxy_field, const Galaxy& galaxy, const Box& part)
    : galaxy_(galaxy),
      list_(galaxy_field.FeaturesTouching(galaxy, part)),
      square_ly_(700 * std::max(galaxy.radius_ly / kUsualRadiusLy, 1.0)) {
  std::vector<uint32_t> dusty;
  for (uint32_t i = 0; i < list_.features.size(); ++i) {
    const Feature& feature = *list_.features[i];
    if (feature.dust == 0 && feature.clears == 0 && feature.glow == 0) continue;
    const Vec3 own = galaxy_.ToOwn(CentreLy(feature));
    if (dusty.empty()) low_ = high_ = own;
    dusty.push_back(i);
    for (int axis = 0; axis < 3; ++axis) {
      low_[axis] = std::min(low_[axis], own[axis] - feature.radius_ly);
      high_[axis] = std::max(high_[axis], own[axis] + feature.radius_ly);
    }
  }
  if (dusty.empty()) return;
  columns_ = Square(high_[0], 0) + 1;
  squares_.resize(static_cast<size_t>(columns_) * (Square(high_[1], 1) + 1));
  for (const uint32_t i : dusty) {
    const Vec3 own = galaxy_.ToOwn(CentreLy(*list_.features[i]));
    // A little wider, for rounding.
    const float radius = list_.features[i]->radius_ly + 1;
    const Ball ball{
        {static_cast<float>(own[0]), static_cast<float>(own[1]), static_cast<float>(own[2])},
        radius * radius,
        i};
    // A line is sampled once for each square's width, so it may pass half of that from a sample.
    const double reach = radius + square_ly_ / 2;
    for (int y = Square(own[1] - reach, 1); y <= Square(own[1] + reach, 1); ++y) {
      for (int x = Square(own[0] - reach, 0); x <= Square(own[0] + reach, 0); ++x) {
        squares_[y * columns_ + x].push_back(ball);
      }
    }
  }
}

int GalaxyDust::Square(double own_ly, int axis) const {
  return static_cast<int>((std::clamp(own_ly, low_[axis], high_[axis]) - low_[axis]) / square_ly_);
}

bool GalaxyDust::Clip(Vec3& from, Vec3& to) const {
  const double extent_squared = galaxy_.extent_ly() * galaxy_.extent_ly();
  if (std::max(Dot(from, from), Dot(to, to)) <= extent_squared) return true;
  // Measuring from the nearer end keeps the digits.
  Vec3& near = Dot(from, from) < Dot(to, to) ? from : to;
  Vec3& far = &near == &from ? to : from;
  const Vec3 line = Difference(far, near);
  const double squared = Dot(line, line);
  if (squared == 0) return false;
  const double closest = -Dot(near, line) / squared;
  const Vec3 middle = Towards(near, line, closest);
  const double half = std::sqrt(std::max(extent_squared - Dot(middle, middle), 0.0) / squared);
  const double first = std::max(closest - half, 0.0);
  const double last = std::min(closest + half, 1.0);
  far = Towards(near, line, last);
  near = Towards(near, line, first);
  return first < last;
}

const std::vector<const Feature*>& GalaxyDust::Crossed(const Vec3& from, const Vec3& to) {
  crossed_.clear();
  const Vec3 start = galaxy_.ToOwn(from);
  const Vec3 line = Difference(galaxy_.ToOwn(to), start);
  const double length = Length(line);
  if (squares_.empty() || length == 0) return crossed_;
  double first = 0;
  double last = 1;
  for (int axis = 0; axis < 3; ++axis) {
    const double rate = std::copysign(std::max(std::abs(line[axis]), 1e-9), line[axis]);
    const double at_low = (low_[axis] - start[axis]) / rate;
    const double at_high = (high_[axis] - start[axis]) / rate;
    first = std::max(first, std::min(at_low, at_high));
    last = std::min(last, std::max(at_low, at_high));
  }
  if (first > last) return crossed_;

  hits_.clear();
  const Vec3 direction = Scaled(line, 1 / length);
  const double across = std::sqrt(line[0] * line[0] + line[1] * line[1]) * (last - first);
  const int samples = static_cast<int>(across / square_ly_) + 1;
  for (int sample = 0; sample < samples; ++sample) {
    const Vec3 at = Towards(start, line, first + (last - first) * (sample + 0.5) / samples);
    for (const Ball& ball : squares_[Square(at[1], 1) * columns_ + Square(at[0], 0)]) {
      const Vec3 offset = Difference({ball.centre[0], ball.centre[1], ball.centre[2]}, start);
      const double along = std::clamp(Dot(offset, direction), 0.0, length);
      const Vec3 miss = Towards(offset, direction, -along);
      if (Dot(miss, miss) < ball.radius_squared) hits_.push_back(ball.feature);
    }
  }
  std::ranges::sort(hits_);
  hits_.erase(std::unique(hits_.begin(), hits_.end()), hits_.end());
  for (const uint32_t hit : hits_) crossed_.push_back(list_.features[hit]);
  return crossed_;
}

float GalaxyDust::Along(Vec3 from, Vec3 to) {
  if (!Clip(from, to)) return 0;
  return Extinction(galaxy_, Crossed(from, to), from, to);
}

DustView::DustView(const GalaxyField& galaxy_field, const Position& eye, double reach_ly,
                   Budget& budget)
    : galaxy_field_(galaxy_field),
      eye_(eye),
      reach_(Box::Around(eye, reach_ly)),
      budget_(budget),
      own_(Around(eye)) {}

GalaxyDust* DustView::Around(const Position& position) {
  if (!galaxy_field_.home()) return nullptr;
  if (last_ && Length(position - last_->galaxy().centre) < last_->galaxy().extent_ly())
    return last_;
  budget_.Spend(kGalaxySearchCost);
  const std::vector<Galaxy> found = galaxy_field_.GalaxiesTouching(Box::Around(position, 0));
  if (found.empty()) return nullptr;
  const auto [entry, added] =
      galaxies_.try_emplace(found[0].sector, galaxy_field_, found[0], reach_);
  if (added) budget_.Spend(kFeatureCost * static_cast<double>(entry->second.features()));
  return last_ = &entry->second;
}

double DustView::To(const Position& star) {
  const auto through = [&](GalaxyDust* dust) -> double {
    if (!dust) return 0;
    return dust->Along(eye_ - dust->galaxy().centre, star - dust->galaxy().centre);
  };
  GalaxyDust* const theirs = Around(star);
  return through(own_) + (theirs == own_ ? 0 : through(theirs));
}

}  // namespace farfield
