#pragma once

#include <chrono>
#include <cstdint>

namespace farfield {

// Since 1970, UTC. No generator may use it.
inline int64_t NowMs() {
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::chrono::duration_cast<std::chrono::milliseconds>(now).count();
}

}  // namespace farfield
