#pragma once

#include <span>

#include "generate/generator.h"

namespace farfield {

// The most stars in one message.
inline constexpr size_t kMessageStars = 65536;

// A StarColumns with seven columns of numbers, or with `packed`.
enum class StarCoding : uint8_t { kPlain, kPacked };

// What a StarColumns holds. It points into the batch and the game's tables.
struct StarRows {
  // Up to kMessageStars rows, from `first`. `marks` are those of the whole batch.
  StarRows(const Generator& generator, const StarBatch& batch, const StarMarks& marks, size_t first,
           bool with_names);

  // Only rows that SortForPacking has sorted can be packed.
  std::string Encode(StarCoding coding) const;

  std::span<const uint32_t> x, y, z, spectral_type, temperature_k, luminosity_step;
  std::vector<uint32_t> traits;
  std::vector<std::string> names;
  std::vector<std::string_view> realm_names;
  std::vector<uint32_t> realm;
  std::vector<std::pair<std::string_view, std::vector<uint32_t>>> with_trait;
};

}  // namespace farfield
