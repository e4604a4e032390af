#pragma once

#include <optional>
#include <string_view>

#include "generate/galaxy/spectral.h"

namespace farfield {

// The types that authors may give besides the usual ones: brown dwarfs ("L5", "T8", "Y0"),
// Wolf-Rayet, carbon and S stars
// ("WC8", "C5", "S3"), subdwarfs ("M4VI", "sdB", "sdO"), the coolest white dwarfs ("DA11"), "NS"
// and kBlackHoleType. `upper` is in upper case, with no spaces. Stored worlds depend on these
// figures as they do on a generator's.
std::optional<TypicalStar> ParseRareType(std::string_view upper);

}  // namespace farfield
