#include "draw/canvas/heatmap_png.h"

#include <stb_image.h>

#include <algorithm>
#include <memory>

#include "core/error.h"
#include "draw/canvas/png_chunks.h"

namespace farfield {

Heatmap DecodeHeatmap(std::string_view png) {
  // Other formats are lossy, and another decoder would give another galaxy.
  if (!png.starts_with("\x89PNG"))
    throw Error(ErrorCode::kInvalidArgument, "the heatmap is not a PNG");
  const auto* bytes = reinterpret_cast<const stbi_uc*>(png.data());
  const auto size = static_cast<int>(png.size());
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(bytes, size, &width, &height, nullptr) != 0 &&
      std::max(width, height) > kMaxHeatmapSide) {
    throw Error(ErrorCode::kTooLarge,
                "the heatmap is {} by {} pixels, and the limit is {} each way", width, height,
                kMaxHeatmapSide);
  }
  const std::unique_ptr<stbi_us, void (*)(void*)> rgba(
      ChunksFit(png) ? stbi_load_16_from_memory(bytes, size, &width, &height, nullptr, 4) : nullptr,
      stbi_image_free);
  if (!rgba) throw Error(ErrorCode::kInvalidArgument, "the heatmap is a damaged or incomplete PNG");

  std::vector<uint16_t> heat(static_cast<size_t>(width) * height);
  for (size_t i = 0; i < heat.size(); ++i) {
    const stbi_us* pixel = rgba.get() + 4 * i;
    const uint32_t luma = (54U * pixel[0] + 183U * pixel[1] + 19U * pixel[2]) >> 8;
    heat[i] = static_cast<uint16_t>(luma * pixel[3] / 65535);
  }
  if (std::ranges::max(heat) == 0) {
    throw Error(ErrorCode::kInvalidArgument,
                "the heatmap is black or transparent all over; paint in white");
  }
  return {width, height, heat};
}

}  // namespace farfield
