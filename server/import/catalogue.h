#pragma once

// A star catalogue, in CSV. docs/catalogues.md describes the files.

#include <string>
#include <string_view>
#include <vector>

#include "import/headings.h"
#include "import/new_star.h"

namespace farfield {

struct ColumnChoice {
  Heading heading;
  // Empty if no column is to give the field.
  std::string header;
};

// Reads "FIELD=HEADER", where the field may end in a unit: "ra_hours=RA". Throws kInvalidArgument.
ColumnChoice ParseColumnChoice(std::string_view text);

struct CatalogueOptions {
  // Of the lengths whose unit the file does not state.
  const Unit* units = nullptr;
  std::vector<ColumnChoice> columns;
  bool skip_bad_rows = false;
};

// How a file was read.
struct CatalogueReport {
  struct Use {
    std::string_view field;
    std::string header;
    std::string_view unit;
  };
  std::vector<Use> used;
  std::vector<std::string> ignored;
  std::vector<LeftOut> left_out;
  size_t inferred_types = 0;
  size_t inferred_luminosities = 0;
  // Of a published catalogue. Their stars' types are inferred too.
  std::vector<std::string> unread_types;
};

struct StarCatalogue {
  // At least one.
  std::vector<NewStar> stars;
  CatalogueReport report;
};

// `file` is for messages. Throws kInvalidArgument, naming the row and the cause.
StarCatalogue ReadCatalogueCsv(std::string_view text, const std::string& file,
                               const CatalogueOptions& options = {});

}  // namespace farfield
