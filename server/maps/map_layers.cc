#include "maps/map_layers.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <set>

#include "core/interpolate.h"
#include "draw/space/projection.h"
#include "draw/space/starlight.h"
#include "queries/star_listing.h"
#include "wire/convert.h"

namespace farfield {
namespace {

struct Shade {
  double at, red, green, blue;
};
// Over the logarithm of systems for each square light year; about 5 near the Sun.
constexpr auto kDensityShades = std::to_array<Shade>({{-3, 0, 0, 6},
                                                      {-1.2, 38, 14, 86},
                                                      {0, 118, 32, 122},
                                                      {0.8, 204, 66, 92},
                                                      {1.5, 248, 142, 52},
                                                      {2.4, 253, 246, 190}});
constexpr auto kPopulationShades = std::to_array<Shade>({{0, 40, 110, 240},
                                                         {0.25, 110, 180, 240},
                                                         {0.5, 235, 232, 220},
                                                         {0.75, 248, 180, 90},
                                                         {1, 226, 96, 40}});
// Over the logarithm of magnitudes.
constexpr auto kDustShades = std::to_array<Shade>({{-2, 0, 0, 0},
                                                   {-1, 44, 24, 16},
                                                   {-0.3, 132, 72, 32},
                                                   {0.4, 226, 162, 84},
                                                   {1.6, 255, 248, 226}});
// By FeatureKind.
constexpr std::array<Rgba, kFeatureWords.size()> kFeatureColours = {{{196, 132, 72},
                                                                     {255, 96, 160},
                                                                     {96, 168, 255},
                                                                     {150, 255, 220},
                                                                     {150, 120, 230},
                                                                     {255, 222, 110},
                                                                     {255, 255, 255}}};

template <size_t kShades>
Rgba Shaded(const std::array<Shade, kShades>& shades, double at, double brightness = 1) {
  const Between shade(shades, &Shade::at, at);
  const auto part = [&](double Shade::*of) {
    return static_cast<uint8_t>(std::lrint(shade(of) * brightness));
  };
  return {part(&Shade::red), part(&Shade::green), part(&Shade::blue), 255};
}

template <typename Visit>
void ForEachPixel(const PixelRect& rect, const Visit& visit) {
  for (int y = rect.top; y < rect.bottom; ++y) {
    for (int x = rect.left; x < rect.right; ++x) visit(x, y);
  }
}
PixelRect Whole(const Slab& slab) { return {0, 0, slab.width, slab.height}; }

constexpr double kStarsPerPixel = 0.02;

// What one pixel holds, for each system in a cubic light year.
double PixelVolume(const World& world, const Slab& slab) {
  const double depth = world.info().dimensions() == 2 ? 1
                       : world.generator().galaxy_field().home()
                           ? std::min(slab.thickness_ly, 700.0)
                           : slab.thickness_ly;
  return depth * slab.pixel_ly * slab.pixel_ly;
}

// The luminosity above which the Sun's neighbourhood has kStarsPerPixel. It does not depend on the
// place, so that tiles agree.
double DimmestShown(const StarField& stars, double systems_per_pixel) {
  int band = kBands - 1;
  while (band > 0 && systems_per_pixel * stars.populations().DensityDownTo(
                                             band, stars.galaxy_field().rules().local_mix) >
                         kStarsPerPixel)
    --band;
  return LuminositySolar(BandFloorStep(band));
}

// Dims stars where they are crowded, so that a core shows as many as the Sun's neighbourhood.
class Crowding {
 public:
  Crowding(const World& world, const Slab& slab)
      : stars_(world.generator().stars()),
        cell_log2_ly_(std::max(std::ilogb(slab.pixel_ly * 32), 4)),
        usual_(std::max(world.generated().settings().galaxy.density_per_ly3,
                        kStarsPerPixel / PixelVolume(world, slab))) {}

  double Dimming(const Position& position) {
    const auto [known, is_new] = dimming_.try_emplace(Cell::Of(position, cell_log2_ly_));
    if (is_new) {
      const Position middle = known->first.Bounds(cell_log2_ly_).Centre();
      const double density = stars_.populations().DensityDownTo(
          kBands - 1, stars_.DensitiesAt(middle, Field::Detail::kSmooth));
      known->second = std::pow(std::max(density / usual_, 1.0), 1.15);
    }
    return known->second;
  }

