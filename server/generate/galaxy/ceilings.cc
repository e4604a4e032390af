#include "generate/galaxy/ceilings.h"

#include <bitset>
#include <cmath>
#include <numeric>

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/galaxy/ceilings.cc"
#include <hwy/foreach_target.h>

#include "generate/galaxy/shape-inl.h"
#include "generate/scatter/points-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {
namespace {

using Table = Ceilings::Table;
constexpr int kSide = Ceilings::kSide;
constexpr int kColumns = Ceilings::kColumns;
constexpr int kSlabs = Ceilings::kSlabs;
constexpr int kRings = Ceilings::kRings;
// Covers the rounding in the formulas and in their bounds.
constexpr float kSlack = 1.002F;

template <size_t kCount>
float Sum(const std::array<float, kCount>& values) {
  return std::accumulate(values.begin(), values.end(), 0.F);
}

// A value for each population's disc, and one for the spheroid.
template <size_t kCount>
struct Bounds {
  ByPopulation<std::array<float, kCount>> discs;
  std::array<float, kCount> spheroid;
};

// A block's place in its galaxy, in quanta along the world's axes.
struct Frame {
  const Galaxy& galaxy;
  std::array<float, 3> low;
  std::array<float, 3> size;
  float per_step;
  // Covers the rounding of places.
  float pad;

