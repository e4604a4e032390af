#include "core/portable_math.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>

namespace farfield {
namespace {

template <size_t kTerms>
constexpr std::array<double, kTerms> Series(double (*term)(int)) {
  std::array<double, kTerms> terms{};
  for (size_t n = 0; n < kTerms; ++n) terms[n] = term(static_cast<int>(n));
  return terms;
}

constexpr double Factorial(int n) { return n < 2 ? 1 : n * Factorial(n - 1); }

constexpr auto kExpTerms = Series<13>([](int n) { return 1 / Factorial(n); });
constexpr auto kSinTerms = Series<11>([](int n) { return 1 / Factorial(2 * n + 1); });
constexpr auto kOddTerms = Series<11>([](int n) { return 1.0 / (2 * n + 1); });

template <size_t kTerms>
double Polynomial(const std::array<double, kTerms>& terms, double x) {
  double sum = terms[kTerms - 1];
#pragma GCC unroll 16
  for (size_t n = 2; n <= kTerms; ++n) sum = sum * x + terms[kTerms - n];
  return sum;
}

// To the nearest whole number, for |x| under 2^51.
double Round(double x) { return (x + 0x1.8p52) - 0x1.8p52; }

}  // namespace

double Exp(double x) {
  if (x < -700) return 0;
  x = std::min(x, 700.0);
  const double doublings = Round(x * (1 / kLn2));
  const auto scale = std::bit_cast<double>((static_cast<int64_t>(doublings) + 1023) << 52);
  return Polynomial(kExpTerms, x - doublings * kLn2) * scale;
}

double Log(double x) {
  // x = mantissa * 2^doublings, with the mantissa between the roots of a half and of two.
  const auto bits = std::bit_cast<int64_t>(x);
  const int64_t doublings = (bits - std::bit_cast<int64_t>(0.7071067811865476)) >> 52;
  const auto mantissa = std::bit_cast<double>(bits - (doublings << 52));
  const double z = (mantissa - 1) / (mantissa + 1);
  return 2 * z * Polynomial(kOddTerms, z * z) + static_cast<double>(doublings) * kLn2;
}

double Pow(double base, double exponent) { return base == 0 ? 0 : Exp(exponent * Log(base)); }

double Sin(double radians) {
  const double half_turns = Round(radians * (1 / kPi));
  const double x = radians - half_turns * kPi;
  const double sine = x * Polynomial(kSinTerms, -x * x);
  return static_cast<int64_t>(half_turns) % 2 == 0 ? sine : -sine;
}

double Cos(double radians) { return Sin(radians + kPi / 2); }

double Atan2(double y, double x) {
  const double run = std::abs(x);
  const double rise = std::abs(y);
  if (run == 0 && rise == 0) return 0;
  // Halving the angle twice brings it to where the series is short.
  double slope = std::min(run, rise) / std::max(run, rise);
  for (int i = 0; i < 2; ++i) slope /= 1 + std::sqrt(1 + slope * slope);
  double angle = 4 * slope * Polynomial(kOddTerms, -slope * slope);
  if (rise > run) angle = kPi / 2 - angle;
  if (x < 0) angle = kPi - angle;
  return y < 0 ? -angle : angle;
}

}  // namespace farfield