 private:
  const StarField& stars_;
  const int cell_log2_ly_;
  const double usual_;
  std::map<Cell, double> dimming_;
};

void AddStars(const World& world, const Slab& slab, Light& light) {
  constexpr double kFarthestLy = 400000;
  const Box box = slab.Bounds(kStarReachPixels)
                      .Intersect(world.generator().stars().bounds())
                      .Intersect(Box::Around(slab.centre, kFarthestLy));
  const double dimmest =
      DimmestShown(world.generator().stars(),
                   world.generated().settings().galaxy.density_per_ly3 * PixelVolume(world, slab));
  Crowding crowding(world, slab);
  // In a core the dimmest are lost in the glow, so they may be left out.
  int band = BandOfStep(FirstLuminosityStep(dimmest));
  const double most_stars = 20000 + 0.4 * slab.width * slab.height;
  while (band >= 0 && world.generator().stars().Estimate(box, BandFloorStep(band)) > most_stars)
    --band;
  if (band < 0 || box.Empty()) return;

  const auto add = [&](const Position& position, double luminosity, double temperature_k) {
    const Vec3 at = slab.Project(position);
    if (std::abs(at[2]) > slab.thickness_ly / 2 || luminosity <= 0) return;
    // Close up, even the dimmest is shown, and the range is narrowed to keep the brightest small.
    const double brightness =
        dimmest > 0.01 ? luminosity / dimmest : 2 + 400 * std::pow(luminosity, 0.7);
    AddStarImage(slab, at, brightness / crowding.Dimming(position), BlackBodyColour(temperature_k),
                 light);
  };
  v1::StarsQuery query;
  SetPosition(box.low, *query.mutable_from());
  SetPosition(box.high, *query.mutable_to());
  query.set_min_luminosity_solar(LuminositySolar(BandFloorStep(band)));
  for (StarListing listing(world, query, HUGE_VAL); !listing.done();) {
    const v1::StarPage page = listing.Next();
    const v1::StarColumns& stars = page.stars();
    const Position corner = page.has_corner() ? PositionOf(page.corner()) : Position{};
    for (int row = 0; row < stars.x_size(); ++row) {
      add(StarPositionAt(world.info(), corner, stars, row),
          LuminositySolar(static_cast<int>(stars.luminosity_step(row))), stars.temperature_k(row));
    }
    for (const v1::Object& star : page.objects())
      add(PositionOf(star), star.luminosity_solar(), star.temperature_k());
  }
}

double Exposure(const World& world, const Slab& slab) {
  const GalaxySettings& settings = world.generated().settings().galaxy;
  // A thin or small home galaxy is not drawn dim, nor one without a bulge.
  const double usual = kLocalDensity / settings.density_per_ly3;
  if (world.generator().galaxy_field().home()) {
    return usual * std::pow(kUsualRadiusLy / settings.radius_ly, 0.6) *
           (settings.shape == Shape::kPainted ? 5 : 1);
  }
  // Stars without end would make a deep slab white, so it glows as a disc seen face-on does.
  constexpr double kDiscLy = 700;
  return usual * (settings.dimensions == 2 ? kDiscLy : std::min(kDiscLy / slab.thickness_ly, 1.0));
}

Image PaintColour(const World& world, const Slab& slab) {
  // As single stars come out, the haze that they made fades.
  const auto haze =
      static_cast<float>(std::sqrt(std::min(slab.pixel_ly / (2 * kStarPixelLy), 1.0)));
  Light light = ProjectLight(world.generator().stars(), slab, haze);
  const auto exposure = static_cast<float>(Exposure(world, slab));
  for (Plane& plane : light)
    ForEachPixel(Whole(slab), [&](int x, int y) { plane.At(x, y) *= exposure; });
  // A uniform world has nothing else to show, so its stars stay until its haze is full.
  if (slab.pixel_ly <= kStarPixelLy * (world.generator().galaxy_field().home() ? 1 : 2))
    AddStars(world, slab, light);
  return Develop(slab, light);
}

// Calls `visit(kind, x, y, cover)` for the pixels of each feature as it is now, the largest first.
// The cover is 0 on the outline, and is over 1 from about two pixels inside it.
template <typename Visit>
void TraceFeatures(const World& world, const Slab& slab, const Visit& visit) {
  const Box box = slab.Bounds(4);
  std::set<std::string> edited;
  std::vector<Structure> shown;
  for (const ChunkKey& key : world.EditedChunks(kFeaturesContent, box.Grown(kMaxFeatureRadiusLy))) {
    const v1::ChunkState chunk = world.edits()->ReadChunk(key);
    for (const v1::Object& object : chunk.objects()) {
      edited.insert(object.id());
      std::optional<Structure> structure = world.generator().names().StructureWithId(object.id());
      if (object.gone() || !structure) continue;
      structure->galaxy.centre = PositionOf(object);
      structure->feature->centre = {};
      shown.push_back(*structure);
    }
  }
  ForEachFeature(world.generator().galaxy_field(), slab,
                 [&](const Galaxy& galaxy, const Feature& feature) {
                   // Far out, a map would be solid with the small ones.
                   const bool landmark = feature.kind >= FeatureKind::kGlobularCluster;
                   if (feature.radius_ly < 0.8 * slab.pixel_ly && !landmark) return;
                   if (edited.empty() || !edited.contains(ObjectNames::Id(galaxy, feature)))
                     shown.push_back({galaxy, feature});
                 });
  std::ranges::sort(shown, {}, [](const Structure& s) {
    return std::pair(-s.feature->radius_ly, s.feature->seed);
  });

  Plane depth(slab);
  const std::array<Stamp::Target, 1> targets{{{&depth, 1}}};
  for (Structure& structure : shown) {
    const Galaxy& galaxy = structure.galaxy;
    std::optional<Feature>& feature = structure.feature;
    const Vec3 at = slab.Project(galaxy.At(feature->centre));
    if (std::abs(at[2]) > slab.thickness_ly / 2 + feature->radius_ly) continue;
    const double pixels = feature->radius_ly / slab.pixel_ly;
    if (pixels < 3) {
      const double radius =
          feature->kind == FeatureKind::kBlackHole ? 4 : std::max(pixels * 0.6, 1.2);
      ForEachPixel(slab.Around(at, radius), [&](int x, int y) {
        const double inside = radius - std::hypot(x + 0.5 - at[0], y + 0.5 - at[1]);
        if (inside > 0) visit(feature->kind, x, y, static_cast<float>(inside / 3));
      });
      continue;
    }
    feature->concentration = 0;
    StampFeature(galaxy, *feature, slab, {.targets = targets});
    const PixelRect rect = slab.Around(at, pixels);
    // The sum rises as about the 2.5th power of the distance inside the outline.
    ForEachPixel(rect, [&](int x, int y) {
      const float sum = std::exchange(depth.At(x, y), 0.F) / feature->radius_ly;
      const auto cover = static_cast<float>((std::sqrt(std::max(sum, 0.F)) - 0.3) * pixels * 0.2);
      if (cover > 0) visit(feature->kind, x, y, cover);
    });
  }
}

Image PaintFeatures(const World& world, const Slab& slab) {
  Image image(slab.width, slab.height, {0, 0, 0, 0});
  TraceFeatures(world, slab, [&](FeatureKind kind, int x, int y, float cover) {
    const float opacity = std::min(cover * 3, std::max(1.6F - cover * 1.8F, 0.2F));
    Rgba& pixel = image.At(x, y);
    const float under = static_cast<float>(pixel[3]) / 255 * (1 - opacity);
    for (int c = 0; c < 3; ++c) {
      const float over = kFeatureColours[static_cast<size_t>(kind)][c];
      pixel[c] = static_cast<uint8_t>((over * opacity + static_cast<float>(pixel[c]) * under) /
                                      (opacity + under));
    }
    pixel[3] = static_cast<uint8_t>(255 * (opacity + under));
  });
  return image;
}

}  // namespace

Measured MeasureLayer(const World& world, MapLayer layer, const Slab& slab) {
  const StarField& stars = world.generator().stars();
  Plane values(slab);
  if (layer == MapLayer::kColour) {
    const Light light = ProjectLight(stars, slab, 1);
    return {light[1], "suns of visible light per square light year, after dust"};
  }
  if (layer == MapLayer::kFeatures) {
    TraceFeatures(world, slab, [&](FeatureKind kind, int x, int y, float /*cover*/) {
      values.At(x, y) = static_cast<float>(kind) + 1;
    });
    return {std::move(values), "the smallest feature's place in Tier.kinds, from 1; 0 for none"};
  }
  Amounts amounts = ProjectAmounts(stars, slab);
  if (layer == MapLayer::kDensity)
    return {std::move(amounts.systems), "systems per square light year"};
  if (layer == MapLayer::kDust) return {std::move(amounts.dust), "visual magnitudes"};
  ForEachPixel(Whole(slab), [&](int x, int y) {
    values.At(x, y) = std::min(amounts.old.At(x, y) / (amounts.systems.At(x, y) + 1e-30F), 1.F);
  });
  return {std::move(values), "the share of systems that are of population II"};
}

Image PaintLayer(const World& world, MapLayer layer, const Slab& slab) {
  if (layer == MapLayer::kColour) return PaintColour(world, slab);
  if (layer == MapLayer::kFeatures) return PaintFeatures(world, slab);
  const Amounts amounts = ProjectAmounts(world.generator().stars(), slab);
  // A flat world is shaded as a disc of the usual thickness would be.
  const float usual_depth = world.info().dimensions() == 2 ? 2500 : 1;
  Image image(slab.width, slab.height);
  ForEachPixel(Whole(slab), [&](int x, int y) {
    const float systems = amounts.systems.At(x, y) + 1e-30F;
    const float decades = std::log10(layer == MapLayer::kDust ? amounts.dust.At(x, y) + 1e-30F
                                                              : systems * usual_depth);
    image.At(x, y) = layer == MapLayer::kDensity ? Shaded(kDensityShades, decades)
                     : layer == MapLayer::kDust
                         ? Shaded(kDustShades, decades)
                         : Shaded(kPopulationShades, amounts.old.At(x, y) / systems,
                                  std::clamp(decades / 3.5 + 0.85, 0.0, 1.0));
  });
  return image;
}

}  // namespace farfield
