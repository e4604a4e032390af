#include <stb_image.h>

#include <cstring>
#include <memory>

#include "core/error.h"
#include "draw/canvas/png_chunks.h"
#include "draw/surface/tile_set.h"

namespace farfield {

Image DecodeSheet(std::string_view png) {
  if (!png.starts_with("\x89PNG")) throw Error(ErrorCode::kInvalidArgument, "it is not a PNG");
  const auto* bytes = reinterpret_cast<const stbi_uc*>(png.data());
  const auto size = static_cast<int>(png.size());
  constexpr int kMostWidth = kSheetColumns * TileSet::kMostTilePixels;
  constexpr int kMostHeight = kSheetRows * TileSet::kMostTilePixels;
  int width = 0;
  int height = 0;
  if (stbi_info_from_memory(bytes, size, &width, &height, nullptr) != 0 &&
      (width > kMostWidth || height > kMostHeight)) {
    throw Error(ErrorCode::kInvalidArgument, "it is {} x {} pixels, and a sheet is at most {} x {}",
                width, height, kMostWidth, kMostHeight);
  }
  const std::unique_ptr<stbi_uc, void (*)(void*)> rgba(
      ChunksFit(png) ? stbi_load_from_memory(bytes, size, &width, &height, nullptr, 4) : nullptr,
      stbi_image_free);
  if (!rgba) throw Error(ErrorCode::kInvalidArgument, "it is a damaged or incomplete PNG");
  Image image(width, height);
  std::memcpy(image.pixels.data(), rgba.get(), image.pixels.size() * sizeof(Rgba));
  return image;
}

}  // namespace farfield
