#pragma once

// What a client's message will cost, found before it is parsed. Two bytes of protobuf can stand for
// a message that takes hundreds in memory.

#include <google/protobuf/descriptor.h>

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace farfield {

// At least the memory that `bytes` take once they are parsed as `type`, which must be a
// ClientMessage, a part of one, or the body of an HTTP route. Throws kTooLarge as soon as that is
// past `most`, and kMalformed if they are not protobuf.
size_t ParsedBytes(const google::protobuf::Descriptor& type, std::string_view bytes, size_t most);

// The outside of a ClientMessage.
struct Envelope {
  uint64_t request_id = 0;
  // As ClientMessage::body_case.
  int body = 0;
  // Otherwise it is broken, has two bodies, or has far more fields than a ClientMessage needs.
  bool whole = false;
};

// It takes no longer for a large message than for a small one.
Envelope EnvelopeOf(std::string_view bytes);

}  // namespace farfield
