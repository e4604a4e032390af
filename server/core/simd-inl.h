// Vectors of 32-bit lanes, for code that Highway compiles once for each instruction set. Include
// it after hwy/foreach_target.h.
//
// Every function here gives the same bits in each lane on each target. So use no MulAdd, no
// approximate reciprocal, and no sum across lanes; and convert to integers only within range.

#if defined(FARFIELD_CORE_SIMD_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FARFIELD_CORE_SIMD_INL_H
#undef FARFIELD_CORE_SIMD_INL_H
#else
#define FARFIELD_CORE_SIMD_INL_H
#endif

#include <hwy/highway.h>

#include <array>
#include <cstdint>

#include "core/hash.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;

inline constexpr hn::ScalableTag<float> kFloats;
inline constexpr hn::ScalableTag<int32_t> kInts;
inline constexpr hn::ScalableTag<uint32_t> kWords;
inline constexpr size_t kLanes = hn::MaxLanes(kFloats);

using Floats = hn::Vec<hn::ScalableTag<float>>;
using Ints = hn::Vec<hn::ScalableTag<int32_t>>;
using Words = hn::Vec<hn::ScalableTag<uint32_t>>;
using Mask = hn::Mask<hn::ScalableTag<int32_t>>;

HWY_INLINE Floats All(float value) { return hn::Set(kFloats, value); }
HWY_INLINE Ints All(int32_t value) { return hn::Set(kInts, value); }
HWY_INLINE Words All(uint32_t value) { return hn::Set(kWords, value); }

template <typename T>
HWY_INLINE auto Load(const T* from) {
  return hn::LoadU(hn::ScalableTag<T>(), from);
}
template <typename V, typename T>
HWY_INLINE void Store(V values, T* to) {
  hn::StoreU(values, hn::ScalableTag<T>(), to);
}

// Stores the lanes that are kept, side by side, and may write a whole vector.
#if HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_SSE4 || HWY_TARGET == HWY_NEON
// Here Highway 1.0.3's Compress copies its table to the stack at every call.
alignas(32) inline constexpr auto kKeptLanes = [] {
  std::array<std::array<int32_t, kLanes>, 1 << kLanes> table{};
  for (size_t mask = 0; mask < table.size(); ++mask) {
    for (size_t lane = 0, kept = 0; lane < kLanes; ++lane) {
      if (mask >> lane & 1) table[mask][kept++] = static_cast<int32_t>(lane);
    }
  }
  return table;
}();
template <typename V, typename T>
HWY_INLINE void StoreKept(V values, Mask keep, T* to) {
  std::array<uint8_t, 8> bits{};
  hn::StoreMaskBits(kInts, keep, bits.data());
  const int32_t* lanes = kKeptLanes[bits[0]].data();
  Store(hn::TableLookupLanes(values, hn::SetTableIndices(hn::ScalableTag<T>(), lanes)), to);
}
#else
template <typename V, typename T>
HWY_INLINE void StoreKept(V values, Mask keep, T* to) {
  Store(hn::Compress(values, hn::RebindMask(hn::ScalableTag<T>(), keep)), to);
}
#endif

HWY_INLINE size_t Count(Mask mask) { return hn::CountTrue(kInts, mask); }
HWY_INLINE bool None(Mask mask) { return hn::AllFalse(kInts, mask); }
// The lanes that hold something when `remaining` values are left.
HWY_INLINE Mask Remaining(size_t remaining) {
  return hn::FirstN(kInts, remaining < kLanes ? remaining : kLanes);
}

template <typename V>
HWY_INLINE Mask Less(V a, V b) {
  return hn::RebindMask(kInts, a < b);
}
template <typename V>
HWY_INLINE V Select(Mask mask, V yes, V no) {
  return hn::IfThenElse(hn::RebindMask(hn::DFromV<V>(), mask), yes, no);
}

HWY_INLINE Floats ToFloats(Ints values) { return hn::ConvertTo(kFloats, values); }
HWY_INLINE Ints Truncate(Floats values) { return hn::ConvertTo(kInts, values); }
template <typename V>
HWY_INLINE Ints AsInts(V bits) {
  return hn::BitCast(kInts, bits);
}
template <typename V>
HWY_INLINE Words AsWords(V bits) {
  return hn::BitCast(kWords, bits);
}
template <typename V>
HWY_INLINE Floats AsFloats(V bits) {
  return hn::BitCast(kFloats, bits);
}

HWY_INLINE Floats operator+(Floats a, float b) { return a + All(b); }
HWY_INLINE Floats operator-(Floats a, float b) { return a - All(b); }
HWY_INLINE Floats operator*(Floats a, float b) { return a * All(b); }
HWY_INLINE Floats operator+(float a, Floats b) { return All(a) + b; }
HWY_INLINE Floats operator-(float a, Floats b) { return All(a) - b; }
HWY_INLINE Floats operator*(float a, Floats b) { return All(a) * b; }
HWY_INLINE Floats operator/(float a, Floats b) { return All(a) / b; }

HWY_INLINE Floats Clamp(Floats x, float low, float high) {
  return hn::Min(hn::Max(x, All(low)), All(high));
}

// As Mix in hash.h.
HWY_INLINE Words Mix(Words bits, Words key) {
  bits = ((bits ^ hn::ShiftRight<16>(bits)) * All(kMixFirst)) ^ key;
  bits = (bits ^ hn::ShiftRight<15>(bits)) * All(kMixSecond);
  return bits ^ hn::ShiftRight<16>(bits);
}

// In [0, 1).
HWY_INLINE Floats UnitInterval(Words bits) {
  return ToFloats(AsInts(hn::ShiftRight<8>(bits))) * 0x1p-24F;
}

// To the nearest whole number, for |x| under 2^22.
HWY_INLINE Floats Nearest(Floats x) { return (x + 0x1.8p23F) - 0x1.8p23F; }

// Good to 4 parts in a million. The exponent is held within 60 of zero, so that products of the
// result stay clear of denormals, which are slow.
HWY_INLINE Floats Exp2(Floats x) {
  x = Clamp(x, -60, 60);
  const Floats whole = Nearest(x);
  const Floats f = x - whole;
  const Floats power =
      1.F + f * (0.69314718F +
                 f * (0.24022651F + f * (0.05550411F + f * (0.00961813F + f * 0.00133336F))));
  return AsFloats(AsInts(power) + hn::ShiftLeft<23>(Truncate(whole)));
}

// Good to a millionth. 0 gives -127.
HWY_INLINE Floats Log2(Floats x) {
  const Ints whole = hn::ShiftRight<23>(AsInts(x) - AsInts(All(0.70710678F)));
  const Floats mantissa = AsFloats(AsInts(x) - hn::ShiftLeft<23>(whole));
  const Floats z = (mantissa - 1.F) / (mantissa + 1.F);
  const Floats zz = z * z;
  return ToFloats(whole) +
         z * (2.88539008F + zz * (0.96179669F + zz * (0.57707802F + zz * 0.41219858F)));
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
