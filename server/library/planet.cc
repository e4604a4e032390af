// Planets: their tiles, places and globes.

#include "generate/planet/globe.h"
#include "generate/planet/paint.h"
#include "library/handles.h"
#include "library/status.h"
#include "library/table.h"

struct ff_planet {  // NOLINT(readability-identifier-naming)
  std::unique_ptr<const farfield::LocalPlanet> local;
  std::string name;
  // A living world's basis may have more.
  double radius_earth = 0;
};

namespace farfield {
namespace {

void OpenPlanet(const LocalWorld& world, const std::string& id, ff_planet& planet) {
  if (!world.ground || !world.ground->enabled)
    throw Error(ErrorCode::kNotFound, "this world has no surfaces");
  const Generator& generator = *world.generator;
  const auto [star_id, suffix] = SplitBodyId(id);
  const Star star = world.StarWithId(star_id);
  const NamedSystem named = generator.SystemOf(star, generator.names().StarName(star));
  const Body* body = FindBody(named.system, suffix);
  std::optional<SurfaceBasis> basis = body ? SurfaceBasisOf(*body) : std::nullopt;
  if (!basis) throw Error(ErrorCode::kNotFound, "{} is no solid planet or moon", Quoted(id));
  if (surface::TerrainRulesOf(world.ground->version).from_causes)
    basis->causes = CausesOf(named.system, *body);
  planet.name = named.names[named.system.IndexOf(*body)];
  planet.radius_earth = body->radius_earth;
  planet.local = std::make_unique<const LocalPlanet>(world.generator,
                                                     PlanetRecipe{id, 0, *basis, *world.ground});
}

surface::Rect CheckedArea(const surface::Planet& planet, const surface::Rect& area) {
  constexpr int64_t kMostTiles = int64_t{2048} * 2048;
  if (area.width < 1 || area.height < 1 || area.y < 0 || area.height > planet.height() - area.y ||
      area.width > planet.width()) {
    throw Error(ErrorCode::kInvalidArgument,
                "{} x {} tiles from row {} do not fit a planet of {} x {}", area.width, area.height,
                area.y, planet.width(), planet.height());
  }
  if (int64_t{area.width} * area.height > kMostTiles)
    throw Error(ErrorCode::kTooLarge, "{} x {} tiles are more than the {} of one answer",
                area.width, area.height, kMostTiles);
  return {surface::Wrap(area.x, planet.width()), area.y, area.width, area.height};
}

struct Swatch {
  std::string name;
  int32_t colour = -1;
};

std::vector<Swatch> SwatchesOf(std::span<const std::string_view> names,
                               const std::vector<std::string>& extras) {
  std::vector<Swatch> swatches;
  for (const std::string_view name : names) swatches.push_back({std::string(name)});
  if (!extras.empty()) swatches.resize(surface::kFirstExtra);
  for (const std::string& name : extras) swatches.push_back({name});
  return swatches;
}

std::vector<Swatch> PaletteOf(const LocalPlanet& local, std::string_view what) {
  const surface::Character* character = local.planet->terrain().character();
  if (what == "covers") return SwatchesOf(surface::kCoverNames, local.recipe.ground.extra_covers);
  std::vector<Swatch> swatches;
  if (what == "grounds") {
    swatches = SwatchesOf(surface::kGroundNames, local.recipe.ground.extra_grounds);
    const auto& colours = character ? character->ground_colours : surface::kUsualGroundColours;
    for (size_t i = 0; i < colours.size(); ++i)
      swatches[i].colour = static_cast<int32_t>(colours[i]);
  } else if (what != "biomes") {
    throw Error(ErrorCode::kInvalidArgument, "{} is not grounds, covers or biomes", Quoted(what));
  } else if (character) {
    for (const surface::PlanetBiome& biome : character->biomes)
      swatches.push_back({biome.name, static_cast<int32_t>(biome.colour)});
  }
  return swatches;
}

struct GroundPlace {
  std::string suffix, name;
  std::string_view kind;
  surface::Rect area;
};

void FillPlaces(const LocalPlanet& local, const surface::Rect& area, ff_table& table) {
  constexpr int kPlot = GroundSites::kPlot;
  const surface::Planet& planet = *local.planet;
  std::vector<GroundPlace> places;
  for (const size_t index : SettlementsIn(planet, area)) {
    const surface::Site& site = planet.settlements()[index];
    places.push_back({site.id, site.name,
                      surface::kSettlementKindNames[static_cast<size_t>(site.kind)],
                      surface::AreaOf(site)});
  }
  std::vector<Given> given(places.size());
  const int west = area.x / kPlot * kPlot;
  for (int y = area.y / kPlot * kPlot; y < area.bottom(); y += kPlot) {
    for (int x = west; x < std::min(area.right(), west + planet.width()); x += kPlot) {
      for (const GroundSite& site : local.sites.In(planet, {x % planet.width(), y})) {
        if (site.Area().Intersect(area).Empty() &&
            site.Area().Moved(planet.width()).Intersect(area).Empty())
          continue;
        places.push_back({site.Suffix(), site.Name(), site.rule->kind, site.Area()});
        given.push_back(Given::ToSite(*site.rule, site.seed, Hidden::kLeftOut));
      }
    }
  }
  table.Add("id", places,
            [&](const GroundPlace& place) { return local.recipe.planet + '.' + place.suffix; });
  table.Add("kind", places, &GroundPlace::kind);
  table.Add("name", places, &GroundPlace::name);
  table.Add("x", places, [](const GroundPlace& place) { return place.area.x; });
  table.Add("y", places, [](const GroundPlace& place) { return place.area.y; });
  table.Add("width", places, [](const GroundPlace& place) { return place.area.width; });
  table.Add("height", places, [](const GroundPlace& place) { return place.area.height; });
  table.AddProperties(given);
}

void FillPatch(const ff_planet& handle, const PatchAddress& address, ff_table& table) {
  using surface::GlobeSample;
  address.Check();
  const surface::Planet& planet = *handle.local->planet;
  const bool finished = address.level >= surface::GlobeSampler::FinishedLevel(planet.width());
  const std::vector<Vec3> directions = address.Samples();
  const std::vector<GlobeSample> samples =
      surface::GlobeSampler(planet.width(), directions).Sample(planet, finished, nullptr);
  const auto metres = static_cast<float>(MetresPerHeight(handle.radius_earth));
  table.Add("height_m", samples, [&](const GlobeSample& at) { return at.height * metres; });
  table.Add("water_m", samples, [&](const GlobeSample& at) { return at.water * metres; });
  table.Add("ground", samples,
            [](const GlobeSample& at) { return static_cast<uint8_t>(at.look.ground); });
  table.Add("cover", samples,
            [](const GlobeSample& at) { return static_cast<uint8_t>(at.look.cover); });
  table.Add("biome", samples, [](const GlobeSample& at) { return at.look.biome; });
  const surface::Colouring colouring = surface::Colouring::Of(planet.terrain());
  std::vector<std::array<uint8_t, 4>> colours;
  colours.reserve(samples.size());
  for (const GlobeSample& at : samples)
    colours.push_back(PaintOf(colouring, at.look, !finished).Pixel());
  for (int channel = 0; channel < 3; ++channel)
    table.Add(std::array{"red", "green", "blue"}[channel], colours,
              [&](const auto& colour) { return colour[channel]; });
}

}  // namespace
}  // namespace farfield

