#include "wire/framing.h"

#include <google/protobuf/io/coded_stream.h>

#include <algorithm>
#include <array>
#include <cstdint>

#include "core/error.h"

namespace farfield {
namespace {

constexpr size_t kMaxVarintBytes = 10;

}  // namespace

void AppendLength(size_t bytes, std::string& stream) {
  std::array<uint8_t, kMaxVarintBytes> length;
  uint8_t* end =
      google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(bytes, length.data());
  stream.append(length.data(), end);
}

void AppendFrame(std::string_view message, std::string& stream) {
  AppendLength(message.size(), stream);
  stream.append(message);
}

void FrameReader::Append(std::string_view bytes) {
  buffer_.erase(0, read_).append(bytes);
  read_ = 0;
}

void FrameReader::Shrink() {
  constexpr size_t kKeptBytes = 1024;
  if (read_ == 0 || buffer_.capacity() <= kKeptBytes) return;
  std::string(unread()).swap(buffer_);
  read_ = 0;
}

std::optional<std::string_view> FrameReader::Next(size_t max_bytes) {
  const std::string_view unread = this->unread();
  awaited_ = 0;
  google::protobuf::io::CodedInputStream input(
      reinterpret_cast<const uint8_t*>(unread.data()),
      static_cast<int>(std::min(unread.size(), kMaxVarintBytes)));
  uint64_t length = 0;
  if (!input.ReadVarint64(&length)) {
    if (unread.size() < kMaxVarintBytes) return std::nullopt;
    throw Error(ErrorCode::kMalformed, "a frame must start with its length, as a varint");
  }
  if (length > max_bytes) {
    throw Error(ErrorCode::kTooLarge, "a frame of {} bytes is past the limit of {}", length,
                max_bytes);
  }
  const auto header = static_cast<size_t>(input.CurrentPosition());
  if (unread.size() - header < length) {
    awaited_ = header + length;
    return std::nullopt;
  }
  read_ += header + length;
  return unread.substr(header, length);
}

}  // namespace farfield
