#pragma once

#include <span>
#include <string_view>

#include "core/error.h"

namespace farfield {

// From a layer's rules in the order of their versions. Throws kUnsupported.
template <typename Rules>
const Rules& RulesOf(std::string_view layer, std::span<const Rules> versions, int version) {
  if (version >= 1 && version <= std::ssize(versions)) return versions[version - 1];
  throw Error(ErrorCode::kUnsupported, "there is no version {} of {}", version, layer);
}

}  // namespace farfield
