// The unit of each of a catalogue's columns.

#include <algorithm>
#include <cmath>

#include "core/text.h"
#include "import/columns.h"

namespace farfield {
namespace {

// Whether a title or a comment speaks of parsecs.
bool MentionsParsecs(std::string_view preamble) {
  std::string words = ' ' + Lowered(preamble) + ' ';
  std::ranges::replace_if(
      words, [](char c) { return c < 'a' || c > 'z'; }, ' ');
  return std::ranges::any_of(std::array{"parsec", " pc ", " kpc "},
                             [&](const char* word) { return words.find(word) != words.npos; });
}

struct UnitFinder {
  const Unit* Find(const CatalogueColumn& column) const {
    const CsvField field = column.heading.field;
    const Dimension dimension = DimensionOf(field);
    if (dimension == Dimension::kNone) return nullptr;
    if (!column.heading.unit.empty()) return Stated(column);
    if (dimension == Dimension::kLength) return OfLength(column);
    if (field == CsvField::kRa) return OfRightAscension(column);
    if (field == CsvField::kParallax) return OfParallax(column);
    return FindUnit(dimension == Dimension::kAngle         ? "deg"
                    : dimension == Dimension::kTemperature ? "K"
                                                           : "suns");
  }

  const Unit* Stated(const CatalogueColumn& column) const {
    const CsvField field = column.heading.field;
    const Unit* unit = FindUnit(column.heading.unit);
    if (!unit || unit->dimension != DimensionOf(field)) {
      throw Doubt(column, fmt::format("is in {}, which is not known here: convert it, or give "
                                      "--column {}=HEADER for another column or for none",
                                      Quoted(column.heading.unit), NameOf(field)));
    }
    if (options.units && unit->dimension == Dimension::kLength && unit != options.units) {
      throw Doubt(column, fmt::format("is in {}, but --units says {}: leave one of them out",
                                      unit->name, options.units->name));
    }
    return unit;
  }

  const Unit* OfLength(const CatalogueColumn& column) const {
    if (options.units) return options.units;
    if (columns.layout() == Layout::kHyg) return FindUnit("pc");
    if (!columns.on_sky() && !columns.astronomical() && !MentionsParsecs(table.preamble()))
      return FindUnit("ly");
    throw Doubt(column, "has no unit: give --units ly, pc or kpc");
  }

  const Unit* OfRightAscension(const CatalogueColumn& column) const {
    if (columns.layout() == Layout::kHyg || columns.Has(CsvField::kRaMinutes))
      return FindUnit("hours");
    if (!AnyAbove(column, 0)) return nullptr;
    if (columns.layout() == Layout::kArchive || AnyAbove(column, 24)) return FindUnit("deg");
    throw Doubt(column, fmt::format("could be in degrees or in hours: give --column ra_deg={0} or "
                                    "--column ra_hours={0}",
                                    Quoted(column.header)));
  }

  // No star has a parallax of a whole second of arc.
  const Unit* OfParallax(const CatalogueColumn& column) const {
    if (columns.layout() == Layout::kArchive || AnyAbove(column, 1) || !AnyAbove(column, 0))
      return FindUnit("mas");
    throw Doubt(column, fmt::format("could be in milliarcseconds or in arcseconds: give --column "
                                    "parallax_mas={0} or --column parallax_arcsec={0}",
                                    Quoted(column.header)));
  }

  bool AnyAbove(const CatalogueColumn& column, double bound) const {
    bool found = false;
    table.ForEachRow([&](const CsvTable::Row& row) {
      if (row.kind != CsvTable::Row::Kind::kData) return true;
      try {
        found = ParseDecimal(mark.Decimal(row.cells[column.index])).value_or(0) > bound;
      } catch (const Error&) {
        // It is blank or sexagesimal, or will be refused with its row.
      }
      return !found;
    });
    return found;
  }

  Error Doubt(const CatalogueColumn& column, std::string_view why) const {
    return table.Refusal(table.header(),
                         fmt::format("the column {} {}", Quoted(column.header), why));
  }

  const CsvTable& table;
  const DecimalMark& mark;
  const CatalogueOptions& options;
  const Columns& columns;
};

}  // namespace

void SettleUnits(const CsvTable& table, const DecimalMark& mark, const CatalogueOptions& options,
                 Columns& columns) {
  const UnitFinder finder{table, mark, options, columns};
  for (size_t field = 0; field < kFields; ++field) {
    for (CatalogueColumn& column : columns.All(CsvField(field))) column.unit = finder.Find(column);
  }
}

}  // namespace farfield
