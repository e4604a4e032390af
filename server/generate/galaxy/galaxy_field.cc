#include "generate/galaxy/galaxy_field.h"

#include <algorithm>
#include <cmath>

#include "core/random.h"
#include "generate/galaxy/density.h"
#include "generate/scatter/best_of_n.h"

namespace farfield {
namespace {

constexpr double kMaxOtherExtentLy = kMaxOtherRadiusLy * Galaxy::kExtentRadii;
constexpr double kGalaxySpacingLy = 700000;
static_assert(kGalaxySpacingLy >= 2 * kMaxOtherExtentLy + GalaxyField::kGapLy);
constexpr int kWebLog2Ly = 24;
constexpr Cell kOutsideDisc{0, 0, 1};

// Smooth noise in [0, 1], which is as good far from the origin as near it.
double Web(uint64_t seed, const Position& position) {
  const Cell cell = Cell::Of(position, kWebLog2Ly);
  const Vec3 inside = Scaled(position - cell.Bounds(kWebLog2Ly).low, 1.0 / (1 << kWebLog2Ly));
  double sum = 0;
  for (int corner = 0; corner < 8; ++corner) {
    Cell at = cell;
    double weight = 1;
    for (int axis = 0; axis < 3; ++axis) {
      const double t = inside[axis] * inside[axis] * (3 - 2 * inside[axis]);
      at[axis] += corner >> axis & 1;
      weight *= (corner >> axis & 1) != 0 ? t : 1 - t;
    }
    // The home galaxy has neighbours.
    sum += weight * (at == Cell{} ? 0.5 : UnitInterval(Hash(seed, at[0], at[1], at[2])));
  }
  return sum;
}

// The magnitudes lost, on average, by light from a thousand light years along the disc.
double Haze(const Galaxy& galaxy, const Position& position) {
  const Vec3 at = position - galaxy.centre;
  return (Extinction(galaxy, {}, {at[0] - 1000, at[1], at[2]}, {at[0] + 1000, at[1], at[2]}) +
          Extinction(galaxy, {}, {at[0], at[1] - 1000, at[2]}, {at[0], at[1] + 1000, at[2]})) /
         4;
}

// The place most like the Sun's: in density, in its share of young stars, and in its clear sky.
Position FindSpawnSite(const Galaxy& galaxy, const PopulationTables& populations, int dimensions) {
  constexpr int kFinalists = 20;
  constexpr int kTries = 75;
  Random random(Hash(galaxy.seed, "spawn"));
  // A picture may be nearly all black, so its tries gather round its brightest pixel.
  const bool painted = galaxy.shape == Shape::kPainted;
  const std::array<float, 2> from = painted ? galaxy.heatmap->Hottest() : std::array<float, 2>{};
  const auto draw = [&] {
    const double angle = random.Between(0, 2 * kPi);
    const double radii = galaxy.armed() ? Galaxy::kSunRadius * random.Between(0.97, 1.03)
                         : painted      ? random.LogBetween(1e-4, 2)
                                        : random.Between(0, 1.4);
    const double ly = radii * galaxy.radius_ly;
    // The Sun is a little above the plane.
    const double height = dimensions == 2 ? 0 : std::round(galaxy.radius_ly * 0.0013);
    return galaxy.centre + Vec3{std::round(from[0] * galaxy.radius_ly + ly * Cos(angle)),
                                std::round(from[1] * galaxy.radius_ly + ly * Sin(angle)), height};
  };
  const auto likeness = [&](const Position& position) {
    const Densities here = DensitiesAt(galaxy, {}, position);
    const auto miss = [](double ratio) { return std::abs(Log(ratio + 1e-9)); };
    // Averaged over a few hundred light years, a thin layer is thinner than at its middle.
    const double total = populations.DensityOfStars(here);
    return -2 * miss(total / (1.02 * galaxy.density)) -
           miss(here[kYoung] / (1.06 * galaxy.rules->local_mix[kYoung] * total + 1e-30));
  };
  // Haze takes far longer to find, so it only decides among the best places.
  return BestOfN(
      kFinalists, [&] { return BestOfN(kTries, draw, likeness); },
      [&](const Position& position) { return likeness(position) - Haze(galaxy, position); });
}

}  // namespace

GalaxyField::GalaxyField(uint64_t seed, GalaxySettings settings)
    : seed_(seed),
      settings_(std::move(settings)),
      galaxies_({.seed = Hash(seed, "galaxies"),
                 .dimensions = settings_.dimensions,
                 .min_distance_ly = kGalaxySpacingLy,
                 .interference_ly = 1.5 * kGalaxySpacingLy}),
      tiles_(kCacheBytes,
             [](const std::vector<Feature>& tile) { return tile.capacity() * sizeof(Feature); }) {
  if (settings_.shape == Shape::kUniform) return;
  home_ = HomeGalaxy(seed, settings_);
  spawn_site_ = FindSpawnSite(*home_, populations_, settings_.dimensions);
}

double GalaxyField::GalaxyCeiling() const {
  if (!home_) return 0;
  return std::min(settings_.other_galaxies / Pow(rules().group_spacing_ly, settings_.dimensions),
                  galaxies_.max_density());
}

// Galaxies gather in walls round empty cells.
double GalaxyField::GalaxyDensity(const Position& position) const {
  const double off_wall = (Web(galaxies_.rules().seed, position) - 0.5) / 0.07;
  return GalaxyCeiling() * (0.03 + 0.97 * Exp(-off_wall * off_wall));
}

double GalaxyField::MostGalaxies(const Box& box) const {
  return home_ ? 1 + GalaxyCeiling() * galaxies_.Measure(box) : 0;
}

std::vector<Galaxy> GalaxyField::GalaxiesCentredIn(const Box& box) const {
  std::vector<Galaxy> found;
  if (!home_) return found;
  if (box.Contains(home_->centre)) found.push_back(*home_);
  const auto density = [&](const Position& position) { return GalaxyDensity(position); };
  for (const Position& centre : galaxies_.Place(box, GalaxyCeiling(), density)) {
    const double from_home = Length(centre - home_->centre);
    if (from_home < kGalaxySpacingLy) continue;
    const Galaxy galaxy =
        OtherGalaxy(seed_, settings_, Cell::Of(centre, galaxies_.sector_log2_ly()), centre);
    if (from_home >= home_->extent_ly() + galaxy.extent_ly() + kGapLy) found.push_back(galaxy);
  }
  return found;
}

std::vector<Galaxy> GalaxyField::GalaxiesTouching(const Box& box) const {
  std::vector<Galaxy> found;
  if (!home_) return found;
  if (box.DistanceLy(home_->centre) < home_->extent_ly()) {
    found.push_back(*home_);
    if (Length(box.SizeLy()) < kGapLy) return found;
  }
  for (const Galaxy& galaxy : GalaxiesCentredIn(box.Grown(kMaxOtherExtentLy))) {
    if (!galaxy.home() && box.DistanceLy(galaxy.centre) < galaxy.extent_ly())
      found.push_back(galaxy);
  }
  return found;
}

std::optional<Galaxy> GalaxyField::FindGalaxy(const Cell& sector) const {
  const std::vector<Galaxy> found = GalaxiesCentredIn(sector.Bounds(galaxies_.sector_log2_ly()));
  return found.empty() ? std::nullopt : std::optional(found.front());
}

GalaxyField::Tile GalaxyField::FeatureTile(const Galaxy& galaxy, const Cell& tile) const {
  return tiles_.Get({galaxy.sector, tile}, [&] {
    const FeatureMaker maker(galaxy, settings_);
    std::vector<Feature> features =
        tile == kOutsideDisc ? maker.OutsideDisc() : maker.InTile(tile[0], tile[1]);
    std::erase_if(features, [&](const Feature& feature) {
      const Position centre = galaxy.At(feature.centre);
      if (feature.kind == FeatureKind::kBlackHole) return false;
      return Length(centre - spawn_site_) < feature.radius_ly + rules().spawn_clearing_ly ||
             Length(centre - galaxy.centre) + feature.radius_ly > galaxy.extent_ly();
    });
    features.shrink_to_fit();
    return features;
  });
}

FeatureList GalaxyField::FeaturesTouching(const Galaxy& galaxy, const Box& box) const {
  FeatureList list;
  const Box near = box.Intersect(Box::Around(galaxy.centre, galaxy.extent_ly()));
  if (near.Empty()) return list;
  const QuantaBox bounds(galaxy, near);
  const auto add = [&](const Cell& cell) {
    Tile tile = FeatureTile(galaxy, cell);
    const size_t before = list.features.size();
    for (const Feature& feature : *tile) {
      if (bounds.Touches(feature)) list.features.push_back(&feature);
    }
    if (list.features.size() > before) list.owners.push_back(std::move(tile));
  };
  add(kOutsideDisc);
  if (galaxy.shape == Shape::kElliptical) return list;

  const FeatureMaker maker(galaxy, settings_);
  const Vec3 middle = galaxy.ToOwn(near.Centre() - galaxy.centre);
  Vec3 reach;
  for (int axis = 0; axis < 3; ++axis) {
    const Vec3& own = galaxy.axes[axis];
    reach[axis] = maker.reach_ly() +
                  Dot({std::abs(own[0]), std::abs(own[1]), std::abs(own[2])}, near.SizeLy()) / 2;
  }
  if (std::abs(middle[2]) > reach[2] + maker.height_ly()) return list;
  const auto tile_at = [&](double ly) {
    const double within = std::clamp(ly, -maker.disc_ly(), maker.disc_ly());
    return static_cast<int64_t>(std::floor(std::ldexp(within, -maker.tile_log2_ly())));
  };
  for (int64_t y = tile_at(middle[1] - reach[1]); y <= tile_at(middle[1] + reach[1]); ++y) {
    for (int64_t x = tile_at(middle[0] - reach[0]); x <= tile_at(middle[0] + reach[0]); ++x) {
      add({x, y, 0});
    }
  }
  return list;
}

std::optional<Feature> GalaxyField::FindFeature(const Galaxy& galaxy, FeatureKind kind,
                                                const Cell& sector) const {
  Cell cell = kOutsideDisc;
  if (kind < FeatureKind::kGlobularCluster) {
    const FeatureMaker maker(galaxy, settings_);
    const Box start = maker.SectorBounds(kind, sector);
    if (sector[2] != 0 || start.DistanceLy({}) > maker.disc_ly()) return std::nullopt;
    cell = Cell::Of(start.low, maker.tile_log2_ly());
  }
  const Tile tile = FeatureTile(galaxy, cell);
  for (const Feature& feature : *tile) {
    if (feature.kind == kind && feature.sector == sector) return feature;
  }
  return std::nullopt;
}

}  // namespace farfield
