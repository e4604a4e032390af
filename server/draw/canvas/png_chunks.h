#pragma once

#include <cstdint>
#include <string_view>

namespace farfield {

// Whether a PNG has the bytes that each of its chunks claims. stb_image reserves up to a gigabyte
// on a chunk's word before it finds out.
constexpr bool ChunksFit(std::string_view png) {
  constexpr uint64_t kSignatureBytes = 8, kHeadBytes = 8, kChecksumBytes = 4;
  for (uint64_t at = kSignatureBytes; at + kHeadBytes <= png.size();) {
    if (png.substr(at + 4, 4) == "IEND") break;
    uint64_t length = 0;
    for (const char byte : png.substr(at, 4)) length = length << 8 | static_cast<uint8_t>(byte);
    at += kHeadBytes + length + kChecksumBytes;
    if (at > png.size()) return false;
  }
  return true;
}

}  // namespace farfield
