#include "generate/galaxy/spectral.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/interpolate.h"
#include "core/portable_math.h"
#include "generate/galaxy/rare_types.h"

namespace farfield {
namespace {

constexpr std::string_view kClasses = "OBAFGKM";
// In the order of StarKind.
constexpr std::array<std::string_view, 5> kNumerals = {"V", "III", "IV", "II", "I"};
constexpr std::string_view kWhiteDwarfLetters = "ABCQZ";
constexpr int kWhiteDwarfTypes = kWhiteDwarfLetters.size();
constexpr double kSunK = 5772;
constexpr double kWhiteDwarfRadiusSolar = 0.0125;

// After Pecaut & Mamajek 2013.
constexpr auto kMainSequence = std::to_array<MainSequenceStar>({
    {3, 59, 44900, 5.82},     {5, 43, 41400, 5.54},       {10, 17.7, 31400, 4.65},
    {12, 7.3, 20600, 3.43},   {15, 4.7, 15700, 2.77},     {18, 3.38, 12300, 2.19},
    {20, 2.33, 9700, 1.58},   {25, 1.88, 8100, 1.09},     {30, 1.60, 7220, 0.86},
    {35, 1.33, 6550, 0.56},   {40, 1.07, 5930, 0.13},     {42, 1.00, 5770, 0.01},
    {50, 0.86, 5290, -0.32},  {55, 0.70, 4440, -0.78},    {60, 0.585, 3850, -1.16},
    {63, 0.36, 3430, -1.79},  {65, 0.155, 3060, -2.52},   {66, 0.102, 2810, -2.98},
    {68, 0.086, 2570, -3.29}, {69.5, 0.078, 2350, -3.57},
});

// Giants are cooler than dwarfs of the same type. Rounded values of the usual scale.
struct Giant {
  double subtype;
  double temperature_k;
  double log_luminosity;
};
constexpr auto kGiants = std::to_array<Giant>({
    {3, 43000, 5.95},
    {10, 29000, 4.9},
    {15, 15000, 3.1},
    {20, 9700, 2.0},
    {30, 7150, 1.4},
    {40, 5600, 1.6},
    {45, 5100, 1.7},
    {50, 4750, 1.75},
    {55, 3980, 2.5},
    {60, 3850, 2.7},
    {65, 3400, 3.35},
    {69.5, 2750, 3.8},
});

// Visual minus bolometric magnitude, rounded from the same sources.
struct Dimming {
  double temperature_k;
  double magnitudes;
};
constexpr auto kDimming = std::to_array<Dimming>({
    // Rough, for brown dwarfs.
    {500, 12},
    {1300, 8.5},
    {2350, 5.8},
    {2810, 4.1},
    {3060, 3.1},
    {3430, 1.9},
    {3850, 1.15},
    {4440, 0.63},
    {5290, 0.2},
    {5770, 0.08},
    {7220, 0},
    {9700, 0.21},
    {15700, 1.34},
    {20600, 2.03},
    {31400, 3},
    {44900, 4.01},
    {100000, 6.5},
});

bool UsesDwarfScale(StarKind kind) {
  return kind == StarKind::kDwarf || kind == StarKind::kSubgiant;
}

int FirstType(StarKind kind) { return kWhiteDwarfTypes + static_cast<int>(kind) * kSubtypes; }
constexpr int kFirstBrownDwarf = kWhiteDwarfTypes + kNumerals.size() * kSubtypes;

// Takes a number such as "5" or "5.5" off the front.
std::optional<double> TakeSubtype(std::string_view& text) {
  const auto is_digit = [&](size_t at) {
    return at < text.size() && text[at] >= '0' && text[at] <= '9';
  };
  if (!is_digit(0)) return std::nullopt;
  const bool tenths = is_digit(2) && text[1] == '.';
  const double value = text[0] - '0' + (tenths ? (text[2] - '0') / 10.0 : 0);
  text.remove_prefix(tenths ? 3 : 1);
  return value;
}

std::optional<TypicalStar> ParseWhiteDwarf(const std::string& upper) {
  std::string_view rest = upper;
  rest.remove_prefix(std::min(rest.find_first_not_of("ABCOQZXPHEV", 1), rest.size()));
  const double index = TakeSubtype(rest).value_or(6);
  if (!rest.empty() || index < 0.5) return std::nullopt;
  return TypicalWhiteDwarf(upper, index);
}

std::optional<TypicalStar> ParseOrdinary(const std::string& upper) {
  const size_t letter = kClasses.find(upper[0]);
  if (letter == std::string_view::npos) return std::nullopt;

  std::string_view rest = std::string_view(upper).substr(1);
  const double subtype = 10.0 * static_cast<double>(letter) + TakeSubtype(rest).value_or(5);
  const std::string_view numeral = rest.substr(0, rest.find_first_not_of("IV"));
  const auto found = static_cast<size_t>(
      std::ranges::find(kNumerals, numeral.empty() ? "V" : numeral) - kNumerals.begin());
  rest.remove_prefix(numeral.size());
  // What follows refines the class ("ab", "-V") or notes a peculiarity ("e", "n").
  if (found == kNumerals.size() || rest.find_first_not_of("ABEFHKMNPSIV-/:+") != rest.npos) {
    return std::nullopt;
  }
  std::string written = upper;
  for (size_t i = upper.size() - rest.size(); i < upper.size(); ++i) {
    if (upper[i] >= 'A' && upper[i] != 'I' && upper[i] != 'V') written[i] += 'a' - 'A';
  }

  const auto kind = static_cast<StarKind>(found);
  const MainSequenceStar dwarf = MainSequenceAt(&MainSequenceStar::subtype, subtype);
  const Between giant(kGiants, &Giant::subtype, subtype);
  const double giant_log = giant(&Giant::log_luminosity);
  const std::array<double, kNumerals.size()> log_luminosity = {
      dwarf.log_luminosity, giant_log, (dwarf.log_luminosity + giant_log) / 2,
      std::max(giant_log + 0.3, 3.2), std::max(giant_log + 0.5, 4.7)};
  return TypicalStar{written, kind,
                     UsesDwarfScale(kind) ? dwarf.temperature_k : giant(&Giant::temperature_k),
                     Exp10(log_luminosity[static_cast<int>(kind)])};
}

}  // namespace

MainSequenceStar MainSequenceAt(double MainSequenceStar::*column, double value) {
  const Between rows(kMainSequence, column, value);
  return {rows(&MainSequenceStar::subtype), rows(&MainSequenceStar::mass_solar),
          rows(&MainSequenceStar::temperature_k), rows(&MainSequenceStar::log_luminosity)};
}

const std::vector<std::string>& SpectralTypes() {
  static const std::vector<std::string> kTypes = [] {
    std::vector<std::string> types;
    for (const char letter : kWhiteDwarfLetters) types.push_back({'D', letter});
    for (const std::string_view numeral : kNumerals) {
      for (int subtype = kSubtypes - 1; subtype >= 0; --subtype) {
        types.push_back({kClasses[subtype / 10], static_cast<char>('0' + subtype % 10)});
        types.back() += numeral;
      }
    }
    for (int subtype = 0; subtype < kBrownDwarfTypes; ++subtype)
      types.push_back({"LT"[subtype / 10], static_cast<char>('0' + subtype % 10)});
    return types;
  }();
  return kTypes;
}

int SpectralType(StarKind kind, double temperature_k, double chemistry) {
  if (kind == StarKind::kWhiteDwarf) {
    // Hydrogen shows no lines below 5,000 K, and helium none below 11,000 K.
    char letter = temperature_k < 5000 ? 'C' : 'A';
    if (chemistry > 0.72) letter = temperature_k > 11000 ? 'B' : 'C';
    if (chemistry > 0.86 && temperature_k <= 11000) letter = chemistry > 0.93 ? 'Z' : 'Q';
    return static_cast<int>(kWhiteDwarfLetters.find(letter));
  }
  if (kind == StarKind::kBrownDwarf) {
    return kFirstBrownDwarf +
           std::min(static_cast<int>(BrownDwarfSubtype(temperature_k)), kBrownDwarfTypes - 1);
  }
  const double subtype =
      UsesDwarfScale(kind)
          ? Between(kMainSequence, &MainSequenceStar::temperature_k,
                    temperature_k)(&MainSequenceStar::subtype)
          : Between(kGiants, &Giant::temperature_k, temperature_k)(&Giant::subtype);
  return FirstType(kind) + kSubtypes - 1 -
         std::min(static_cast<int>(std::lround(subtype)), kSubtypes - 1);
}

double BrownDwarfSubtype(double temperature_k) {
  struct Row {
    double subtype, temperature_k;
  };
  static constexpr auto kTypes =
      std::to_array<Row>({{0, 2270}, {5, 1710}, {10, 1255}, {15, 1160}, {20, 450}, {24, 250}});
  return Between(kTypes, &Row::temperature_k, temperature_k)(&Row::subtype);
}

StarKind KindOfType(int type) {
  if (type < kWhiteDwarfTypes) return StarKind::kWhiteDwarf;
  if (type >= kFirstBrownDwarf) return StarKind::kBrownDwarf;
  return static_cast<StarKind>((type - kWhiteDwarfTypes) / kSubtypes);
}

std::optional<TypicalStar> ParseSpectralType(std::string_view text) {
  std::string upper;
  for (const char c : text) {
    if (c != ' ') upper += c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
  }
  if (upper.empty() || upper.size() > 16) return std::nullopt;
  const std::optional<TypicalStar> common =
      upper[0] == 'D' ? ParseWhiteDwarf(upper) : ParseOrdinary(upper);
  return common ? common : ParseRareType(upper);
}

TypicalStar TypicalWhiteDwarf(std::string spectral_type, double index) {
  const double heat = 50400 / index / kSunK;
  const double size = kWhiteDwarfRadiusSolar * heat * heat;
  return {std::move(spectral_type), StarKind::kWhiteDwarf, heat * kSunK, size * size};
}

double AbsoluteMagnitude(double luminosity_solar, double temperature_k) {
  return 4.74 - 2.5 * Log10(luminosity_solar) +
         Between(kDimming, &Dimming::temperature_k, temperature_k)(&Dimming::magnitudes);
}

}  // namespace farfield
