#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace farfield {

// A length or a coordinate, in steps of 2^-32 light years. Every grid in the world is a power of
// two wide, so that finding a cell is a shift, which floors on both sides of zero.
using Ticks = __int128;
inline constexpr int kTickBits = 32;
inline constexpr Ticks kTicksPerLy = Ticks{1} << kTickBits;

// 2^log2_ly light years.
constexpr Ticks PowerOfTwoLy(int log2_ly) { return Ticks{1} << (kTickBits + log2_ly); }
constexpr double ToLy(Ticks ticks) { return static_cast<double>(ticks) * 0x1p-32; }
// `ly` must be finite and under 2^90.
constexpr Ticks FromLy(double ly) { return static_cast<Ticks>(ly * 0x1p32); }

// An offset or a direction, in light years: precise only near whatever it is measured from.
using Vec3 = std::array<double, 3>;

struct Position {
  std::array<Ticks, 3> axes{};

  Ticks& operator[](int axis) { return axes[axis]; }
  Ticks operator[](int axis) const { return axes[axis]; }
  auto operator<=>(const Position&) const = default;
};

Position operator+(const Position& position, const Vec3& offset_ly);
Vec3 operator-(const Position& to, const Position& from);
inline double Dot(const Vec3& a, const Vec3& b) { return a[0] * b[0] + a[1] * b[1] + a[2] * b[2]; }
inline Vec3 Scaled(const Vec3& v, double factor) {
  return {v[0] * factor, v[1] * factor, v[2] * factor};
}
double Length(const Vec3& v);

// Half-open: `low` is inside and `high` is not.
struct Box {
  Position low;
  Position high;

  static Box Around(const Position& centre, double radius_ly);

  bool Empty() const;
  bool Contains(const Position& position) const;
  Box Intersect(const Box& other) const;
  Box Grown(double margin_ly) const;
  Position Centre() const;
  // Across its longest side.
  std::array<Box, 2> Halves() const;
  Vec3 SizeLy() const { return high - low; }
  // To the box's nearest point; 0 inside.
  double DistanceLy(const Position& position) const;
  // To its farthest corner.
  double FarthestLy(const Position& position) const;
  bool operator==(const Box&) const = default;
};

// A cube of a grid whose width the context gives: a sector, or a chunk of some tier.
struct Cell {
  std::array<int64_t, 3> axes{};

  static Cell Of(const Position& position, int width_log2_ly);
  Box Bounds(int width_log2_ly) const;

  int64_t& operator[](int axis) { return axes[axis]; }
  int64_t operator[](int axis) const { return axes[axis]; }
  auto operator<=>(const Cell&) const = default;
};

// Reads a decimal such as "-12.5" or "1e17", rounding up to a whole tick: a box then holds exactly
// the positions that its decimals say. Throws kInvalidArgument, or kOutOfRange from 10^20 ly on.
Ticks ParseLy(std::string_view text);

// A decimal that ParseLy reads back to the same ticks. It is the exact value for multiples of
// 2^-16 ly, which all generated positions are, and otherwise as short as it can be.
std::string FormatLy(Ticks ticks);

// "X,Y,Z", or "X,Y" with `default_z`. Throws as ParseLy does.
Position ParsePosition(std::string_view text, Ticks default_z = 0);
std::string FormatPosition(const Position& position);

// The id of the generated thing in a sector: "s-3_0_12" for the prefix "s".
std::string SectorId(std::string_view prefix, const Cell& sector);
// Nothing unless `id` is exactly what SectorId gives for some sector.
std::optional<Cell> ParseSectorId(std::string_view prefix, std::string_view id);

}  // namespace farfield
