#pragma once

#include <google/protobuf/message.h>

#include <string_view>

namespace farfield {

// Reads a request's body as JSON. Its cost is bounded and metered
// first. Throws kMalformed, kTooLarge or kBusy.
void ParseBody(std::string_view body, google::protobuf::Message& message);

}  // namespace farfield
