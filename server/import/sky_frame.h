#pragma once

// From the Earth's sky to a world's axes.

#include <optional>
#include <string_view>

#include "core/coordinates.h"
#include "generate/galaxy/galaxy_field.h"

namespace farfield {

struct Sexagesimal {
  // In the unit of its first part.
  double value = 0;
  // What its marks say that this is: 'h', 'd', or 0 if it has none.
  char unit = 0;
};

// Such as "06 45 08.9", "6:45.15", "6h45m08.9s", "-16°42′58″" and "101.3°", but no bare number.
std::optional<Sexagesimal> ParseSexagesimal(std::string_view text);

// Unit vectors in galactic axes: x to the galaxy's centre, and z to its north pole.
Vec3 FromGalactic(double longitude_degrees, double latitude_degrees);
// Of ICRS, or J2000.
Vec3 FromEquatorial(double right_ascension_degrees, double declination_degrees);

// Galactic axes as they lie for a Sun at some place in a world.
class SkyFrame {
 public:
  SkyFrame(const GalaxyField& galaxy_field, const Position& sun);

  // In a flat world a star keeps its distance and its longitude.
  Vec3 ToWorld(Vec3 galactic) const;

 private:
  bool flat_;
  std::array<Vec3, 3> axes_;
};

}  // namespace farfield
