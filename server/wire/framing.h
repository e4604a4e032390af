#pragma once

// Messages on a byte stream: each follows its length, as a varint.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace farfield {

void AppendFrame(std::string_view message, std::string& stream);

class FrameReader {
 public:
  void Append(std::string_view bytes);

  // The next whole message, valid until the next Append. Throws kTooLarge as soon as a length past
  // `max_bytes` is read, or kMalformed for a broken length; the stream is of no use after either.
  std::optional<std::string_view> Next(size_t max_bytes);

 private:
  std::string buffer_;
  size_t read_ = 0;
};

}  // namespace farfield
