// Gradient noise in two dimensions, a vector at a time. Include it after hwy/foreach_target.h.

#if defined(FARFIELD_CORE_NOISE_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FARFIELD_CORE_NOISE_INL_H
#undef FARFIELD_CORE_NOISE_INL_H
#else
#define FARFIELD_CORE_NOISE_INL_H
#endif

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {

// Noise changes by no more than this for each unit moved along an axis.
inline constexpr float kNoiseSlope = 4.75F;

// The noise at (fx, fy), each in [0, 1], inside the lattice square whose columns are `left` and
// `right` and whose lower row is `row`. A caller that wraps `right` gets periodic noise. The result
// lies in [-1, 1], with a standard deviation of about 0.25.
HWY_INLINE Floats LatticeNoise(Ints left, Ints right, Ints row, Floats fx, Floats fy,
                               uint32_t seed) {
  constexpr uint32_t kColumnKey = 0x9e3779b1;
  constexpr uint32_t kRowKey = 0x85ebca77;
  const Words x0 = AsWords(left) * All(kColumnKey);
  const Words x1 = AsWords(right) * All(kColumnKey);
  const Words y0 = AsWords(row) * All(kRowKey) + All(seed);
  const Words y1 = y0 + All(kRowKey);
  const auto slope = [](Words bits, Floats dx, Floats dy) HWY_ATTR {
    bits = (bits ^ hn::ShiftRight<15>(bits)) * All(kMixSecond);
    return ToFloats(AsInts(bits)) * dx + ToFloats(AsInts(hn::ShiftLeft<9>(bits))) * dy;
  };
  const auto blend = [](Floats from, Floats to, Floats t) HWY_ATTR {
    return from + (to - from) * (t * t * t * (t * (t * 6.F - 15.F) + 10.F));
  };
  const Floats low = blend(slope(x0 ^ y0, fx, fy), slope(x1 ^ y0, fx - 1.F, fy), fx);
  const Floats high = blend(slope(x0 ^ y1, fx, fy - 1.F), slope(x1 ^ y1, fx - 1.F, fy - 1.F), fx);
  return blend(low, high, fy) * 0x1p-31F;
}

// With a wavelength of about 2. Coordinates must be under 2^22.
HWY_INLINE Floats Noise(Floats x, Floats y, uint32_t seed) {
  const Floats column = Nearest(x - 0.5F);
  const Floats row = Nearest(y - 0.5F);
  const Ints left = Truncate(column);
  return LatticeNoise(left, left + All(1), Truncate(row), x - column, y - row, seed);
}

// Octaves of noise, each about twice as fine as the last and `gain` times as strong. Each is also
// turned, so that their lattices never line up.
template <typename T>
HWY_INLINE T FractalNoise(T x, T y, uint32_t seed, int octaves, float gain = 0.5F) {
  T sum = Noise(x, y, seed);
  float strength = 1;
  for (int octave = 1; octave < octaves; ++octave) {
    const T turned = x * 1.6F - y * 1.2F + 0.37F;
    y = x * 1.2F + y * 1.6F + 0.71F;
    x = turned;
    strength *= gain;
    sum = sum + Noise(x, y, seed + octave * 0x632be5abU) * strength;
  }
  return sum;
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
