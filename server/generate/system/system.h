#pragma once

// A planetary system, and the ids, names and positions of its bodies.

#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "generate/system/body.h"

namespace farfield {

struct System {
  uint64_t seed = 0;
  double age_gyr = 0;
  // [Fe/H]: decades of iron, with the Sun's as 0.
  double metallicity = 0;
  // Tilted(offset, plane_inclination, plane_node) turns an offset into the world's axes.
  double plane_inclination = 0;
  double plane_node = 0;
  // By role, so the primary is first. Generated planets and moons are by parent, then outwards.
  std::vector<Body> bodies;
  // The stars' types as their author wrote them. Empty in a generated system.
  std::vector<std::string> written_types;

  std::span<const Body> Of(BodyRole role) const;
  std::span<const Body> MoonsOf(const Body& planet) const;
  // `body` must be one of `bodies`, here and in every function that takes both.
  int IndexOf(const Body& body) const { return static_cast<int>(&body - bodies.data()); }
  // The body at the origin: a lone star, or the widest pair's barycentre.
  const Body& Root() const;
  // The two halves of a barycentre, the one with the earlier star first.
  std::array<const Body*, 2> PairOf(const Body& barycentre) const;

  bool operator==(const System&) const = default;
};

// What follows the star's id in a body's id, such as ".p3" or ".p3.m1". The primary is the star
// itself, and has none.
std::string BodySuffix(const System& system, const Body& body);
// Null unless `suffix` is exactly what BodySuffix gives for some body.
const Body* FindBody(const System& system, std::string_view suffix);

struct BodyId {
  std::string_view star;
  std::string_view suffix;
};
// A star's id must hold no ".".
BodyId SplitBodyId(std::string_view id);

// "Vega", "Vega B", "Vega III", "Vega IIIa", "Vega B II", "Vega Belt 1".
std::string BodyName(const System& system, const Body& body, std::string_view star_name);
// In the order of System::bodies.
std::vector<std::string> BodyNames(const System& system, std::string_view star_name);

// Also "L5" or "T8" for a brown dwarf, "NS" and "BH". Empty for what is not a star.
std::string SpectralTypeOf(const System& system, const Body& body);

// In the system's frame.
OffsetAu PositionAt(const System& system, const Body& body, double days);

}  // namespace farfield
