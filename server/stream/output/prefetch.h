#pragma once

#include <span>

namespace farfield {

// Starts to bring these into the processor's cache. In a crowd, little of any one client is there.
template <typename T>
void PrefetchAll(std::span<T> items) {
  constexpr size_t kLineBytes = 64;
  const auto bytes = std::as_bytes(items);
  for (size_t at = 0; at < bytes.size(); at += kLineBytes) __builtin_prefetch(&bytes[at]);
}

}  // namespace farfield
