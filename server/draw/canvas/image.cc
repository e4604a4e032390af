#include "draw/canvas/image.h"

#include <png.h>

#include "core/error.h"

namespace farfield {
namespace {

std::string EncodePixels(const void* pixels, int width, int height, uint32_t format,
                         PngEffort effort) {
  png_image png{};
  png.version = PNG_IMAGE_VERSION;
  png.width = width;
  png.height = height;
  png.format = format;
  png.flags = effort == PngEffort::kQuick ? PNG_IMAGE_FLAG_FAST : 0;
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
  std::string bytes(size, '\0');
  if (!png_image_write_to_memory(&png, bytes.data(), &size, 0, pixels, 0, nullptr)) {
    throw Error(ErrorCode::kInternal, "cannot encode a PNG: {}", png.message);
  }
  bytes.resize(size);
  return bytes;
}

}  // namespace

std::string EncodePng(const Image& image, PngEffort effort) {
  return EncodePixels(image.pixels.data(), image.width, image.height, PNG_FORMAT_RGBA, effort);
}

std::string EncodeGreyPng(const std::vector<uint16_t>& values, int width) {
  return EncodePixels(values.data(), width, static_cast<int>(values.size() / width),
                      PNG_FORMAT_LINEAR_Y, PngEffort::kSmall);
}

}  // namespace farfield
