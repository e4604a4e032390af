#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <utility>

namespace farfield {

// The numbers are those of ErrorCode in world.proto, which explains each.
enum class ErrorCode {
  kMalformed = 1,
  kInvalidArgument = 2,
  kOutOfRange = 3,
  kTooLarge = 4,
  kNotFound = 5,
  kConflict = 6,
  kBusy = 7,
  kStorage = 8,
  kUnsupported = 9,
  kProtocol = 10,
  kTimeout = 11,
  kInternal = 12,
  kUnauthenticated = 13,
  kForbidden = 14,
  kRateLimited = 15,
  kCompacted = 16,
};

// A refusal whose message is fit to show to whoever caused it.
class Error : public std::runtime_error {
 public:
  template <typename... Args>
  Error(ErrorCode code, fmt::format_string<Args...> format, Args&&... args)
      : std::runtime_error(fmt::format(format, std::forward<Args>(args)...)), code_(code) {}

  ErrorCode code() const { return code_; }

  // With kRateLimited: how long to wait.
  uint32_t retry_after_ms = 0;
  // With kBusy: what a batch must show to use its edit id.
  uint64_t fence = 0;

 private:
  ErrorCode code_;
};

// Users' text for a message or a log line: in quotes, cut short if long, and with control
// characters and broken UTF-8 escaped.
std::string Quoted(std::string_view text);

}  // namespace farfield
