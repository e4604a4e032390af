#include "draw/space/projection.h"

#include "core/portable_math.h"

namespace farfield {
namespace {

constexpr double kMarginPixels = 2;
// In a galaxy with a smaller radius, features make no difference that can be seen.
constexpr double kFeaturePixels = 48;
// A galaxy with a smaller radius would fall between the pixels.
constexpr double kLeastPixels = 4;

// Hydrogen's red and blue lines together look pink.
constexpr Rgb kGlow = {1.9F, 0.42F, 0.78F};
// Clouds lie in the middle of a disc, so some of its light is in front of them.
constexpr float kInFront = 0.3F;

// A flat world is drawn as a disc of the usual thickness, and measured in its plane.
Slab ForAmounts(const GalaxyField& galaxy_field, Slab slab) {
  if (galaxy_field.settings().dimensions == 3) return slab;
  const bool crossed = std::abs(ToLy(slab.centre[2])) <= slab.thickness_ly / 2;
  slab.thickness_ly = crossed ? 1 : 0;
  slab.centre[2] = 0;
  return slab;
}

// The galaxies in the slab. One that is too small is spread out, and keeps its number of stars or,
// for a picture, the brightness of its surface.
std::vector<Galaxy> GalaxiesIn(const GalaxyField& galaxy_field, const Slab& slab, bool picture) {
  std::vector<Galaxy> galaxies =
      galaxy_field.GalaxiesTouching(slab.Bounds(kLeastPixels * Galaxy::kExtentRadii));
  for (Galaxy& galaxy : galaxies) {
    const double growth = std::max(kLeastPixels * slab.pixel_ly / galaxy.radius_ly, 1.0);
    galaxy.radius_ly *= growth;
    galaxy.density /= static_cast<float>(picture ? growth : growth * growth * growth);
    galaxy.dust /= static_cast<float>(growth);
  }
  return galaxies;
}

template <typename Visit>
void ForEachPixel(const Slab& slab, const Visit& visit) {
  for (int y = 0; y < slab.height; ++y) {
    for (int x = 0; x < slab.width; ++x) visit(x, y);
  }
}

Rgb LightOf(const Densities& densities) {
  Rgb light{};
  for (int c = 0; c < 3; ++c) {
    for (int p = 0; p < kPopulations; ++p) light[c] += densities[p] * kPopulationLight[p][c];
  }
  return light;
}

float Sum(const Densities& densities) {
  return densities[0] + densities[1] + densities[2] + densities[3];
}

}  // namespace

void ForEachFeature(const GalaxyField& galaxy_field, const Slab& slab,
                    const std::function<void(const Galaxy&, const Feature&)>& visit) {
  const Box box = slab.Bounds(kMarginPixels);
  for (const Galaxy& galaxy : galaxy_field.GalaxiesTouching(box)) {
    if (galaxy.radius_ly < kFeaturePixels * slab.pixel_ly) continue;
    const FeatureList list = galaxy_field.FeaturesTouching(galaxy, box);
    for (const Feature* feature : list.features) visit(galaxy, *feature);
  }
}

Amounts ProjectAmounts(const StarField& stars, const Slab& whole) {
  const GalaxyField& galaxy_field = stars.galaxy_field();
  const Slab slab = ForAmounts(galaxy_field, whole);
  Amounts amounts(slab);
  if (!galaxy_field.home()) {
    const auto systems =
        static_cast<float>(galaxy_field.settings().density_per_ly3 * slab.thickness_ly);
    ForEachPixel(slab, [&](int x, int y) {
      amounts.systems.At(x, y) = systems;
      amounts.old.At(x, y) = systems * galaxy_field.rules().uniform_mix[kOld];
    });
    return amounts;
  }
  const auto cap = static_cast<float>(stars.max_density());
  for (const Galaxy& galaxy : GalaxiesIn(galaxy_field, slab, false))
    MarchAmounts(galaxy, slab, cap, amounts);

  // The room that a cluster has under the cap is taken to be everywhere as at its centre.
  ForEachFeature(galaxy_field, slab, [&](const Galaxy& galaxy, const Feature& feature) {
    if (feature.radius_ly == 0) return;
    if (feature.clears > 0) return MarchVoid(galaxy, feature, slab, cap, amounts);
    const Densities around = DensitiesAt(galaxy, {}, galaxy.At(feature.centre));
    if (feature.dust > 0) {
      const std::array<Stamp::Target, 1> targets{{{&amounts.dust, 1}}};
      StampFeature(galaxy, feature, slab, {.gain = feature.dust, .targets = targets});
    }
    const std::array<Stamp::Target, 2> targets{
        {{&amounts.systems, 1}, {&amounts.old, feature.adds[kOld] / Sum(feature.adds)}}};
    StampFeature(
        galaxy, feature, slab,
        {.gain = Sum(feature.adds), .most = std::max(cap - Sum(around), 0.F), .targets = targets});
  });
  ForEachPixel(slab, [&](int x, int y) {
    for (Plane* plane : {&amounts.systems, &amounts.old, &amounts.dust})
      plane->At(x, y) = std::max(plane->At(x, y), 0.F);
  });
  return amounts;
}

Light ProjectLight(const StarField& stars, const Slab& slab, float haze) {
  const GalaxyField& galaxy_field = stars.galaxy_field();
  Light light{Plane(slab), Plane(slab), Plane(slab)};
  if (!galaxy_field.home()) {
    const Plane systems = ProjectAmounts(stars, slab).systems;
    const Rgb each = LightOf(galaxy_field.rules().uniform_mix);
    ForEachPixel(slab, [&](int x, int y) {
      for (int c = 0; c < 3; ++c) light[c].At(x, y) = systems.At(x, y) * each[c] * haze;
    });
    return light;
  }
  for (const Galaxy& galaxy : GalaxiesIn(galaxy_field, slab, true)) MarchLight(galaxy, slab, light);

  Light added = {Plane(slab), Plane(slab), Plane(slab)};
  Plane clouds(slab);
  ForEachFeature(galaxy_field, slab, [&](const Galaxy& galaxy, const Feature& feature) {
    if (feature.radius_ly == 0 || feature.clears > 0) return;
    // A feature shows, bright or dark, only as far as the dust in front of it lets it.
    float dimming = 0.15F * galaxy.dust;
    if (std::abs(Dot(slab.axes[2], galaxy.axes[2])) < 0.5) {
      // Edge-on, thousands of faint specks would each cost a line through the dust.
      const bool faint = feature.glow == 0 && feature.kind != FeatureKind::kGlobularCluster;
      if (faint && feature.radius_ly < 0.5 * slab.pixel_ly) return;
      const Position centre = galaxy.At(feature.centre);
      const double depth =
          std::clamp(slab.thickness_ly / 2 - slab.Project(centre)[2], 0.0, 2 * galaxy.radius_ly);
      dimming = Extinction(galaxy, {}, centre - galaxy.centre,
                           centre + Scaled(slab.axes[2], depth) - galaxy.centre);
      if (dimming > 6) return;
    }
    Rgb clear;
    for (int c = 0; c < 3; ++c) clear[c] = static_cast<float>(Exp(-kLn2 * kReddening[c] * dimming));
    if (feature.dust > 0) {
      const std::array<Stamp::Target, 1> targets{{{&clouds, feature.dust * clear[1]}}};
      return StampFeature(galaxy, feature, slab, {.wisps = 3.5F, .targets = targets});
    }
    const Rgb shine = LightOf(feature.adds);
    std::array<Stamp::Target, 3> targets;
    for (int c = 0; c < 3; ++c)
      targets[c] = {&added[c], (shine[c] * haze + feature.glow * kGlow[c]) * clear[c]};
    const float wisps = feature.glow > 0 ? 3.6F : feature.kind == FeatureKind::kYoungRegion ? 2 : 0;
    StampFeature(galaxy, feature, slab, {.wisps = wisps, .targets = targets});
  });
  ForEachPixel(slab, [&](int x, int y) {
    for (int c = 0; c < 3; ++c) {
      const float depth = clouds.At(x, y) * kReddening[c] * static_cast<float>(kLn2);
      const float clear = kInFront + (1 - kInFront) / (1 + depth * (1 + depth / 2));
      light[c].At(x, y) = (light[c].At(x, y) * haze + added[c].At(x, y)) * clear;
    }
  });
  return light;
}

}  // namespace farfield
