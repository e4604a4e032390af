// Worlds, and what is in their space.

#include <cmath>

#include "core/kinds.h"
#include "core/luminosity.h"
#include "generate/galaxy/spectral.h"
#include "library/handles.h"
#include "library/status.h"
#include "library/table.h"

namespace farfield {
namespace {

constexpr double kMostStars = 20e6;
constexpr double kMostObjects = 2e6;
// Of chunks to look through.
constexpr double kMostCells = 1e6;

struct Ball {
  Ball(const Generator& generator, const char* text, double radius)
      : centre(text ? ParsePosition(text) : generator.spawn().position), radius_ly(radius) {
    constexpr double kLongestLy = 1e10;
    if (!(radius >= 0 && radius <= kLongestLy))
      throw Error(ErrorCode::kInvalidArgument, "radius_ly is {}, and must be from 0 to {}", radius,
                  kLongestLy);
    if (!generator.stars().bounds().Contains(centre))
      throw Error(ErrorCode::kOutOfRange, "the centre is past the world's edge");
    box = Box::Around(centre, radius).Intersect(generator.stars().bounds());
  }

  bool Contains(const Position& position) const { return Length(position - centre) <= radius_ly; }

  // Those of a grid that it touches. Throws kTooLarge.
  std::vector<Cell> Cells(int log2_ly, int dimensions) const {
    if (std::pow(std::ldexp(2 * radius_ly, -log2_ly) + 1, dimensions) > kMostCells)
      throw Error(ErrorCode::kTooLarge, "a radius of {} ly is too much for one answer", radius_ly);
    Cell low = Cell::Of(box.low, log2_ly);
    Cell high = Cell::Of(box.high, log2_ly);
    if (dimensions == 2) low[2] = high[2] = 0;
    std::vector<Cell> cells;
    for (Cell at = low; at[2] <= high[2]; ++at[2]) {
      for (at[1] = low[1]; at[1] <= high[1]; ++at[1]) {
        for (at[0] = low[0]; at[0] <= high[0]; ++at[0]) {
          if (at.Bounds(log2_ly).DistanceLy(centre) <= radius_ly) cells.push_back(at);
        }
      }
    }
    return cells;
  }

  template <typename Thing>
  void AddOffsets(const std::vector<Thing>& things, ff_table& table) const {
    for (int axis = 0; axis < 3; ++axis)
      table.Add(std::string(1, "xyz"[axis]), things,
                [&](const Thing& thing) { return ToLy(thing.position[axis] - centre[axis]); });
  }

