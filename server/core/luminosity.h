#pragma once

// Generated luminosities come in a thousand steps to the decade, from 10^-6 to 10^7 suns.

namespace farfield {

inline constexpr int kLuminosityStepsPerDecade = 1000;
inline constexpr int kSolarLuminosityStep = 6 * kLuminosityStepsPerDecade;
inline constexpr int kLuminositySteps = 13 * kLuminosityStepsPerDecade;

// Has four significant digits, so that the value that is printed is the value that is compared.
// `step` must be in [0, kLuminositySteps).
double LuminositySolar(int step);

// The lowest step with at least this luminosity; kLuminositySteps if there is none.
int FirstLuminosityStep(double luminosity_solar);

}  // namespace farfield
