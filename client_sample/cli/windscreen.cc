#include "client_sample/cli/windscreen.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <string_view>

#include "core/coordinates.h"

namespace farfield::client {
namespace {

// The brightest stars of each frame get the largest marks, as an eye adapts to its sky.
struct Mark {
  double share_of_screen;
  std::string_view glyph;
  std::string_view weight;
};
constexpr std::array<Mark, 4> kMarks = {
    {{0.004, "✦", "1"}, {0.014, "*", "1"}, {0.04, "•", "0"}, {0.12, "·", "2"}}};

// Of the 256 colours that terminals have, from the hottest star down.
struct Tint {
  uint32_t min_temperature_k;
  int colour;
};
constexpr std::array<Tint, 6> kTints = {
    {{10000, 111}, {7400, 153}, {6000, 231}, {5200, 229}, {3900, 222}, {0, 209}}};

int ColourOf(uint32_t temperature_k) {
  return std::ranges::find_if(
             kTints, [&](const Tint& tint) { return temperature_k >= tint.min_temperature_k; })
      ->colour;
}

Vec3 UnitCross(const Vec3& a, const Vec3& b) {
  const Vec3 v = {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
  const double length = Length(v);
  return {v[0] / length, v[1] / length, v[2] / length};
}

}  // namespace

Windscreen::Windscreen(int columns, int rows, const Vec3& forward)
    : columns_(columns),
      rows_(rows),
      forward_(forward),
      right_(UnitCross(forward, std::abs(forward[2]) < 0.9 ? Vec3{0, 0, 1} : Vec3{0, 1, 0})),
      up_(UnitCross(right_, forward)),
      spots_(static_cast<size_t>(columns) * rows) {}

void Windscreen::Add(const Sighting& star) {
  const double depth_ly = Dot(star.offset_ly, forward_);
  if (depth_ly <= 0) return;
  // 110 degrees across, in characters that are twice as high as wide.
  const double scale = 0.35 * columns_ / depth_ly;
  const double column = columns_ / 2.0 + scale * Dot(star.offset_ly, right_);
  const double row = rows_ / 2.0 - scale / 2 * Dot(star.offset_ly, up_);
  if (!(column >= 0 && column < columns_ && row >= 0 && row < rows_)) return;
  Spot& spot = spots_[static_cast<size_t>(row) * columns_ + static_cast<size_t>(column)];
  // The root of the luminosity favours near stars, whose drift is what shows the ship's speed.
  const double flux = std::sqrt(star.luminosity_solar) / Dot(star.offset_ly, star.offset_ly);
  if (flux > spot.flux) spot = {flux, star.temperature_k};
}

std::string Windscreen::Draw() const {
  std::vector<Spot> ranked = spots_;
  std::ranges::sort(ranked, std::greater(), &Spot::flux);
  const auto draw_spot = [&](const Spot& spot) {
    for (const Mark& mark : kMarks) {
      if (spot.flux > ranked[static_cast<size_t>(mark.share_of_screen * columns_ * rows_)].flux) {
        return fmt::format("\033[{};38;5;{}m{}\033[0m", mark.weight, ColourOf(spot.temperature_k),
                           mark.glyph);
      }
    }
    return std::string(" ");
  };

  constexpr std::string_view kSide = "\033[2m│\033[0m";
  std::string picture = fmt::format("\033[2m╭{:─<{}}╮\033[0m\n", "", columns_);
  for (int row = 0; row < rows_; ++row) {
    std::string line;
    for (int column = 0; column < columns_; ++column) {
      line += draw_spot(spots_[row * columns_ + column]);
    }
    picture += fmt::format("{0}{1}{0}\n", kSide, line);
  }
  return picture + fmt::format("\033[2m╰{:─<{}}╯\033[0m\n", "", columns_);
}

}  // namespace farfield::client
