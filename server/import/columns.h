#pragma once

// Which of a catalogue's columns gives what, and in which unit.

#include <array>
#include <string>
#include <vector>

#include "import/catalogue.h"
#include "import/headings.h"
#include "text/csv_numbers.h"
#include "text/csv_table.h"

namespace farfield {

// Whose conventions a file follows where it does not state its own.
enum class Layout {
  kPlain,
  // Hours and parsecs.
  kHyg,
  // Degrees and milliarcseconds: Gaia, SIMBAD, VizieR, Hipparcos and the 10 pc sample.
  kArchive,
};

struct CatalogueColumn {
  size_t index = 0;
  std::string header;
  Heading heading;
  // Null only for a field that has no unit, and for right ascension that is all sexagesimal.
  const Unit* unit = nullptr;
  // It was named with --column.
  bool chosen = false;
};

class Columns {
 public:
  // The columns that will be read. Throws kInvalidArgument, with the flag that would help, if one
  // that is needed is missing.
  Columns(const CsvTable& table, const CatalogueOptions& options);

  Layout layout() const { return layout_; }
  bool Has(CsvField field) const { return !All(field).empty(); }
  // Positions are a direction and a distance from the Sun.
  bool on_sky() const {
    return Has(CsvField::kRa) || Has(CsvField::kCoordinates) || Has(CsvField::kLongitude);
  }
  // Whether the file has astronomers' columns, whose lengths may well be parsecs.
  bool astronomical() const { return astronomical_; }

  // The best first. Only a name and a G magnitude have more than one.
  const std::vector<CatalogueColumn>& All(CsvField field) const {
    return columns_[static_cast<size_t>(field)];
  }
  std::vector<CatalogueColumn>& All(CsvField field) { return columns_[static_cast<size_t>(field)]; }

  // Calls `visit(column)` in the order of CsvField.
  void ForEach(const auto& visit) const {
    for (const auto& columns : columns_) std::ranges::for_each(columns, visit);
  }

 private:
  bool Chosen(CsvField field) const { return Has(field) && All(field)[0].chosen; }
  void Drop(std::initializer_list<CsvField> fields);
  void AddChosen(const ColumnChoice& choice);
  void AddRecognised(const CatalogueOptions& options);
  void KeepBest(CsvField field);
  void ChoosePosition();
  void ChooseDirection();
  void ChooseLight();
  void Require(CsvField field) const;

  const CsvTable& table_;
  Layout layout_;
  bool astronomical_ = false;
  std::array<std::vector<CatalogueColumn>, kFields> columns_;
};

// For finding the header of `text`. `options` must outlive it.
CsvTable::Vocabulary CatalogueVocabulary(std::string_view text, const CatalogueOptions& options);

// Gives each column its unit: the one that the file states, or --units, or the only one that its
// layout or its numbers allow. Throws kInvalidArgument, asking for it, if there is a doubt.
void SettleUnits(const CsvTable& table, const DecimalMark& mark, const CatalogueOptions& options,
                 Columns& columns);

}  // namespace farfield
