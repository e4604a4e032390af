#pragma once

#include <string>

#include "core/error.h"

namespace farfield {

// What server/encode has written, as a message.
template <typename Message>
Message Decoded(const std::string& bytes) {
  Message message;
  if (!message.ParseFromString(bytes))
    throw Error(ErrorCode::kInternal, "a generated {} cannot be read", message.GetTypeName());
  return message;
}

}  // namespace farfield
