#include "queries/star_listing.h"

#include <cmath>
#include <map>

#include "core/text.h"
#include "tests/wire/content.h"
#include "tests/world/stored_world.h"

namespace farfield {
namespace {

using ObjectsById = std::map<std::string, v1::Object>;

constexpr double kMaxStars = 2e7;

v1::StarsQuery BoxQuery(const Box& box, std::string_view more = "") {
  return Parse<v1::StarsQuery>(
      fmt::format("from {} to {} {}", PositionText(box.low), PositionText(box.high), more));
}

Box BoxOf(std::string_view from, std::string_view to) {
  return {ParsePosition(from), ParsePosition(to)};
}

ObjectsById List(const World& world, const v1::StarsQuery& query) {
  ObjectsById listed;
  for (StarListing listing(world, query, kMaxStars); !listing.done();) {
    const v1::StarPage page = listing.Next();
    EXPECT_EQ(page.last(), listing.done());
    for (int row = 0; row < page.stars().x_size(); ++row) {
      const v1::Object star = StarAt(world.info(), PositionOf(page.corner()), page.stars(), row);
      EXPECT_TRUE(listed.emplace(star.id(), star).second);
    }
    for (const v1::Object& object : page.objects())
      EXPECT_TRUE(listed.emplace(object.id(), object).second);
  }
  return listed;
}

// The generated stars in a box, from the chunks of every tier.
ObjectsById FromChunks(const World& world, const Box& box) {
  ObjectsById stars;
  const auto add = [&](const ChunkKey& key) {
    const Position corner = ChunkBounds(world.info(), key).low;
    for (const v1::ChunkContent& part : ContentOf(world.generator(), key, true)) {
      for (int row = 0; row < part.stars().x_size(); ++row) {
        if (!box.Contains(StarPositionAt(world.info(), corner, part.stars(), row))) continue;
        const v1::Object star = StarAt(world.info(), corner, part.stars(), row);
        EXPECT_EQ(HomeChunk(world.info(), star), key);
        stars[star.id()] = star;
      }
    }
  };
  for (int tier = 0; tier < world.info().tiers_size(); ++tier) {
    const int width_log2_ly = std::ilogb(world.info().tiers(tier).chunk_ly());
    const Cell low = Cell::Of(box.low, width_log2_ly);
    const Cell high = Cell::Of(box.high, width_log2_ly);
    for (int64_t x = low[0]; x <= high[0]; ++x) {
      for (int64_t y = low[1]; y <= high[1]; ++y) {
        for (int64_t z = low[2]; z <= high[2]; ++z) add({static_cast<uint32_t>(tier), {x, y, z}});
      }
    }
  }
  return stars;
}

void ExpectSame(const ObjectsById& actual, const ObjectsById& expected) {
  ASSERT_GT(expected.size(), 2);
  ASSERT_EQ(actual.size(), expected.size());
  for (const auto& [id, object] : expected)
    ASSERT_EQ(actual.at(id).ShortDebugString(), object.ShortDebugString());
}

TEST(StarListing, GivesTheStarsOfTheChunksAtTheOriginFarAwayAndAtTheWorldsEdge) {
  for (const std::string_view toml :
       {kDenseWorld, std::string_view(""), std::string_view("galaxy.dimensions = 2")}) {
    const StoredWorld stored(toml);
    const Ticks limit = ParseLy(stored.world.info().limit_ly());
    std::vector<Position> places{{}, PositionOf(stored.world.info().spawn())};
    if (toml == kDenseWorld)
      places = {{}, ParsePosition("1e17,-1e17,5"), {limit, limit, limit}, {-limit, -limit, -limit}};
    for (const Position& place : places) {
      SCOPED_TRACE(fmt::format("{} at {}", toml, FormatPosition(place)));
      const Box box = Box::Around(place, 30.3).Intersect(stored.world.generator().stars().bounds());
      ExpectSame(List(stored.world, BoxQuery(box, "with_names: true")),
                 FromChunks(stored.world, box));
    }
  }
}

TEST(StarListing, ASphereAndALeastLuminosityGiveExactSubsets) {
  const StoredWorld stored(kDenseWorld);
  const Position centre = ParsePosition("-3.25,7,0");
  ObjectsById stars = List(stored.world, BoxQuery(Box::Around(centre, 70)));
  std::erase_if(stars, [&](auto& star) { return Length(PositionOf(star.second) - centre) > 60; });
  auto sphere = Parse<v1::StarsQuery>("radius_ly: 60 centre " + PositionText(centre));
  ExpectSame(List(stored.world, sphere), stars);
  for (const double least : {0.01, 0.1, stars.begin()->second.luminosity_solar(), 2.5}) {
    ObjectsById bright = stars;
    std::erase_if(bright, [&](auto& star) { return star.second.luminosity_solar() < least; });
    sphere.set_min_luminosity_solar(least);
    EXPECT_EQ(List(stored.world, sphere).size(), bright.size()) << least;
  }
}

TEST(StarListing, ShowsEachEditedStarOnceWhereAndAsItNowIs) {
  StoredWorld stored(kDenseWorld);
  const Box box = BoxOf("-20,-20,-20", "20,20,20");
  ObjectsById expected = List(stored.world, BoxQuery(box));
  std::vector<std::string> ids;
  for (const auto& [id, star] : expected) ids.push_back(id);
  const std::string visitor =
      List(stored.world, BoxQuery(BoxOf("500,0,0", "530,30,30"))).begin()->first;
  stored.Apply({RenameText(ids[0], "Haven"), "target: '" + ids[1] + "' destroy {}",
                "target: '" + ids[2] + "' move { position { x: '20' y: '0' } }",
                "target: '" + ids[3] + "' set_star { luminosity_solar: 1e7 }",
                RenameText(ids[4], "Undone"), "target: '" + ids[4] + "' reset {}",
                "target: '" + visitor + "' move { position { x: '-20' y: '0' } }",
                // NOLINTNEXTLINE(bugprone-suspicious-missing-comma): it is one edit
                "target: 'o-sun' create { kind: 'star' position { x: '1' y: '1' } star { "
                "spectral_type: 'G2V' } }",
                StationText("o-dock", {})});
  expected.erase(ids[1]);
  expected.erase(ids[2]);
  for (const std::string& id : {ids[0], ids[3], visitor, std::string("o-sun")})
    expected[id] = stored.world.Find(id).value();
  ExpectSame(List(stored.world, BoxQuery(box)), expected);
  EXPECT_EQ(expected[ids[0]].name(), "Haven");
  EXPECT_TRUE(List(stored.world, BoxQuery(box, "with_objects: true")).contains("o-dock"));
  const ObjectsById bright = List(stored.world, BoxQuery(box, "min_luminosity_solar: 9e6"));
  EXPECT_EQ(bright.size(), 1);
  EXPECT_TRUE(bright.contains(ids[3]));
}

TEST(StarListing, AnObjectJustBelowZeroOrAChunksEdgeIsInTheRightChunkAndBox) {
  StoredWorld stored(kDenseWorld);
  const double size = stored.world.info().tiers(0).chunk_ly();
  int count = 0;
  for (const auto& [ly, cell] :
       std::map<double, int>{{0, 0}, {-0.5, -1}, {-1, -1}, {-size, -1}, {-size - 1, -2}}) {
    const Position at = Position{} + Vec3{ly, ly, ly};
    const std::string id = fmt::format("o-{}", ++count);
    stored.Apply({StationText(id, at)});
    EXPECT_EQ(stored.store->ReadChunk({0, {cell, cell, cell}}).revision(), count);
    EXPECT_TRUE(
        List(stored.world, BoxQuery({at, at + Vec3{0.25, 0.25, 0.25}}, "with_objects: true"))
            .contains(id));
    EXPECT_FALSE(List(stored.world,
                      BoxQuery({at + Vec3{-1, -1, -1}, at + Vec3{0, 1, 1}}, "with_objects: true"))
                     .contains(id));
  }
}

TEST(StarListing, LargeObjectsAreSpreadOverPages) {
  StoredWorld stored(kDenseWorld);
  std::vector<std::string> edits;
  for (int i = 0; i < 30; ++i) {
    const std::string id = fmt::format("o-{}", i);
    edits.insert(edits.end(), {StationText(id, {FromLy(100 * i), 0, 0}), FillText(id, 3)});
  }
  stored.Apply(edits);
  int objects = 0;
  for (StarListing listing(stored.world, BoxQuery(BoxOf("0,0,0", "3000,1,1"), "with_objects: true"),
                           kMaxStars);
       !listing.done();) {
    const v1::StarPage page = listing.Next();
    EXPECT_LT(page.ByteSizeLong(), 400'000);
    objects += page.objects_size();
  }
  EXPECT_EQ(objects, 30);
}

TEST(StarListing, ResumesAtAnyPartWithTheSamePages) {
  const StoredWorld stored(kDenseWorld);
  const v1::StarsQuery query = BoxQuery(BoxOf("-200,-200,-200", "200,200,210"));
  const auto pages_from = [&](const std::string& part) {
    std::vector<std::pair<std::string, std::string>> pages;
    for (StarListing listing(stored.world, query, kMaxStars, part); !listing.done();) {
      v1::StarPage page = listing.Next();
      page.clear_progress();
      pages.emplace_back(listing.part(), page.SerializeAsString());
    }
    return pages;
  };
  const auto pages = pages_from("");
  ASSERT_GT(pages.size(), 4);
  for (auto page = pages.begin(); page != pages.end(); ++page)
    EXPECT_TRUE(pages_from(page->first) == std::vector(page, pages.end())) << page->first;
  for (const std::string& wrong : {std::string("2"), pages[0].first + "0"})
    EXPECT_TRUE(IsError(Thrown([&] { pages_from(wrong); }), ErrorCode::kInvalidArgument, "page"));
}

TEST(StarListing, RefusesAtOnceWhatIsTooLargeTooLongOrOutsideTheWorld) {
  for (const std::string_view toml : {kDenseWorld, std::string_view("")}) {
    const StoredWorld stored(toml);
    const auto refusal = [&](const v1::StarsQuery& query) {
      return Thrown([&] { StarListing(stored.world, query, kMaxStars); });
    };
    for (const v1::StarsQuery& query :
         {BoxQuery(BoxOf("-1e4,-1e4,-1e4", "1e4,1e4,1e4")),
          BoxQuery(BoxOf("-1e18,-1e18,-1e18", "1e18,1e18,1e18")),
          BoxQuery(BoxOf("0,0,0", "1e15,1e-6,1e-6")),
          BoxQuery(BoxOf("0,0,0", "1e9,1e9,1e9"), "min_luminosity_solar: 1e6"),
          Parse<v1::StarsQuery>("centre { x: '0' y: '0' } radius_ly: 1e300")}) {
      EXPECT_TRUE(IsError(refusal(query), ErrorCode::kTooLarge, "least luminosity"))
          << toml << query.ShortDebugString();
    }
    EXPECT_TRUE(IsError(refusal(BoxQuery(BoxOf("0,0,0", "9e18,1,1"))), ErrorCode::kOutOfRange, ""));
    EXPECT_TRUE(
        IsError(refusal(BoxQuery(BoxOf("0,2,0", "1,1,1"))), ErrorCode::kInvalidArgument, "its y"));
    EXPECT_TRUE(List(stored.world, BoxQuery(BoxOf("0,0,1", "1e15,1e15,1"))).empty());
    EXPECT_TRUE(
        IsError(refusal(BoxQuery(BoxOf("0,0", "9,9"))), ErrorCode::kInvalidArgument, "a z"));
  }
}

std::vector<v1::Object> Named(const World& world, const std::string& name) {
  v1::Lookup lookup;
  lookup.set_name(name);
  return FindAll(world, lookup);
}

TEST(Lookup, FindsStarsFeaturesAndGalaxiesByIdAndByName) {
  const StoredWorld stored("");
  const World& world = stored.world;
  const Position spawn = PositionOf(world.info().spawn());
  std::vector<v1::Object> objects;
  for (const auto& [id, star] : List(world, BoxQuery(Box::Around(spawn, 15), "with_names: true")))
    objects.push_back(star);
  std::vector<Structure> structures = world.generator().GalaxiesIn(Box::Around({}, 1e7));
  for (const Box& box : {Box::Around(spawn, 2500), Box::Around({}, 100),
                         Box::Around(structures.back().galaxy.centre, 500)})
    std::ranges::copy(world.generator().FeaturesIn(box), std::back_inserter(structures));
  for (const Structure& structure : structures)
    objects.push_back(world.generated().Describe(structure));

  std::map<std::string, int> kinds;
  for (const v1::Object& object : objects) {
    ++kinds[object.kind()];
    EXPECT_EQ(world.Find(object.id()).value().ShortDebugString(), object.ShortDebugString());
    const std::vector<v1::Object> named = Named(world, Lowered(object.name()));
    ASSERT_EQ(named.size(), 1);
    EXPECT_EQ(named[0].id(), object.id());
  }
  EXPECT_GT(kinds["star"], 10);
  EXPECT_GT(kinds["galaxy"], 1);
  EXPECT_GT(kinds.size(), 3);
}

TEST(Lookup, FindsGivenNamesAndDestroyedStarsAndTheGeneratedNameStillWorks) {
  StoredWorld stored(kDenseWorld);
  const v1::Object sun = stored.world.Find(stored.world.info().spawn().star()).value();
  stored.Apply(
      {RenameText(sun.id(), "Haven"), StationText("o-dock", {}), RenameText("o-dock", "HAVEN")});
  EXPECT_EQ(Named(stored.world, "haven").size(), 2);
  EXPECT_EQ(Named(stored.world, sun.name()).at(0).name(), "Haven");
  stored.Apply({"target: '" + sun.id() + "' destroy {}"});
  EXPECT_TRUE(stored.world.Find(sun.id()).value().gone());
  EXPECT_TRUE(
      IsError(Thrown([&] { Named(stored.world, "No such"); }), ErrorCode::kNotFound, "No such"));
  for (const char* id :
       {"", "s", "s9223372036854775807_0_0", "s-9223372036854775808_0_0", "g0_0_0"})
    EXPECT_FALSE(stored.world.Find(id)) << id;
}

TEST(Lookup, NamesMatchHoweverTheyAreTyped) {
  StoredWorld stored(kSparseWorld);
  stored.Apply({StationText("o-a", {})});
  for (const auto& [given, typed] :
       std::vector<std::pair<std::string, std::string>>{{"Étoile Rouge", "étoile rouge"},
                                                        {"Étoile", "E\u0301TOILE"},
                                                        {"Звезда", "звезда"},
                                                        {"Straße", "STRASSE"},
                                                        {"Pilot’s Rest", "Pilot's Rest"},
                                                        {"Pilotʼs", "pilot´s"},
                                                        {"Grey Heron", " Grey\u00a0 Heron "},
                                                        {"ＡＢ", "ab"}}) {
    stored.Apply({RenameText("o-a", given)});
    EXPECT_EQ(stored.world.Resolve(typed).id(), "o-a") << typed;
  }
  EXPECT_TRUE(IsError(Thrown([&] { stored.world.Resolve("a b"); }), ErrorCode::kNotFound, "a b"));
  const v1::Object planet = stored.world.Find(stored.world.info().spawn().planet()).value();
  EXPECT_EQ(stored.world.Resolve("  " + planet.name() + ' ').id(), planet.id());
}

TEST(Lookup, GivesEveryNamesakeAndWhatIsDestroyedOnlyIfNothingElseHasItsName) {
  StoredWorld stored(kSparseWorld);
  const v1::Object sun = stored.world.Find(stored.world.info().spawn().star()).value();
  stored.Apply({"target: '" + sun.id() + "' destroy {}"});
  EXPECT_TRUE(stored.world.Resolve(sun.name()).gone());
  stored.Apply({StationText("o-a", {}), RenameText("o-a", sun.name())});
  EXPECT_EQ(stored.world.Resolve(sun.name()).id(), "o-a");
  stored.Apply(std::vector<std::string>(
      319, "create { kind: 'buoy' position { x: '0' y: '0' } name: '" + sun.name() + "' }"));
  EXPECT_EQ(Named(stored.world, sun.name()).size(), 320);
}

}  // namespace
}  // namespace farfield
