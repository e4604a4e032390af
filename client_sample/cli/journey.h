#pragma once

// What flying and walking share.

#include <csignal>

namespace farfield::client {

inline constexpr double kSecondsPerReport = 1;

// Set by Ctrl-C, which ends a journey early and tidily.
inline volatile std::sig_atomic_t interrupted = 0;

inline void CatchInterrupt() {
  std::signal(SIGINT, [](int) { interrupted = 1; });
}

}  // namespace farfield::client
