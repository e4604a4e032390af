#include "draw/canvas/canvas.h"

#include <stb/stb_truetype.h>

#include <boost/locale/encoding_utf.hpp>

// The font is part of the program, which therefore needs no files beside it.
asm(".pushsection .rodata\n"
    "kFarfieldFont: .incbin \"" FARFIELD_FONT
    "\"\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const unsigned char kFarfieldFont[];

namespace farfield {
namespace {

const stbtt_fontinfo& Font() {
  static const stbtt_fontinfo kFont = [] {
    stbtt_fontinfo font;
    stbtt_InitFont(&font, kFarfieldFont, 0);
    return font;
  }();
  return kFont;
}

// In the font's own units.
float Advance(char32_t letter) {
  int advance = 0;
  stbtt_GetCodepointHMetrics(&Font(), static_cast<int>(letter), &advance, nullptr);
  return static_cast<float>(advance);
}

float Width(std::u32string_view text) {
  float width = 0;
  for (const char32_t letter : text) width += Advance(letter);
  return width;
}

std::u32string Shortened(std::u32string text, float max_width) {
  float width = Width(text);
  if (width <= max_width) return text;
  for (; !text.empty() && width + Advance(U'…') > max_width; text.pop_back()) {
    width -= Advance(text.back());
  }
  return text + U'…';
}

}  // namespace

float TextWidth(std::string_view utf8, float size) {
  return Width(boost::locale::conv::utf_to_utf<char32_t>(utf8.data(), utf8.data() + utf8.size())) *
         stbtt_ScaleForMappingEmToPixels(&Font(), size);
}

Canvas::Canvas(const Image& image) : Canvas(image.width, image.height) {
  std::ranges::transform(image.pixels, pixels_.begin(), [](const Rgba& pixel) {
    return Colour::Hex(pixel[0] << 16 | pixel[1] << 8 | pixel[2]) *
           (static_cast<float>(pixel[3]) / 255);
  });
}

void Canvas::Dot(CanvasPoint centre, float radius, Colour colour, float opacity) {
  Shade(centre, {radius + 1, radius + 1}, [&](float dx, float dy, Colour& pixel) {
    pixel = Blend(pixel, colour, opacity * Saturate(radius + 0.5F - std::hypot(dx, dy)));
  });
}

void Canvas::Line(CanvasPoint from, CanvasPoint to, Colour colour, float opacity) {
  const CanvasPoint half = {(to.x - from.x) / 2, (to.y - from.y) / 2};
  const float length_squared = std::max(half.x * half.x + half.y * half.y, 1e-6F);
  Shade({from.x + half.x, from.y + half.y}, {std::abs(half.x) + 2, std::abs(half.y) + 2},
        [&](float dx, float dy, Colour& pixel) {
          const float along = std::clamp((dx * half.x + dy * half.y) / length_squared, -1.0F, 1.0F);
          const float distance = std::hypot(dx - along * half.x, dy - along * half.y);
          pixel = Blend(pixel, colour, opacity * Saturate(1.1F - distance));
        });
}

void Canvas::Text(CanvasPoint at, std::string_view utf8, const TextStyle& style) {
  const float scale = stbtt_ScaleForMappingEmToPixels(&Font(), style.size);
  const std::u32string text =
      Shortened(boost::locale::conv::utf_to_utf<char32_t>(utf8.data(), utf8.data() + utf8.size()),
                style.max_width / scale);
  float pen = at.x - style.anchor * Width(text) * scale;
  for (const char32_t letter : text) {
    int columns = 0, rows = 0, left = 0, top = 0;
    unsigned char* cover =
        stbtt_GetCodepointBitmapSubpixel(&Font(), scale, scale, pen - std::floor(pen), 0,
                                         static_cast<int>(letter), &columns, &rows, &left, &top);
    for (int i = 0; cover && i < columns * rows; ++i) {
      const int x = static_cast<int>(std::floor(pen)) + left + i % columns;
      const int y = static_cast<int>(at.y) + top + i / columns;
      if (x < 0 || x >= width_ || y < 0 || y >= height_) continue;
      Colour& pixel = pixels_[static_cast<size_t>(y) * width_ + x];
      // Thin light strokes on a dark ground look thinner than they are.
      pixel = Blend(pixel, style.colour, std::pow(cover[i] / 255.0F, 0.8F));
    }
    stbtt_FreeBitmap(cover, nullptr);
    pen += Advance(letter) * scale;
  }
}

Image Canvas::ToImage() const {
  const auto byte = [](float value) {
    return static_cast<uint8_t>(std::lrint(Saturate(value) * 255));
  };
  Image image(width_, height_);
  for (size_t i = 0; i < pixels_.size(); ++i) {
    image.pixels[i] = {byte(pixels_[i].r), byte(pixels_[i].g), byte(pixels_[i].b), 255};
  }
  return image;
}

}  // namespace farfield
