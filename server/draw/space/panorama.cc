#include "draw/space/panorama.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/hash.h"
#include "core/portable_math.h"
#include "generate/galaxy/density.h"
#include "search/dust.h"

namespace farfield {
namespace {

constexpr double kFarthestLy = 3e6;
// By Population: most of the light from nearer than this is that of stars drawn one by one.
constexpr Densities kResolvedLy = {14000, 3500, 900, 900};
constexpr Rgb kGasLight = {0.4F, 0.1F, 0.17F};
constexpr float kClear = 0.002F;
constexpr float kOpaque = 0.002F;

// From -1 to 1, with a wavelength of about 2.
float Lumps(const Vec3& at) {
  std::array<uint32_t, 3> cell;
  std::array<float, 3> inside;
  for (int axis = 0; axis < 3; ++axis) {
    const double floor = std::floor(at[axis]);
    const auto t = static_cast<float>(at[axis] - floor);
    cell[axis] = static_cast<uint32_t>(static_cast<int32_t>(floor));
    inside[axis] = t * t * (3 - 2 * t);
  }
  const auto along = [&](uint32_t y, uint32_t z) {
    const uint32_t row = (cell[1] + y) * 0x9e3779b1 + (cell[2] + z) * 0x85ebca77;
    const auto left = static_cast<float>(Mix(cell[0], row));
    return left + (static_cast<float>(Mix(cell[0] + 1, row)) - left) * inside[0];
  };
  const auto across = [&](uint32_t z) {
    return along(0, z) * (1 - inside[1]) + along(1, z) * inside[1];
  };
  return (across(0) * (1 - inside[2]) + across(1) * inside[2]) * 0x1p-31F - 1;
}

// The galaxy's dust is smooth from top to bottom, which from inside would look like curtains. This
// factor, about 1 on average, breaks it up for the picture alone.
float Wisps(Vec3 at, double distance_ly) {
  float sum = 0;
  float variance = 0;
  float strength = 1.5F;
  at = Scaled(at, 1 / 320.0);
  for (double wave_ly = 320; wave_ly > 15 && wave_ly > distance_ly * 0.005; wave_ly /= 2.1) {
    const float weight =
        strength * static_cast<float>(std::min(wave_ly / (distance_ly * 0.005) - 1, 1.0));
    sum += weight * Lumps(at);
    variance += weight * weight * 0.14F;
    // Each octave is turned, so that their lattices never line up.
    at = {1.68 * at[1] + 1.26 * at[2], 2.1 * at[0], 1.68 * at[2] - 1.26 * at[1]};
    strength *= 0.85F;
  }
  return std::exp(sum - variance / 2);
}

// Follows lines of sight through one galaxy.
class Tracer {
 public:
  Tracer(const GalaxyField& galaxy_field, const Galaxy& galaxy, const Position& eye)
      : galaxy_(galaxy),
        dustless_(galaxy),
        dust_(galaxy_field, galaxy, Box::Around(galaxy.centre, galaxy.extent_ly())),
        eye_(eye - galaxy.centre) {
    dustless_.dust = 0;
    points_.origin = galaxy.centre;
    points_.step_log2_ly = kQuantumLog2Ly;
  }

  // Adds to `seen` what gets through `clear`, which it then darkens.
  void Trace(const Vec3& direction, Rgb& seen, Rgb& clear) {
    if (!LaySteps(direction)) return;
    DensitiesAt(galaxy_, {}, points_, densities_);
    const Features crossed =
        dust_.Crossed(At(direction, steps_.front()), At(direction, steps_.back()));
    for (size_t i = 0; i < points_.count && clear[0] > kOpaque; ++i) {
      const Vec3 from = At(direction, steps_[i]);
      const Vec3 to = At(direction, steps_[i + 1]);
      const double middle_ly = (steps_[i] + steps_[i + 1]) / 2;
      float magnitudes = Extinction(galaxy_, crossed, from, to);
      float gas = GasAlong(crossed, from, to);
      if (magnitudes > kClear) {
        const float wisps = Wisps(At(direction, middle_ly), middle_ly);
        magnitudes *= wisps;
        gas *= wisps;
      }
      Densities systems;
      for (int p = 0; p < kPopulations; ++p) {
        systems[p] =
            densities_[p][i] * static_cast<float>((steps_[i + 1] - steps_[i]) *
                                                  std::min(middle_ly / kResolvedLy[p], 1.0));
      }
      for (int c = 0; c < 3; ++c) {
        float shine = gas * kGasLight[c];
        for (int p = 0; p < kPopulations; ++p) shine += systems[p] * kPopulationLight[p][c];
        const float depth = magnitudes * kReddening[c] * static_cast<float>(kLn2);
        const float passing = std::exp(-depth);
        seen[c] += clear[c] * shine * (depth > 1e-3F ? (1 - passing) / depth : 1);
        clear[c] *= passing;
      }
    }
  }

