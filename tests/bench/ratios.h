#pragma once

#include <string>

namespace farfield {

// After the run, prints one benchmark's items a second over another's, if both ran. With
// repetitions it takes the median of each. Returns a value so that it can initialise a constant.
bool ReportRatio(const std::string& benchmark, const std::string& against);

}  // namespace farfield
