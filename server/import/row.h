#pragma once

// What one row of a catalogue says.

#include <optional>
#include <string>
#include <vector>

#include "import/columns.h"
#include "import/photometry.h"

namespace farfield {

// Its readers throw kInvalidArgument, naming the cell and the column but not the row.
class CatalogueRow {
 public:
  // All three must outlive it.
  CatalogueRow(const CsvTable::Cells& cells, const Columns& columns, const DecimalMark& mark)
      : cells_(cells), columns_(columns), mark_(mark) {}

  // Empty if it is blank, or no column gives the field.
  std::string_view Text(CsvField field) const;
  // In light years, degrees, kelvins or suns. Nothing if it is blank.
  std::optional<double> Number(CsvField field, double least, double most) const;

  // Its designations, the best first.
  std::vector<std::string> Names() const;
  // In the world's axes.
  Position Offset() const;
  // In galactic axes.
  Vec3 Direction() const;
  // Nothing if the row says that it is not known.
  std::optional<double> DistanceLy() const;
  // All but the type.
  Observed Light(std::optional<double> distance_ly) const;

  // `why` is the rest of a sentence about the cell.
  Error Refusal(CsvField field, std::string_view why) const;

 private:
  const CatalogueColumn& ColumnOf(CsvField field) const;
  std::string Decimal(CsvField field) const;
  Ticks Coordinate(CsvField field) const;
  double Angle(CsvField field, std::string_view text, bool right_ascension, double most) const;
  std::string Joined(std::initializer_list<CsvField> parts) const;
  Vec3 DirectionInOneCell() const;
  std::optional<double> Magnitude(CsvField field) const;

  const CsvTable::Cells& cells_;
  const Columns& columns_;
  const DecimalMark& mark_;
};

}  // namespace farfield
