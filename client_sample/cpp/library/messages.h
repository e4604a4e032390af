#pragma once

// Checks on what the client sends and receives.

#include <chrono>
#include <string>

#include "farfield/v1/stream.pb.h"

namespace farfield::client {

using Clock = std::chrono::steady_clock;

v1::Error MakeError(v1::ErrorCode code, std::string message);

// Nothing was done, and the same request may be sent again later.
inline bool AsksToWait(const v1::Error& error) {
  return error.code() == v1::ERROR_CODE_BUSY || error.code() == v1::ERROR_CODE_RATE_LIMITED;
}

inline Clock::duration RetryAfter(const v1::Error& error) {
  return std::chrono::milliseconds(error.retry_after_ms());
}

// Whether another reply to the same request follows this one.
bool HasMore(const v1::ServerMessage& reply);

// Whether every string in it, at any depth, is UTF-8. A server cannot parse it otherwise.
bool HasOnlyUtf8(const google::protobuf::Message& message);

// Throws an Error unless the message's chunks, columns and positions are safe to use with `world`.
void CheckMessage(const v1::WorldInfo& world, const v1::ServerMessage& message);

}  // namespace farfield::client
