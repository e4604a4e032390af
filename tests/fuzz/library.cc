// The C library: recipes, a stream's Generates, and the arguments of its functions.

#include <absl/cleanup/cleanup.h>
#include <absl/strings/str_split.h>

#include "encode/recipe.h"
#include "farfield/generate.h"
#include "library/status.h"
#include "tests/fuzz/conversations.h"

namespace farfield {
namespace {

constexpr size_t kHashDigits = 16;

void Expect(ff_status status) {
  Require(status != FF_INTERNAL && status != FF_OUT_OF_MEMORY, ff_last_error());
  if (status != FF_OK) throw Error(ErrorCode::kInvalidArgument, "{}", ff_last_error());
}

const uint8_t* BytesOf(std::string_view text) {
  return reinterpret_cast<const uint8_t*>(text.data());
}

// Those of a client that flies and then lands.
const std::vector<v1::Generate>& Generates() {
  static const auto kGenerates = [] {
    std::vector<v1::Generate> generates;
    for (const std::string& talk : Conversations()) {
      for (const std::string& bytes : Converse(talk)) {
        const auto message = MessageIn<v1::ServerMessage>(bytes);
        if (message.has_generate()) generates.push_back(message.generate());
      }
      if (!generates.empty()) break;
    }
    return generates;
  }();
  return kGenerates;
}

v1::Generate Recipes() {
  v1::Generate recipes;
  for (const v1::Generate& each : Generates()) {
    if (!each.world().empty()) recipes.set_world(each.world());
    if (!each.surface().empty()) recipes.set_surface(each.surface());
  }
  return recipes;
}

std::string RecipeOfFile(std::string_view toml) {
  const WorldSettings settings = ResolveSettings({.file = ScratchFile("recipe.toml", toml)});
  return WriteRecipe({settings, settings.surface.ForLibrary()});
}

Texts SampleRecipes() {
  return {Recipes().world(), Recipes().surface(), RecipeOfFile(SourceFile("worlds/opera.toml"))};
}

// It puts the hash right, or no damage would get past that. It generates nothing, since a recipe
// that is whole is trusted to have its settings in range.
void ReadRecipe(std::string_view given) {
  std::string bytes(given);
  if (const size_t at = bytes.find('\n') + 1; at + kHashDigits <= bytes.size()) {
    const uint64_t hash = Hash(0, given.substr(at + kHashDigits));
    bytes.replace(at, kHashDigits, fmt::format("{:016x}", hash));
  }
  try {
    bytes.starts_with("Farfield planet") ? void(ReadPlanetRecipe(bytes))
                                         : void(ReadWorldRecipe(bytes));
  } catch (...) {
    Expect(StatusOfException());
  }
}

Texts SampleSteps() {
  Texts seeds;
  for (v1::Generate generate : Generates()) {
    generate.clear_world();
    if (generate.steps_size() > 0) seeds.push_back(generate.SerializeAsString());
  }
  return seeds;
}

void ExpandSteps(std::string_view generate) {
  static const std::string kFirst = [] {
    v1::Generate first = Recipes();
    first.clear_surface();
    return first.SerializeAsString();
  }();
  ff_stream* stream = nullptr;
  Expect(ff_stream_open(&stream));
  const absl::Cleanup freed = [&] { ff_stream_free(stream); };
  const auto expand = [&](std::string_view bytes) {
    const uint8_t* out = nullptr;
    size_t size = 0;
    return ff_stream_expand(stream, BytesOf(bytes), bytes.size(), &out, &size);
  };
  Expect(expand(kFirst));
  // Steps count from those before them, so even a good one may be refused.
  Require(expand(generate) < FF_OUT_OF_MEMORY, ff_last_error());
}

// A function's name and its arguments, with spaces between.
void CallLibrary(std::string_view text) {
  static ff_world* world = nullptr;
  static ff_planet* planet = nullptr;
  if (!world) {
    const std::string recipe = RecipeOfFile(kFuzzedWorld);
    Expect(ff_world_from_recipe(BytesOf(recipe), recipe.size(), &world));
    Expect(ff_planet_open(world, nullptr, &planet));
  }
  Texts words = absl::StrSplit(std::string(text), ' ');
  words.resize(5);
  const auto word = [&](int index) { return words[index].c_str(); };
  const auto whole = [&](int index) {
    return static_cast<int32_t>(std::strtoll(word(index), nullptr, 10));
  };
  // What is allowed takes seconds, so sizes between these bounds and the limits are cut down.
  const auto radius = [&](int index) {
    const double ly = std::strtod(word(index), nullptr);
    return ly > 300 && ly < 1e9 ? 300 : ly;
  };
  const auto size = [&](int index) {
    return whole(index) < 1 << 23 ? whole(index) % 100 : whole(index);
  };
  ff_table* table = nullptr;
  ff_planet* opened = nullptr;
  const std::map<std::string, std::function<ff_status()>> calls = {
      {"stars",
       [&] {
         return ff_stars(world, word(1), radius(2), std::strtod(word(3), nullptr), whole(4),
                         &table);
       }},
      {"objects", [&] { return ff_objects(world, word(1), word(2), radius(3), &table); }},
      {"system", [&] { return ff_system(world, word(1), &table); }},
      {"planet", [&] { return ff_planet_open(world, word(1), &opened); }},
      {"palette", [&] { return ff_palette(planet, word(1), &table); }},
      {"tiles", [&] { return ff_tiles(planet, whole(1), whole(2), size(3), size(4), &table); }},
      {"places", [&] { return ff_places(planet, whole(1), whole(2), whole(3), whole(4), &table); }},
      {"patch",
       [&] { return ff_globe_patch(planet, whole(1), whole(2), whole(3), whole(4), &table); }}};
  const auto call = calls.find(words[0]);
  if (call == calls.end()) throw Error(ErrorCode::kNotFound, "there is no such function");
  Expect(call->second());
  ff_table_free(table);
  ff_planet_free(opened);
}

Texts SampleCalls() {
  const v1::Spawn& spawn = SharedRig().info().spawn();
  return {"stars 1e6,-2.5,0 90 0.1 1", "objects features 0,0,0 200", "objects sites 9,9,0 50",
          "system " + spawn.star(),    "planet " + spawn.planet(),   "palette biomes",
          "tiles -3 200 9 4",          "places 1000 100 64 64",      "patch 4 2 1 3"};
}

}  // namespace

std::vector<FuzzTarget> LibraryTargets() {
  return {{"recipe", SampleRecipes, ReadRecipe},
          {"generate", SampleSteps, ExpandSteps},
          {"calls", SampleCalls, CallLibrary}};
}

}  // namespace farfield
