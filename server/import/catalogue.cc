#include "import/catalogue.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <cmath>

#include "core/hash.h"
#include "core/text.h"
#include "edits/limits.h"
#include "import/row.h"
#include "wire/convert.h"

namespace farfield {
namespace {

using enum CsvField;
using Row = CsvTable::Row;

constexpr size_t kMaxRows = 1'000'000;

// The words of SIMBAD and of the 10 pc sample, short and long, in lower case.
bool IsNoStar(std::string_view object_type) {
  constexpr auto kOthers = std::to_array<std::string_view>(
      {"planet",   "pl",       "glc",         "globcluster", "opc",    "opencluster", "cl*",
       "cluster*", "as*",      "association", "st*",         "stream", "mgr",         "mouvgroup",
       "g",        "galaxy",   "agn",         "qso",         "bll",    "bllac",       "sy1",
       "sy2",      "seyfert1", "seyfert2",    "hii",         "hiireg", "snr",         "snremnant",
       "rne",      "refneb",   "dne",         "darkneb",     "moc",    "molcld",      "ism"});
  std::string word = Lowered(object_type);
  for (const std::string_view doubt : {"?", "_candidate"}) {
    if (word.ends_with(doubt)) word.erase(word.rfind(doubt));
  }
  return std::ranges::count(kOthers, word) > 0;
}

// For the white dwarfs, brown dwarfs and stars of low mass that the 10 pc sample has no type for.
std::optional<SpectralReading> TypeOfCategory(std::string_view object_type) {
  if (object_type.starts_with("WD")) return ReadSpectralType("D");
  if (object_type.starts_with("BD")) return ReadSpectralType("T");
  return object_type.starts_with("LM") ? ReadSpectralType("M") : std::nullopt;
}

// Four figures are more than a magnitude and a distance can give.
double Roughly(double value) { return ParseDecimal(fmt::format("{:.4g}", value)).value(); }

void SetCounts(const CatalogueRow& row, v1::SetStar& shine) {
  if (const auto count = row.Number(kStarCount, 1, kMaxStarCount)) {
    if (*count != std::floor(*count)) throw row.Refusal(kStarCount, "is not whole");
    shine.set_star_count(static_cast<uint32_t>(*count));
  }
  const std::string population = Lowered(row.Text(kPopulation));
  if (population.empty()) return;
  if (population != "i" && population != "ii")
    throw row.Refusal(kPopulation, "is neither I nor II");
  shine.set_population(population == "i" ? "I" : "II");
}

// Thrown for a row that is well formed, but lacks something that a star needs.
struct Unknown {
  const char* why;
};

class CatalogueReader {
 public:
  CatalogueReader(const CsvTable& table, const CatalogueOptions& options)
      : table_(table), columns_(table, options) {
    LearnDecimalMark();
    SettleUnits(table_, mark_, options, columns_);
    ReportColumns();
  }

  StarCatalogue Read() && {
    table_.ForEachRow([&](const Row& row) {
      if (catalogue_.stars.size() + report().left_out.size() == kMaxRows)
        throw table_.Refusal(row, fmt::format("a file may have at most {} rows", kMaxRows));
      Add(row);
      return true;
    });
    return std::move(catalogue_);
  }

 private:
  struct Holder {
    size_t row;
    std::string name;
  };

  CatalogueReport& report() { return catalogue_.report; }
  bool published() const { return columns_.layout() != Layout::kPlain; }

  void LearnDecimalMark() {
    table_.ForEachRow([&](const Row& row) {
      if (row.kind != Row::Kind::kData) return true;
      columns_.ForEach([&](const CatalogueColumn& column) {
        if (column.heading.field != kName && column.heading.field != kPosition)
          mark_.Learn(row.cells[column.index]);
      });
      return true;
    });
  }

  void ReportColumns() {
    CsvTable::Cells& ignored = report().ignored = table_.header().cells;
    columns_.ForEach([&](const CatalogueColumn& column) {
      report().used.push_back(
          {NameOf(column.heading.field), column.header, column.unit ? column.unit->name : ""});
      ignored[column.index].clear();
    });
    std::erase(ignored, "");
  }

  void Add(const Row& row) {
    const auto leave_out = [&](std::string why, bool faulty) {
      report().left_out.push_back({table_.Where(row), std::move(why), faulty});
    };
    if (row.kind == Row::Kind::kCommentedOut) return leave_out("it starts with #", false);
    if (row.kind == Row::Kind::kOfAnotherTable) return leave_out("it is of another table", false);
    const CatalogueRow cells(row.cells, columns_, mark_);
    try {
      CheckWidth(row);
      if (IsNoStar(cells.Text(kObjectType))) return leave_out("it is not a star", false);
      catalogue_.stars.push_back(StarIn(row, cells));
    } catch (const Unknown& unknown) {
      // Every published catalogue has such rows, and its user cannot mend them.
      leave_out(unknown.why, !published());
    } catch (const Error& error) {
      leave_out(error.what(), true);
    }
  }

  void CheckWidth(const Row& row) const {
    if (row.cells.size() == table_.header().cells.size()) return;
    throw Error(
        ErrorCode::kInvalidArgument,
        "it has {} cells, and the header has {}: a cell that holds {} needs quotes round it",
        row.cells.size(), table_.header().cells.size(), Quoted(std::string(1, table_.separator())));
  }

