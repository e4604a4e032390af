#pragma once

#include <string_view>

namespace farfield {

// Throws kInvalidArgument unless the PNG is whole and its checksums are right, which the decoders
// do not look at. It is for a file that a user gives: one that a world has stored must always open.
void CheckPng(std::string_view png);

}  // namespace farfield
