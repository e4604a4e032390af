#include "generate/galaxy/rare_types.h"

#include <algorithm>
#include <array>

#include "core/interpolate.h"
#include "core/portable_math.h"

namespace farfield {
namespace {

constexpr std::string_view kDigits = "0123456789";

struct Step {
  double subtype, temperature_k, log_luminosity, mass_solar;
};

// Round figures for the first, the middle and the last of a class's subtypes.
struct Sequence {
  std::string_view letters;
  StarKind kind;
  std::array<Step, 3> steps;
};
constexpr auto kSequences = std::to_array<Sequence>({
    {"L",
     StarKind::kBrownDwarf,
     {{{0, 2270, -3.6, 0.075}, {5, 1700, -4.1, 0.065}, {10, 1260, -4.6, 0.055}}}},
    {"T",
     StarKind::kBrownDwarf,
     {{{0, 1260, -4.6, 0.055}, {5, 1130, -4.9, 0.045}, {10, 450, -6.4, 0.02}}}},
    {"Y",
     StarKind::kBrownDwarf,
     {{{0, 450, -6.4, 0.02}, {1, 360, -6.8, 0.015}, {4, 250, -7.4, 0.01}}}},
    {"WN",
     StarKind::kSupergiant,
     {{{2, 140000, 5.4, 15}, {6, 56000, 5.6, 20}, {11, 25000, 5.7, 25}}}},
    {"WC",
     StarKind::kSupergiant,
     {{{4, 117000, 5.3, 12}, {7, 71000, 5.3, 12}, {9, 44000, 5.2, 10}}}},
    {"WO",
     StarKind::kSupergiant,
     {{{1, 210000, 5.4, 10}, {2, 200000, 5.4, 10}, {4, 150000, 5.3, 10}}}},
    {"C", StarKind::kGiant, {{{0, 4700, 2, 1.5}, {5, 3300, 3.6, 2}, {9, 2500, 3.9, 2}}}},
    {"S", StarKind::kGiant, {{{0, 3850, 2.9, 1.5}, {5, 3300, 3.5, 1.5}, {9, 2750, 3.8, 1.5}}}},
});

// Such as "5", "11" or "7.5".
std::optional<double> SubtypeIn(std::string_view text) {
  const size_t whole = std::min(text.find_first_not_of(kDigits), text.size());
  const std::string_view tenths = text.substr(whole);
  const bool has_tenths =
      tenths.size() == 2 && tenths[0] == '.' && kDigits.find(tenths[1]) != kDigits.npos;
  if (whole < 1 || whole > 2 || (!tenths.empty() && !has_tenths)) return std::nullopt;
  double value = 0;
  for (const char digit : text.substr(0, whole)) value = 10 * value + (digit - '0');
  return value + (has_tenths ? (tenths[1] - '0') / 10.0 : 0);
}

std::optional<TypicalStar> InSequence(const Sequence& sequence, std::string_view upper) {
  const std::string_view number = upper.substr(sequence.letters.size());
  const std::optional<double> subtype =
      number.empty() ? sequence.steps[1].subtype : SubtypeIn(number);
  if (!subtype || *subtype >= 12) return std::nullopt;
  const Between step(sequence.steps, &Step::subtype, *subtype);
  return TypicalStar{std::string(upper), sequence.kind, step(&Step::temperature_k),
                     Exp10(step(&Step::log_luminosity)), step(&Step::mass_solar)};
}

// Poor in metals, it is about one and a half magnitudes under the main sequence.
std::optional<TypicalStar> CoolSubdwarf(std::string_view upper) {
  const std::string_view number = upper.substr(1, upper.size() - 3);
  if (!number.empty() && !SubtypeIn(number)) return std::nullopt;
  std::optional<TypicalStar> star = ParseSpectralType(upper.substr(0, upper.size() - 1));
  if (!star) return std::nullopt;
  star->spectral_type = upper;
  star->luminosity_solar /= 4;
  return star;
}

std::optional<TypicalStar> CoolWhiteDwarf(std::string_view upper) {
  const size_t letters = std::min(upper.find_first_not_of("ABCOQZXPHEV", 1), upper.size());
  const std::optional<double> index = SubtypeIn(upper.substr(letters));
  if (!index || *index < 10 || *index > 20) return std::nullopt;
  return TypicalWhiteDwarf(std::string(upper), *index);
}

}  // namespace

std::optional<TypicalStar> ParseRareType(std::string_view upper) {
  // An object's temperature is at least 1 K.
  if (upper == kBlackHoleType)
    return TypicalStar{std::string(upper), StarKind::kBlackHole, 1, 0, 10};
  if (upper == "NS") return TypicalStar{"NS", StarKind::kNeutronStar, 300000, 0.0022, 1.4};
  if (upper == "SDO") return TypicalStar{"sdO", StarKind::kDwarf, 45000, 100, 0.5};
  if (upper == "SDB") return TypicalStar{"sdB", StarKind::kDwarf, 28000, 20, 0.47};
  if (upper.starts_with('D')) return CoolWhiteDwarf(upper);
  for (const Sequence& sequence : kSequences) {
    if (upper.starts_with(sequence.letters)) return InSequence(sequence, upper);
  }
  return upper.size() >= 3 && upper.ends_with("VI") ? CoolSubdwarf(upper) : std::nullopt;
}

}  // namespace farfield
