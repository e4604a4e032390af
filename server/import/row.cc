#include "import/row.h"

#include <absl/strings/ascii.h>

#include <algorithm>
#include <cmath>

#include "core/portable_math.h"
#include "edits/limits.h"
#include "import/sky_frame.h"

namespace farfield {
namespace {

using enum CsvField;

constexpr double kFarthestLy = 1e19;

double ParsecLy() { return FindUnit("pc")->size; }

// Few marks for no value are taken from a name, since a star may be called None.
bool IsNoName(std::string_view cell) {
  constexpr auto kMarks =
      std::to_array<std::string_view>({"", "NaN", "nan", "null", "NULL", "~", "--"});
  return std::ranges::count(kMarks, cell) > 0;
}

std::optional<double> Difference(std::optional<double> a, std::optional<double> b) {
  return a && b ? std::optional(*a - *b) : std::nullopt;
}

}  // namespace

// Of the first column for the field that is not blank, or else of its first.
const CatalogueColumn& CatalogueRow::ColumnOf(CsvField field) const {
  const std::vector<CatalogueColumn>& all = columns_.All(field);
  const auto filled = std::ranges::find_if(
      all, [&](const CatalogueColumn& column) { return !IsBlank(cells_[column.index]); });
  return filled == all.end() ? all.front() : *filled;
}

std::string_view CatalogueRow::Text(CsvField field) const {
  if (!columns_.Has(field)) return "";
  const std::string_view cell = cells_[ColumnOf(field).index];
  return IsBlank(cell) && field != kDecSign ? "" : cell;
}

Error CatalogueRow::Refusal(CsvField field, std::string_view why) const {
  const CatalogueColumn& column = ColumnOf(field);
  const std::string& cell = cells_[column.index];
  if (cell.empty())
    return {ErrorCode::kInvalidArgument, "the column {} is empty", Quoted(column.header)};
  return {ErrorCode::kInvalidArgument, "{} in the column {} {}", Quoted(cell),
          Quoted(column.header), why};
}

std::string CatalogueRow::Decimal(CsvField field) const {
  try {
    return mark_.Decimal(Text(field));
  } catch (const Error& error) {
    throw Refusal(field, error.what());
  }
}

std::optional<double> CatalogueRow::Number(CsvField field, double least, double most) const {
  if (Text(field).empty()) return std::nullopt;
  std::optional<double> value = ParseDecimal(Decimal(field));
  const Unit* unit = ColumnOf(field).unit;
  if (value && unit) value = (unit->logarithmic ? std::pow(10, *value) : *value) * unit->size;
  if (value && *value >= least && *value <= most) return value;
  const double size = unit ? unit->size : 1;
  throw Refusal(field, fmt::format("is not a number from {:g} to {:g}", least / size, most / size));
}

std::vector<std::string> CatalogueRow::Names() const {
  std::vector<std::string> names;
  for (const CatalogueColumn& column : columns_.All(kName)) {
    std::string name = cells_[column.index];
    if (IsNoName(name)) continue;
    if (columns_.layout() != Layout::kPlain) {
      // Archives pad the parts of a designation, and SIMBAD marks a proper name.
      absl::RemoveExtraAsciiWhitespace(&name);
      if (name.starts_with("NAME ")) name.erase(0, name.find(' ') + 1);
    }
    if (!column.heading.catalogue.empty() && absl::ascii_isdigit(name[0])) {
      // A data frame makes a float of a whole number in a column that has blanks.
      if (name.ends_with(".0")) name.resize(name.size() - 2);
      if (name.find("E+") != name.npos || name.find("e+") != name.npos) {
        throw Error(ErrorCode::kInvalidArgument,
                    "{} in the column {} is a number that a spreadsheet has rounded: use the file "
                    "as it was downloaded",
                    Quoted(name), Quoted(column.header));
      }
      name = fmt::format("{} {}", column.heading.catalogue, name);
    }
    names.push_back(std::move(name));
  }
  if (names.empty()) throw Refusal(kName, "is no name");
  return names;
}

Ticks CatalogueRow::Coordinate(CsvField field) const {
  if (!columns_.Has(field)) return 0;
  const std::string decimal = Decimal(field);
  if (ColumnOf(field).unit->size != 1)
    return RoundedLy(Number(field, -kFarthestLy, kFarthestLy).value());
  // Far out, only text holds a coordinate exactly.
  try {
    return ParseLy(decimal);
  } catch (const Error&) {
    throw Refusal(field, "is not a number of light years under 1e20");
  }
}

Position CatalogueRow::Offset() const {
  if (!columns_.Has(kPosition)) return {Coordinate(kX), Coordinate(kY), Coordinate(kZ)};
  // With only two parts, "4,37" might be one number.
  if (std::ranges::count(Text(kPosition), ',') != 2) throw Refusal(kPosition, "is not X,Y,Z");
  Position position;
  try {
    position = ParsePosition(Text(kPosition));
  } catch (const Error& error) {
    throw Refusal(kPosition, fmt::format("is not X,Y,Z: {}", error.what()));
  }
  if (const double size = ColumnOf(kPosition).unit->size; size != 1) {
    for (Ticks& axis : position.axes) axis = RoundedLy(ToLy(axis) * size);
  }
  return position;
}

// In degrees.
double CatalogueRow::Angle(CsvField field, std::string_view text, bool right_ascension,
                           double most) const {
  const CatalogueColumn& column = ColumnOf(field);
  const double size = column.unit ? column.unit->size : 1;
  const bool whole_cell = text == Text(field) && text.find_first_of(" :") == text.npos;
  std::optional<double> degrees;
  if (const std::optional<Sexagesimal> angle = ParseSexagesimal(text)) {
    const bool stated = field == kRa && !column.heading.unit.empty();
    const bool hours = angle->unit != 0 ? angle->unit == 'h'
                       : stated         ? size == 15
                                        : right_ascension;
    if (right_ascension || !hours) degrees = angle->value * (hours ? 15 : 1);
  } else if (const auto number = ParseDecimal(whole_cell ? Decimal(field) : text)) {
    degrees = *number * size;
  }
  if (degrees && *degrees <= most && *degrees >= (right_ascension ? 0 : -most)) return *degrees;
  throw Refusal(field, right_ascension
                           ? "is not a right ascension, of 0 to 24 hours or 0 to 360 degrees"
                           : fmt::format("is not an angle from -{0} to {0} degrees", most));
}

std::string CatalogueRow::Joined(std::initializer_list<CsvField> parts) const {
  std::string text;
  for (const CsvField part : parts) {
    if (!Text(part).empty()) text.append(text.empty() ? "" : " ").append(Text(part));
  }
  return text;
}

Vec3 CatalogueRow::DirectionInOneCell() const {
  const std::string_view text = Text(kCoordinates);
  const size_t sign = std::min(text.find_first_of("+-", 1), text.find("\u2212"));
  if (sign == text.npos) throw Refusal(kCoordinates, "is not two angles, the second with its sign");
  const bool galactic = ColumnOf(kCoordinates).unit->name == "gal";
  const std::string_view first = text.substr(0, text.find_last_not_of(' ', sign - 1) + 1);
  const double round = Angle(kCoordinates, first, !galactic, 360);
  const double up = Angle(kCoordinates, text.substr(sign), false, 90);
  return galactic ? FromGalactic(round, up) : FromEquatorial(round, up);
}

Vec3 CatalogueRow::Direction() const {
  if (columns_.Has(kCoordinates)) return DirectionInOneCell();
  if (columns_.Has(kLongitude)) {
    const double longitude = Angle(kLongitude, Text(kLongitude), false, 360);
    return FromGalactic(longitude, Angle(kLatitude, Text(kLatitude), false, 90));
  }
  const double right_ascension = Angle(kRa, Joined({kRa, kRaMinutes, kRaSeconds}), true, 360);
  return FromEquatorial(right_ascension,
                        Angle(kDec, Joined({kDecSign, kDec, kDecMinutes, kDecSeconds}), false, 90));
}

std::optional<double> CatalogueRow::DistanceLy() const {
  if (columns_.Has(kX)) return Length(Offset() - Position{});
  constexpr double kArcsecond = 1 / 3600.0;
  // Noise makes a far star's parallax negative.
  const std::optional<double> parallax = Number(kParallax, -kArcsecond * 10, kArcsecond * 10);
  if (parallax > 1e-9 * kArcsecond) return ParsecLy() * kArcsecond / *parallax;
  const std::optional<double> distance = Number(kDistance, 0, kFarthestLy);
  // HYG's mark for a star with no parallax.
  const bool unknown = columns_.layout() == Layout::kHyg && distance >= 1e5 * ParsecLy();
  return unknown ? std::nullopt : distance;
}

// Some catalogues write 99.99 for one that was not measured.
std::optional<double> CatalogueRow::Magnitude(CsvField field) const {
  const std::optional<double> magnitude = Number(field, -1e4, 1e4);
  return magnitude && std::abs(*magnitude) < 50 ? magnitude : std::nullopt;
}

Observed CatalogueRow::Light(std::optional<double> distance_ly) const {
  std::optional<double> modulus;
  if (distance_ly > 1e-3) modulus = 5 * Log10(*distance_ly / ParsecLy() / 10);
  Observed star{.temperature_k = Number(kTemperature, 100, kMaxTemperatureK),
                .luminosity_solar = Number(kLuminosity, 0, 1e9),
                .absolute_v = Magnitude(kAbsoluteMagnitude),
                .absolute_g = Difference(Magnitude(kGMagnitude), modulus),
                .b_minus_v = Magnitude(kBMinusV),
                .bp_minus_rp = Magnitude(kBpMinusRp)};
  const std::optional<double> visual = Magnitude(kMagnitude);
  if (!star.absolute_v) star.absolute_v = Difference(visual, modulus);
  if (!star.b_minus_v) star.b_minus_v = Difference(Magnitude(kBMagnitude), visual);
  if (!star.bp_minus_rp)
    star.bp_minus_rp = Difference(Magnitude(kBpMagnitude), Magnitude(kRpMagnitude));
  return star;
}

}  // namespace farfield
