#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <string_view>

#include "core/hash.h"

namespace farfield {

// Draws what is hidden from players who may have the world's seed. It is SipHash-2-4 (Aumasson and
// Bernstein 2012), so no number of draws that they are shown tells them any other.
class Secret {
 public:
  Secret(uint64_t low, uint64_t high) : key_{low, high} {}
  static Secret Of(std::string_view text) {
    const XXH128_hash_t key = XXH3_128bits(text.data(), text.size());
    return {key.low64, key.high64};
  }

  uint64_t Draw(uint64_t word) const {
    std::array<uint64_t, 4> v{key_[0] ^ 0x736f6d6570736575, key_[1] ^ 0x646f72616e646f6d,
                              key_[0] ^ 0x6c7967656e657261, key_[1] ^ 0x7465646279746573};
    const auto half = [&](int a, int c, int first_turn, int second_turn) {
      v[a] += v[1];
      v[c] += v[3];
      v[1] = std::rotl(v[1], first_turn) ^ v[a];
      v[3] = std::rotl(v[3], second_turn) ^ v[c];
      v[a] = std::rotl(v[a], 32);
    };
    const auto rounds = [&](int count) {
      for (; count > 0; --count) {
        half(0, 2, 13, 16);
        half(2, 0, 17, 21);
      }
    };
    // The last block is the message's length.
    for (const uint64_t block : {word, uint64_t{sizeof word} << 56}) {
      v[3] ^= block;
      rounds(2);
      v[0] ^= block;
    }
    v[2] ^= 0xff;
    rounds(4);
    return v[0] ^ v[1] ^ v[2] ^ v[3];
  }

 private:
  std::array<uint64_t, 2> key_;
};

}  // namespace farfield
