#include "flags/questions.h"

#include <algorithm>

#include "farfield/v1/stream.pb.h"
#include "flags/place_flags.h"
#include "wire/surfaces.h"

namespace farfield {
namespace {

template <typename Number, typename Query>
Flag FieldFlag(std::string name, std::string help, Query& query, void (Query::*set)(Number),
               std::type_identity_t<Number> least, std::type_identity_t<Number> most) {
  return {std::move(name), "N", std::move(help),
          [=, &query](const std::string& text) { (query.*set)(ParseNumber(text, least, most)); }};
}

Flag WordFlag(std::string name, std::string value, std::string help,
              std::function<void(const std::string&)> set) {
  return {std::move(name), std::move(value), std::move(help),
          [set = std::move(set)](const std::string& text) {
            if (!IsUtf8(text))
              throw Error(ErrorCode::kInvalidArgument, "{} is not UTF-8", Quoted(text));
            set(text);
          }};
}

// Takes a list with commas, and may be repeated.
Flag ListFlag(std::string name, std::string help,
              google::protobuf::RepeatedPtrField<std::string>& list) {
  Flag flag = WordFlag(std::move(name), "A,B", std::move(help), [&list](const std::string& text) {
    for (size_t start = 0; start <= text.size();) {
      const size_t end = std::min(text.find(',', start), text.size());
      std::string word = text.substr(start, end - start);
      word.erase(0, word.find_first_not_of(' '));
      word.erase(word.find_last_not_of(' ') + 1);
      if (word.empty())
        throw Error(ErrorCode::kInvalidArgument, "{} has an empty part", Quoted(text));
      list.Add(std::move(word));
      start = end + 1;
    }
  });
  flag.repeats = true;
  return flag;
}

template <typename Query>
Flag AtFlag(Query& query) {
  return PositionFlag("--at", "From where, in light years (default the spawn)",
                      [&query] { return query.mutable_position(); });
}

std::vector<Flag> StructureFlags(v1::ObjectsQuery& query) {
  std::vector<Flag> flags = RegionFlags(query);
  flags.push_back(FieldFlag("--min-radius", "Only those of at least this many light years", query,
                            &v1::ObjectsQuery::set_min_radius_ly, 0, 1e20));
  return flags;
}

std::vector<Flag> FilterFlags(v1::Filter& filter) {
  return {
      ListFlag("--kind",
               "Any of star, galaxy, planet, moon, belt, a kind of feature or a game's own "
               "(default star)",
               *filter.mutable_kinds()),
      WordFlag("--where", "FILTER", "Such as 'kind = asteroid_belt and metallicity > 0.1'",
               [&filter](const std::string& text) { filter.set_where(text); }),
      ListFlag("--trait", "All of these; a star has those of its bodies too",
               *filter.mutable_traits()),
      ListFlag("--realm", "In any of these", *filter.mutable_realms()),
      ListFlag("--spectral-type", "Any of these types or parts of types: G, G2, G2V, III, D",
               *filter.mutable_spectral_types()),
      ListFlag("--has", "All of these in its system: habitable_planet, ringed_giant, black_hole...",
               *filter.mutable_has()),
      FieldFlag("--min-luminosity", "At least this many suns", filter,
                &v1::Filter::set_min_luminosity_solar, 0, 1e20),
      FieldFlag("--max-luminosity", "At most this many suns", filter,
                &v1::Filter::set_max_luminosity_solar, 0, 1e20),
      WordFlag("--population", "I|II", "The disc's stars, or the old ones",
               [&filter](const std::string& text) { filter.set_population(text); }),
      FieldFlag("--min-star-count", "At least this many stars in the system", filter,
                &v1::Filter::set_min_star_count, 1, 4),
      FieldFlag("--max-star-count", "At most this many", filter, &v1::Filter::set_max_star_count, 1,
                4)};
}

std::vector<Flag> WithFilter(std::vector<Flag> flags, v1::Filter& filter) {
  std::ranges::move(FilterFlags(filter), std::back_inserter(flags));
  return flags;
}

Question Features(const std::shared_ptr<v1::ClientMessage>& message) {
  v1::ObjectsQuery& query = *message->mutable_features();
  std::vector<Flag> flags = StructureFlags(query);
  flags.push_back(ListFlag("--kind",
                           "Any of dust_cloud, emission_nebula, young_region, open_cluster, void, "
                           "globular_cluster and black_hole, or of the kinds of site in space",
                           *query.mutable_kinds()));
  return {
      "features",
      "List the clouds, clusters and voids in a box or a sphere, or its sites",
      {"--centre=0,26000,0 --radius 3000", "--centre=0,0,0 --radius 1e5 --kind globular_cluster"},
      std::move(flags),
      message};
}

Question Galaxies(const std::shared_ptr<v1::ClientMessage>& message) {
  return {"galaxies",
          "List the galaxies in a box or a sphere",
          {"--centre=0,0,0 --radius 1e7"},
          StructureFlags(*message->mutable_galaxies()),
          message};
}

Question Nearest(const std::shared_ptr<v1::ClientMessage>& message) {
  v1::NearestQuery& query = *message->mutable_nearest();
  return {
      "nearest",
      "List the nearest stars, or other objects, that match a filter",
      {"--count 5 --spectral-type G,K --max-star-count 1", "--has habitable_planet,ringed_giant",
       "--at=0,0,0 --kind galaxy", "--where 'kind = terran and gravity_earth < 1'"},
      WithFilter({AtFlag(query),
                  FieldFlag("--count", "How many (default 10)", query, &v1::NearestQuery::set_count,
                            1, UINT32_MAX),
                  FieldFlag("--max-distance", "Look no farther than this many light years", query,
                            &v1::NearestQuery::set_max_distance_ly, 1e-9, 1e20),
                  WordFlag("--planet", "ID|NAME|spawn", "Look only on this planet's ground",
                           [&query](const std::string& text) { query.set_planet(text); }),
                  WordFlag("--tile", "X,Y", "From where on it (default its landing place)",
                           [&query](const std::string& text) {
                             query.set_x(ParseTile(text).x());
                             query.set_y(ParseTile(text).y());
                           }),
                  FieldFlag("--max-tiles", "Look no farther on the ground", query,
                            &v1::NearestQuery::set_max_distance_tiles, 1e-9, 1e9)},
                 *query.mutable_filter()),
      message};
}

Question Sky(const std::shared_ptr<v1::ClientMessage>& message) {
  v1::SkyQuery& query = *message->mutable_sky();
  return {"sky",
          "List the stars that can be seen from a place, brightest first",
          {"--magnitude 4", "--at=0,0,5000 --format json"},
          {AtFlag(query),
           FieldFlag("--magnitude", "The faintest to list (default 6.5, as the eye sees)", query,
                     &v1::SkyQuery::set_magnitude, -40, 40)},
          message};
}

Question Route(const std::shared_ptr<v1::ClientMessage>& message) {
  v1::RouteQuery& query = *message->mutable_route();
  return {
      "route",
      "Find a way from star to star; fails, saying why, if there is none",
      {"--from=Haven --to=Outpost --jump 15",
       "--from=Haven --to=Outpost --jump 30 --has gas_giant --avoid-owner Ada"},
      WithFilter({Required(WordFlag("--from", "STAR", "The first star's id or name",
                                    [&query](const std::string& text) { query.set_from(text); })),
                  Required(WordFlag("--to", "STAR", "The last star's",
                                    [&query](const std::string& text) { query.set_to(text); })),
                  Required(FieldFlag("--jump", "The longest jump, in light years", query,
                                     &v1::RouteQuery::set_jump_ly, 1e-9, 1e20)),
                  ListFlag("--avoid-realm", "Stop in none of these", *query.mutable_avoid_realms()),
                  ListFlag("--avoid-owner", "Nor at the stars of these, or in their claims",
                           *query.mutable_avoid_owners())},
                 *query.mutable_filter()),
      message};
}

Question Objects(const std::shared_ptr<v1::ClientMessage>& message) {
  v1::ListQuery& query = *message->mutable_objects();
  const auto text = [](std::string name, std::string value, std::string help, std::string* field) {
    return WordFlag(
        std::move(name), std::move(value), std::move(help), [field](const std::string& word) {
          if (word.empty())
            throw Error(ErrorCode::kInvalidArgument, "it is empty; leave it out for any");
          *field = word;
        });
  };
  return {"objects",
          "List what edits have created or given an owner",
          {"--owner Ada", "--planet spawn --kind base,mine", "--inside o17 --format json"},
          {text("--owner", "NAME", "A player, or group:NAME", query.mutable_owner()),
           ListFlag("--kind", "Any of these", *query.mutable_kinds()),
           text("--inside", "ID", "Directly inside this container", query.mutable_inside()),
           text("--system", "ID|NAME|spawn", "Or in this star's system", query.mutable_system()),
           text("--planet", "ID|NAME|spawn", "Or on this planet's ground", query.mutable_planet()),
           FieldFlag("--count", "The most to list (default all)", query, &v1::ListQuery::set_count,
                     1, UINT32_MAX)},
          message};
}

}  // namespace

FilterQuestion AskForFilter() {
  const auto filter = std::make_shared<v1::Filter>();
  return {FilterFlags(*filter), filter};
}

std::vector<Question> Questions() {
  std::vector<Question> questions;
  for (const auto describe : {Features, Galaxies, Nearest, Sky, Route, Objects})
    questions.push_back(describe(std::make_shared<v1::ClientMessage>()));
  return questions;
}

}  // namespace farfield
