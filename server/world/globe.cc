#include "world/globe.h"

#include <absl/container/flat_hash_map.h>

#include <algorithm>

#include "core/meter.h"
#include "generate/planet/paint.h"
#include "wire/content/system_message.h"
#include "wire/systems.h"

namespace farfield {
namespace {

constexpr double kUsualError = 0.02;
constexpr double kLeastError = 0.005;
// Past the level that shows every tile, a viewer gets so many more.
constexpr int kFinerLevels = 5;
constexpr int kFinestOfGiant = 5;
constexpr double kHighestHeight = 300;

Rgba OpaqueColour(uint32_t rgb) {
  return {static_cast<uint8_t>(rgb >> 16), static_cast<uint8_t>(rgb >> 8),
          static_cast<uint8_t>(rgb), 255};
}

// The Earth's is 8.5 km.
double ScaleHeightM(const v1::Body& body) {
  const double lightness = body.atmosphere() == "hydrogen" ? 12 : 1;
  return std::min(
      8500 * lightness * body.temperature_k() / 288 / std::max(body.gravity_earth(), 0.05),
      body.radius_earth() * kEarthRadiusKm * 20);
}

// Null if the area has none.
surface::TileEditor EditorOf(const Surface& surface, const surface::Rect& area) {
  struct Change {
    std::optional<int16_t> elevation;
    int16_t raised;
    std::optional<uint8_t> ground, cover;
  };
  absl::flat_hash_map<std::pair<int, int>, Change> changes;
  surface.ForEachEdit(area, [&](int x, int y, const v1::EditedTile& edits) {
    Meter::Check();
    Change& change = changes[{surface::Wrap(x, surface.planet().width()), y}];
    change.raised = static_cast<int16_t>(edits.raised());
    if (edits.has_elevation()) change.elevation = edits.elevation();
    if (edits.has_ground()) change.ground = edits.ground();
    if (edits.has_cover() || edits.razed()) change.cover = edits.cover();
  });
  if (changes.empty()) return nullptr;
  return [all = std::move(changes)](surface::Point tile, surface::TileValues& values) {
    const auto found = all.find({tile.x, tile.y});
    if (found == all.end()) return;
    const auto& [elevation, raised, ground, cover] = found->second;
    values.height = static_cast<int16_t>(
        std::clamp<int>(elevation.value_or(values.height) + raised, INT16_MIN, INT16_MAX));
    if (ground) values.ground = static_cast<surface::Ground>(*ground);
    if (cover) values.cover = static_cast<surface::Cover>(*cover);
  };
}

}  // namespace

Globe::Globe(const World& world, const std::string& planet) : world_(world) {
  const v1::Object object = FindPlanet(world, planet);
  const v1::Body& body = object.body();
  description_.set_planet(object.id());
  description_.set_name(object.name());
  description_.set_kind(body.kind());
  description_.set_radius_m(body.radius_earth() * kEarthRadiusKm * 1000);
  giant_ = IsBody(object) ? GiantOf(body) : std::nullopt;
  uint32_t sky = giant_ ? giant_->haze_colour() : 0;
  if (!giant_) {
    const SurfaceMaker& surfaces = world.generated().Surfaces();
    const SurfaceRecord& record =
        found_.emplace(FoundSurface{SurfaceOf(world, object), object.name()}).record;
    description_.set_metres_per_height(MetresPerHeight(body.radius_earth()));
    description_.set_width(surfaces.WidthOf(world.ledger(), record));
    description_.set_surface(record.id);
    description_.set_finished_level(
        surface::GlobeSampler::FinishedLevel(static_cast<int>(description_.width())));
    if (const auto character = surfaces.CharacterOf(world.ledger(), record)) {
      sky = character->sky_colour;
      description_.set_planet_kind(character->kind);
    } else if (body.pressure_bar() >=
               surfaces.SettingsOf(world.ledger(), record.revision)->generator.airless_bar) {
      sky = body.water_share() > 0.1 ? 0x78b0f8 : 0xe0b890;
    }
  }
  if (sky == 0) return;
  description_.set_sky_colour(ColourText(sky));
  description_.set_scale_height_m(ScaleHeightM(body));
}

Surface Globe::Open(bool finished) const {
  return {world_, *found_,
          finished ? nullptr
                   : world_.generated().Surfaces().WildPlanetOf(world_.ledger(), found_->record)};
}

LatLon Globe::BestSide() const {
  if (giant_) return {15, 0};
  const Surface surface = Open(/*finished=*/false);
  if (const std::optional<surface::Point> wonder = surface.planet().terrain().WonderPlace()) {
    const int width = surface.planet().width();
    // From its middle, only one of two faces shows.
    const int aside = surface.character()->wonder == surface::Wonder::kTwoFaces ? width / 5 : 0;
    return LatLonOf(
        DirectionOf(MapPlace{1.0 * ((wonder->x + aside) % width), 1.0 * wonder->y}, width));
  }
  return {20, surface.character() && surface.character()->has_day_side ? 58.0 : 0.0};
}

std::vector<PatchAddress> Globe::PatchesFor(const v1::Viewer& viewer) const {
  const auto check = [](std::string_view name, double value, double least, double most) {
    if (value >= least && value <= most) return value;
    throw Error(ErrorCode::kInvalidArgument, "the viewer's {} is {}, and must be from {} to {}",
                name, value, least, most);
  };
  if (!viewer.has_altitude_m())
    throw Error(ErrorCode::kInvalidArgument, "the viewer needs an altitude_m");
  const Vec3 under = DirectionOf(LatLon{check("latitude", viewer.latitude(), -90, 90),
                                        check("longitude", viewer.longitude(), -360, 360)});
  const double radius_m = description_.radius_m();
  const double altitude_m = std::max(check("altitude_m", viewer.altitude_m(), -1e6, 1e20), 0.0);
  return farfield::PatchesFor(
      Scaled(under, 1 + altitude_m / radius_m),
      viewer.max_error() == 0 ? kUsualError
                              : check("max_error", viewer.max_error(), kLeastError, 1),
      kHighestHeight * description_.metres_per_height() / radius_m,
      giant_ ? kFinestOfGiant : static_cast<int>(description_.finished_level()) + kFinerLevels);
}

std::vector<Globe::Point> Globe::At(std::span<const Vec3> directions, bool finished) const {
  std::vector<Point> points;
  points.reserve(directions.size());
  if (giant_) {
    for (const Vec3& direction : directions)
      points.push_back({.colour = OpaqueColour(giant_->ColourAt(direction))});
    return points;
  }
  const Surface surface = Open(finished);
  const surface::GlobeSampler sampler(surface.planet().width(), directions);
  const surface::Colouring colouring = surface::Colouring::Of(surface.planet().terrain());
  const auto metres = static_cast<float>(description_.metres_per_height());
  for (const auto& [height, water, look] :
       sampler.Sample(surface.planet(), finished, EditorOf(surface, sampler.area())))
    points.push_back({height * metres, water * metres,
                      PaintOf(colouring, look, /*from_afar=*/!finished).Pixel(), look.ground,
                      look.cover, look.biome});
  return points;
}

v1::GlobePatch Globe::Patch(const PatchAddress& address) const {
  v1::GlobePatch patch;
  *patch.mutable_key() = ToProto(address);
  patch.set_sequence(world_.head());
  const std::vector<Point> points =
      At(address.Samples(), std::cmp_greater_equal(address.level, description_.finished_level()));
  const auto fill = [&](auto& column, const auto& value_of) {
    column.Reserve(kPatchSamples);
    for (const Point& point : points) column.AddAlreadyReserved(value_of(point));
  };
  fill(*patch.mutable_heights_m(), [](const Point& point) { return point.height_m; });
  std::string& colours = *patch.mutable_colours();
  colours.resize(3 * points.size());
  for (size_t i = 0; i < points.size(); ++i)
    std::copy_n(points[i].colour.begin(), 3, &colours[3 * i]);
  if (giant_) return patch;
  if (std::ranges::any_of(points,
                          [](const Point& point) { return point.water_m > point.height_m; }))
    fill(*patch.mutable_water_m(), [](const Point& point) { return point.water_m; });
  fill(*patch.mutable_grounds(),
       [](const Point& point) { return static_cast<uint32_t>(point.ground); });
  fill(*patch.mutable_covers(),
       [](const Point& point) { return static_cast<uint32_t>(point.cover); });
  if (!description_.planet_kind().empty())
    fill(*patch.mutable_biomes(), [](const Point& point) { return point.biome; });
  return patch;
}

PatchAddress AddressOf(const v1::PatchKey& key) {
  const PatchAddress address{static_cast<int>(key.face()), static_cast<int>(key.level()),
                             static_cast<int>(key.x()), static_cast<int>(key.y())};
  address.Check();
  return address;
}

v1::PatchKey ToProto(const PatchAddress& address) {
  v1::PatchKey key;
  key.set_face(address.face);
  key.set_level(address.level);
  key.set_x(address.x);
  key.set_y(address.y);
  return key;
}

}  // namespace farfield
