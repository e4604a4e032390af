#include <absl/strings/escaping.h>
#include <zlib.h>
#include <zstd.h>

#include <bit>
#include <cstring>

#include "core/error.h"
#include "tiled/file.h"

namespace farfield::tiled {
namespace {

static_assert(std::endian::native == std::endian::little, "cells are packed as little-endian");

// Each is true if `bytes` fills `out` exactly.

bool Inflate(std::string& bytes, std::span<std::byte> out) {
  constexpr int kZlibOrGzip = MAX_WBITS + 32;
  z_stream stream{.next_in = reinterpret_cast<Bytef*>(bytes.data()),
                  .avail_in = static_cast<uInt>(bytes.size()),
                  .next_out = reinterpret_cast<Bytef*>(out.data()),
                  .avail_out = static_cast<uInt>(out.size())};
  if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) throw std::bad_alloc();
  const bool whole = inflate(&stream, Z_FINISH) == Z_STREAM_END && stream.avail_out == 0;
  inflateEnd(&stream);
  return whole;
}

bool Unpack(std::string& bytes, std::string_view compression, std::span<std::byte> out) {
  if (compression == "zlib" || compression == "gzip") return Inflate(bytes, out);
  if (compression == "zstd") {
    return ZSTD_decompress(out.data(), out.size(), bytes.data(), bytes.size()) == out.size();
  }
  if (!compression.empty()) {
    throw Error(ErrorCode::kUnsupported, "the compression {} is not zlib, gzip or zstd",
                Quoted(compression));
  }
  if (bytes.size() != out.size()) return false;
  std::memcpy(out.data(), bytes.data(), out.size());
  return true;
}

}  // namespace

std::string PackCells(std::span<const uint32_t> cells) {
  uLongf size = compressBound(cells.size_bytes());
  std::string bytes(size, '\0');
  if (compress(reinterpret_cast<Bytef*>(bytes.data()), &size,
               reinterpret_cast<const Bytef*>(cells.data()), cells.size_bytes()) != Z_OK) {
    throw std::bad_alloc();
  }
  return absl::Base64Escape({bytes.data(), size});
}

std::vector<uint32_t> UnpackCells(std::string_view base64, std::string_view compression,
                                  size_t count) {
  std::string bytes;
  if (!absl::Base64Unescape({base64.data(), base64.size()}, &bytes)) {
    throw Error(ErrorCode::kMalformed, "its data is not base64");
  }
  std::vector<uint32_t> cells(count);
  if (!Unpack(bytes, compression, std::as_writable_bytes(std::span(cells)))) {
    throw Error(ErrorCode::kMalformed, "its data is damaged, or is not {} cells", count);
  }
  return cells;
}

}  // namespace farfield::tiled
