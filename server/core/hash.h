#pragma once

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <bit>
#include <concepts>
#include <cstdint>
#include <string_view>

namespace farfield {

static_assert(std::endian::native == std::endian::little, "hashes read words as little-endian");

// With the length known, the compiler leaves only the few steps that it needs.
template <size_t kBytes>
[[gnu::flatten]] inline uint64_t HashBytes(uint64_t seed, const void* bytes) {
  return XXH3_64bits_withSeed(bytes, kBytes, seed);
}

// Hashes whole numbers, each widened to 64 bits, under a seed. Never make one seed from another by
// adding to it: XXH3 gives neighbouring seeds the same results for neighbouring numbers.
template <std::integral... Words>
[[gnu::always_inline]] inline uint64_t Hash(uint64_t seed, Words... words) {
  const std::array<uint64_t, sizeof...(Words)> input{static_cast<uint64_t>(words)...};
  return HashBytes<sizeof input>(seed, input.data());
}

// Derives a seed for one purpose, so that adding a purpose never disturbs another.
inline uint64_t Hash(uint64_t seed, std::string_view purpose) {
  return XXH3_64bits_withSeed(purpose.data(), purpose.size(), seed);
}
// The same, for a literal.
template <size_t kSize>
inline uint64_t Hash(uint64_t seed, const char (&purpose)[kSize]) {  // NOLINT(*-avoid-c-arrays)
  return HashBytes<kSize - 1>(seed, purpose);
}

// In [0, 1).
inline double UnitInterval(uint64_t hash) { return static_cast<double>(hash >> 11) * 0x1p-53; }

// Scrambles 32 bits under a key. Vector code makes the same bits: see simd-inl.h.
inline constexpr uint32_t kMixFirst = 0x7feb352d;
inline constexpr uint32_t kMixSecond = 0x846ca68b;
constexpr uint32_t Mix(uint32_t bits, uint32_t key) {
  bits = (bits ^ bits >> 16) * kMixFirst ^ key;
  bits = (bits ^ bits >> 15) * kMixSecond;
  return bits ^ bits >> 16;
}

}  // namespace farfield
