#include "maps/map_labels.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "draw/canvas/canvas.h"
#include "draw/space/projection.h"
#include "queries/star_listing.h"
#include "wire/convert.h"

namespace farfield {
namespace {

constexpr float kTextSize = 12;
constexpr double kPixelsPerLabel = 22000;
constexpr size_t kMostCandidates = 400;

struct Label {
  std::string id;
  Position position;
  double prominence;
  Colour colour;
};

void AddStars(const World& world, const Slab& slab, std::vector<Label>& labels) {
  const Box box = slab.Bounds(0).Intersect(world.generator().stars().bounds());
  if (slab.pixel_ly > 1 || Length(box.SizeLy()) > 1e5) return;
  int band = kBands - 1;
  while (band > 0 && world.generator().stars().Estimate(box, BandFloorStep(band)) > kMostCandidates)
    --band;
  v1::StarsQuery query;
  SetPosition(box.low, *query.mutable_from());
  SetPosition(box.high, *query.mutable_to());
  query.set_min_luminosity_solar(LuminositySolar(BandFloorStep(band)));
  const auto add = [&](const v1::Object& star, double prominence) {
    labels.push_back({star.id(), PositionOf(star), prominence, Colour::Hex(0xc8d4e8)});
  };
  for (StarListing listing(world, query, HUGE_VAL); !listing.done();) {
    const v1::StarPage page = listing.Next();
    for (int row = 0; row < page.stars().x_size(); ++row) {
      const v1::Object star = StarAt(world.info(), PositionOf(page.corner()), page.stars(), row);
      add(star, std::log10(star.luminosity_solar()));
    }
    for (const v1::Object& star : page.objects()) add(star, 10);
  }
}

void AddStructures(const World& world, const Slab& slab, std::vector<Label>& labels) {
  const GalaxyField& galaxy_field = world.generator().galaxy_field();
  for (const Galaxy& galaxy : galaxy_field.GalaxiesCentredIn(slab.Bounds(0))) {
    if (galaxy.radius_ly > 100 * slab.pixel_ly) continue;
    labels.push_back({ObjectNames::Id(galaxy), galaxy.centre,
                      galaxy.radius_ly * (galaxy.home() ? 100 : 1), Colour::Hex(0xf0e4c8)});
  }
  ForEachFeature(galaxy_field, slab, [&](const Galaxy& galaxy, const Feature& feature) {
    // What catches the eye in a picture, by FeatureKind.
    constexpr std::array<double, kFeatureWords.size()> kWeights = {0.9, 2, 0.9, 5, 0.5, 3.4, 0};
    const bool hole = feature.kind == FeatureKind::kBlackHole;
    const double prominence =
        hole ? 1e4 : feature.radius_ly * kWeights[static_cast<size_t>(feature.kind)];
    labels.push_back({ObjectNames::Id(galaxy, feature), galaxy.At(feature.centre), prominence,
                      Colour::Hex(feature.glow > 0 ? 0xffc0d8 : 0xf0e4c8)});
  });
}

// At its centre or, if another has that, at the first place on the way out that is its own.
std::optional<Position> PlaceOfName(const Realms& realms, int realm, const Slab& slab,
                                    double radius_ly) {
  for (const double out : {0.0, 0.3, -0.3, 0.55, -0.55, 0.8, -0.8}) {
    const Position place = realms.BallOf(realm).centre + Scaled(slab.axes[1], out * radius_ly);
    const auto is_own = [&](double right, double up) {
      return realms.At(place + Scaled(slab.axes[0], right * radius_ly) +
                       Scaled(slab.axes[1], up * radius_ly)) == realm;
    };
    if (is_own(0, 0) && is_own(0.15, 0.08) && is_own(-0.15, 0.08) && is_own(0, -0.12)) return place;
  }
  return std::nullopt;
}

void ShadowedText(Canvas& canvas, CanvasPoint at, const std::string& text, Colour colour,
                  float anchor, float size = kTextSize) {
  for (const float shift : {-1.F, 1.F})
    canvas.Text({at.x + shift, at.y + shift}, text, {size, {}, anchor, 220});
  canvas.Text(at, text, {size, colour, anchor, 220});
}

// Gives the places that other labels must keep away from.
std::vector<CanvasPoint> NameRealms(const Game& game, const Slab& slab, Canvas& canvas) {
  constexpr float kRealmTextSize = 17;
  // The spawn's label stands above what is often a realm's centre.
  constexpr float kDrop = 24;
  const std::vector<RealmRule>& rules = game.tables().realms;
  std::vector<CanvasPoint> taken;
  for (int realm = 0; realm < std::ssize(rules); ++realm) {
    const RealmRule& rule = rules[realm];
    const std::optional<Position> place = PlaceOfName(game.realms(), realm, slab, rule.radius_ly);
    if (!place || 2.4 * rule.radius_ly / slab.pixel_ly < TextWidth(rule.name, kRealmTextSize))
      continue;
    const Vec3 at = slab.Project(*place);
    if (std::abs(at[2]) > slab.thickness_ly / 2 + rule.radius_ly ||
        std::max(std::abs(at[0]), std::abs(at[1])) > 1e4)
      continue;
    const CanvasPoint point{static_cast<float>(at[0]), static_cast<float>(at[1]) + kDrop};
    ShadowedText(canvas, point, rule.name, {1, 1, 1}, 0.5F, kRealmTextSize);
    taken.push_back({point.x, point.y + 14});
  }
  return taken;
}

void DrawScale(const Slab& slab, Canvas& canvas) {
  const double most_ly = slab.pixel_ly * slab.width / 5;
  const double decade = std::pow(10, std::floor(std::log10(most_ly)));
  const double ly = decade * (most_ly >= 5 * decade ? 5 : most_ly >= 2 * decade ? 2 : 1);
  const CanvasPoint left{16, static_cast<float>(slab.height) - 16};
  const Colour white{1, 1, 1};
  canvas.Line(left, {left.x + static_cast<float>(ly / slab.pixel_ly), left.y}, white);
  ShadowedText(canvas, {left.x, left.y - 6},
               ly < 1e6 ? fmt::format("{:g} ly", ly) : fmt::format("{:g} million ly", ly / 1e6),
               white, 0);
}

}  // namespace

Image Labelled(const World& world, const Slab& slab, const Image& map) {
  std::vector<Label> labels;
  AddStars(world, slab, labels);
  AddStructures(world, slab, labels);
  const v1::Spawn& spawn = world.info().spawn();
  if (slab.pixel_ly < 2000)
    labels.push_back({spawn.star(), PositionOf(spawn), HUGE_VAL, Colour::Hex(0x9cffb0)});
  std::ranges::sort(labels, {}, [](const Label& label) {
    return std::tuple<double, const std::string&>(-label.prominence, label.id);
  });

  Canvas canvas(map);
  std::vector<CanvasPoint> taken = NameRealms(world.generator().game(), slab, canvas);
  for (const Label& label : labels) {
    if (static_cast<double>(taken.size()) > slab.width * slab.height / kPixelsPerLabel) break;
    const Vec3 at = slab.Project(label.position);
    const CanvasPoint point{static_cast<float>(at[0]), static_cast<float>(at[1])};
    const auto crowds = [&](CanvasPoint other) {
      return std::abs(other.x - point.x) < 190 && std::abs(other.y - point.y) < 34;
    };
    if (at[0] < 100 || at[0] > slab.width - 100 || at[1] < 30 || at[1] > slab.height - 40 ||
        std::abs(at[2]) > slab.thickness_ly / 2 || std::ranges::any_of(taken, crowds)) {
      continue;
    }
    const std::optional<v1::Object> object = world.Find(label.id);
    if (!object || object->gone() || PositionOf(*object) != label.position) continue;
    taken.push_back(point);
    canvas.Line({point.x, point.y - 5}, {point.x, point.y - 12}, label.colour, 0.8F);
    ShadowedText(canvas, {point.x, point.y - 16},
                 object->name() + (label.id == spawn.star() ? " (spawn)" : ""), label.colour, 0.5F);
  }
  DrawScale(slab, canvas);
  return canvas.ToImage();
}

}  // namespace farfield
