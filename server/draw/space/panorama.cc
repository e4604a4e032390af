#include "draw/space/panorama.h"

#include <algorithm>
#include <cmath>
#include <vector>

#include "core/portable_math.h"
#include "draw/space/sight_lines.h"

namespace farfield {
namespace {

constexpr double kFarthestLy = 3e6;

// A galaxy, with its clouds filed by the rows of the picture that they reach.
struct GalaxyInView {
  GalaxyInView(const GalaxyField& galaxy_field, const Galaxy& seen, const Panorama& view)
      : galaxy(seen), eye_ly(view.eye - seen.centre), rows(view.height()) {
    // Where a pixel is this wide, no cloud shows.
    constexpr double kBlurLy = 2000;
    const double pixel = kPi / view.height();
    if ((Length(eye_ly) - galaxy.extent_ly()) * pixel > kBlurLy) return;
    list = galaxy_field.FeaturesTouching(galaxy, Box::Around(galaxy.centre, galaxy.extent_ly()));
    for (const Feature* feature : list.features) {
      if (feature->dust == 0 && feature->clears == 0 && feature->glow == 0) continue;
      const Vec3 centre = galaxy.At(feature->centre) - view.eye;
      const double sine = feature->radius_ly / std::max(Length(centre), 1.0);
      const double half = (sine < 1 ? std::asin(sine) : kPi) / pixel;
      const double row = view.PlaceOf(centre)[1];
      for (int y = std::max(static_cast<int>(row - half), 0); y < view.height() && y < row + half;
           ++y) {
        rows[y].push_back({feature,
                           {static_cast<float>(centre[0]), static_cast<float>(centre[1]),
                            static_cast<float>(centre[2])}});
      }
    }
  }

  Galaxy galaxy;
  Vec3 eye_ly;
  FeatureList list;
  std::vector<std::vector<Cloud>> rows;
};

// Nearest first.
std::vector<GalaxyInView> GalaxiesInView(const GalaxyField& galaxy_field, const Panorama& view) {
  std::vector<Galaxy> galaxies = galaxy_field.GalaxiesTouching(Box::Around(view.eye, kFarthestLy));
  std::ranges::sort(galaxies, {},
                    [&](const Galaxy& galaxy) { return Length(galaxy.centre - view.eye); });
  std::vector<GalaxyInView> shown;
  for (const Galaxy& galaxy : galaxies) {
    // One that is narrower than a few pixels would only flicker.
    if (galaxy.radius_ly * view.width >= 3 * kPi * Length(galaxy.centre - view.eye))
      shown.emplace_back(galaxy_field, galaxy, view);
  }
  return shown;
}

// Lays lines evenly along a row. Towards the poles, where pixels are narrow, they are fewer.
void LayRow(const Panorama& view, int y, SightLines& lines) {
  const double sine = std::sin((y + 0.5) / view.height() * kPi);
  const int count = sine > 0.8
                        ? view.width
                        : std::min(static_cast<int>(view.width * sine / 16 + 1) * 16, view.width);
  lines.count = count;
  for (int i = 0; i < 3; ++i) {
    lines.direction[i].Reserve(count);
    std::fill_n(lines.seen[i].Reserve(count), count, 0.F);
    std::fill_n(lines.clear[i].Reserve(count), count, 1.F);
  }
  const double cosine = std::cos(2 * kPi / count);
  const double turn = std::sin(2 * kPi / count);
  Vec3 to = view.Direction(0.5 * view.width / count, y + 0.5);
  for (int x = 0; x < count; ++x) {
    for (int i = 0; i < 3; ++i) lines.direction[i][x] = static_cast<float>(to[i]);
    to = {to[0] * cosine + to[1] * turn, to[1] * cosine - to[0] * turn, to[2]};
  }
}

}  // namespace

Vec3 Panorama::Direction(double x, double y) const {
  const double longitude = facing + (0.5 - x / width) * 2 * kPi;
  const double from_top = y / height() * kPi;
  return {std::sin(from_top) * std::cos(longitude), std::sin(from_top) * std::sin(longitude),
          std::cos(from_top)};
}

std::array<double, 2> Panorama::PlaceOf(const Vec3& direction) const {
  const double turns = 0.5 - (std::atan2(direction[1], direction[0]) - facing) / (2 * kPi);
  return {(turns - std::floor(turns)) * width,
          std::atan2(std::hypot(direction[0], direction[1]), direction[2]) / kPi * height()};
}

void StretchRound(std::span<const float> from, std::span<float> to) {
  const auto count = static_cast<int>(from.size());
  const double scale = 1.0 * count / static_cast<double>(to.size());
  for (int x = 0; x < std::ssize(to); ++x) {
    const double place = (x + 0.5) * scale + 0.5;
    const auto next = static_cast<int>(place);
    const float left = from[next == 0 ? count - 1 : next - 1];
    to[x] = left + (from[next == count ? 0 : next] - left) * static_cast<float>(place - next);
  }
}

Light SkyGlow(const GalaxyField& galaxy_field, const Panorama& view) {
  const std::vector<GalaxyInView> galaxies = GalaxiesInView(galaxy_field, view);
  Light light{Plane(view.pixels()), Plane(view.pixels()), Plane(view.pixels())};
  SightLines lines;
  for (int y = 0; y < view.height(); ++y) {
    LayRow(view, y, lines);
    for (const GalaxyInView& one : galaxies) Trace(one.galaxy, one.eye_ly, one.rows[y], lines);
    for (int c = 0; c < 3; ++c)
      StretchRound({lines.seen[c].data(), lines.count},
                   {light[c].Row(y), static_cast<size_t>(view.width)});
  }
  return light;
}

}  // namespace farfield