  Position centre;
  double radius_ly;
  Box box;
};

// Calls `visit` with each chunk of a tier that the ball touches.
void ForEachChunk(const Generator& generator, size_t tier, const Ball& ball, const auto& visit) {
  GeneratedChunk chunk;
  for (const Cell& cell : ball.Cells(generator.tiers()[tier].chunk_log2_ly,
                                     generator.galaxy_field().settings().dimensions)) {
    generator.Chunk(tier, cell, chunk);
    visit(chunk);
  }
}

void CheckCount(double count, double most, std::string_view what) {
  if (count > most)
    throw Error(ErrorCode::kTooLarge, "there are over {} {} there: ask for fewer", most, what);
}

std::vector<Star> StarsIn(const Generator& generator, const Ball& ball, double least_solar) {
  if (!(least_solar >= 0))
    throw Error(ErrorCode::kInvalidArgument, "min_luminosity_solar is {}, and must be 0 or more",
                least_solar);
  const int least = FirstLuminosityStep(least_solar);
  std::vector<Star> stars;
  if (least == kLuminositySteps) return stars;
  CheckCount(generator.stars().Estimate(ball.box, least) / 3, kMostStars, "stars");
  for (size_t tier = 0; tier < generator.tiers().size(); ++tier) {
    const Tier& of = generator.tiers()[tier];
    if (of.content != kStarsContent || of.luminosities.high <= least) continue;
    ForEachChunk(generator, tier, ball, [&](const GeneratedChunk& chunk) {
      for (size_t row = 0; row < chunk.stars.count; ++row) {
        const Star star = chunk.stars[row];
        if (star.luminosity_step >= least && ball.Contains(star.position)) stars.push_back(star);
      }
      CheckCount(static_cast<double>(stars.size()), kMostStars, "stars");
    });
  }
  return stars;
}

std::vector<GeneratedObject> ObjectsIn(const Generator& generator, const Ball& ball,
                                       std::string_view what) {
  if (what != kFeaturesContent && what != kGalaxiesContent && what != kSitesContent)
    throw Error(ErrorCode::kInvalidArgument, "{} is not features, galaxies or sites", Quoted(what));
  std::vector<GeneratedObject> objects;
  const auto add = [&](const auto& things) {
    for (const auto& thing : things) {
      if (GeneratedObject object = generator.Describe(thing); ball.Contains(object.position))
        objects.push_back(std::move(object));
    }
    CheckCount(static_cast<double>(objects.size()), kMostObjects, what);
  };
  const auto has_sites = [&](const Tier& tier) {
    return std::ranges::any_of(generator.game().site_fields(), [&](const SiteField& field) {
      return kSiteTiers[field.tier()].chunk_log2_ly == tier.chunk_log2_ly;
    });
  };
  for (size_t tier = 0; tier < generator.tiers().size(); ++tier) {
    const Tier& of = generator.tiers()[tier];
    if (of.content != what || (what == kSitesContent && !has_sites(of))) continue;
    ForEachChunk(generator, tier, ball, [&](const GeneratedChunk& chunk) {
      add(chunk.structures);
      add(chunk.sites);
    });
  }
  return objects;
}

// The columns that stars and other objects share. It returns what each is given.
std::vector<Given> AddWords(const std::vector<GeneratedObject>& objects, ff_table& table) {
  table.Add("id", objects, &GeneratedObject::id);
  table.Add("name", objects, &GeneratedObject::name);
  table.Add("realm", objects, &GeneratedObject::realm);
  std::vector<Given> given;
  given.reserve(objects.size());
  for (const GeneratedObject& object : objects)
    given.push_back(Given::To(object, Hidden::kLeftOut));
  table.AddProperties(given);
  return given;
}

// A body, or a site in orbit.
struct Member {
  std::string id, name;
  std::string_view role, kind, life;
  Body body;
};

void AddMembers(const std::vector<Member>& members, ff_table& table) {
  table.Add("id", members, &Member::id);
  table.Add("name", members, &Member::name);
  table.Add("role", members, &Member::role);
  table.Add("kind", members, &Member::kind);
  table.Add("life", members, &Member::life);
  table.Add("parent", members, [&](const Member& member) {
    return member.body.parent < 0 ? "" : members[member.body.parent].id;
  });
  using OfBody = std::pair<const char*, double Body::*>;
  for (const OfBody& column : {OfBody{"mass_earth", &Body::mass_earth},
                               {"radius_earth", &Body::radius_earth},
                               {"temperature_k", &Body::temperature_k}})
    table.Add(column.first, members,
              [&](const Member& member) { return member.body.*column.second; });
  using OfOrbit = std::pair<const char*, double Orbit::*>;
  for (const OfOrbit& column : {OfOrbit{"semi_major_axis_au", &Orbit::semi_major_axis_au},
                                {"eccentricity", &Orbit::eccentricity},
                                {"inclination", &Orbit::inclination},
                                {"ascending_node", &Orbit::ascending_node},
                                {"periapsis_argument", &Orbit::periapsis_argument},
                                {"mean_anomaly", &Orbit::mean_anomaly},
                                {"period_days", &Orbit::period_days}})
    table.Add(column.first, members,
              [&](const Member& member) { return member.body.orbit.*column.second; });
}

void FillSystem(const LocalWorld& world, const std::string& id, ff_table& table) {
  const Generator& generator = *world.generator;
  const Star star = world.StarWithId(id);
  const NamedSystem named = generator.SystemOf(star, generator.names().StarName(star));
  const System& system = named.system;
  const SystemExtras extras = generator.game().ExtrasOf(star, system);
  std::vector<Member> members;
  std::vector<Given> given;
  for (const Body& body : system.bodies) {
    members.push_back({id + BodySuffix(system, body), named.names[system.IndexOf(body)],
                       NameOf(body.role), NameOf(body.kind), NameOf(body.life), body});
    given.push_back(Given::ToBody(extras, system.IndexOf(body), Hidden::kLeftOut));
  }
  for (const OrbitingSite& site : extras.sites) {
    members.push_back({id + site.Suffix(system),
                       site.Name(named.names[site.body]),
                       kSiteRole,
                       site.rule->kind,
                       NameOf(Life::kNone),
                       {.parent = site.parent, .orbit = site.orbit}});
    given.push_back(Given::ToSite(*site.rule, site.seed, Hidden::kLeftOut));
  }
  AddMembers(members, table);
  table.AddTraits(given);
  table.AddProperties(given);
}

}  // namespace
}  // namespace farfield

