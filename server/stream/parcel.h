#pragma once

#include <chrono>

#include "access/hold.h"
#include "farfield/v1/stream.pb.h"

namespace farfield {

// A client's message, parsed.
struct Parcel {
  Hold hold;
  v1::ClientMessage message;
  size_t wire_bytes = 0;
  std::chrono::steady_clock::time_point arrived = std::chrono::steady_clock::now();
};

}  // namespace farfield
