#include "library/status.h"

#include <array>
#include <protozero/exception.hpp>

namespace farfield {
namespace {

// Of a fixed size, so that keeping a message cannot fail.
thread_local std::array<char, 1024> last_error;

ff_status Failure(ff_status status, std::string_view message) {
  size_t size = std::min(message.size(), last_error.size() - 1);
  while (size > 0 && size < message.size() && (message[size] & 0xc0) == 0x80) --size;
  last_error[message.copy(last_error.data(), size)] = 0;
  return status;
}

ff_status StatusOf(ErrorCode code) {
  switch (code) {
    case ErrorCode::kMalformed:
    case ErrorCode::kInvalidArgument:
    case ErrorCode::kOutOfRange:
      return FF_INVALID_ARGUMENT;
    case ErrorCode::kNotFound:
      return FF_NOT_FOUND;
    case ErrorCode::kTooLarge:
      return FF_TOO_LARGE;
    case ErrorCode::kUnsupported:
      return FF_UNSUPPORTED;
    default:
      return FF_INTERNAL;
  }
}

}  // namespace

ff_status StatusOfException() noexcept {
  try {
    throw;
  } catch (const Error& error) {
    return Failure(StatusOf(error.code()), error.what());
  } catch (const protozero::exception&) {
    return Failure(FF_INVALID_ARGUMENT, "the bytes are damaged or cut short");
  } catch (const std::bad_alloc&) {
    return Failure(FF_OUT_OF_MEMORY, "out of memory");
  } catch (const std::exception& error) {
    return Failure(FF_INTERNAL, error.what());
  } catch (...) {
    return Failure(FF_INTERNAL, "an unknown failure");
  }
}

}  // namespace farfield

uint32_t ff_version() { return FF_VERSION; }

const char* ff_last_error() { return farfield::last_error.data(); }
