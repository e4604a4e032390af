#include <string_view>

#include "draw/surface/tile_art.h"

namespace farfield::art {
namespace {

// A sprite is 16 rows of 16 letters, or fewer rows, which are then the lowest. 1 to 5 are its own
// colours from the outline to the highlight, a to c a second set, and ~ is shadow.
struct Inks {
  std::array<uint32_t, 5> own;
  std::array<uint32_t, 3> second;
};

// clang-format off
constexpr std::string_view kBroadleaf =
    "     111111     "
    "   1144554411   "
    "  144555544431  "
    " 14455445443331 "
    " 14544444334431 "
    "1344443444444321"
    "1344334554433321"
    "1333344444332321"
    "1233434433333221"
    "1223333323322221"
    " 12232233222221 "
    "  112222222211  "
    "  ~~111aa111~~  "
    " ~~~~~abca~~~~~ "
    "  ~~~abbcba~~~  "
    "    ~~~~~~~~    ";
constexpr std::string_view kPine =
    "       11       "
    "      1541      "
    "      1531      "
    "     155431     "
    "    15443321    "
    "    11332211    "
    "   1554443321   "
    "  154434332321  "
    "  112332322211  "
    "  155444433321  "
    " 15443443323321 "
    "1443233232232221"
    " 11122122122111 "
    " ~~~111ab111~~~ "
    "  ~~~~abca~~~~  "
    "    ~~~~~~~~    ";
constexpr std::string_view kCrag =
    "      222       "
    "     2ccb21     "
    "    2cccbaa1    "
    "   2ccccbaaa1   "
    "   2cc5cb3aa11  "
    "  25c544b332a21 "
    "  2554444332221 "
    " 25544454333221 "
    " 254444543332221"
    "2544344443332221"
    "2444344443333221"
    "2443444433323221"
    "1444444333333221"
    "1333433333322221"
    "~11233322222211~"
    " ~~1111111111~~ ";
constexpr std::string_view kFlowers =
    "   44           "
    "  4554          "
    " 45cc54         "
    "  4554          "
    " 2 33 2    44   "
    "  2112    4554  "
    "   11    45cc54 "
    "          4554  "
    "    4    2 33 2 "
    "   4c4    2112  "
    "    4      11   "
    "   212          "
    "                ";
constexpr std::string_view kBush =
    "     111111     "
    "   1145544411   "
    "  1455444c4331  "
    "  14c443443331  "
    " 14444334433c21 "
    " 13343c33332221 "
    " 12333323322221 "
    " ~122222c22221~ "
    " ~~1111111111~~ "
    "   ~~~~~~~~~~   "
    "                ";
constexpr std::string_view kBoulder =
    "     11111      "
    "    1555441     "
    "   155444431    "
    "  15544444321   "
    "  15444433321   "
    "  144343332211  "
    "  1333332221541 "
    " ~1232222221321 "
    " ~~11111111~11~ "
    "   ~~~~~~~~~~~  "
    "                ";
constexpr std::string_view kCactus =
    "       cc       "
    "      1541      "
    "      1431  11  "
    "  11  1531 1431 "
    " 1541 1431 1431 "
    " 1431 153111431 "
    " 1431 143444321 "
    " 1431115312221  "
    " 124444431111   "
    "  12221431      "
    "   1111431      "
    "     ~1321~~~   "
    "    ~~1111~~~~  "
    "                ";
constexpr std::string_view kCrystal =
    "       11       "
    "      1541      "
    "     155431     "
    "     154321  1  "
    "  11 154321 141 "
    " 154115432115431"
    " 15431543215421 "
    "  1443143214321 "
    "  1443143214221 "
    "  ~13212221221~ "
    "  ~~111111111~~ "
    "    ~~~~~~~~~   "
    "                ";
constexpr std::string_view kCrater =
    "     ++++++     "
    "   ++######++   "
    "  +####~~~~~~+  "
    "  +##~~~~~~ +~  "
    "  +#~~~~~  ++~  "
    "   +~~    ++~   "
    "    ~++++++~    "
    "     ~~~~~~     "
    "                "
    "                "
    "                ";
constexpr std::string_view kWell =
    "   aaaaaaaaaa   "
    "  acccccccccba  "
    " accbccbccbcbba "
    " aaaaaaaaaaaaaa "
    "   ab~~~1~~ba   "
    "   ab111111ba   "
    "  1ab555555ba1  "
    " 15abwwwwwwba41 "
    " 154wwwwwwww441 "
    " 14554444444431 "
    " 13323332333221 "
    " 12333233323221~"
    " ~112222222211~~"
    "  ~~11111111~~~ "
    "                ";
// clang-format on

constexpr std::array<uint32_t, 3> kBark = {0x402818, 0x705030, 0x987048};
constexpr std::array<uint32_t, 5> kStone = {0x484048, 0x787078, 0x989090, 0xb8b0a8, 0xdcd8d0};
constexpr std::array<uint32_t, 5> kLeaves = {0x1c4830, 0x2c7038, 0x409440, 0x60b848, 0x98d860};

void Draw(const Canvas& canvas, std::string_view sprite, const Inks& inks, int left = 0,
          int top = 0) {
  top += kSize - static_cast<int>(sprite.size()) / kSize;
  for (int i = 0; i < std::ssize(sprite); ++i) {
    const char letter = sprite[i];
    Rgba colour{};
    if (letter >= '1' && letter <= '5') colour = Colour(inks.own[letter - '1']);
    if (letter >= 'a' && letter <= 'c') colour = Colour(inks.second[letter - 'a']);
    if (letter == 'w') colour = Colour(0x3870c0);
    if (letter == '~') colour = kShadow;
    if (letter == '#') colour = Colour(0x101020, 120);
    if (letter == '+') colour = Colour(0xffffff, 80);
    canvas.Put(left + i % kSize, top + i / kSize, colour);
  }
}

// One stands on each tile, and another wherever four tiles meet, so that they close up into a mass.
void DrawThicket(Image& sheet, int row, std::string_view sprite, const Inks& inks) {
  constexpr int kHalf = kSize / 2;
  for (int corners = 0; corners < kSheetColumns; ++corners) {
    const Canvas canvas(sheet, row, corners);
    const auto at_corner = [&](int corner, int left, int top) {
      if (corners & corner) Draw(canvas, sprite, inks, left, top);
    };
    at_corner(kNorthWest, -kHalf, -kHalf);
    at_corner(kNorthEast, kHalf, -kHalf);
    Draw(canvas, sprite, inks);
    at_corner(kSouthWest, -kHalf, kHalf);
    at_corner(kSouthEast, kHalf, kHalf);
  }
}

}  // namespace

void DrawNature(Image& sheet) {
  DrawThicket(sheet, kBroadleafRow, kBroadleaf, {kLeaves, kBark});
  DrawThicket(sheet, kPineRow, kPine, {{0x143830, 0x205840, 0x2c7448, 0x409058, 0x68b070}, kBark});
  DrawThicket(sheet, kSnowyPineRow, kPine,
              {{0x40607c, 0x588c8c, 0xa8c8dc, 0xe0ecf8, 0xffffff}, kBark});
  DrawThicket(sheet, kCragRow, kCrag,
              {{0x504444, 0x70605c, 0x8c7c70, 0xb09c88, 0xccb8a0}, {0x84746c, 0xb8a48c, 0xdcccb4}});
  DrawThicket(sheet, kSnowyCragRow, kCrag,
              {{0x485068, 0x687088, 0x8890a4, 0xacb4c4, 0xd8e0ec}, {0xb0c4e4, 0xe0ecf8, 0xffffff}});

  const auto prop = [&](int column, std::string_view sprite, const Inks& inks) {
    Draw(Canvas(sheet, kPropRow, column), sprite, inks);
  };
  prop(kFlowersProp, kFlowers,
       {{0x307838, 0x409440, 0xb83038, 0xe84848, 0xf88878}, {0, 0, 0xf8e060}});
  prop(kFlowersProp + 1, kFlowers,
       {{0x307838, 0x409440, 0xb8c0d8, 0xf0f0f8, 0xffffff}, {0, 0, 0xf8c030}});
  prop(kBushProp, kBush, {kLeaves, {0, 0, kLeaves[3]}});
  prop(kBushProp + 1, kBush, {kLeaves, {0, 0, 0xf05868}});
  prop(kBoulderProp, kBoulder, {kStone, {}});
  prop(kBoulderProp + 1, kBoulder, {{0x483c3c, 0x6c5c58, 0x88786c, 0xac9884, 0xccb8a0}, {}});
  const std::array<uint32_t, 5> cactus = {0x285038, 0x387848, 0x489858, 0x68b868, 0xa0d888};
  prop(kCactusProp, kCactus, {cactus, {0, 0, cactus[0]}});
  prop(kCactusProp + 1, kCactus, {cactus, {0, 0, 0xf878a8}});
  prop(kCrystalProp, kCrystal, {{0x305888, 0x4890c8, 0x68b8e8, 0xa0e0f8, 0xf0ffff}, {}});
  prop(kCrystalProp + 1, kCrystal, {{0x484890, 0x7070c8, 0x9898e8, 0xc0c0f8, 0xf8f0ff}, {}});
  prop(kCraterProp, kCrater, {});
  Draw(Canvas(sheet, kPropRow, kCraterProp + 1), kCrater, {}, -1, -4);
  Draw(Canvas(sheet, kCityPropRow, kTreeProp), kBroadleaf, {kLeaves, kBark});
  Draw(Canvas(sheet, kCityPropRow, kTreeProp + 1), kBroadleaf,
       {{0x305020, 0x4c8030, 0x6ca438, 0x90c848, 0xc8e878}, kBark});
  prop(kWellProp, kWell, {kStone, {0x582820, 0xa84838, 0xd86848}});
}

}  // namespace farfield::art
