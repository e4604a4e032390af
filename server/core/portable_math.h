#pragma once

// Elementary functions that give the same bits on every platform, which libm's do not. They use
// only + - * /, sqrt and exact operations, and are good to about 14 digits.

namespace farfield {

inline constexpr double kPi = 3.141592653589793;
inline constexpr double kLn2 = 0.6931471805599453;
inline constexpr double kLn10 = 2.302585092994046;

double Exp(double x);
// `x` must be positive.
double Log(double x);
inline double Log10(double x) { return Log(x) / kLn10; }
inline double Exp10(double x) { return Exp(x * kLn10); }
// `base` must not be negative.
double Pow(double base, double exponent);
double Sin(double radians);
double Cos(double radians);
double Atan2(double y, double x);

}  // namespace farfield