using namespace farfield;  // NOLINT(google-build-using-namespace): C's names are global.

ff_status ff_world_from_seed(const char* seed, uint32_t generators, ff_world** out) {
  return Give(out, [&](LocalWorld& world) {
    WorldRecipe recipe{{.seed = &Needed(seed, "seed")}};
    GroundRecipe& ground = recipe.ground.emplace();
    if (recipe.settings.seed.empty()) throw Error(ErrorCode::kInvalidArgument, "the seed is empty");
    if (generators != 0)
      recipe.settings.galaxy_version = recipe.settings.systems_version = ground.version =
          static_cast<int>(generators);
    world = LocalWorld::Of(std::move(recipe));
  });
}

ff_status ff_world_from_recipe(const uint8_t* recipe, size_t size, ff_world** out) {
  return Give(out, [&](LocalWorld& world) {
    world = LocalWorld::Of(ReadWorldRecipe(BytesAt(recipe, size, "recipe")));
  });
}

void ff_world_free(ff_world* world) { delete world; }

ff_status ff_world_info(const ff_world* world, ff_table** out) {
  return Give(out, [&](ff_table& table) {
    const Generator& generator = *Needed(world, "world").generator;
    table.Set("spawn", FormatPosition(generator.spawn().position));
    table.Set("spawn_star", generator.spawn().star);
    table.Set("spawn_planet", generator.spawn().planet);
    table.Set("dimensions", int32_t{generator.galaxy_field().settings().dimensions});
  });
}

ff_status ff_stars(const ff_world* world, const char* centre, double radius_ly,
                   double min_luminosity_solar, uint32_t flags, ff_table** out) {
  return Give(out, [&](ff_table& table) {
    const Generator& generator = *Needed(world, "world").generator;
    if ((flags & ~FF_WITH_TEXT) != 0)
      throw Error(ErrorCode::kUnsupported, "the flags {} are unknown", flags);
    const Ball ball(generator, centre, radius_ly);
    const std::vector<Star> stars = StarsIn(generator, ball, min_luminosity_solar);
    ball.AddOffsets(stars, table);
    table.Add("luminosity_solar", stars,
              [](const Star& star) { return LuminositySolar(star.luminosity_step); });
    table.Add("temperature_k", stars,
              [](const Star& star) { return static_cast<int32_t>(star.temperature_k); });
    table.Add("star_count", stars, &Star::star_count);
    if (flags == 0) return;
    CheckCount(static_cast<double>(stars.size()), kMostObjects, "stars to give text for");
    std::vector<GeneratedObject> objects;
    objects.reserve(stars.size());
    for (const Star& star : stars) objects.push_back(generator.Describe(star));
    table.Add("spectral_type", objects, &GeneratedObject::spectral_type);
    table.AddTraits(AddWords(objects, table));
  });
}

ff_status ff_objects(const ff_world* world, const char* what, const char* centre, double radius_ly,
                     ff_table** out) {
  return Give(out, [&](ff_table& table) {
    const Generator& generator = *Needed(world, "world").generator;
    const Ball ball(generator, centre, radius_ly);
    const std::vector<GeneratedObject> objects = ObjectsIn(generator, ball, &Needed(what, "what"));
    ball.AddOffsets(objects, table);
    table.Add("radius_ly", objects, &GeneratedObject::radius_ly);
    table.Add("kind", objects, &GeneratedObject::kind);
    AddWords(objects, table);
  });
}

ff_status ff_system(const ff_world* world, const char* star_id, ff_table** out) {
  return Give(out, [&](ff_table& table) {
    const LocalWorld& local = Needed(world, "world");
    FillSystem(local, star_id ? star_id : local.generator->spawn().star, table);
  });
}
