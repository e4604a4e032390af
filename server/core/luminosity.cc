#include "core/luminosity.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/portable_math.h"

namespace farfield {
namespace {

using Table = std::array<double, kLuminositySteps>;

const Table& Luminosities() {
  static const Table kTable = [] {
    constexpr std::array<double, 10> kPowers = {1, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9};
    Table table;
    for (int step = 0; step < kLuminosityStepsPerDecade; ++step) {
      const double digits = std::round(Exp10(3 + 1.0 * step / kLuminosityStepsPerDecade));
      // One operation on two exact numbers gives the double nearest to the decimal.
      for (int at = step, power = -9; at < kLuminositySteps; at += kLuminosityStepsPerDecade) {
        table[at] = power < 0 ? digits / kPowers[-power] : digits * kPowers[power];
        ++power;
      }
    }
    return table;
  }();
  return kTable;
}

}  // namespace

double LuminositySolar(int step) { return Luminosities()[step]; }

int FirstLuminosityStep(double luminosity_solar) {
  const Table& table = Luminosities();
  return static_cast<int>(std::ranges::lower_bound(table, luminosity_solar) - table.begin());
}

}  // namespace farfield
