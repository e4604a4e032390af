#pragma once

// For Options::generators. A game that includes this also links Farfield::generate, or
// Farfield::generate_shared.

#include <memory>
#include <stdexcept>

#include "farfield/client.h"
#include "farfield/generate.h"

namespace farfield::client {

inline Generators LinkedGenerators() {
  const auto open = []() -> Generators::Expand {
    ff_stream* opened = nullptr;
    if (ff_stream_open(&opened) != FF_OK) throw std::runtime_error(ff_last_error());
    return [stream = std::shared_ptr<ff_stream>(opened, ff_stream_free)](std::string_view order) {
      const uint8_t* bytes = nullptr;
      size_t size = 0;
      if (ff_stream_expand(stream.get(), reinterpret_cast<const uint8_t*>(order.data()),
                           order.size(), &bytes, &size) != FF_OK) {
        throw std::runtime_error(ff_last_error());
      }
      return std::string(bytes, bytes + size);
    };
  };
  return {ff_version(), open};
}

}  // namespace farfield::client
