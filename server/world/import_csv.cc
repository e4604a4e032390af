// A star catalogue, in CSV.

#include <charconv>
#include <cmath>

#include "core/text.h"
#include "edits/limits.h"
#include "formats/csv_table.h"
#include "galaxy/spectral.h"
#include "wire/convert.h"
#include "world/import.h"

namespace farfield {
namespace {

using Names = std::vector<std::string_view>;

class CatalogueReader {
 public:
  CatalogueReader(std::string_view text, const std::string& file)
      : table_(text, file, Names{"name", "starname"},
               Names{"spectral_type", "spectraltype", "x", "xly", "position", "positionly"}),
        name_(table_.Column(Names{"name", "starname"})),
        type_(table_.Column(
            Names{"spectral_type", "spectraltype", "spectralclass", "sptype", "spect"})),
        position_(table_.FindColumn(Names{"position", "positionly"})),
        luminosity_(table_.FindColumn(Names{"luminositysolar", "luminosity"})),
        temperature_(table_.FindColumn(Names{"temperaturek", "temperature"})),
        star_count_(table_.FindColumn(Names{"starcount"})),
        population_(table_.FindColumn(Names{"population"})) {
    if (table_.FindColumn(Names{"x", "xly"})) position_.reset();
    if (!position_) {
      axes_ = {table_.Column(Names{"x", "xly"}), table_.Column(Names{"y", "yly"}),
               table_.Column(Names{"z", "zly"})};
    }
    std::vector<size_t> numbers = axes_;
    for (const std::optional<size_t> column : {luminosity_, temperature_}) {
      if (column) numbers.push_back(*column);
    }
    table_.FindDecimalMark(numbers);
  }

  std::vector<NewStar> Read() const {
    std::vector<NewStar> stars;
    for (const Row& row : table_.rows()) stars.push_back(StarIn(row));
    return stars;
  }

 private:
  using Row = CsvTable::Row;

  NewStar StarIn(const Row& row) const {
    NewStar star{.source = table_.Where(row)};
    if (row.cells[name_].empty()) throw table_.Refusal(row, name_, "");
    star.offset = PositionIn(row);
    star.create.set_kind(std::string(kStarKind));
    star.create.set_name(row.cells[name_]);
    if (!ParseSpectralType(row.cells[type_]))
      throw table_.Refusal(row, type_, "is not a spectral type, such as G2V, K0III or DA");
    v1::SetStar& shine = *star.create.mutable_star();
    shine.set_spectral_type(row.cells[type_]);
    if (const auto light = Number(row, luminosity_, 0, 1e9)) shine.set_luminosity_solar(*light);
    if (const auto heat = Number(row, temperature_, 100, kMaxTemperatureK))
      shine.set_temperature_k(static_cast<uint32_t>(std::lround(*heat)));
    if (const auto count = Number(row, star_count_, 1, kMaxStarCount)) {
      if (*count != std::floor(*count)) throw table_.Refusal(row, *star_count_, "is not whole");
      shine.set_star_count(static_cast<uint32_t>(*count));
    }
    if (population_ && !row.cells[*population_].empty()) {
      const std::string population = Lowered(row.cells[*population_]);
      if (population != "i" && population != "ii")
        throw table_.Refusal(row, *population_, "is neither I nor II");
      shine.set_population(population == "i" ? "I" : "II");
    }
    return star;
  }

  Position PositionIn(const Row& row) const {
    Position position;
    for (size_t axis = 0; axis < axes_.size(); ++axis) {
      const std::string decimal = table_.Decimal(row, axes_[axis]);
      try {
        position.axes.at(axis) = ParseLy(decimal);
      } catch (const Error&) {
        throw table_.Refusal(row, axes_[axis], "is not a number of light years under 1e20");
      }
    }
    if (!position_) return position;
    // With only two parts, "4,37" might be one number.
    const std::string& cell = row.cells[*position_];
    try {
      if (std::ranges::count(cell, ',') == 2) return ParsePosition(cell);
    } catch (const Error& error) {
      throw table_.Refusal(row, *position_, fmt::format("is not X,Y,Z: {}", error.what()));
    }
    throw table_.Refusal(row, *position_, "is not X,Y,Z in light years");
  }

  // Nothing for a cell that is empty, or a column that is missing.
  std::optional<double> Number(const Row& row, std::optional<size_t> column, double least,
                               double most) const {
    if (!column || row.cells[*column].empty()) return std::nullopt;
    const std::string text = table_.Decimal(row, *column);
    const char* end = text.data() + text.size();
    double value = 0;
    const auto [stop, error] =
        std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0), end, value);
    if (error != std::errc() || stop != end || !(value >= least && value <= most))
      throw table_.Refusal(row, *column, fmt::format("is not a number from {} to {}", least, most));
    return value;
  }

  CsvTable table_;
  size_t name_;
  size_t type_;
  // One of these two gives the position.
  std::optional<size_t> position_;
  std::vector<size_t> axes_;
  std::optional<size_t> luminosity_;
  std::optional<size_t> temperature_;
  std::optional<size_t> star_count_;
  std::optional<size_t> population_;
};

}  // namespace

std::vector<NewStar> ReadCatalogueCsv(std::string_view text, const std::string& file) {
  std::vector<NewStar> stars = CatalogueReader(text, file).Read();
  if (stars.empty())
    throw Error(ErrorCode::kInvalidArgument, "{} has no row under its header", file);
  return stars;
}

}  // namespace farfield
