#pragma once

// Messages on a byte stream: each follows its length, as a varint.

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace farfield {

// What goes before a message of so many bytes.
void AppendLength(size_t bytes, std::string& stream);
void AppendFrame(std::string_view message, std::string& stream);

class FrameReader {
 public:
  void Append(std::string_view bytes);

  // The next whole message, valid until the next Append. Throws kTooLarge as soon as a length past
  // `max_bytes` is read, or kMalformed for a broken length; the stream is of no use after either.
  std::optional<std::string_view> Next(size_t max_bytes);

  // Frees the room of a large message that Next has given, which ends that one's life.
  void Shrink();
  // The size of the frame that the last Next found unfinished, with its length; 0 if that is not
  // known.
  size_t awaited() const { return awaited_; }
  // Makes room for all of that at once.
  void Reserve() { buffer_.reserve(awaited_); }

  std::string_view unread() const { return std::string_view(buffer_).substr(read_); }
  void Skip(size_t bytes) { read_ += bytes; }

 private:
  std::string buffer_;
  size_t read_ = 0;
  size_t awaited_ = 0;
};

}  // namespace farfield
