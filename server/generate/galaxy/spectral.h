#pragma once

// Spectral types, and what is typical of each.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace farfield {

enum class StarKind {
  kDwarf,
  kGiant,
  kSubgiant,
  kBrightGiant,
  kSupergiant,
  kWhiteDwarf,
  kBrownDwarf,
  // Only authors make stars of these kinds, which have no place in SpectralTypes().
  kNeutronStar,
  kBlackHole,
};

// Stored designs may hold a plain "BH", which has always given them a B star.
inline constexpr std::string_view kBlackHoleType = "BH*";

// Types are numbered by temperature: O0 is 0, G2 is 42 and M9 is 69.
inline constexpr int kSubtypes = 70;

struct MainSequenceStar {
  double subtype;
  double mass_solar;
  double temperature_k;
  double log_luminosity;
};

// The main sequence from O3 to M9, by any one of its columns. Values past its ends are held there.
MainSequenceStar MainSequenceAt(double MainSequenceStar::*column, double value);

// Every type that is generated, such as "G2V", "K0III" and "DA". A *type* indexes this list, in
// which the common ones come first because they then take one byte on the wire.
const std::vector<std::string>& SpectralTypes();
// The last of those, from L0 to T9.
inline constexpr int kBrownDwarfTypes = 20;

// A white dwarf's letter depends on its atmosphere, which `chemistry`, in [0, 1), decides.
int SpectralType(StarKind kind, double temperature_k, double chemistry = 0);
StarKind KindOfType(int type);
// L0 is 0, T0 is 10 and Y0 is 20.
double BrownDwarfSubtype(double temperature_k);

struct TypicalStar {
  // As catalogues write it.
  std::string spectral_type;
  StarKind kind;
  double temperature_k;
  double luminosity_solar;
  // Only where the mass does not follow from the light.
  std::optional<double> mass_solar;
};

// Reads a type as edits store it: "G2V", "g2 v", "M5.5Ve", "K0", "B8Ia", "DA2", "L5". Logs and
// designs hold such text, so what it gives must never change, even where an astronomer would
// disagree: "K0:III" is a dwarf. Pass what people write through ReadSpectralType first.
std::optional<TypicalStar> ParseSpectralType(std::string_view text);

// `index` is 50,400 K over the temperature.
TypicalStar TypicalWhiteDwarf(std::string spectral_type, double index);

// Visual magnitude from 10 parsecs, with no dust.
double AbsoluteMagnitude(double luminosity_solar, double temperature_k);

}  // namespace farfield
