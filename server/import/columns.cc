#include "import/columns.h"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "core/text.h"

namespace farfield {
namespace {

using enum CsvField;
using Cells = CsvTable::Cells;

Layout LayoutOf(const CsvTable& table) {
  std::set<std::string> keys;
  for (const std::string& cell : table.header().cells) keys.insert(KeyOf(cell));
  const auto any = [&](std::initializer_list<const char*> wanted) {
    return std::ranges::any_of(wanted, [&](const char* key) { return keys.contains(key); });
  };
  if (any({"proper", "propername"}) && any({"dist", "distance"}) && any({"hip", "gl", "gliese"}))
    return Layout::kHyg;
  const bool archive = any({"sourceid", "solutionid", "photgmeanmag", "mainid", "plxvalue",
                            "objname", "raicrs", "raj2000", "dedeg", "coord1"}) ||
                       table.preamble().find("VizieR") != std::string_view::npos ||
                       table.preamble().find("SIMBAD") != std::string_view::npos;
  return archive ? Layout::kArchive : Layout::kPlain;
}

// hip_main.dat has 78 cells in a row, and no header.
Cells HipparcosHeader(std::string_view text) {
  constexpr size_t kCells = 78;
  const std::string_view line = text.substr(0, text.find('\n'));
  if (!line.starts_with("H|") || std::ranges::count(line, '|') != kCells - 1) return {};
  Cells header;
  for (size_t cell = 0; cell < kCells; ++cell) header.push_back(fmt::format("H{}", cell));
  for (const auto& [cell, name] : {std::pair{1, "HIP"},
                                   {5, "Vmag"},
                                   {8, "RAdeg"},
                                   {9, "DEdeg"},
                                   {11, "Plx"},
                                   {37, "B-V"},
                                   {76, "SpType"}}) {
    header[cell] = name;
  }
  return header;
}

// VizieR puts the unit of a logarithm in square brackets.
std::string UnitInRow(const std::string& cell, CsvField field) {
  const Dimension dimension = DimensionOf(field);
  if (dimension == Dimension::kNone || IsBlank(cell)) return "";
  const bool light = dimension == Dimension::kLuminosity || dimension == Dimension::kTemperature;
  return light && cell.starts_with('[') ? "log" + cell : cell;
}

bool HasUsableUnit(const CatalogueColumn& column) {
  return column.heading.unit.empty() || FindUnit(column.heading.unit);
}

}  // namespace

ColumnChoice ParseColumnChoice(std::string_view text) {
  const size_t equals = text.find('=');
  const std::optional<Heading> heading = ReadHeading(text.substr(0, equals));
  if (equals == text.npos || !heading) {
    std::vector<std::string_view> names;
    for (size_t field = 0; field < kFields; ++field) names.push_back(NameOf(CsvField(field)));
    throw Error(ErrorCode::kInvalidArgument, "{} is not FIELD=HEADER, with one of the fields {}",
                Quoted(text), fmt::join(names, ", "));
  }
  return {*heading, std::string(text.substr(equals + 1))};
}

CsvTable::Vocabulary CatalogueVocabulary(std::string_view text, const CatalogueOptions& options) {
  const auto count_columns = [&options](const Cells& cells) {
    std::set<CsvField> fields;
    for (const std::string& cell : cells) {
      if (const std::optional<Heading> heading = ReadHeading(cell)) fields.insert(heading->field);
      for (const ColumnChoice& choice : options.columns) {
        if (!cell.empty() && Lowered(cell) == Lowered(choice.header))
          fields.insert(choice.heading.field);
      }
    }
    return static_cast<int>(fields.size());
  };
  // A single letter is more likely a star's type.
  const auto is_unit = [](std::string_view cell) { return cell.size() > 1 && FindUnit(cell); };
  return {count_columns, is_unit, HipparcosHeader(text)};
}

Columns::Columns(const CsvTable& table, const CatalogueOptions& options)
    : table_(table), layout_(LayoutOf(table)) {
  for (const ColumnChoice& choice : options.columns) AddChosen(choice);
  AddRecognised(options);
  const auto in_parsecs = [](const CatalogueColumn& column) {
    const Unit* unit = FindUnit(column.heading.unit);
    return unit && unit->name != "ly";
  };
  astronomical_ = layout_ != Layout::kPlain || Has(kRa) || Has(kParallax) ||
                  std::ranges::count(table.header().cells, "proper") > 0;
  for (const CsvField field : {kX, kY, kZ, kDistance})
    astronomical_ = astronomical_ || std::ranges::any_of(All(field), in_parsecs);
  ChoosePosition();
  Require(kName);
  ChooseLight();
  for (size_t field = 0; field < kFields; ++field) KeepBest(CsvField(field));
}

void Columns::Drop(std::initializer_list<CsvField> fields) {
  for (const CsvField field : fields) All(field).clear();
}

void Columns::AddChosen(const ColumnChoice& choice) {
  if (choice.header.empty()) return;
  const Cells& cells = table_.header().cells;
  auto cell = std::ranges::find(cells, choice.header);
  if (cell == cells.end()) cell = std::ranges::find(cells, Lowered(choice.header), Lowered);
  const CsvField field = choice.heading.field;
  if (cell == cells.end()) {
    throw table_.Refusal(
        table_.header(),
        fmt::format("--column {}: the header has no column {}, only: {}", NameOf(field),
                    Quoted(choice.header), Quoted(fmt::to_string(fmt::join(cells, ", ")))));
  }
  if (field != kName && Has(field))
    throw Error(ErrorCode::kInvalidArgument, "--column gives {} twice", NameOf(field));
  const size_t index = cell - cells.begin();
  Heading heading = ReadHeading(*cell).value_or(Heading{field, 0, NoteIn(*cell)});
  if (DimensionOf(heading.field) != DimensionOf(field)) heading = {field, 0, NoteIn(*cell)};
  if (heading.unit.empty()) heading.unit = UnitInRow(table_.units()[index], field);
  if (!choice.heading.unit.empty()) heading.unit = choice.heading.unit;
  heading.field = field;
  heading.rank = -1;
  All(field).push_back({index, *cell, heading, nullptr, true});
}

void Columns::AddRecognised(const CatalogueOptions& options) {
  std::set<size_t> taken;
  ForEach([&](const CatalogueColumn& column) { taken.insert(column.index); });
  const Cells& cells = table_.header().cells;
  for (size_t index = 0; index < cells.size(); ++index) {
    std::optional<Heading> heading = ReadHeading(cells[index]);
    if (!heading || taken.contains(index)) continue;
    const auto settled = [&](const ColumnChoice& choice) {
      return choice.heading.field == heading->field &&
             (heading->field != kName || choice.header.empty());
    };
    if (std::ranges::any_of(options.columns, settled)) continue;
    if (heading->unit.empty()) heading->unit = UnitInRow(table_.units()[index], heading->field);
    const Unit* unit = FindUnit(heading->unit);
    if (unit && unit->dimension != DimensionOf(heading->field)) continue;
    All(heading->field).push_back({index, cells[index], *heading});
  }
  for (std::vector<CatalogueColumn>& columns : columns_) {
    std::ranges::stable_sort(columns, {}, [&](const CatalogueColumn& column) {
      // HYG's "rarad" is only a copy of its "ra".
      const bool second = column.heading.unit.empty() != (layout_ == Layout::kHyg);
      return std::tuple(!column.chosen, !HasUsableUnit(column), column.heading.rank, second);
    });
  }
}

void Columns::KeepBest(CsvField field) {
  std::vector<CatalogueColumn>& columns = All(field);
  if (columns.size() < 2) return;
  const Heading& first = columns[0].heading;
  const Heading& second = columns[1].heading;
  if (!columns[0].chosen && first.rank == second.rank && first.unit == second.unit) {
    throw table_.Refusal(
        table_.header(),
        fmt::format("the columns {} and {} mean the same: remove one, or give --column {}=HEADER",
                    Quoted(columns[0].header), Quoted(columns[1].header), NameOf(field)));
  }
  if (field != kName && field != kGMagnitude) columns.resize(1);
  // A designer's own key is no stand-in for a name.
  if (field == kName && layout_ == Layout::kPlain && columns.back().heading.catalogue == "Star")
    columns.pop_back();
}

void Columns::ChoosePosition() {
  // In capitals, B is a magnitude unless it has an L beside it and no V.
  if (Has(kLongitude) && !Has(kLatitude) && !Has(kMagnitude) && Has(kBMagnitude) &&
      All(kBMagnitude)[0].header == "B") {
    std::swap(All(kLatitude), All(kBMagnitude));
    All(kLatitude)[0].heading.field = kLatitude;
  }
  const bool direction =
      (Has(kRa) && Has(kDec)) || Has(kCoordinates) || (Has(kLongitude) && Has(kLatitude));
  const bool axes = Has(kX) || Has(kPosition);
  if (axes && (Chosen(kX) || Chosen(kPosition) || !direction)) {
    Drop({kRa, kDec, kRaMinutes, kRaSeconds, kDecSign, kDecMinutes, kDecSeconds, kCoordinates,
          kLongitude, kLatitude, kParallax, kDistance});
    if (!Has(kX) || Chosen(kPosition)) return Drop({kX, kY, kZ});
    Drop({kPosition});
    return Require(kY);
  }
  ChooseDirection();
  Drop({kPosition});
  if (Chosen(kDistance) && !Chosen(kParallax)) Drop({kParallax});
  // Beside a parallax, a distance of unknown unit is not worth a question.
  if (Has(kParallax) && Has(kDistance) && !Chosen(kDistance) &&
      !FindUnit(All(kDistance)[0].heading.unit) && layout_ != Layout::kHyg) {
    Drop({kDistance});
  }
  if (Has(kParallax) || Has(kDistance)) return Drop({kX, kY, kZ});
  // Whatever their frame, the axes give the distance.
  if (Has(kX) && Has(kY) && Has(kZ)) return;
  throw table_.Refusal(table_.header(),
                       "the header has no parallax or distance: download the catalogue with one, "
                       "or give --column parallax=HEADER or --column distance=HEADER");
}

void Columns::ChooseDirection() {
  const bool galactic = Has(kLongitude) && Has(kLatitude);
  const bool chosen = Chosen(kLongitude) || Chosen(kCoordinates);
  if (Has(kRa) && !chosen && (Has(kDec) || !galactic)) {
    Drop({kCoordinates, kLongitude, kLatitude});
    return Require(kDec);
  }
  if (Has(kDec) && !galactic && !Has(kCoordinates)) Require(kRa);
  Drop({kRa, kDec, kRaMinutes, kRaSeconds, kDecSign, kDecMinutes, kDecSeconds});
  if (Has(kCoordinates) && !Chosen(kLongitude)) return Drop({kLongitude, kLatitude});
  Drop({kCoordinates});
  if (Has(kY) && !Has(kLongitude)) Require(kX);
  if (Has(kLongitude)) return Require(kLatitude);
  throw table_.Refusal(table_.header(),
                       "the header has no position: it needs x, y and z, or ra and dec, or l and "
                       "b. Name them with --column FIELD=HEADER");
}

void Columns::ChooseLight() {
  // Without a distance from the Sun, an apparent magnitude says nothing.
  if (!Has(kMagnitude)) Drop({kBMagnitude});
  if (!on_sky()) Drop({kGMagnitude});
  if (!on_sky() && !Has(kBMagnitude)) Drop({kMagnitude});
  // HYG's "lum" is only the visible light, worked out from "absmag": for a red dwarf, a tenth.
  if (layout_ == Layout::kHyg && Has(kAbsoluteMagnitude) && !Chosen(kLuminosity))
    Drop({kLuminosity});
  if (!Has(kBpMagnitude) || !Has(kRpMagnitude) || Has(kBpMinusRp))
    Drop({kBpMagnitude, kRpMagnitude});
  for (const CsvField field : {kSpectralType, kLuminosity, kTemperature, kAbsoluteMagnitude,
                               kMagnitude, kGMagnitude, kBMinusV, kBpMinusRp, kBpMagnitude}) {
    if (Has(field)) return;
  }
  throw table_.Refusal(table_.header(),
                       "the header has no column \"spectral_type\", nor a magnitude, a colour, a "
                       "luminosity or a temperature to tell it from: give --column FIELD=HEADER");
}

void Columns::Require(CsvField field) const {
  if (Has(field)) return;
  throw table_.Refusal(
      table_.header(),
      fmt::format("the header has no column \"{0}\": give --column {0}=HEADER", NameOf(field)));
}

}  // namespace farfield
