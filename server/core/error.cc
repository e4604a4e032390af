#include "core/error.h"

#include <fmt/format.h>

namespace farfield {

std::string Quoted(std::string_view text) {
  constexpr size_t kMaxBytes = 200;
  return fmt::format("{:?}{}", text.substr(0, kMaxBytes), text.size() > kMaxBytes ? "..." : "");
}

}  // namespace farfield
