#include <gmock/gmock.h>

#include <set>

#include "core/kinds.h"
#include "core/random.h"
#include "core/text.h"
#include "generate/generator.h"
#include "generate/surfaces.h"

namespace farfield {
namespace {

using testing::Not;

// Of every tier of stars, features and galaxies, in the chunks that hold a place.
std::vector<GeneratedObject> ObjectsAt(const Generator& generator, const Position& place,
                                       size_t most_of_tier) {
  std::vector<GeneratedObject> objects;
  GeneratedChunk chunk;
  for (size_t index = 0; index < generator.tiers().size(); ++index) {
    const Tier& tier = generator.tiers()[index];
    if (tier.content == kSystemsContent) continue;
    generator.Chunk(index, Cell::Of(place, tier.chunk_log2_ly), chunk);
    for (size_t row = 0; row < std::min(chunk.stars.count, most_of_tier); ++row)
      objects.push_back(generator.Describe(chunk.stars[row]));
    for (size_t i = 0; i < std::min(chunk.structures.size(), most_of_tier); ++i)
      objects.push_back(generator.Describe(chunk.structures[i]));
  }
  return objects;
}

void ExpectLeadBack(const Generator& generator, const Position& place, size_t most_of_tier) {
  const std::vector<GeneratedObject> objects = ObjectsAt(generator, place, most_of_tier);
  ASSERT_THAT(objects, Not(testing::IsEmpty()));
  for (const GeneratedObject& object : objects)
    ASSERT_EQ(generator.FindNamed(object.name).value_or(GeneratedObject()).id, object.id)
        << object.name;
}

TEST(Names, LeadBackAtEveryDistanceInEveryVersion) {
  for (int version = 1; version <= kGalaxyVersion; ++version) {
    const Generator uniform({.galaxy_version = version, .galaxy = {.shape = Shape::kUniform}});
    for (const double ly : {0.0, -300.0, 1e4, -1e7, 1e12, -1e18})
      ExpectLeadBack(uniform, Position{} + Vec3{ly, -ly / 3, ly / 7}, 30);
    const Generator galaxies({.galaxy_version = version});
    for (const Position& place :
         {galaxies.spawn().position, Position{} + Vec3{9000, 0, 0},
          galaxies.GalaxiesIn(Box::Around(Position{} + Vec3{1e12, 0, 0}, 1e7)).at(0).galaxy.centre})
      ExpectLeadBack(galaxies, place, 30);
  }
}

TEST(Names, IgnoreCaseAndSpacesButNotSpelling) {
  const Generator generator({.seed = "names"});
  for (const GeneratedObject& object : ObjectsAt(generator, generator.spawn().position, 3)) {
    EXPECT_EQ(generator.FindNamed("  " + Lowered(object.name) + " ").value().id, object.id);
    EXPECT_FALSE(generator.FindNamed(object.name + "qq"));
  }
  EXPECT_FALSE(generator.FindNamed(""));
}

// How many of 200,000 stars' names hold one of the words.
int CountHolding(const GeneratorSettings& settings, std::initializer_list<std::string_view> words) {
  const Generator generator(settings);
  Random random(3);
  int count = 0;
  for (int i = 0; i < 200'000; ++i) {
    const Vec3 offset{random.Between(-3e3, 3e3), random.Between(-3e3, 3e3),
                      random.Between(-99, 99)};
    std::string name =
        Lowered(generator.names().StarName({.position = generator.spawn().position + offset}));
    std::erase(name, ' ');
    count += std::ranges::any_of(
        words, [&](std::string_view word) { return name.find(word) != name.npos; });
  }
  return count;
}

TEST(Names, HoldNoRudeWordsSinceVersion2) {
  const auto count = [&](int version) {
    return CountHolding({.galaxy_version = version},
                        {"anal", "anus", "turd", "merd", "kurv", "sex", "nazi"});
  };
  EXPECT_GT(count(1), 100);
  EXPECT_EQ(count(2), 0);
}

TEST(Names, HoldNoneOfAGamesBlockedWordsAndStillLeadBack) {
  const GeneratorSettings blocking{.names = {.blocked = {"ell", "ran"}}};
  EXPECT_GT(CountHolding({}, {"ell", "ran"}), 1000);
  EXPECT_EQ(CountHolding(blocking, {"ell", "ran"}), 0);
  const Generator generator(blocking);
  ExpectLeadBack(generator, generator.spawn().position, 300);
}

TEST(Names, OfSettlementsAvoidBlockedWordsAndFollowTheGamesPatterns) {
  const auto names = [](const NameSettings& settings) {
    const Generator generator({.names = settings});
    const auto planet =
        MakeSurface({1, BodyKind::kTerran, 1, 288, 0.6, 1, Life::kComplex},
                    {{.earth_width = 2048, .max_width = 2048}, surface::kVersion, {}},
                    generator.NamingOn(generator.spawn().planet));
    std::set<std::string> found;
    for (const surface::Site& site : planet->settlements())
      EXPECT_TRUE(found.insert(site.name).second);
    return found;
  };
  const std::set<std::string> usual = names({});
  ASSERT_GT(usual.size(), 3);
  const std::string first = *usual.begin();
  EXPECT_THAT(names({.blocked = {Lowered(first)}}),
              testing::AllOf(testing::SizeIs(usual.size()), Not(testing::Contains(first))));
  NameSettings own;
  own.texts.patterns[static_cast<size_t>(NameUse::kSettlements)] = {"Fort {word}"};
  EXPECT_THAT(names(own), testing::Each(testing::StartsWith("Fort ")));
}

TEST(Names, OfBrightStarsAndLandmarksAreWords) {
  const Generator generator({.seed = "names"});
  const std::vector<std::string>& nouns = NameRulesOf(kGalaxyVersion).texts.words.at("noun");
  int count = 0;
  for (const GeneratedObject& object : ObjectsAt(generator, generator.spawn().position, 50)) {
    if (object.kind == kGalaxyKind || (object.kind == kStarKind && object.luminosity_solar < 1e4))
      continue;
    const std::string rest = object.name.substr(object.name.find(' ') + 1);
    EXPECT_THAT(nouns, testing::Contains(rest.substr(0, rest.find(' ')))) << object.name;
    ++count;
  }
  EXPECT_GT(count, 30);
}

}  // namespace
}  // namespace farfield
