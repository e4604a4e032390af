#include "import/photometry.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/interpolate.h"
#include "core/portable_math.h"
#include "generate/galaxy/spectral.h"

namespace farfield {
namespace {

struct Colours {
  double temperature_k, b_minus_v, bp_minus_rp, g_minus_v;
};
// Of the main sequence, in round figures after Pecaut & Mamajek 2013.
constexpr auto kDwarfColours = std::to_array<Colours>({
    {41400, -0.32, -0.50, -0.07}, {31400, -0.30, -0.44, -0.06}, {20600, -0.21, -0.31, -0.04},
    {15700, -0.16, -0.23, -0.02}, {10700, -0.07, -0.12, 0.01},  {9700, 0.00, -0.04, 0.01},
    {8100, 0.16, 0.19, -0.01},    {7220, 0.29, 0.38, -0.06},    {6550, 0.44, 0.59, -0.10},
    {5930, 0.60, 0.78, -0.15},    {5770, 0.65, 0.82, -0.17},    {5290, 0.82, 0.98, -0.22},
    {4830, 0.99, 1.21, -0.32},    {4440, 1.15, 1.43, -0.43},    {4100, 1.34, 1.70, -0.58},
    {3850, 1.42, 1.84, -0.65},    {3560, 1.50, 2.23, -0.93},    {3430, 1.53, 2.50, -1.10},
    {3210, 1.65, 2.94, -1.40},    {3060, 1.83, 3.35, -1.74},    {2810, 2.01, 4.16, -2.60},
    {2570, 2.15, 4.86, -3.10},
});
// A red giant is redder in B-V than a dwarf that is as hot.
constexpr auto kGiantColours = std::to_array<Colours>({{5930, 0.60},
                                                       {5100, 0.88},
                                                       {4750, 1.02},
                                                       {4400, 1.22},
                                                       {3980, 1.50},
                                                       {3850, 1.57},
                                                       {3550, 1.65},
                                                       {3300, 2.2}});

// From the faintest to the brightest.
constexpr auto kNumerals = std::to_array<std::string_view>({"V", "IV", "III", "II", "I"});
// Age, metals and unseen companions spread the main sequence by about this, in powers of ten.
constexpr double kMainSequenceWidth = 0.45;
// The dimming of visible light is not known beyond these.
constexpr double kCoolestK = 2350;
constexpr double kHottestK = 100000;

std::optional<double> TemperatureByColour(const Observed& star, bool giant) {
  if (star.bp_minus_rp) {
    return Between(kDwarfColours, &Colours::bp_minus_rp,
                   *star.bp_minus_rp)(&Colours::temperature_k);
  }
  if (!star.b_minus_v) return std::nullopt;
  const double colour = *star.b_minus_v;
  if (giant && colour > kGiantColours[0].b_minus_v)
    return Between(kGiantColours, &Colours::b_minus_v, colour)(&Colours::temperature_k);
  return Between(kDwarfColours, &Colours::b_minus_v, colour)(&Colours::temperature_k);
}

// In all wavelengths, if the star is as hot as this.
std::optional<double> Luminosity(const Observed& star, double temperature_k) {
  if (star.luminosity_solar) return star.luminosity_solar;
  if (!star.absolute_v && !star.absolute_g) return std::nullopt;
  const Between colours(kDwarfColours, &Colours::temperature_k, temperature_k);
  const double visual =
      star.absolute_v ? *star.absolute_v : *star.absolute_g - colours(&Colours::g_minus_v);
  return Exp10(std::clamp(0.4 * (AbsoluteMagnitude(1, temperature_k) - visual), -9.0, 9.0));
}

// In powers of ten, by which the star outshines the main sequence. 0 if that is not known.
double Excess(const Observed& star, const MainSequenceStar& dwarf) {
  const std::optional<double> luminosity = Luminosity(star, dwarf.temperature_k);
  return luminosity ? Log10(std::max(*luminosity, 1e-9)) - dwarf.log_luminosity : 0;
}

MainSequenceStar DwarfAt(double temperature_k) {
  return MainSequenceAt(&MainSequenceStar::temperature_k, temperature_k);
}

// With no colour, a star is taken for the dwarf that is as bright.
double TemperatureByBrightness(const Observed& star) {
  double hot = 3;
  double cool = kSubtypes;
  for (int halving = 0; halving < 16; ++halving) {
    const double middle = (hot + cool) / 2;
    (Excess(star, MainSequenceAt(&MainSequenceStar::subtype, middle)) > 0 ? cool : hot) = middle;
  }
  return MainSequenceAt(&MainSequenceStar::subtype, hot).temperature_k;
}

// The luminosity class that suits the star's brightness best. `stem` is such as "K0".
std::string_view NumeralFor(const Observed& star, const std::string& stem) {
  const MainSequenceStar dwarf = DwarfAt(ParseSpectralType(stem).value().temperature_k);
  // Red dwarfs fade so fast along the sequence that a small error of type looks like a great
  // excess.
  const double width = dwarf.temperature_k < 4200 ? 4 * kMainSequenceWidth : kMainSequenceWidth;
  const double excess = Excess(star, dwarf);
  if (excess < width) return kNumerals[0];
  return std::ranges::min(kNumerals, {}, [&](std::string_view numeral) {
    const TypicalStar typical = ParseSpectralType(stem + std::string(numeral)).value();
    return std::abs(Log10(typical.luminosity_solar) - dwarf.log_luminosity - excess);
  });
}

std::string StemAt(StarKind kind, double temperature_k) {
  return SpectralTypes()[SpectralType(kind, temperature_k)].substr(0, 2);
}

std::optional<double> Temperature(const Observed& star, bool giant) {
  return star.temperature_k ? star.temperature_k : TemperatureByColour(star, giant);
}

Inferred WithNoType(const Observed& star) {
  const std::optional<double> heat = Temperature(star, false);
  if (!heat) return {StemAt(StarKind::kDwarf, TemperatureByBrightness(star)) + 'V'};
  if (*heat > 3900 && Excess(star, DwarfAt(*heat)) < -2)
    return {SpectralTypes()[SpectralType(StarKind::kWhiteDwarf, *heat)], heat};
  const std::string numeral(NumeralFor(star, StemAt(StarKind::kDwarf, *heat)));
  const bool giant = numeral != "V" && numeral != "IV";
  const double temperature_k = Temperature(star, giant).value();
  return {StemAt(giant ? StarKind::kGiant : StarKind::kDwarf, temperature_k) + numeral,
          temperature_k};
}

// Fills in what a type such as "K", "K0" or "DA" leaves open.
Inferred WithType(const Observed& star, const SpectralReading& type) {
  const StarKind kind = ParseSpectralType(type.type).value().kind;
  if (kind == StarKind::kWhiteDwarf && !type.has_subtype)
    return {type.type, Temperature(star, false)};
  if (type.has_luminosity_class) return {type.type};
  std::string stem = type.stem;
  if (!type.has_subtype && Temperature(star, false)) {
    const Inferred by_colour = WithNoType(star);
    if (by_colour.type[0] == stem[0]) return by_colour;
  }
  const std::string_view numeral = NumeralFor(star, stem);
  return {numeral == kNumerals[0] ? type.type : stem.append(numeral)};
}

}  // namespace

std::optional<Inferred> InferStar(const Observed& observed) {
  if (!observed.type && !Temperature(observed, false) && !Luminosity(observed, kCoolestK))
    return std::nullopt;
  Inferred star = observed.type ? WithType(observed, *observed.type) : WithNoType(observed);
  if (observed.temperature_k) star.temperature_k = observed.temperature_k;
  const TypicalStar typical = ParseSpectralType(star.type).value();
  const double temperature_k = star.temperature_k.value_or(typical.temperature_k);
  const bool visible = temperature_k >= kCoolestK && temperature_k <= kHottestK &&
                       typical.kind < StarKind::kBrownDwarf;
  star.luminosity_solar = visible ? Luminosity(observed, temperature_k) : observed.luminosity_solar;
  return star;
}

}  // namespace farfield
