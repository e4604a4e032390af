#pragma once

// Systems that designers write, in TOML. docs/authoring.md describes the file.

#include <string>
#include <string_view>
#include <vector>

#include "import/new_star.h"

namespace farfield {

// `file` is for messages. Throws kInvalidArgument, naming the line, the key and the cause.
std::vector<NewStar> ReadSystemsToml(std::string_view text, const std::string& file);

}  // namespace farfield
