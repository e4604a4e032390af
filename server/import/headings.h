#pragma once

// What catalogues call their columns and their units.

#include <optional>
#include <string>
#include <string_view>

namespace farfield {

enum class CsvField {
  kName,
  kPosition,
  kX,
  kY,
  kZ,
  kRa,
  kDec,
  // The rest of an angle that has a column for each part.
  kRaMinutes,
  kRaSeconds,
  kDecSign,
  kDecMinutes,
  kDecSeconds,
  // Both angles in one cell, as SIMBAD gives them.
  kCoordinates,
  kLongitude,
  kLatitude,
  kParallax,
  kDistance,
  kSpectralType,
  kLuminosity,
  kTemperature,
  kStarCount,
  kPopulation,
  kObjectType,
  kAbsoluteMagnitude,
  kMagnitude,
  kGMagnitude,
  kBMinusV,
  kBMagnitude,
  kBpMinusRp,
  kBpMagnitude,
  kRpMagnitude,
};
inline constexpr size_t kFields = static_cast<size_t>(CsvField::kRpMagnitude) + 1;

enum class Dimension { kNone, kLength, kAngle, kTemperature, kLuminosity };

struct Unit {
  std::string_view name;
  Dimension dimension;
  // In light years, degrees, kelvins or suns.
  double size;
  // The numbers are logarithms to the base 10.
  bool logarithmic = false;
};

// As --column and the report write it.
std::string_view NameOf(CsvField field);
Dimension DimensionOf(CsvField field);

// Null for one that is not known.
const Unit* FindUnit(std::string_view text);

// In lower case, with only letters and digits.
std::string KeyOf(std::string_view text);

// What a header has in brackets, less any word for the usual frame: "pc" of "Distance (pc)", and
// nothing of "RA (J2000)".
std::string NoteIn(std::string_view header);

struct Heading {
  CsvField field;
  // Of several columns for one field, the lowest is used first.
  int rank = 0;
  // Empty if the header does not say.
  std::string unit;
  // What goes before a bare number in a column of names, such as "HIP".
  std::string_view catalogue;
};

std::optional<Heading> ReadHeading(std::string_view header);

}  // namespace farfield
