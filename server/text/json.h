#pragma once

#include <google/protobuf/message.h>

#include <string>
#include <string_view>

namespace farfield {

// Protobuf's JSON form on one line, with the field names of the .proto files. Fields at their
// defaults are left out, 64-bit numbers are strings, map entries are sorted, and control characters
// are escaped.
std::string ToJson(const google::protobuf::Message& message);
// The same, but a list at the top is there even when it is empty.
std::string ToJsonWithLists(const google::protobuf::Message& message);

// From a request's body to the encoding of a message of this type. Throws kMalformed.
std::string JsonToProtobuf(const google::protobuf::Descriptor& type, std::string_view json);

}  // namespace farfield
