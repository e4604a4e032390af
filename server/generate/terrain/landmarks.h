#pragma once

// The types of landmark that cities draw on.

#include <optional>
#include <string>
#include <vector>

#include "generate/terrain/tiles.h"

namespace farfield::surface {

enum class Preference : uint8_t { kAnywhere, kCentre, kEdge, kWaterfront };
inline constexpr auto kPreferenceNames =
    std::to_array<std::string_view>({"anywhere", "centre", "edge", "waterfront"});

// Rows of characters from north to south, which may differ in length.
using Footprint = std::vector<std::string>;

// What each character of a footprint builds. A dot or a space is no part of it.
struct FootprintMark {
  char letter;
  Cover cover;
};
inline constexpr auto kFootprintMarks = std::to_array<FootprintMark>({{'#', Cover::kLandmark},
                                                                      {'+', Cover::kPaving},
                                                                      {'=', Cover::kYard},
                                                                      {'~', Cover::kTurf},
                                                                      {'S', Cover::kStands},
                                                                      {'M', Cover::kStall},
                                                                      {'O', Cover::kTank},
                                                                      {'C', Cover::kCrates},
                                                                      {'A', Cover::kRocket},
                                                                      {'T', Cover::kTree},
                                                                      {'F', Cover::kFountain}});

struct LandmarkType {
  static constexpr int kMostCount = 100;
  static constexpr int kLongestSide = 64;
  static constexpr size_t kMostFootprints = 32;
  static constexpr size_t kMostNameBytes = 64;

  std::string name;
  int min = 0;
  int max = 1;
  Preference prefer = Preference::kAnywhere;
  // From west to east and from north to south, for a type that has no footprints.
  int length = 6;
  int width = 5;
  bool rotate = true;
  std::vector<Footprint> footprints;

  bool operator==(const LandmarkType&) const = default;
};

// Each round of placing goes through it in order.
using Catalogue = std::vector<LandmarkType>;
inline constexpr size_t kMostLandmarkTypes = 128;

const Catalogue& DefaultCatalogue();

struct FootprintFault {
  size_t row;
  // Such as "is empty".
  std::string why;
};
// Nothing for a footprint that can be built.
std::optional<FootprintFault> FaultOf(const Footprint& footprint);

// The same shape in rows of one length, with dots for its gaps and no margin. It must have no
// fault.
Footprint Tidied(const Footprint& footprint);

// Throws kInvalidArgument, naming the type.
void Validate(const Catalogue& catalogue);

// A footprint's tiles, from the north-west corner of their bounds.
struct Shape {
  // Of a footprint with no fault.
  static Shape Of(const Footprint& footprint);
  // A quarter turn clockwise.
  Shape Turned() const;

  Rect bounds;
  std::vector<Point> tiles;
  std::vector<Cover> covers;
};

}  // namespace farfield::surface
