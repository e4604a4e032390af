#include "generate/galaxy/realms.h"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "core/portable_math.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/galaxy/realms.cc"
#include <hwy/foreach_target.h>

#include "core/noise-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {

HWY_INLINE Floats InRadii(const double* offsets_ly, double start_ly, double per_ly) {
  std::array<float, kLanes> radii;
  for (size_t lane = 0; lane < kLanes; ++lane)
    radii[lane] = static_cast<float>((start_ly + offsets_ly[lane]) * per_ly);
  return Clamp(Load(radii.data()), -8, 8);
}

// Gives a realm each place that lies deeper in it than in the realm that has it. A depth is the
// square of how far out a place is, where the outline is 1. Of equals, the earlier realm wins.
void Contest(const std::array<Column<double>, 3>& offsets, size_t count, const Vec3& start,
             double per_ly, uint32_t seed, float swing, int32_t realm, float* deepest,
             int32_t* realms) {
  const Floats least_outline = Exp2(All(-2 * swing)) * 0.999F;
  for (size_t i = 0; i < count; i += kLanes) {
    const Mask used = Remaining(count - i);
    const Floats x = Select(used, InRadii(&offsets[0][i], start[0], per_ly), All(8.F));
    const Floats y = Select(used, InRadii(&offsets[1][i], start[1], per_ly), All(8.F));
    const Floats z = Select(used, InRadii(&offsets[2][i], start[2], per_ly), All(8.F));
    const Floats square = x * x + y * y + z * z;
    const Floats best = Load(deepest + i);
    if (None(hn::AndNot(Less(best, square * least_outline), used))) continue;
    // Two noises of two dimensions, slanted against each other, pass for one of three.
    const Floats lobes = Noise(x * 1.2F + z * 0.8F + 0.3F, y * 1.2F - z * 0.5F + 0.6F, seed);
    const Floats bays =
        FractalNoise(y * 2.6F + z * 1.5F + 0.2F, x * 2.6F - z * 1.7F + 0.7F, seed + 1, 4);
    const Floats depth = square * Exp2(Clamp(lobes * 1.5F + bays * 0.8F, -1, 1) * (2 * swing));
    const Ints holder = Load(realms + i);
    const Mask wins =
        hn::Or(Less(depth, best), hn::AndNot(Less(best, depth), Less(All(realm), holder)));
    Store(Select(wins, All(realm), holder), realms + i);
    Store(hn::Min(depth, best), deepest + i);
  }
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farfield {

HWY_EXPORT(Contest);

Realms::Realms(uint64_t seed, const std::vector<RealmRule>& rules, const Position& spawn,
               int dimensions)
    : by_standing_(rules.size()), spawn_(spawn) {
  for (const RealmRule& rule : rules) {
    // In whole light years, so that an offset from it has the same bits however it is reached.
    Position centre = (rule.from_spawn ? spawn : Position()) + rule.centre_ly;
    for (Ticks& coordinate : centre.axes)
      coordinate = (coordinate + kTicksPerLy / 2) & -kTicksPerLy;
    if (dimensions == 2) centre[2] = 0;
    const double swing = 0.9 * rule.raggedness;
    const double reach = Exp(swing * kLn2) * 1.001;
    shapes_.push_back(
        {{centre, rule.radius_ly / reach, rule.radius_ly * reach},
         rule.radius_ly,
         static_cast<float>(swing),
         static_cast<uint32_t>(Hash(Hash(seed, "realms"), std::string_view(rule.name))),
         rule.priority,
         rule.revision});
  }
  std::iota(by_standing_.begin(), by_standing_.end(), 0);
  std::ranges::stable_sort(by_standing_, {}, [&](int realm) { return shapes_[realm].standing(); });
}

bool Realms::MayReach(int realm, const Box& box) const {
  const Ball& ball = BallOf(realm);
  const auto reach = FromLy(ball.outer_ly);
  for (int axis = 0; axis < 3; ++axis) {
    if (ball.centre[axis] + reach < box.low[axis] || ball.centre[axis] - reach > box.high[axis])
      return false;
  }
  return box.DistanceLy(ball.centre) < ball.outer_ly;
}

void Realms::FindRivals(const Box& box, int revision, std::vector<int>& rivals) const {
  rivals.clear();
  for (const int realm : by_standing_) {
    if (shapes_[realm].revision <= revision && MayReach(realm, box)) rivals.push_back(realm);
  }
}

bool Realms::IsSettled(const Box& box, const std::vector<int>& rivals) const {
  if (rivals.empty()) return true;
  const Shape& first = shapes_[rivals[0]];
  return (rivals.size() == 1 || shapes_[rivals[1]].standing() != first.standing()) &&
         box.FarthestLy(first.ball.centre) < first.ball.inner_ly;
}

int Realms::At(const Position& position, int revision) const {
  if (shapes_.empty()) return kNone;
  thread_local std::array<Column<double>, 3> offsets;
  thread_local Column<int32_t> realms;
  for (Column<double>& axis : offsets) *axis.Reserve(1) = 0;
  AtEach({position, position}, position, offsets, 1, realms, revision);
  return realms[0];
}

void Realms::AtEach(const Box& box, const Position& origin,
                    const std::array<Column<double>, 3>& offsets, size_t count,
                    Column<int32_t>& realms, int revision) const {
  thread_local std::vector<int> rivals;
  FindRivals(box, revision, rivals);
  const bool settled = IsSettled(box, rivals);
  std::fill_n(realms.Reserve(count), count, settled && !rivals.empty() ? rivals[0] : kNone);
  if (settled) return;

  // With the likeliest first, most places are settled before the others' outlines are needed.
  std::ranges::sort(rivals, {}, [&](int realm) {
    const Shape& shape = shapes_[realm];
    return std::pair(shape.standing(), Length(origin - shape.ball.centre) / shape.radius_ly);
  });
  thread_local Column<float> deepest;
  std::fill_n(deepest.Reserve(count), count, 1.F);
  for (size_t rank = 0; rank < rivals.size(); ++rank) {
    const Shape& shape = shapes_[rivals[rank]];
    if (rank > 0 && shape.standing() != shapes_[rivals[rank - 1]].standing()) {
      for (size_t i = 0; i < count; ++i) deepest[i] = realms[i] == kNone ? 1 : -1;
    }
    HWY_DYNAMIC_DISPATCH(Contest)
    (offsets, count, origin - shape.ball.centre, 1 / shape.radius_ly, shape.seed, shape.swing,
     rivals[rank], deepest.data(), realms.data());
  }
}

void Realms::AtEach(const Box& box, const StarBatch& stars, Column<int32_t>& realms) const {
  thread_local std::array<Column<double>, 3> offsets;
  thread_local std::vector<int> rivals;
  FindRivals(box, kNewest, rivals);
  const double step_ly = ToLy(PowerOfTwoLy(stars.step_log2_ly));
  for (int axis = 0; axis < 3 && !IsSettled(box, rivals); ++axis) {
    double* along = offsets[axis].Reserve(stars.count);
    for (size_t row = 0; row < stars.count; ++row) along[row] = stars.steps[axis][row] * step_ly;
  }
  AtEach(box, stars.origin, offsets, stars.count, realms);
}

}  // namespace farfield
#endif
