#pragma once

// A client's message, from its bytes to its fields, with its cost bounded and charged first.

#include <google/protobuf/message.h>

#include <cstddef>
#include <string_view>

#include "access/hold.h"
#include "stream/limits.h"

namespace farfield {

// The network thread parses a message of at most this size. A larger one is charged before it is
// read, and a worker parses it.
inline constexpr size_t kSmallMessageBytes = size_t{8} << 10;

// The most memory that one message may take once it is parsed.
size_t MostParsedBytes(const StreamLimits& limits);

// Adds what the parsed message takes to `hold`, and only then parses it. Throws kMalformed,
// kTooLarge or kBusy.
void ParseCharged(std::string_view bytes, const StreamLimits& limits, Hold& hold,
                  google::protobuf::Message& message);

// For a message that does not parse.
Error Unparsable(const google::protobuf::Message& message);

}  // namespace farfield
