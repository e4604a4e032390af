// Interval arithmetic. A formula that is written once as a template gives values when it is called
// with Floats, and bounds on them over a box when it is called with Intervals. The bounds hold to
// within rounding. Include this after hwy/foreach_target.h.

#if defined(FARFIELD_SCATTER_INTERVAL_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FARFIELD_SCATTER_INTERVAL_INL_H
#undef FARFIELD_SCATTER_INTERVAL_INL_H
#else
#define FARFIELD_SCATTER_INTERVAL_INL_H
#endif

#include "core/noise-inl.h"
#include "core/simd-inl.h"
#include "generate/scatter/heatmap.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {

struct Interval {
  Floats low, high;

  HWY_INLINE Floats Middle() const { return (low + high) * 0.5F; }
  HWY_INLINE Floats Radius() const { return (high - low) * 0.5F; }
};

HWY_INLINE Interval Hull(Floats a, Floats b) { return {hn::Min(a, b), hn::Max(a, b)}; }

HWY_INLINE Interval operator+(Interval a, Interval b) { return {a.low + b.low, a.high + b.high}; }
HWY_INLINE Interval operator-(Interval a, Interval b) { return {a.low - b.high, a.high - b.low}; }
HWY_INLINE Interval operator+(Interval a, float b) { return {a.low + b, a.high + b}; }
HWY_INLINE Interval operator-(Interval a, float b) { return a + -b; }
HWY_INLINE Interval operator*(Interval a, float b) { return Hull(a.low * b, a.high * b); }
HWY_INLINE Interval operator+(float a, Interval b) { return b + a; }
HWY_INLINE Interval operator-(float a, Interval b) { return {a - b.high, a - b.low}; }
HWY_INLINE Interval operator*(float a, Interval b) { return b * a; }
// Only for values that are never negative.
HWY_INLINE Interval operator*(Interval a, Interval b) { return {a.low * b.low, a.high * b.high}; }

HWY_INLINE Floats Square(Floats x) { return x * x; }
HWY_INLINE Interval Square(Interval x) {
  const Floats nearest = hn::Max(hn::Max(x.low, hn::Neg(x.high)), All(0.F));
  return {Square(nearest), hn::Max(Square(x.low), Square(x.high))};
}

HWY_INLINE Floats Root(Floats x) { return hn::Sqrt(x); }
HWY_INLINE Interval Root(Interval x) { return {Root(x.low), Root(x.high)}; }
HWY_INLINE Interval Exp2(Interval x) { return {Exp2(x.low), Exp2(x.high)}; }
HWY_INLINE Interval Log2(Interval x) { return {Log2(x.low), Log2(x.high)}; }

// Goes smoothly from exactly 0 at `from` to exactly 1 at `to`, which may be the lesser.
HWY_INLINE Floats Ramp(Floats x, float from, float to) {
  const Floats t = Clamp((x - from) * (1 / (to - from)), 0, 1);
  return t * t * (3.F - t * 2.F);
}
HWY_INLINE Interval Ramp(Interval x, float from, float to) {
  return Hull(Ramp(x.low, from, to), Ramp(x.high, from, to));
}

// Close to the square of sin(pi x): 0 at whole numbers, and 1 halfway between.
HWY_INLINE Floats Wave(Floats x) { return Ramp(hn::Abs(x - Nearest(x)), 0, 0.5F); }
HWY_INLINE Interval Wave(Interval x) {
  const Floats offset = hn::Abs(x.Middle() - Nearest(x.Middle()));
  return Ramp(Interval{offset - x.Radius(), offset + x.Radius()}, 0, 0.5F);
}

