#pragma once

// The landmark catalogue as a file. docs/cities.md describes it.

#include <string>
#include <string_view>

#include "generate/terrain/landmarks.h"

namespace farfield {

// `file` is for messages. Throws kInvalidArgument, naming the line.
surface::Catalogue ReadCatalogue(std::string_view text, const std::string& file);

// Whether such a file is empty, or extends the built-in catalogue.
bool UsesBuiltInCatalogue(std::string_view text);

// With every value given, so that it reads back the same whatever the defaults become.
std::string CatalogueToml(const surface::Catalogue& catalogue);

}  // namespace farfield
