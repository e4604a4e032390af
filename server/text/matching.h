#pragma once

// Comparing what people type with what is there.

#include <string>
#include <string_view>

namespace farfield {

// Equal for names that differ only in case, normal form, kind of apostrophe or extra spaces, in any
// script. Stores file names under it. Empty for what is not UTF-8.
std::string Folded(std::string_view name);
// With its first letter in title case. It must be UTF-8.
std::string Capitalised(std::string_view word);
// In normal form C.
std::string Composed(const std::string& name);

}  // namespace farfield