 private:
  Vec3 At(const Vec3& direction, double ly) const {
    return {eye_[0] + direction[0] * ly, eye_[1] + direction[1] * ly, eye_[2] + direction[2] * ly};
  }

  // Steps are short near the eye, the disc's plane and the core. Returns whether there are any.
  bool LaySteps(const Vec3& direction) {
    const double closest = -Dot(eye_, direction);
    const double inside =
        galaxy_.extent_ly() * galaxy_.extent_ly() - Dot(eye_, eye_) + closest * closest;
    if (inside <= 0 || closest + std::sqrt(inside) <= 0) return false;
    const double end = closest + std::sqrt(inside);
    const double least = galaxy_.radius_ly * 0.0012;
    const double climb = std::abs(Dot(direction, galaxy_.axes[2])) + 1e-9;
    steps_.assign(1, std::max(closest - std::sqrt(inside), 0.0));
    points_.count = 0;
    for (double ly = steps_[0]; ly < end; steps_.push_back(ly)) {
      const Vec3 at = At(direction, ly);
      const double height = std::abs(Dot(at, galaxy_.axes[2]));
      const double step = std::min({least + 0.3 * ly, (least + 0.4 * height) / climb,
                                    4 * least + 0.15 * Length(at), 12 * least + 0.5 * height});
      const Vec3 middle = At(direction, ly + step / 2);
      points_.Reserve(points_.count + 1);
      for (int axis = 0; axis < 3; ++axis)
        points_.steps[axis][points_.count] = static_cast<int32_t>(middle[axis] / kQuantumLy);
      ++points_.count;
      ly += step;
    }
    return true;
  }

  // A nebula's gas adds up along a line as a cloud's dust does.
  float GasAlong(Features crossed, const Vec3& from, const Vec3& to) const {
    float gas = 0;
    for (const Feature* feature : crossed) {
      if (feature->glow == 0) continue;
      Feature cloud = *feature;
      cloud.dust = feature->glow;
      gas += Extinction(dustless_, std::array{&std::as_const(cloud)}, from, to);
    }
    return gas;
  }

  Galaxy galaxy_;
  Galaxy dustless_;
  GalaxyDust dust_;
  Vec3 eye_;
  // Distances from the eye, and the points halfway between them.
  std::vector<double> steps_;
  Points points_;
  DensityColumns densities_;
};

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

Light SkyGlow(const GalaxyField& galaxy_field, const Panorama& view) {
  std::vector<Galaxy> galaxies = galaxy_field.GalaxiesTouching(Box::Around(view.eye, kFarthestLy));
  std::ranges::sort(galaxies, {},
                    [&](const Galaxy& galaxy) { return Length(galaxy.centre - view.eye); });
  // One that is narrower than a few pixels would only flicker.
  std::erase_if(galaxies, [&](const Galaxy& galaxy) {
    return galaxy.radius_ly * view.width < 3 * kPi * Length(galaxy.centre - view.eye);
  });
  std::vector<Tracer> tracers;
  tracers.reserve(galaxies.size());
  for (const Galaxy& galaxy : galaxies) tracers.emplace_back(galaxy_field, galaxy, view.eye);

  Light light{Plane(view.pixels()), Plane(view.pixels()), Plane(view.pixels())};
  for (int y = 0; y < view.height(); ++y) {
    for (int x = 0; x < view.width; ++x) {
      const Vec3 direction = view.Direction(x + 0.5, y + 0.5);
      Rgb seen{};
      Rgb clear{1, 1, 1};
      for (Tracer& tracer : tracers) tracer.Trace(direction, seen, clear);
      for (int c = 0; c < 3; ++c) light[c].At(x, y) = seen[c];
    }
  }
  return light;
}

}  // namespace farfield
