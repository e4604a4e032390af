#pragma once

// A star's type and light, from whatever a catalogue gives of them.

#include <optional>
#include <string>

#include "text/spectral_grammar.h"

namespace farfield {

struct Observed {
  std::optional<SpectralReading> type;
  std::optional<double> temperature_k;
  std::optional<double> luminosity_solar;
  // Absolute magnitudes, in Johnson's V and in Gaia's G.
  std::optional<double> absolute_v;
  std::optional<double> absolute_g;
  std::optional<double> b_minus_v;
  std::optional<double> bp_minus_rp;
};

// What is left out is typical of the type.
struct Inferred {
  // As ParseSpectralType reads it.
  std::string type;
  std::optional<double> temperature_k;
  std::optional<double> luminosity_solar;
};

// Keeps what is given, and takes no account of dust. Nothing if nothing is given.
std::optional<Inferred> InferStar(const Observed& observed);

}  // namespace farfield
