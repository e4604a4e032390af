#include "search/outward.h"

#include <algorithm>
#include <cmath>
#include <tuple>

namespace farfield {
namespace {

// In stars: bounding the density in a box, and starting to generate one.
constexpr double kBoundCost = 100;
constexpr double kBoxCost = 500;

}  // namespace

bool Outward::Part::operator<(const Part& other) const {
  return std::tie(other.distance_ly, other.box.low) < std::tie(distance_ly, box.low);
}

Outward::Outward(const StarField& stars, const Position& centre, double first_ly, Judge judge)
    : centre_(centre), judge_(std::move(judge)), world_(stars.bounds()), reached_ly_(first_ly) {
  if (stars.scatter().rules().dimensions == 2) {
    world_.low[2] = 0;
    world_.high[2] = 1;
  }
  Add(Box::Around(centre_, reached_ly_));
}

void Outward::Add(const Box& box) {
  const Box inside = box.Intersect(world_);
  if (inside.Empty()) return;
  waiting_.push_back({inside.DistanceLy(centre_), inside});
  std::push_heap(waiting_.begin(), waiting_.end());
}

void Outward::AddShell() {
  const Box inner = Box::Around(centre_, reached_ly_);
  reached_ly_ *= 2;
  Box rest = Box::Around(centre_, reached_ly_);
  for (int axis = 0; axis < 3; ++axis) {
    Box below = rest;
    Box above = rest;
    below.high[axis] = rest.low[axis] = inner.low[axis];
    above.low[axis] = rest.high[axis] = inner.high[axis];
    Add(below);
    Add(above);
  }
}

std::optional<Box> Outward::Next(double within_ly) {
  within_ly = std::min(within_ly, Length(world_.SizeLy()));
  while (true) {
    const double nearest_ly = waiting_.empty() ? INFINITY : waiting_.front().distance_ly;
    if (reached_ly_ < std::min(within_ly, nearest_ly)) {
      AddShell();
      continue;
    }
    if (nearest_ly > within_ly) return std::nullopt;
    std::pop_heap(waiting_.begin(), waiting_.end());
    const Box box = waiting_.back().box;
    waiting_.pop_back();
    const Verdict verdict = judge_(box);
    if (verdict == Verdict::kFits) return box;
    if (verdict == Verdict::kEmpty) continue;
    for (const Box& half : box.Halves()) Add(half);
  }
}

Outward::Verdict FitStars(const StarField& stars, const Box& box, int min_luminosity_step,
                          double most_stars, Budget& budget) {
  using enum Outward::Verdict;
  budget.Spend(kBoundCost);
  const double most = stars.Most(box, min_luminosity_step);
  const double width_ly = std::ranges::max(box.SizeLy());
  // The bound of a narrow box leaves out features, so even 0 does not make that one empty.
  if (width_ly > Field::kWidestLy) return most == 0 ? kEmpty : kTooLarge;
  const double widest_ly =
      std::ldexp(1, StarField::kMaxBoxStepBits - 1 + stars.scatter().step_log2_ly());
  return most <= most_stars && width_ly <= widest_ly ? kFits : kTooLarge;
}

void GenerateWithin(const StarField& stars, const Box& box, LuminosityRange range, Budget& budget,
                    StarBatch& batch) {
  // The work is that of whole bands, and of all the brighter ones.
  stars.Generate(box, {.low = BandFloorStep(BandOfStep(range.low))}, batch);
  budget.Spend(kBoxCost + static_cast<double>(batch.count));
  batch.KeepIf([&](size_t row) {
    const auto step = static_cast<int>(batch.luminosity_step[row]);
    return step >= range.low && step < range.high;
  });
}

}  // namespace farfield
