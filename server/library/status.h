#pragma once

// Between exceptions and ff_status.

#include <memory>

#include "core/error.h"
#include "farfield/generate.h"

namespace farfield {

// For a catch block. It keeps the message for ff_last_error.
ff_status StatusOfException() noexcept;

// What a caller's pointer leads to. Throws kInvalidArgument if it is null.
template <typename T>
T& Needed(T* pointer, std::string_view name) {
  if (!pointer) throw Error(ErrorCode::kInvalidArgument, "{} is NULL", name);
  return *pointer;
}

// Has `fill` make a handle, which the caller gets only if nothing is thrown.
template <typename Handle, typename Fill>
ff_status Give(Handle** out, const Fill& fill) noexcept {
  try {
    Handle*& place = Needed(out, "out");
    auto handle = std::make_unique<Handle>();
    fill(*handle);
    place = handle.release();
    return FF_OK;
  } catch (...) {
    return StatusOfException();
  }
}

inline std::string_view BytesAt(const uint8_t* bytes, size_t size, std::string_view name) {
  if (size == 0) return {};
  return {reinterpret_cast<const char*>(&Needed(bytes, name)), size};
}

}  // namespace farfield
