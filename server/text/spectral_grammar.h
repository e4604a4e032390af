#pragma once

// Spectral types as catalogues and people write them.

#include <optional>
#include <string>
#include <string_view>

namespace farfield {

struct SpectralReading {
  // The nearest type that Farfield has, in a form that ParseSpectralType reads as it was meant.
  std::string type;
  // The class and the subtype alone, such as "K0", "DA" or "L5".
  std::string stem;
  // What the text leaves open, a star's colour and brightness may settle.
  bool has_subtype = true;
  bool has_luminosity_class = true;
};

// Of a range it takes the first end, and of a pair the first star. Doubt marks and peculiarities
// change nothing. Nothing if the text has a part that might change its meaning and is not known.
std::optional<SpectralReading> ReadSpectralType(std::string_view text);

}  // namespace farfield
