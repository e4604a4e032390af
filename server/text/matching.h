#pragma once

// Comparing what people type with what is there.

#include <string>
#include <string_view>

namespace farfield {

// Equal for names that differ only in case, normal form, kind of apostrophe or extra spaces, in any
// script. Stores file names under it. Empty for what is not UTF-8.
std::string Folded(std::string_view name);
// In normal form C.
std::string Composed(const std::string& name);

// How many letters must be added, dropped or changed to make one the other.
size_t EditDistance(std::string_view a, std::string_view b);

}  // namespace farfield