  NewStar StarIn(const Row& row, const CatalogueRow& cells) {
    NewStar star{.source = table_.Where(row)};
    const std::vector<std::string> names = cells.Names();
    const std::optional<double> distance_ly = Place(cells, star);
    Name(names, star);
    star.create.set_kind(std::string(kStarKind));
    SetCounts(cells, *star.create.mutable_star());
    SetLight(cells, distance_ly, *star.create.mutable_star());
    taken_.emplace(star.id, Holder{row.number, star.create.name()});
    return star;
  }

  // Returns its distance from the Sun, if the catalogue is of the sky.
  std::optional<double> Place(const CatalogueRow& row, NewStar& star) const {
    if (!columns_.on_sky()) {
      star.offset = row.Offset();
      if (columns_.Has(kX) && !columns_.Has(kZ)) star.axes = NewStar::Axes::kPlane;
      return std::nullopt;
    }
    const std::optional<double> distance_ly = row.DistanceLy();
    if (!distance_ly) throw Unknown{"it has no distance, nor a parallax above 0"};
    star.offset = Position{} + Scaled(row.Direction(), *distance_ly);
    star.axes = NewStar::Axes::kGalactic;
    return distance_ly;
  }

  // The two stars of a pair often share a name, and differ in a catalogue's number.
  void Name(const std::vector<std::string>& names, NewStar& star) const {
    const auto take = [&](const std::string& name, std::string id) {
      if (taken_.contains(id)) return false;
      star.id = std::move(id);
      star.create.set_name(name);
      return true;
    };
    if (std::ranges::any_of(names, [&](auto& name) { return take(name, IdFromName(name)); }))
      return;
    const std::string id = IdFromName(names[0]);
    const Holder& holder = taken_.at(id);
    if (!published()) {
      throw Error(ErrorCode::kInvalidArgument, "{} would get the id {}, which is taken by {}",
                  Quoted(names[0]), id, table_.Where({holder.row}));
    }
    // To astronomers, f Puppis and F Puppis are two stars.
    const uint64_t spelling = Hash(0, std::string_view(names[0])) & 0xffff;
    if (holder.name == names[0] || !take(names[0], fmt::format("{}_{:04x}", id, spelling)))
      throw Unknown{"an earlier row has its name"};
  }

  void SetLight(const CatalogueRow& row, std::optional<double> distance_ly, v1::SetStar& shine) {
    Observed observed = row.Light(distance_ly);
    const std::string_view written = row.Text(kSpectralType);
    observed.type = ReadSpectralType(written);
    const bool typed = observed.type.has_value();
    if (!typed && !written.empty() && !published())
      throw row.Refusal(kSpectralType, "is not a spectral type, such as G2V, K0III or DA");
    if (!typed) observed.type = TypeOfCategory(row.Text(kObjectType));
    const std::optional<Inferred> star = InferStar(observed);
    if (!star)
      throw Unknown{"it has no spectral type, nor a magnitude or a colour to tell it from"};

    shine.set_spectral_type(star->type);
    if (star->temperature_k)
      shine.set_temperature_k(static_cast<uint32_t>(std::lround(*star->temperature_k)));
    if (const auto light = star->luminosity_solar)
      shine.set_luminosity_solar(observed.luminosity_solar.value_or(Roughly(*light)));
    report().inferred_types += typed ? 0 : 1;
    report().inferred_luminosities += star->luminosity_solar && !observed.luminosity_solar ? 1 : 0;
    if (!typed && !written.empty()) report().unread_types.emplace_back(written);
  }

  const CsvTable& table_;
  Columns columns_;
  DecimalMark mark_;
  // By id.
  absl::flat_hash_map<std::string, Holder> taken_;
  StarCatalogue catalogue_;
};

void CheckRows(const StarCatalogue& catalogue, const std::string& file, bool skip_bad_rows) {
  const std::vector<LeftOut>& rows = catalogue.report.left_out;
  const auto bad = std::ranges::find_if(rows, &LeftOut::faulty);
  if (catalogue.stars.empty() && rows.empty())
    throw Error(ErrorCode::kInvalidArgument, "{} has no row under its header", file);
  if (catalogue.stars.empty()) {
    const LeftOut& first = bad == rows.end() ? rows[0] : *bad;
    throw Error(ErrorCode::kInvalidArgument, "{}: {}{}", first.source, first.why,
                rows.size() > 1 ? "; no other row gives a star either" : "");
  }
  if (bad == rows.end() || skip_bad_rows) return;
  const auto count = std::ranges::count_if(rows, &LeftOut::faulty);
  throw Error(ErrorCode::kInvalidArgument, "{}: {}. Mend {}, or give --skip-bad-rows", bad->source,
              bad->why, count == 1 ? "it" : fmt::format("it and {} more", count - 1));
}

}  // namespace

StarCatalogue ReadCatalogueCsv(std::string_view text, const std::string& file,
                               const CatalogueOptions& options) {
  const CsvTable table(text, file, CatalogueVocabulary(text, options));
  if (table.header().cells.empty()) {
    throw Error(ErrorCode::kInvalidArgument,
                "{}: no row is a header with columns such as name, x, y and z, or ra, dec and "
                "parallax. Name them with --column FIELD=HEADER; from an archive, download CSV",
                file);
  }
  StarCatalogue catalogue = CatalogueReader(table, options).Read();
  CheckRows(catalogue, file, options.skip_bad_rows);
  return catalogue;
}

}  // namespace farfield
