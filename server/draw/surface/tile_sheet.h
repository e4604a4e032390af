#pragma once

// The sheet of pictures from which surfaces are drawn. docs/surfaces.md shows it.

#include "draw/canvas/image.h"
#include "generate/terrain/tiles.h"

namespace farfield {

inline constexpr int kSheetColumns = 16;

// In a row that goes by corners or sides, a picture's column is the sum of those that it joins.
enum SheetCorner { kNorthWest = 1, kNorthEast = 2, kSouthWest = 4, kSouthEast = 8 };
enum SheetSide { kNorth = 1, kEast = 2, kSouth = 4, kWest = 8 };

inline constexpr int kGrounds = surface::kGroundNames.size();
inline constexpr int kGroundVariants = 3;
inline constexpr int kRoofColours = 4;
inline constexpr int kFlatColours = 4;
inline constexpr int kWorksColours = 2;

enum SheetRow {
  // A row for each ground, by corners, clear where the ground is not.
  kGroundRows = 0,
  // More pictures of each whole ground.
  kVariantRows = kGrounds,
  // By the corners at which four such tiles meet.
  kBroadleafRow = kVariantRows + 2,
  kPineRow,
  kSnowyPineRow,
  kCragRow,
  kSnowyCragRow,
  // By sides.
  kRoadRow,
  kBridgeRow,
  kFieldRow,
  // A row of BuildingPart for each colour.
  kBuildingRows,
  kPropRow = kBuildingRows + kRoofColours,
  // By sides.
  kLandmarkRow,
  kPavingRow,
  kYardRow,
  kTurfRow,
  kStandsRow,
  // Rows of BuildingPart with flat roofs, for buildings that have paving or a yard beside them.
  kFlatRows,
  kWorksRows = kFlatRows + kFlatColours,
  kCityPropRow = kWorksRows + kWorksColours,
  kSheetRows
};

// The first four come in threes: the west end, the middle and the east end.
enum BuildingPart { kRidge = 0, kRoof = 3, kEaves = 6, kWall = 9, kDoor = 12, kChimney, kHut };

// All but the well come in twos.
enum Prop {
  kFlowersProp = 0,
  kBushProp = 2,
  kBoulderProp = 4,
  kCactusProp = 6,
  kCrystalProp = 8,
  kCraterProp = 10,
  kWellProp = 12
};

// Each comes in twos.
enum CityProp {
  kTreeProp = 0,
  kFountainProp = 2,
  kStallProp = 4,
  kTankProp = 6,
  kCratesProp = 8,
  kRocketProp = 10,
  kCityProps = 12
};

// Where grounds meet, later ones are drawn over earlier ones.
inline constexpr auto kGroundOrder = [] {
  using enum surface::Ground;
  return std::array{kBasalt, kSand, kDust, kDirt, kIce, kGrass, kSnow, kRock, kLava, kWater};
}();

inline constexpr int kDefaultTilePixels = 16;
Image DrawDefaultSheet();

// Lays `top` over `under`, by their opacities.
void Blend(Rgba& under, const Rgba& top);

}  // namespace farfield