  HWY_INLINE Interval Whole(int axis) const {
    return {All(low[axis] - pad), All(low[axis] + size[axis] + pad)};
  }
};

// For a rectangle of this width and height along the world's x and y.
CornerNoise NoiseOver(const Galaxy& galaxy, double width, double height) {
  CornerNoise noise;
  if (galaxy.axes[0][2] != 0 || galaxy.axes[1][2] != 0) return noise;
  for (int own = 0; own < 2; ++own) {
    const double across = galaxy.axes[own][0] * width;
    const double up = galaxy.axes[own][1] * height;
    noise.corners[0][own] = static_cast<float>((across + up) / (std::abs(across) + std::abs(up)));
    noise.corners[1][own] = static_cast<float>((across - up) / (std::abs(across) + std::abs(up)));
  }
  return noise;
}

// Also guesses the mean of each over the block.
Bounds<kColumns> BoundColumns(const Frame& frame, const Densities& shares, float reach,
                              Bounds<1>& means) {
  const Galaxy& galaxy = frame.galaxy;
  const float grown = frame.pad + reach * frame.per_step;
  const CornerNoise noise =
      NoiseOver(galaxy, frame.size[0] / kSide + 2 * grown, frame.size[1] / kSide + 2 * grown);
  Bounds<kColumns> highs;
  // Sixteen partial sums on every target give the same bits, and so the same blocks.
  std::array<std::array<float, 16>, kPopulations + 1> sums{};
  for (int32_t first = 0; first < kColumns; first += kLanes) {
    const auto part = [&](int axis, Ints index) HWY_ATTR {
      const float width = frame.size[axis] / kSide;
      const Floats from = ToFloats(index) * width + frame.low[axis];
      return Interval{from - grown, from + (width + grown)};
    };
    const Ints column = hn::Iota(kInts, first);
    const Point<Interval> at = InOwnFrame<Interval>(
        galaxy,
        {part(0, column & All(kSide - 1)),
         part(1, hn::ShiftRight<std::countr_zero(unsigned{kSide})>(column)), frame.Whole(2)});
    const Disc<Interval> disc = DiscAt(galaxy, at.x, at.y, noise);
    const auto keep = [&](Interval bound, float weight, float* to,
                          std::array<float, 16>& sum) HWY_ATTR {
      Store(bound.high * (weight * kSlack), to + first);
      float* part_sum = &sum[first % sum.size()];
      Store(Load(part_sum) + Root(hn::Max(bound.low, All(0.F)) * bound.high) * weight, part_sum);
    };
    for (int p = 0; p < kPopulations; ++p)
      keep(disc.stars[p], shares[p], highs.discs[p].data(), sums[p]);
    keep(Spheroid(galaxy, at), shares[kOld] * galaxy.density, highs.spheroid.data(), sums.back());
  }
  for (int p = 0; p < kPopulations; ++p) means.discs[p][0] = Sum(sums[p]) / kColumns;
  means.spheroid[0] = Sum(sums.back()) / kColumns;
  return highs;
}

// Also places the slabs in the table, and gives the share of the block that each has.
Bounds<kSlabs> BoundSlabs(const Frame& frame, const Densities& shares, Table& table,
                          std::array<float, kSlabs>& thickness) {
  const Galaxy& galaxy = frame.galaxy;
  // Own z along the middle of the block, and how far from that it may be at the same world z.
  const Vec3 pole = Scaled(galaxy.axes[2], kQuantumLy / galaxy.radius_ly);
  const double foot = Dot(
      pole, {frame.low[0] + frame.size[0] / 2.0, frame.low[1] + frame.size[1] / 2.0, frame.low[2]});
  const double climb = pole[2] * frame.per_step;
  const double spread =
      Dot({std::abs(pole[0]), std::abs(pole[1]), std::abs(pole[2])},
          {frame.size[0] / 2 + frame.pad, frame.size[1] / 2 + frame.pad, frame.pad});
  const float height = table.size[2];
  table.focus = climb == 0 ? 0 : static_cast<float>(std::clamp<double>(-foot / climb, 0, height));
  table.depth = std::max(table.focus, height - table.focus);
  const auto nearest = static_cast<float>(std::abs(foot + climb * table.focus) - spread);

  Point<Interval> at =
      InOwnFrame<Interval>(galaxy, {frame.Whole(0), frame.Whole(1), frame.Whole(2)});
  Bounds<kSlabs> highs;
  for (int32_t first = 0; first < kSlabs; first += kLanes) {
    const auto start = [&](int32_t slab) HWY_ATTR {
      return Square(ToFloats(hn::Iota(kInts, slab))) * (table.depth / (kSlabs * kSlabs));
    };
    const auto within = [&](Floats distance) HWY_ATTR {
      return hn::Min(distance, All(table.focus)) + hn::Min(distance, All(height - table.focus));
    };
    Store((within(start(first + 1)) - within(start(first))) * (1 / height), &thickness[first]);
    // Everything thins out away from the plane.
    const Floats z =
        hn::Max(start(first) * static_cast<float>(std::abs(climb)) + nearest, All(0.F));
    at.z = {z, z};
    const ByPopulation<Floats> discs =
        DiscStarsAt<Floats>(galaxy, {All(1.F), All(1.F), All(1.F), All(1.F)}, z);
    for (int p = 0; p < kPopulations; ++p) Store(discs[p], &highs.discs[p][first]);
    Store(Spheroid(galaxy, at).high * (shares[kOld] * galaxy.density * kSlack),
          &highs.spheroid[first]);
  }
  return highs;
}

void FillSmooth(const Frame& frame, const Densities& shares, float cap, Table& table) {
  Bounds<1> means;
  std::array<float, kSlabs> thickness;
  const Bounds<kColumns> columns = BoundColumns(frame, shares, table.reach, means);
  const Bounds<kSlabs> slabs = BoundSlabs(frame, shares, table, thickness);
  std::array<float, kSlabs> sums;
  std::array<float, kSlabs> guesses;
  std::array<float, kSlabs> peaks;
  for (int first = 0; first < kSlabs; first += kLanes) {
    const ByPopulation<Floats> discs{Load(&slabs.discs[0][first]), Load(&slabs.discs[1][first]),
                                     Load(&slabs.discs[2][first]), Load(&slabs.discs[3][first])};
    const Floats spheroid = Load(&slabs.spheroid[first]);
    const auto over = [&](const auto& bounds, int column) HWY_ATTR {
      return hn::Min((discs[0] * bounds.discs[0][column] + discs[1] * bounds.discs[1][column]) +
                         (discs[2] * bounds.discs[2][column] + discs[3] * bounds.discs[3][column]) +
                         hn::Min(spheroid, All(bounds.spheroid[column])),
                     All(cap));
    };
    Floats sum = All(0.F);
    Floats peak = All(0.F);
    for (int column = 0; column < kColumns; ++column) {
      const Floats ceiling = over(columns, column);
      Store(ceiling, &table.smooth[column * kSlabs + first]);
      sum = sum + ceiling;
      peak = hn::Max(peak, ceiling);
    }
    const Floats share = Load(&thickness[first]);
    Store(peak, &table.slabs[first]);
    Store(peak * share, &peaks[first]);
    Store(sum * share, &sums[first]);
    Store(over(means, 0) * share, &guesses[first]);
  }
  table.mean_slab = Sum(peaks);
  table.mean_smooth = Sum(sums) / kColumns;
  table.mean_density = Sum(guesses);
  table.lines = {};
  for (int column = 0; column < kColumns; ++column) {
    for (float* line : {&table.lines[0][column % kSide], &table.lines[1][column / kSide]})
      *line = std::max(*line, table.smooth[size_t{kSlabs} * column]);
  }
}

// Feature::Ceiling, by the square of the distance in radii.
HWY_INLINE Floats ProfileCeiling(Floats squared, float concentration) {
  const Floats core = 1.F + squared * concentration;
  return Square(hn::Max(1.F - squared, All(0.F))) / (core * Root(core));
}

float SmoothUnder(const Table& table, const Ceilings::Ball& ball) {
  const auto line = [&](int axis, float offset) {
    return static_cast<int>(
        std::clamp((ball.centre[axis] + offset) * kSide / table.size[axis], 0.F, kSide - 1.F));
  };
  const float gap = std::max(std::abs(ball.centre[2] - table.focus) - ball.radius, 0.F);
  const auto slab = static_cast<int>(std::min(std::sqrt(gap / table.depth) * kSlabs, kSlabs - 1.F));
  float most = 0;
  for (int y = line(1, -ball.radius), top = line(1, ball.radius); y <= top; ++y) {
    for (int x = line(0, -ball.radius), right = line(0, ball.radius); x <= right; ++x)
      most = std::max(most, table.smooth[(y * kSide + x) * kSlabs + slab]);
  }
  return most;
}

// Fills in what a ball adds, and gives a rough mean of that over the block.
float FillRings(const Table& table, float peak, float cap, Ceilings::Ball& ball) {
  std::array<float, kRings> means;
  for (int32_t first = 0; first < kRings; first += kLanes) {
    const Floats from = ToFloats(hn::Iota(kInts, first)) * (1.F / kRings);
    const Floats to = from + 1.F / kRings;
    const Floats adds = ProfileCeiling(Square(from), ball.concentration) * peak;
    const Floats next = ProfileCeiling(Square(to), ball.concentration) * peak;
    Store(adds, &ball.adds[first]);
    // A cube of this much of a ball's width has its volume.
    const Floats half = to * (0.8F * ball.radius);
    Floats mean = hn::Min(adds, All(cap)) - hn::Min(next, All(cap));
    for (int axis = 0; axis < 3; ++axis) {
      mean = mean *
             (Clamp(ball.centre[axis] + half, 0, table.size[axis]) -
              Clamp(ball.centre[axis] - half, 0, table.size[axis])) *
             (1 / table.size[axis]);
    }
    Store(mean, &means[first]);
  }
  return Sum(means);
}

void FillBalls(const Frame& frame, Features features, const Densities& shares, float cap,
               Table& table) {
  std::bitset<kPopulations> added;
  table.mean_added = 0;
  table.balls.reserve(features.size());
  for (const Feature* feature : features) {
    float peak = 0;
    for (int p = 0; p < kPopulations; ++p) {
      peak += feature->adds[p] * shares[p] * kSlack;
      if (feature->adds[p] * shares[p] > 0) added.set(p);
    }
    if (peak == 0) continue;
    Ceilings::Ball& ball = table.balls.emplace_back();
    for (int axis = 0; axis < 3; ++axis)
      ball.centre[axis] =
          (static_cast<float>(feature->centre[axis]) - frame.low[axis]) / frame.per_step;
    ball.radius = feature->radius_ly / kQuantumLy / frame.per_step;
    ball.concentration = feature->concentration;
    ball.smooth = SmoothUnder(table, ball);
    table.mean_added += FillRings(table, peak, cap, ball);
  }
  table.overlap = static_cast<int>(std::min(added.count(), table.balls.size()));
}

}  // namespace

