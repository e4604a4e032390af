#pragma once

// How a world is cut into chunks. Stored edits are filed under these, so they are part of the
// stored format: a new tier goes last.

#include <string_view>
#include <vector>

#include "generate/galaxy/star_field.h"

namespace farfield {

struct Tier {
  // One of the contents in core/kinds.h.
  std::string_view content;
  int chunk_log2_ly = 0;
  // It is streamed out to this multiple of a view's distance.
  double range_factor = 0;
  // Of a tier of stars.
  double min_luminosity_solar = 0;
  LuminosityRange luminosities;
  // Of any other that holds objects.
  std::vector<std::string_view> kinds;
};

std::vector<Tier> TiersOf(const StarField& stars);

}  // namespace farfield
