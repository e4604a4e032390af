#pragma once

#include <cstddef>
#include <cstdint>

#include "core/column.h"
#include "core/coordinates.h"

namespace farfield {

// Stars of like age, which share a mix of types.
enum Population {
  // Under 30 million years: the only ones with O stars and supergiants.
  kNewborn,
  // Up to about a billion years.
  kYoung,
  // The rest of the thin disc.
  kDisc,
  // Population II: over 10 billion years old and poor in metals.
  kOld,
};
inline constexpr int kPopulations = 4;

// A generated system, as its brightest star shows it.
struct Star {
  Position position;
  // Indexes SpectralTypes().
  int type = 0;
  uint32_t temperature_k = 0;
  // See core/luminosity.h.
  int luminosity_step = 0;
  Population population = kDisc;
  // 1 to 4.
  int star_count = 1;

  bool operator==(const Star&) const = default;
};

// Stars, with a column for each field.
struct StarBatch {
  Position origin;
  int step_log2_ly = 0;
  size_t count = 0;
  std::array<Column<uint32_t>, 3> steps;
  Column<uint32_t> type;
  Column<uint32_t> temperature_k;
  Column<uint32_t> luminosity_step;
  // (star count - 1) + 4 * population
  Column<uint32_t> traits;

  auto columns() {
    return std::array{&steps.at(0),   &steps.at(1),     &steps.at(2), &type,
                      &temperature_k, &luminosity_step, &traits};
  }

  void Reserve(size_t size) {
    for (Column<uint32_t>* column : columns()) column->Reserve(size);
  }

  // `wanted(row)` may read that row.
  template <typename Wanted>
  void KeepIf(const Wanted& wanted) {
    size_t kept = 0;
    for (size_t row = 0; row < count; ++row) {
      if (!wanted(row)) continue;
      for (Column<uint32_t>* column : columns()) (*column)[kept] = (*column)[row];
      ++kept;
    }
    count = kept;
  }

  Star operator[](size_t row) const {
    const Ticks step = PowerOfTwoLy(step_log2_ly);
    return {{origin[0] + steps[0][row] * step, origin[1] + steps[1][row] * step,
             origin[2] + steps[2][row] * step},
            static_cast<int>(type[row]),
            temperature_k[row],
            static_cast<int>(luminosity_step[row]),
            static_cast<Population>(traits[row] >> 2),
            static_cast<int>(traits[row] & 3) + 1};
  }
};

}  // namespace farfield
