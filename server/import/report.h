#pragma once

// What an import tells its user.

#include <cstdint>
#include <string>
#include <vector>

#include "import/catalogue.h"
#include "import/plan.h"

namespace farfield {

// Sentences on the columns that were used and ignored, and on what was inferred.
std::vector<std::string> DescribeReading(const CatalogueReport& report);

// A sentence for each faulty row, and one for all the others that share a reason.
std::vector<std::string> DescribeLeftOut(const std::vector<LeftOut>& rows);

// One line. `first_sequence` is 0 if there was nothing to do.
std::string ImportJson(const ImportPlan& plan, const CatalogueReport& report,
                       uint64_t first_sequence);

}  // namespace farfield
