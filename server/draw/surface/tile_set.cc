#include "draw/surface/tile_set.h"

#include <algorithm>
#include <bit>

#include "core/error.h"
#include "core/hash.h"

namespace farfield {
namespace {

using surface::Cover;
using surface::Ground;
using surface::Rect;
using surface::Tiles;

// Forest above this is pine.
constexpr int kPineHeight = 56;
constexpr int kAllCorners = 15;

constexpr int SheetPicture(int row, int column) {
  return kCornerPictures + row * kSheetColumns + column;
}

// Every planet's width is a multiple of this period, so pictures agree across the wrap.
uint32_t Roll(int x, int y) { return Mix(y * 1024 + surface::Wrap(x, 1024), 0x51ed270b); }

size_t Nearest(const Tiles& tiles, int x, int y) {
  const Rect& area = tiles.area;
  return area.Index(std::clamp(x, area.x, area.right() - 1),
                    std::clamp(y, area.y, area.bottom() - 1));
}

Cover CoverAt(const Tiles& tiles, int x, int y) { return tiles.cover[Nearest(tiles, x, y)]; }

// The row for a tile of forest, crags or barrier, and otherwise 0.
int ThicketRow(const Tiles& tiles, int x, int y) {
  const size_t i = Nearest(tiles, x, y);
  const bool snowy = tiles.ground[i] == Ground::kSnow || tiles.ground[i] == Ground::kIce;
  if (tiles.cover[i] == Cover::kCrag || tiles.cover[i] == Cover::kBarrier) {
    return snowy ? kSnowyCragRow : kCragRow;
  }
  if (tiles.cover[i] != Cover::kForest) return 0;
  return snowy ? kSnowyPineRow : tiles.height[i] > kPineHeight ? kPineRow : kBroadleafRow;
}

int ThicketPicture(const Tiles& tiles, int x, int y) {
  const int row = ThicketRow(tiles, x, y);
  int corners = 0;
  for (int corner = 0; corner < 4; ++corner) {
    const int beside = x + (corner & 1 ? 1 : -1);
    const int beyond = y + (corner & 2 ? 1 : -1);
    const bool closed = ThicketRow(tiles, beside, y) == row &&
                        ThicketRow(tiles, x, beyond) == row &&
                        ThicketRow(tiles, beside, beyond) == row;
    corners |= closed << corner;
  }
  return SheetPicture(row, corners);
}

// Sets of covers, as bits.
template <typename... Covers>
constexpr uint32_t AnyOf(Covers... covers) {
  return ((1U << static_cast<int>(covers)) | ...);
}
constexpr uint32_t kWays = AnyOf(Cover::kRoad, Cover::kBridge);
constexpr uint32_t kWalls = AnyOf(Cover::kBuilding, Cover::kLandmark, Cover::kStands);
constexpr uint32_t kPaved = AnyOf(Cover::kPaving, Cover::kFountain, Cover::kStall, Cover::kRocket);
constexpr uint32_t kYards = AnyOf(Cover::kYard, Cover::kTank, Cover::kCrates);

bool IsAt(const Tiles& tiles, int x, int y, uint32_t covers) {
  const auto cover = static_cast<size_t>(CoverAt(tiles, x, y));
  return cover < surface::kCoverNames.size() && (covers >> cover & 1);
}

int JoinedPicture(const Tiles& tiles, int x, int y, int row, uint32_t covers) {
  const auto joins = [&](int dx, int dy, int side) {
    return IsAt(tiles, x + dx, y + dy, covers) ? side : 0;
  };
  return SheetPicture(
      row, joins(0, -1, kNorth) | joins(1, 0, kEast) | joins(0, 1, kSouth) | joins(-1, 0, kWest));
}

// A building's pictures follow from its outline and the cover beside its front wall, so an edited
// one is drawn as well.
int BuildingPicture(const Tiles& tiles, int x, int y) {
  const auto run = [&](int dx, int dy) {
    int count = 0;
    while (count < kPictureMargin &&
           CoverAt(tiles, x + dx * (count + 1), y + dy * (count + 1)) == Cover::kBuilding) {
      ++count;
    }
    return count;
  };
  const int west = run(-1, 0);
  const int east = run(1, 0);
  const int north = run(0, -1);
  const int south = run(0, 1);
  // Those too large to see across have the first colour.
  const bool large = std::max(west + east, north + south) >= kPictureMargin || north + south >= 4;
  const uint32_t roll = Roll(x - west, y + south);
  const auto stands_on = [&](uint32_t covers) {
    return std::max(west + east, north + south) < kPictureMargin &&
           (IsAt(tiles, x - west - 1, y + south, covers) ||
            IsAt(tiles, x + east + 1, y + south, covers));
  };
  const int colour = static_cast<int>(roll >> 12);
  const int row = stands_on(kYards) ? kWorksRows + colour % kWorksColours
                  : stands_on(kPaved)
                      ? kFlatRows + colour % kFlatColours
                      : kBuildingRows + (large ? 0 : 1 + colour % (kRoofColours - 1));
  if (west + east == 0 || north + south == 0) return SheetPicture(row, kHut);
  const int end = west == 0 ? 0 : east == 0 ? 2 : 1;
  if (south == 0) {
    return SheetPicture(row, end == 1 && west == (west + east) / 2 ? kDoor : kWall + end);
  }
  if (north > 0) return SheetPicture(row, (south == 1 ? kEaves : kRoof) + end);
  return SheetPicture(row, end == 1 && east == 1 && roll & 256 ? kChimney : kRidge + end);
}

// In the order of Prop.
constexpr std::array kProps = {Cover::kFlowers, Cover::kBush,   Cover::kBoulder, Cover::kCactus,
                               Cover::kCrystal, Cover::kCrater, Cover::kWell};

// In the order of CityProp, and of the rows from kLandmarkRow.
constexpr std::array kCityPropCovers = {Cover::kTree, Cover::kFountain, Cover::kStall,
                                        Cover::kTank, Cover::kCrates,   Cover::kRocket};
constexpr std::array kCityRowCovers = {Cover::kLandmark, Cover::kPaving, Cover::kYard, Cover::kTurf,
                                       Cover::kStands};

Image Shrunk(const Image& image, int by) {
  Image small(image.width / by, image.height / by);
  Rect{0, 0, small.width, small.height}.ForEach([&](int x, int y) {
    std::array<int, 4> sum{};
    Rect{x * by, y * by, by, by}.ForEach([&](int from_x, int from_y) {
      for (int channel = 0; channel < 4; ++channel)
        sum[channel] += image.At(from_x, from_y)[channel];
    });
    for (int channel = 0; channel < 4; ++channel) {
      small.At(x, y)[channel] = static_cast<uint8_t>(sum[channel] / (by * by));
    }
  });
  return small;
}

}  // namespace

int GroundPicture(const Tiles& tiles, int x, int y) {
  constexpr int kAllAlike = 1 + kGrounds * (1 + kGrounds * (1 + kGrounds));
  int picture = 0;
  for (int corner = 0; corner < 4; ++corner) {
    const auto ground =
        static_cast<int>(tiles.ground[Nearest(tiles, x - 1 + corner % 2, y - 1 + corner / 2)]);
    picture = picture * kGrounds + (ground < kGrounds ? ground : static_cast<int>(Ground::kDirt));
  }
  const int variant = static_cast<int>(Roll(x, y) % (2 * kGroundVariants));
  if (picture % kAllAlike != 0 || variant >= kGroundVariants) return picture;
  return SheetPicture(kVariantRows, picture / kAllAlike * kGroundVariants + variant);
}

std::optional<int> CoverPicture(const Tiles& tiles, int x, int y) {
  switch (const Cover cover = CoverAt(tiles, x, y)) {
    case Cover::kNone:
      return std::nullopt;
    case Cover::kForest:
    case Cover::kCrag:
    case Cover::kBarrier:
      return ThicketPicture(tiles, x, y);
    case Cover::kRoad:
      return JoinedPicture(tiles, x, y, kRoadRow,
                           kWays | kWalls | kPaved | kYards | AnyOf(Cover::kWell));
    case Cover::kBridge:
      return JoinedPicture(tiles, x, y, kBridgeRow, kWays);
    case Cover::kField:
      return JoinedPicture(tiles, x, y, kFieldRow, AnyOf(cover));
    case Cover::kLandmark:
      return JoinedPicture(tiles, x, y, kLandmarkRow, AnyOf(cover));
    case Cover::kPaving:
      return JoinedPicture(tiles, x, y, kPavingRow, kPaved | kWalls);
    case Cover::kYard:
      return JoinedPicture(tiles, x, y, kYardRow, kYards | kWalls);
    case Cover::kTurf:
      return JoinedPicture(tiles, x, y, kTurfRow, AnyOf(cover));
    case Cover::kStands:
      return JoinedPicture(tiles, x, y, kStandsRow, AnyOf(cover));
    case Cover::kBuilding:
      return BuildingPicture(tiles, x, y);
    case Cover::kWell:
      return SheetPicture(kPropRow, kWellProp);
    default: {
      if (const auto prop = std::ranges::find(kCityPropCovers, cover);
          prop != kCityPropCovers.end()) {
        const auto first = static_cast<int>(2 * (prop - kCityPropCovers.begin()));
        return SheetPicture(kCityPropRow, first + (Roll(x, y) >> 8 & 1));
      }
      const auto prop = std::ranges::find(kProps, cover);
      const int first = prop == kProps.end() ? int{kBoulderProp} : 2 * (prop - kProps.begin());
      // Neighbours mostly match, so that flowers grow in beds of one colour.
      return SheetPicture(kPropRow, first + (Roll(x & ~7, y & ~7) >> 8 & 1));
    }
  }
}

std::optional<GroundCorners> CornersOf(int picture) {
  GroundCorners corners;
  if (picture >= 0 && picture < kCornerPictures) {
    for (int corner = 3; corner >= 0; --corner, picture /= kGrounds) {
      corners[corner] = static_cast<Ground>(picture % kGrounds);
    }
    return corners;
  }
  if (picture < SheetPicture(kVariantRows, 0) ||
      picture >= SheetPicture(kVariantRows, kGrounds * kGroundVariants)) {
    return std::nullopt;
  }
  corners.fill(static_cast<Ground>((picture - SheetPicture(kVariantRows, 0)) / kGroundVariants));
  return corners;
}

std::optional<Cover> CoverOf(int picture) {
  if (picture >= SheetPicture(kLandmarkRow, 0) &&
      picture < SheetPicture(kCityPropRow, kCityProps)) {
    const int row = (picture - kCornerPictures) / kSheetColumns;
    if (row < kFlatRows) return kCityRowCovers[row - kLandmarkRow];
    if (row < kCityPropRow) return Cover::kBuilding;
    return kCityPropCovers[(picture - SheetPicture(kCityPropRow, 0)) / 2];
  }
  if (picture < SheetPicture(kBroadleafRow, 0) || picture > SheetPicture(kPropRow, kWellProp)) {
    return std::nullopt;
  }
  const int row = (picture - kCornerPictures) / kSheetColumns;
  if (row <= kSnowyPineRow) return Cover::kForest;
  if (row <= kSnowyCragRow) return Cover::kCrag;
  if (row == kRoadRow) return Cover::kRoad;
  if (row == kBridgeRow) return Cover::kBridge;
  if (row == kFieldRow) return Cover::kField;
  if (row < kPropRow) return Cover::kBuilding;
  return kProps[(picture - SheetPicture(kPropRow, 0)) / 2];
}

const TileSet& TileSet::Default() {
  static const TileSet kDefault(DrawDefaultSheet());
  return kDefault;
}

TileSet::TileSet(Image sheet) : sheet_(std::move(sheet)), size_(sheet_.width / kSheetColumns) {
  if (size_ < 2 || size_ > kMostTilePixels || size_ % 2 != 0 ||
      sheet_.width != size_ * kSheetColumns || sheet_.height != size_ * kSheetRows) {
    throw Error(ErrorCode::kInvalidArgument,
                "a tile sheet is {} x {} square pictures of an even size up to {} pixels, such as "
                "{} x {} pixels in all; this one is {} x {}",
                kSheetColumns, int{kSheetRows}, kMostTilePixels, kSheetColumns * kDefaultTilePixels,
                kSheetRows * kDefaultTilePixels, sheet_.width, sheet_.height);
  }
}

TileSet::TileSet(std::shared_ptr<const surface::Character> character)
    : TileSet(TintedSheet(Default().sheet(), *character)) {
  character_ = std::move(character);
}

TileSet::Shifts TileSet::ShiftsOfGround(const Tiles& tiles, int x, int y) const {
  Shifts shifts{};
  for (int corner = 0; character_ && corner < 4; ++corner) {
    const size_t i = Nearest(tiles, x - 1 + corner % 2, y - 1 + corner / 2);
    const Ground ground = tiles.ground[i];
    shifts[corner] = GroundShift(*character_, tiles.biome[i], ground);
    if (ground == Ground::kWater || ground == Ground::kLava ||
        tiles.biome[i] == surface::Character::kSeaIce)
      continue;
    const Shift lit = LightShift(character_->ColourOf(tiles.biome[i], ground),
                                 LightAt(tiles, x - 1 + corner % 2, y - 1 + corner / 2));
    for (int c = 0; c < 3; ++c) shifts[corner][c] += lit[c];
  }
  return shifts;
}

TileSet::Shifts TileSet::ShiftsOfCover(const Tiles& tiles, int x, int y) const {
  const size_t i = Nearest(tiles, x, y);
  const Shift shift = character_
                          ? CoverShift(*character_, tiles.biome[i], tiles.ground[i], tiles.cover[i])
                          : Shift();
  return {shift, shift, shift, shift};
}

void TileSet::Stamp(int picture, int left, int top, Image& image, const Shifts& shifts) const {
  if (picture >= kCornerPictures) {
    const bool even = std::ranges::count(shifts, shifts[0]) == 4;
    const bool plain = even && shifts[0] == Shift();
    const int from_x = (picture - kCornerPictures) % kSheetColumns * size_ - left;
    const int from_y = (picture - kCornerPictures) / kSheetColumns * size_ - top;
    Rect{left, top, size_, size_}
        .Intersect({0, 0, image.width, image.height})
        .ForEach([&](int x, int y) {
          Rgba pixel = sheet_.At(from_x + x, from_y + y);
          for (int c = 0; !plain && pixel[3] >= 128 && c < 3; ++c) {
            const auto along = [&](int west) {
              return shifts[west][c] * (left + size_ - x) + shifts[west + 1][c] * (x - left);
            };
            const int shift =
                even ? shifts[0][c]
                     : (along(0) * (top + size_ - y) + along(2) * (y - top)) / (size_ * size_);
            pixel[c] = static_cast<uint8_t>(std::clamp(pixel[c] + shift, 0, 255));
          }
          if (pixel[3] == 255) {
            image.At(x, y) = pixel;
          } else if (pixel[3] > 0) {
            Blend(image.At(x, y), pixel);
          }
        });
    return;
  }
  const GroundCorners grounds = *CornersOf(picture);
  bool lowest = true;
  for (const Ground ground : kGroundOrder) {
    int corners = 0;
    for (int corner = 0; corner < 4; ++corner) corners |= (grounds[corner] == ground) << corner;
    if (corners == 0) continue;
    Shifts own = shifts;
    for (int corner = 0; corner < 4; ++corner) {
      if (grounds[corner] != ground)
        own[corner] = shifts[std::countr_zero(static_cast<unsigned>(corners))];
    }
    Stamp(SheetPicture(kGroundRows + static_cast<int>(ground), lowest ? kAllCorners : corners),
          left, top, image, own);
    lowest = false;
  }
}

Image TileSet::CompleteSheet() const {
  const int rows = (kPictures + kCompleteSheetColumns - 1) / kCompleteSheetColumns;
  Image image(kCompleteSheetColumns * size_, rows * size_, {});
  for (int picture = 0; picture < kPictures; ++picture) {
    Stamp(picture, picture % kCompleteSheetColumns * size_, picture / kCompleteSheetColumns * size_,
          image);
  }
  return image;
}

Image TileSet::Draw(const Tiles& tiles, const Rect& area, int shrink) const {
  if (area.Empty() || tiles.area.Empty() || shrink < 1 || size_ % shrink != 0) {
    throw Error(ErrorCode::kInvalidArgument, "cannot draw {} x {} tiles of {} pixels at 1/{} size",
                area.width, area.height, size_, shrink);
  }
  const int pixels = size_ / shrink;
  if (area.size() > kMostPixels / (pixels * pixels) ||
      static_cast<size_t>(area.width) > kMostPixels / (size_ * size_)) {
    throw Error(ErrorCode::kTooLarge, "{} x {} tiles of {} pixels make more than {} pixels",
                area.width, area.height, pixels, kMostPixels);
  }
  Image image(area.width * pixels, area.height * pixels);
  // A row at a time, so that only the shrunken picture is ever whole.
  for (int y = area.y; y < area.bottom(); ++y) {
    Image row(area.width * size_, size_);
    Rect{area.x, y, area.width + 1, 2}.ForEach([&](int at_x, int at_y) {
      Stamp(GroundPicture(tiles, at_x, at_y), (at_x - area.x) * size_ - size_ / 2,
            (at_y - y) * size_ - size_ / 2, row, ShiftsOfGround(tiles, at_x, at_y));
    });
    for (int x = area.x; x < area.right(); ++x) {
      if (const auto cover = CoverPicture(tiles, x, y))
        Stamp(*cover, (x - area.x) * size_, 0, row, ShiftsOfCover(tiles, x, y));
    }
    if (shrink > 1) row = Shrunk(row, shrink);
    std::ranges::copy(row.pixels, &image.At(0, (y - area.y) * pixels));
  }
  return image;
}

}  // namespace farfield
