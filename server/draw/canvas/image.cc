#include "draw/canvas/image.h"

#include <png.h>

#include "core/error.h"

namespace farfield {

std::string EncodePng(const Image& image, PngEffort effort) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = image.width;
  png.height = image.height;
  png.format = PNG_FORMAT_RGBA;
  png.flags = effort == PngEffort::kQuick ? PNG_IMAGE_FLAG_FAST : 0;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (!png_image_write_to_memory(&png, bytes.data(), &size, 0, image.pixels.data(), 0, nullptr)) {
    throw Error(ErrorCode::kInternal, "cannot encode a PNG: {}", png.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace farfield