using namespace farfield;  // NOLINT(google-build-using-namespace): C's names are global.

ff_status ff_planet_open(const ff_world* world, const char* id, ff_planet** out) {
  return Give(out, [&](ff_planet& planet) {
    const LocalWorld& local = Needed(world, "world");
    const std::string& home = local.generator->spawn().planet;
    if (!id && home.empty())
      throw Error(ErrorCode::kNotFound, "this world's spawn has no planet: name one");
    OpenPlanet(local, id ? id : home, planet);
  });
}

void ff_planet_free(ff_planet* planet) { delete planet; }

ff_status ff_planet_info(const ff_planet* planet, ff_table** out) {
  return Give(out, [&](ff_table& table) {
    const LocalPlanet& local = *Needed(planet, "planet").local;
    const surface::Character* character = local.planet->terrain().character();
    const surface::Point landing = local.planet->LandingPlace();
    table.Set("id", local.recipe.planet);
    table.Set("name", planet->name);
    table.Set("planet_kind", character ? character->kind : "");
    table.Set("width", local.planet->width());
    table.Set("height", local.planet->height());
    table.Set("landing_x", landing.x);
    table.Set("landing_y", landing.y);
    table.Set("radius_m", planet->radius_earth * kEarthRadiusKm * 1000);
    table.Set("metres_per_height", MetresPerHeight(planet->radius_earth));
  });
}

ff_status ff_palette(const ff_planet* planet, const char* what, ff_table** out) {
  return Give(out, [&](ff_table& table) {
    const std::vector<Swatch> swatches =
        PaletteOf(*Needed(planet, "planet").local, &Needed(what, "what"));
    table.Add("name", swatches, &Swatch::name);
    table.Add("colour", swatches, &Swatch::colour);
  });
}

ff_status ff_tiles(const ff_planet* planet, int32_t x, int32_t y, int32_t width, int32_t height,
                   ff_table** out) {
  return Give(out, [&](ff_table& table) {
    const surface::Planet& ground = *Needed(planet, "planet").local->planet;
    surface::Tiles tiles = ground.Read(CheckedArea(ground, {x, y, width, height}));
    tiles.biome.resize(tiles.height.size());
    const auto number = [](auto value) { return static_cast<uint8_t>(value); };
    table.Add("height", tiles.height, [](int32_t value) { return value; });
    table.Add("ground", tiles.ground, number);
    table.Add("cover", tiles.cover, number);
    table.Add("biome", tiles.biome, number);
  });
}

ff_status ff_places(const ff_planet* planet, int32_t x, int32_t y, int32_t width, int32_t height,
                    ff_table** out) {
  return Give(out, [&](ff_table& table) {
    const LocalPlanet& local = *Needed(planet, "planet").local;
    FillPlaces(local, CheckedArea(*local.planet, {x, y, width, height}), table);
  });
}

ff_status ff_globe_patch(const ff_planet* planet, uint32_t face, uint32_t level, uint32_t x,
                         uint32_t y, ff_table** out) {
  return Give(out, [&](ff_table& table) {
    FillPatch(
        Needed(planet, "planet"),
        {static_cast<int>(face), static_cast<int>(level), static_cast<int>(x), static_cast<int>(y)},
        table);
  });
}