// The direction of (x, y) in turns, from -1/2 to 1/2, good to 1 part in 100,000. An interval may
// run on past those ends, so use it only where a whole turn makes no difference.
HWY_INLINE Floats Turns(Floats x, Floats y) {
  const Floats run = hn::Abs(x);
  const Floats rise = hn::Abs(y);
  const Floats t = (rise - run) / (rise + run + 1e-20F);
  const Floats tt = t * t;
  const Floats first =
      0.125F +
      t * (0.15913362F +
           tt * (-0.05256880F + tt * (0.02867036F + tt * (-0.01354934F + tt * 0.00331416F))));
  return hn::CopySign(Select(Less(x, All(0.F)), 0.5F - first, first), y);
}
HWY_INLINE Interval Turns(Interval x, Interval y) {
  const Floats sine = Root((Square(x.Radius()) + Square(y.Radius())) /
                           (Square(x.Middle()) + Square(y.Middle()) + 1e-20F));
  const Floats spread =
      Select(Less(sine, All(0.99F)), sine * (0.16F + Square(sine) * 0.09F) + 2e-5F, All(1.F));
  const Floats middle = Turns(x.Middle(), y.Middle());
  return {middle - spread, middle + spread};
}

HWY_INLINE Interval Noise(Interval x, Interval y, uint32_t seed) {
  const Floats middle = Noise(x.Middle(), y.Middle(), seed);
  const Floats spread = (x.Radius() + y.Radius()) * kNoiseSlope;
  return {hn::Max(middle - spread, All(-1.F)), hn::Min(middle + spread, All(1.F))};
}

// The two ways in which a formula may take FractalNoise. This one gives values, or quick bounds.
struct PlainNoise {
  template <typename T>
  HWY_INLINE T operator()(T x, T y, uint32_t seed, int octaves, float gain = 0.5F) const {
    return FractalNoise(x, y, seed, octaves, gain);
  }
};

// Bounds from the values at the corners, and from how far noise can bulge between them. They take
// four times as long, but shrink with the square of the width.
struct CornerNoise {
  // Two neighbouring corners, from the middle, as shares of the intervals' radii. A rectangle that
  // is turned fills only part of the intervals. Formulas must scale x and y alike.
  std::array<std::array<float, 2>, 2> corners{{{1, 1}, {1, -1}}};

  HWY_NOINLINE Interval operator()(Interval x, Interval y, uint32_t seed, int octaves,
                                   float gain = 0.5F) const {
    // No second derivative of Noise, in any direction, is over 12.6.
    constexpr float kBend = 13;
    constexpr float kRounding = 1e-3F;
    const Floats squared = Square(x.Radius() * corners[0][0]) + Square(y.Radius() * corners[0][1]);
    Floats bulge = All(kRounding);
    float most = kRounding;
    float strength = 1;
    float bend = kBend / 2;
    for (int octave = 0; octave < octaves; ++octave) {
      bulge = bulge + hn::Min(squared * bend, All(2.F)) * strength;
      most += strength;
      strength *= gain;
      bend *= 4;
    }
    Interval range{All(most), All(-most)};
    for (const auto& [across, up] : corners) {
      const Floats dx = x.Radius() * across;
      const Floats dy = y.Radius() * up;
      const Interval ends =
          Hull(FractalNoise(x.Middle() + dx, y.Middle() + dy, seed, octaves, gain),
               FractalNoise(x.Middle() - dx, y.Middle() - dy, seed, octaves, gain));
      range = {hn::Min(range.low, ends.low), hn::Max(range.high, ends.high)};
    }
    return {hn::Max(range.low - bulge, All(-most)), hn::Min(range.high + bulge, All(most))};
  }
};

inline Floats Painted(const Heatmap& heatmap, Floats x, Floats y) {
  std::array<float, kLanes> xs;
  std::array<float, kLanes> ys;
  Store(x, xs.data());
  Store(y, ys.data());
  for (size_t lane = 0; lane < kLanes; ++lane) xs[lane] = heatmap.At(xs[lane], ys[lane]);
  return Load(xs.data());
}
inline Interval Painted(const Heatmap& heatmap, Interval x, Interval y) {
  std::array<std::array<float, kLanes>, 4> sides;
  auto& [left, right, bottom, top] = sides;
  Store(x.low, left.data());
  Store(x.high, right.data());
  Store(y.low, bottom.data());
  Store(y.high, top.data());
  for (size_t lane = 0; lane < kLanes; ++lane) {
    top[lane] = heatmap.Peak(left[lane], right[lane], bottom[lane], top[lane]);
  }
  // The low end is only a guess, which serves for splitting boxes.
  return {Painted(heatmap, x.Middle(), y.Middle()), Load(top.data())};
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
