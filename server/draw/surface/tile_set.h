#pragma once

// Draws surfaces with a sheet of pictures.
//
// Ground is drawn on the dual grid: the picture for (x, y) is centred on that tile's north-west
// corner, and takes its own corners from the four tiles there. Cover is drawn on the tiles.
//
// Pictures are numbered as in the complete sheet. First comes one for every choice of four grounds,
// so that a single corner Wang set describes them all, and then those of the small sheet.

#include <memory>
#include <optional>
#include <string_view>

#include "draw/surface/tile_sheet.h"
#include "draw/surface/tinting.h"

namespace farfield {

// North-west, north-east, south-west, south-east.
using GroundCorners = std::array<surface::Ground, 4>;

inline constexpr int kCornerPictures = kGrounds * kGrounds * kGrounds * kGrounds;
inline constexpr int kPictures = kCornerPictures + kSheetColumns * kSheetRows;
inline constexpr int kCompleteSheetColumns = kGrounds * kGrounds;

// A picture depends on tiles up to this far away, so pass it to Planet::Read.
inline constexpr int kPictureMargin = 8;

// A ground that a game has added is drawn as dirt, and such a cover as a boulder.
int GroundPicture(const surface::Tiles& tiles, int x, int y);
std::optional<int> CoverPicture(const surface::Tiles& tiles, int x, int y);

// What a picture stands for; nothing if it is not of that layer.
std::optional<GroundCorners> CornersOf(int picture);
// A barrier looks like a crag, and reads back as one.
std::optional<surface::Cover> CoverOf(int picture);

// For TileSet. Throws kInvalidArgument unless it is a PNG that a sheet could be as large as.
Image DecodeSheet(std::string_view png);

// Immutable, so any thread may use it.
class TileSet {
 public:
  static constexpr int kMostTilePixels = 64;
  static constexpr size_t kMostPixels = size_t{1} << 26;

  static const TileSet& Default();
  // `sheet` is laid out as tile_sheet.h says, with square pictures of an even size. Throws
  // kInvalidArgument if its size does not fit that.
  explicit TileSet(Image sheet);
  // The default, in a planet's colours. It draws each tile in that of its biome, and shades slopes.
  explicit TileSet(std::shared_ptr<const surface::Character> character);

  const Image& sheet() const { return sheet_; }
  int tile_pixels() const { return size_; }
  Image CompleteSheet() const;

  // Draws `area`, which should lie kPictureMargin inside the tiles; beyond them, their edge is
  // taken to go on. `shrink` must divide tile_pixels(). Throws kInvalidArgument or kTooLarge.
  Image Draw(const surface::Tiles& tiles, const surface::Rect& area, int shrink = 1) const;

 private:
  // At the four corners of a picture, as in GroundCorners.
  using Shifts = std::array<Shift, 4>;

  void Stamp(int picture, int left, int top, Image& image, const Shifts& shifts = {}) const;
  Shifts ShiftsOfGround(const surface::Tiles& tiles, int x, int y) const;
  Shifts ShiftsOfCover(const surface::Tiles& tiles, int x, int y) const;

  // Null unless it is in a planet's colours.
  std::shared_ptr<const surface::Character> character_;
  Image sheet_;
  int size_;
};

}  // namespace farfield
