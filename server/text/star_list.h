#pragma once

#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>
#include <vector>

#include "farfield/v1/query.pb.h"
#include "farfield/v1/world.pb.h"

namespace farfield {

inline constexpr std::string_view kStarCsvColumns =
    "id,name,x,y,z,spectral_type,luminosity_solar,population,star_count";
std::string StarCsvCells(const v1::Object& star);

enum class StarFormat {
  // A header, then a row of kStarCsvColumns for each.
  kCsv,
  // One Object a line.
  kJson,
  // "stars N", then a line for each spectral class. Objects that are not stars do not count.
  kSummary,
};

// Prints a list of stars as it arrives, so that its length does not matter. Nothing is printed
// before the first Add or Finish, so a request that is refused leaves `out` empty.
class StarListWriter {
 public:
  // `out` must outlive the writer.
  StarListWriter(const v1::WorldInfo& world, StarFormat format, std::ostream& out);

  // The page's columns, which must pass CheckColumns, and then its objects.
  void Add(const v1::StarPage& page);
  // A list skips an object that is gone.
  void Add(const v1::Object& object);
  // Call once, at the end. Flushes, and throws kStorage if anything could not be written; Add
  // throws the same as soon as it can tell.
  void Finish();

 private:
  void Start();
  void Count(std::string_view spectral_type, uint64_t stars);
  void CheckWritten() const;

  v1::WorldInfo world_;
  StarFormat format_;
  std::ostream& out_;
  bool started_ = false;
  // For the summary. Columns are counted by type and folded into classes only at the end.
  std::vector<uint64_t> stars_by_type_;
  std::vector<uint64_t> stars_by_class_;
  uint64_t stars_ = 0;
};

}  // namespace farfield
