#include "generate/galaxy/star_field.h"

#include <algorithm>
#include <queue>

#include "core/random.h"
#include "generate/galaxy/star_draw.h"
#include "generate/galaxy/survey_field.h"

namespace farfield {
namespace {

// Filling the other half of the room would take five times the candidates, in every core and
// cluster.
constexpr double kGalaxyCrowding = 0.5;
// Where density falls under this share of its bound, most candidates are best dropped before
// culling.
constexpr double kLoose = 0.2;

ScatterRules RulesFor(uint64_t seed, int dimensions, const StarSettings& stars) {
  return {.seed = Hash(seed, "stars"),
          .dimensions = dimensions,
          .min_distance_ly = stars.min_distance_ly,
          .interference_ly = stars.interference_ly,
          .falloff = stars.interference_falloff,
          .max_sector_log2_ly = 0};
}

// Points from -1 to 1 on each axis, in opposite pairs, so that a steady slope averages out exactly.
std::vector<Vec3> Samples(double within) {
  std::vector<Vec3> samples;
  for (Random random(0); samples.size() < 32;) {
    Vec3 point;
    for (double& coordinate : point) coordinate = random.Between(-1, 1);
    if (Length(point) < within) samples.insert(samples.end(), {point, Scaled(point, -1)});
  }
  return samples;
}

// The mean of `density`, before features, over samples that reach `half_ly` from a centre.
template <typename Density>
double MeanOver(const Galaxy& galaxy, const std::vector<Vec3>& samples, const Position& centre,
                const Vec3& half_ly, const Density& density) {
  thread_local Points points;
  thread_local DensityColumns columns;
  points.origin = centre;
  points.step_log2_ly = kQuantumLog2Ly;
  points.count = samples.size();
  points.Reserve(points.count);
  for (size_t i = 0; i < points.count; ++i) {
    for (int axis = 0; axis < 3; ++axis) {
      points.steps[axis][i] = static_cast<int32_t>(samples[i][axis] * half_ly[axis] / kQuantumLy);
    }
  }
  DensitiesAt(galaxy, {}, points, columns);
  double sum = 0;
  for (size_t i = 0; i < points.count; ++i) {
    sum += density({columns[0][i], columns[1][i], columns[2][i], columns[3][i]});
  }
  return sum / static_cast<double>(points.count);
}

}  // namespace

StarField::StarField(const GalaxyField& galaxy_field, const StarSettings& settings)
    : galaxy_field_(galaxy_field),
      scatter_(RulesFor(galaxy_field.seed(), galaxy_field.settings().dimensions, settings)),
      max_density_(MaxDensity(galaxy_field.settings(), settings)),
      property_seed_(Hash(galaxy_field.seed(), "star properties")) {}

double StarField::MaxDensity(const GalaxySettings& galaxy, const StarSettings& stars) {
  const double room = Scatter(RulesFor(0, galaxy.dimensions, stars)).max_density();
  return galaxy.shape == Shape::kUniform ? room : room * kGalaxyCrowding;
}

Field StarField::FieldFrom(int min_luminosity_step, Field::Detail detail) const {
  return {galaxy_field_, BandOfStep(min_luminosity_step), max_density_, detail};
}

void StarField::Empty(const Box& box, StarBatch& stars) const {
  const Ticks step = PowerOfTwoLy(scatter_.step_log2_ly());
  stars.origin = {box.low[0] & -step, box.low[1] & -step, box.low[2] & -step};
  stars.step_log2_ly = scatter_.step_log2_ly();
  stars.count = 0;
}

void StarField::Append(const Field& field, const Points& survivors, LuminosityRange range,
                       StarBatch& stars) const {
  if (survivors.count == 0) return;
  thread_local DensityColumns densities;
  thread_local Column<int32_t> cohorts;
  if (field.galaxy()) {
    field.Evaluate(survivors, densities);
    FindCohorts(populations(), survivors, densities, range, cohorts);
  } else {
    FindCohorts(populations(), survivors, field.At(survivors.origin), range, cohorts);
  }
  DrawStars(populations(), property_seed_, survivors, cohorts, static_cast<float>(max_density_),
            range, stars);
}

void StarField::Generate(const Box& box, LuminosityRange range, StarBatch& stars) const {
  Empty(box, stars);
  if (range.low >= range.high) return;
  thread_local Points survivors;
  thread_local DensityColumns densities;
  scatter_.Cover(box.Intersect(bounds()), FieldFrom(range.low, Field::Detail::kWithFeatures),
                 [&](const Box& block, const Field& field) {
                   const auto in_range = [&](const Points& points, Column<float>& sums) {
                     field.Evaluate(points, densities);
                     SumDensities(populations(), densities, points.count, BandOfStep(range.low),
                                  sums);
                   };
                   const bool loose = field.range().low < kLoose * field.range().high;
                   scatter_.Survivors(block, field.range().high, survivors,
                                      loose ? std::cref(in_range) : Scatter::DensityAt());
                   Append(field, survivors, range, stars);
                 });
}

void StarField::Survey(const Box& box, const std::optional<Shell>& shell, LuminosityRange range,
                       StarBatch& stars, const std::function<void()>& take) const {
  Empty(box, stars);
  if (range.low >= range.high) return;
  thread_local Points survivors;
  scatter_.Cover((shell ? shell->Clip(box) : box).Intersect(bounds()),
                 SurveyField(scatter_, FieldFrom(range.low, Field::Detail::kWithFeatures), shell),
                 [&](const Box& /*block*/, const SurveyField& local) {
                   scatter_.Survivors(local.block(), local.ceiling(), local, survivors);
                   Append(local.field(), survivors, range, stars);
                   if (take) take();
                 });
}

std::optional<Star> StarField::InSector(const Cell& sector) const {
  thread_local StarBatch stars;
  Generate(sector.Bounds(scatter_.sector_log2_ly()), {}, stars);
  return stars.count == 0 ? std::nullopt : std::optional(stars[0]);
}

double StarField::Most(const Box& box, int min_luminosity_step) const {
  const double measure = scatter_.Measure(box);
  if (min_luminosity_step >= kLuminositySteps || measure == 0) return 0;
  return FieldFrom(min_luminosity_step, Field::Detail::kSmooth).Within(box).range().high * measure;
}

double StarField::Estimate(const Box& box, int min_luminosity_step) const {
  if (!galaxy_field_.home() || min_luminosity_step >= kLuminositySteps)
    return Most(box, min_luminosity_step);
  const int band = BandOfStep(min_luminosity_step);
  constexpr int kSplits = 192;
  constexpr double kMostToVisit = 64;
  if (const double galaxies = galaxy_field_.MostGalaxies(box.Grown(kMaxOtherRadiusLy));
      galaxies > kMostToVisit) {
    // Others are on average like the default home galaxy, and fill a third of their most.
    const GalaxySettings usual{.density_per_ly3 = galaxy_field_.settings().density_per_ly3,
                               .rules = &galaxy_field_.rules()};
    const Galaxy typical = HomeGalaxy(0, usual);
    const Galaxy& home = *galaxy_field_.home();
    const bool holds_home = box.DistanceLy(home.centre) < home.extent_ly();
    return galaxies / 3 *
               EstimateInGalaxy(typical, Box::Around({}, typical.extent_ly()), band, kSplits) +
           (holds_home ? EstimateInGalaxy(home, box, band, kSplits) : 0);
  }
  double stars = 0;
  for (const Galaxy& galaxy : galaxy_field_.GalaxiesTouching(box))
    stars += EstimateInGalaxy(galaxy, box, band, kSplits);
  return stars;
}

// Splits the parts whose counts are least certain, and then samples each part.
double StarField::EstimateInGalaxy(const Galaxy& galaxy, const Box& box, int band,
                                   int splits) const {
  struct Part {
    double doubt;
    Box box;
  };
  const auto by_doubt = [](const Part& a, const Part& b) {
    return std::tie(a.doubt, a.box.low) < std::tie(b.doubt, b.box.low);
  };
  std::priority_queue<Part, std::vector<Part>, decltype(by_doubt)> parts(by_doubt);
  const auto capped = [&](const Densities& densities) {
    return std::min(populations().DensityDownTo(band, densities), max_density_);
  };
  const auto add = [&](const Box& part) {
    const DensityBounds bounds = SmoothBounds(galaxy, part);
    parts.push({(capped(bounds.high) - 1.3 * capped(bounds.low)) * scatter_.Measure(part), part});
  };
  const int dimensions = scatter_.rules().dimensions;
  add(box.Intersect(Box::Around(galaxy.centre, galaxy.extent_ly())));
  for (; splits > 0 && parts.top().doubt > 1; --splits) {
    std::array<Box, 2> halves{parts.top().box, parts.top().box};
    parts.pop();
    Vec3 change = halves[0].SizeLy();
    for (int axis = 0; axis < 3; ++axis) change[axis] *= 1 + 15 * std::abs(galaxy.axes[2][axis]);
    const auto axis = static_cast<int>(
        std::max_element(change.begin(), change.begin() + dimensions) - change.begin());
    halves[0].high[axis] = halves[1].low[axis] = halves[0].Centre()[axis];
    for (const Box& half : halves) add(half);
  }
  double stars = 0;
  for (; !parts.empty(); parts.pop()) {
    static const std::vector<Vec3> kCube = Samples(2);
    const Box& part = parts.top().box;
    Position middle = part.Centre();
    Vec3 half_ly = Scaled(part.SizeLy(), 0.5);
    if (dimensions == 2) {
      middle[2] = 0;
      half_ly[2] = 0;
    }
    stars += MeanOver(galaxy, kCube, middle, half_ly, capped) * scatter_.Measure(part);
  }
  return stars;
}

double StarField::MeanDensity(const Position& centre, double radius_ly,
                              LuminosityRange range) const {
  const auto in_range = [&](const Densities& densities) {
    const auto from = [&](int step) {
      return step >= kLuminositySteps
                 ? 0
                 : std::min(populations().DensityDownTo(BandOfStep(step), densities), max_density_);
    };
    return from(range.low) - from(range.high);
  };
  if (!galaxy_field_.home()) return in_range(DensitiesAt(centre, Field::Detail::kSmooth));
  const std::vector<Galaxy> galaxies =
      galaxy_field_.GalaxiesTouching(Box::Around(centre, radius_ly));
  if (galaxies.empty()) return 0;
  static const std::vector<Vec3> kBall = Samples(1);
  const double height_ly = scatter_.rules().dimensions == 2 ? 0 : radius_ly;
  return MeanOver(galaxies[0], kBall, centre, {radius_ly, radius_ly, height_ly}, in_range);
}

Densities StarField::DensitiesAt(const Position& position, Field::Detail detail) const {
  return FieldFrom(0, detail).Within(Box::Around(position, 0)).At(position);
}

}  // namespace farfield