void FillTable(const Galaxy& galaxy, Features features, const Densities& shares, float cap,
               const Box& block, int step_log2_ly, int32_t reach, Table& table) {
  const Vec3 low = Scaled(block.low - galaxy.centre, 1 / kQuantumLy);
  const Vec3 size = Scaled(block.SizeLy(), 1 / kQuantumLy);
  Frame frame{.galaxy = galaxy,
              .per_step = std::ldexp(1.F, step_log2_ly - kQuantumLog2Ly),
              .pad = static_cast<float>((Length(low) + Length(size)) * 1e-6 + 2)};
  for (int axis = 0; axis < 3; ++axis) {
    frame.low[axis] = static_cast<float>(low[axis]);
    frame.size[axis] = static_cast<float>(size[axis]);
    table.size[axis] = frame.size[axis] / frame.per_step;
  }
  table.reach = static_cast<float>(reach);
  table.pad = frame.pad / frame.per_step;
  FillSmooth(frame, shares, cap, table);
  FillBalls(frame, features, shares, cap, table);
}

void ThinByTable(const Table& table, const RankLimit& limit, int32_t reach, Points& candidates) {
  const float grown = static_cast<float>(reach) + table.pad;
  const std::array per_step{kSide / table.size[0], kSide / table.size[1],
                            kSlabs * kSlabs / table.depth};
  KeepWhere(candidates, [&](size_t i) HWY_ATTR {
    const Point<Floats> at{ToFloats(Load(&candidates.steps[0][i])),
                           ToFloats(Load(&candidates.steps[1][i])),
                           ToFloats(Load(&candidates.steps[2][i]))};
    const Ints x = Truncate(Clamp(at.x * per_step[0], 0, kSide - 1));
    const Ints y = Truncate(Clamp(at.y * per_step[1], 0, kSide - 1));
    const Ints slab = Truncate(
        Root(Clamp((hn::Abs(at.z - table.focus) - grown) * per_step[2], 0, kSlabs * kSlabs - 1)));
    Floats ceiling =
        hn::GatherIndex(kFloats, table.smooth.data(), (y * All(kSide) + x) * All(kSlabs) + slab);
    for (const Ceilings::Ball& ball : table.balls) {
      const Floats squared = Square(at.x - ball.centre[0]) + Square(at.y - ball.centre[1]) +
                             Square(at.z - ball.centre[2]);
      if (None(Less(squared, All((ball.radius + grown) * (ball.radius + grown))))) continue;
      const Floats radii = Clamp((Root(squared) - grown) * (1 / ball.radius), 0, 1);
      ceiling = ceiling + ProfileCeiling(Square(radii), ball.concentration) * ball.adds[0];
    }
    ceiling = hn::Min(ceiling, All(limit.ceiling));
    return Less(Load(&candidates.level[i]), ceiling * (limit.slope + ceiling * limit.bend));
  });
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farfield {

HWY_EXPORT(FillTable);
HWY_EXPORT(ThinByTable);

Ceilings::Ceilings(const Galaxy& galaxy, Features features, const Densities& shares, double cap,
                   const Box& block, int step_log2_ly, int32_t reach)
    : cap_(cap) {
  HWY_DYNAMIC_DISPATCH(FillTable)
  (galaxy, features, shares, static_cast<float>(cap) * 1.001F, block, step_log2_ly, reach, table_);
  float added = 0;
  for (const Ball& ball : table_.balls) {
    float squared = 0;
    for (int axis = 0; axis < 3; ++axis) {
      const float gap = std::max({-ball.centre[axis], ball.centre[axis] - table_.size[axis], 0.F});
      squared += gap * gap;
    }
    const float rings = (std::sqrt(squared) - table_.pad) / ball.radius * kRings;
    added = std::max(added, ball.adds[static_cast<int>(std::clamp(rings, 0.F, kRings - 1.F))]);
  }
  peak_ = std::min<double>(table_.slabs[0] + added * static_cast<float>(table_.overlap), cap);
  // Slabs already follow a disc that lies across z.
  const bool slabbed = galaxy.shape != Shape::kElliptical && std::abs(galaxy.axes[2][2]) > 0.99;
  const double flatness = galaxy.shape == Shape::kElliptical ? 0 : 6;
  for (int axis = 0; axis < 3; ++axis)
    steepness_[axis] = 1 + flatness * std::abs(galaxy.axes[2][axis]);
  if (slabbed) steepness_[2] = 0.25;
}

DensityRange Ceilings::Work() const {
  // Drawing a candidate only to thin it out costs this share of taking one all the way.
  constexpr double kThinned = 0.15;
  const auto work = [&](double kept, double drawn) {
    return std::min((1 - kThinned) * kept + kThinned * drawn + table_.mean_added, cap_);
  };
  const double least = peak_ * 1e-9;
  return {.low = work(table_.mean_density, table_.mean_density),
          .high = std::max(work(table_.mean_smooth, table_.mean_slab), least),
          .steepness = steepness_,
          .layered = true};
}

void Ceilings::Cover(float density, int32_t reach, std::vector<Patch>& patches) const {
  const float grown = static_cast<float>(reach) + table_.pad + 1;
  const auto add = [&](const std::array<float, 3>& low, const std::array<float, 3>& high) {
    Patch& patch = patches.emplace_back();
    for (int axis = 0; axis < 3; ++axis) {
      const auto cut = [&](float steps) {
        return static_cast<int32_t>(std::clamp(steps, -grown, table_.size[axis] + grown));
      };
      patch.low[axis] = cut(low[axis] - grown);
      patch.high[axis] = cut(high[axis] + grown);
    }
  };
  const auto count_over = [](const auto& falling, float floor) {
    int count = 0;
    for (const float ceiling : falling) count += ceiling > floor ? 1 : 0;
    return static_cast<float>(count);
  };
  if (const float slabs = count_over(table_.slabs, density) / kSlabs; slabs > 0) {
    std::array<float, 3> low{0, 0, table_.focus - table_.depth * slabs * slabs};
    std::array<float, 3> high{0, 0, table_.focus + table_.depth * slabs * slabs};
    for (int axis = 0; axis < 2; ++axis) {
      int first = 0;
      int last = kSide - 1;
      while (first < last && table_.lines[axis][first] <= density) ++first;
      while (last > first && table_.lines[axis][last] <= density) --last;
      low[axis] = table_.size[axis] * static_cast<float>(first) / kSide;
      high[axis] = table_.size[axis] * static_cast<float>(last + 1) / kSide;
    }
    add(low, high);
  }
  for (const Ball& ball : table_.balls) {
    const float needed = (density - ball.smooth) / static_cast<float>(table_.overlap);
    if (ball.adds[0] <= needed) continue;
    const float half = ball.radius * count_over(ball.adds, needed) / kRings;
    const auto& [x, y, z] = ball.centre;
    add({x - half, y - half, z - half}, {x + half, y + half, z + half});
  }
}

void Ceilings::Thin(const RankLimit& limit, int32_t reach, Points& candidates) const {
  HWY_DYNAMIC_DISPATCH(ThinByTable)(table_, limit, reach, candidates);
}

}  // namespace farfield
#endif
