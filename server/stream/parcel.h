#pragma once

#include "access/hold.h"
#include "farfield/v1/stream.pb.h"

namespace farfield {

// A client's message, parsed.
struct Parcel {
  Hold hold;
  v1::ClientMessage message;
  size_t wire_bytes = 0;
};

}  // namespace farfield
