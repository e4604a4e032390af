#include "text/star_list.h"

#include <fmt/core.h>

#include <ostream>
#include <utility>

#include "generate/galaxy/spectral.h"
#include "text/csv.h"
#include "text/json.h"
#include "wire/convert.h"

namespace farfield {
namespace {

constexpr std::string_view kCountedClasses = "OBAFGKMD";

}  // namespace

std::string StarCsvCells(const v1::Object& star) {
  return fmt::format("{},{},{},{},{},{},{},{},{}", CsvCell(star.id()), CsvCell(star.name()),
                     star.x(), star.y(), star.z(), CsvCell(star.spectral_type()),
                     CsvNumber(star.luminosity_solar()), CsvCell(star.population()),
                     star.star_count());
}

StarListWriter::StarListWriter(const v1::WorldInfo& world, StarFormat format, std::ostream& out)
    : world_(world),
      format_(format),
      out_(out),
      stars_by_type_(world.spectral_types_size()),
      stars_by_class_(kCountedClasses.size()) {}

void StarListWriter::Add(const v1::StarPage& page) {
  if (format_ == StarFormat::kSummary) {
    for (const uint32_t type : page.stars().spectral_type()) ++stars_by_type_[type];
  } else if (page.stars().x_size() > 0) {
    const Position corner = PositionOf(page.corner());
    for (int row = 0; row < page.stars().x_size(); ++row) {
      Add(StarAt(world_, corner, page.stars(), row));
    }
  }
  for (const v1::Object& object : page.objects()) Add(object);
  CheckWritten();
}

void StarListWriter::Add(const v1::Object& object) {
  if (object.gone()) return;
  Start();
  switch (format_) {
    case StarFormat::kCsv:
      out_ << StarCsvCells(object) << '\n';
      break;
    case StarFormat::kJson:
      out_ << ToJson(object) << '\n';
      break;
    case StarFormat::kSummary:
      if (object.kind() == kStarKind) Count(object.spectral_type(), 1);
      break;
  }
}

void StarListWriter::Finish() {
  Start();
  if (format_ == StarFormat::kSummary) {
    for (int type = 0; type < world_.spectral_types_size(); ++type) {
      Count(world_.spectral_types(type), stars_by_type_[type]);
    }
    out_ << "stars " << stars_ << '\n';
    for (size_t i = 0; i < kCountedClasses.size(); ++i) {
      out_ << kCountedClasses[i] << ' ' << stars_by_class_[i] << '\n';
    }
  }
  out_.flush();
  CheckWritten();
}

void StarListWriter::Start() {
  if (!std::exchange(started_, true) && format_ == StarFormat::kCsv)
    out_ << kStarCsvColumns << '\n';
}

void StarListWriter::Count(std::string_view spectral_type, uint64_t stars) {
  stars_ += stars;
  if (spectral_type.empty() || spectral_type == kBlackHoleType) return;
  const size_t index = kCountedClasses.find(spectral_type.front());
  if (index != std::string_view::npos) stars_by_class_[index] += stars;
}

void StarListWriter::CheckWritten() const {
  if (!out_) throw Error(ErrorCode::kStorage, "cannot write the list of stars: is the disk full?");
}

}  // namespace farfield
