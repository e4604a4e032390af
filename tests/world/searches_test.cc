// Each query is held to a slow and plain way of getting the same answer.

#include "queries/searches.h"

#include <gmock/gmock.h>

#include <map>
#include <set>

#include "generate/galaxy/density.h"
#include "generate/galaxy/spectral.h"
#include "queries/query.h"
#include "queries/star_listing.h"
#include "store/sqlite/sqlite_store.h"
#include "tests/world/stored_world.h"

namespace farfield {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::Not;
using testing::UnorderedElementsAreArray;
using Objects = std::vector<v1::Object>;

constexpr double kLimit = 2e7;

std::vector<std::string> Ids(const Objects& objects) {
  std::vector<std::string> ids;
  for (const v1::Object& object : objects) ids.push_back(object.id());
  return ids;
}

Objects Answer(const World& world, const std::string& question, double limit = kLimit) {
  const auto query = StartQuery(world, Parse<v1::ClientMessage>(question), limit);
  Objects objects;
  for (bool more = true; more;) {
    v1::ServerMessage page;
    more = query->Next(page);
    EXPECT_EQ(page.objects().more(), more);
    objects.insert(objects.end(), page.objects().objects().begin(), page.objects().objects().end());
  }
  return objects;
}

class Searches : public WorldTest {
 protected:
  Searches() { Make(""); }
  ~Searches() override { Close(); }

  void Make(const std::string& toml) {
    Close();
    world_.reset();
    std::ofstream(root_ / "world.toml") << toml;
    const std::shared_ptr<EditStore> store =
        OpenWorldFolder(root_ / std::to_string(++worlds_),
                        [&] { return NewWorldRecord({.file = root_ / "world.toml"}); });
    world_ = std::make_unique<World>(store, SettingsRequest());
    committer_ = std::make_unique<Committer>(*store);
    beneath_ = &world_->generated();
    spawn_ = PositionOf(world_->info().spawn());
  }

  Objects Ask(const std::string& question) const { return Answer(*world_, question); }
  std::optional<v1::Error> Refused(const std::string& question, double limit = kLimit) const {
    return Thrown([&] { Answer(*world_, question, limit); });
  }

  void Create(const std::string& id, const std::string& kind, const Position& at,
              const std::string& star = "") {
    Apply({fmt::format("target: '{}' create {{ kind: '{}' name: 'Made' position {} {} }}", id, kind,
                       PositionText(at), star.empty() ? "" : "star { " + star + " }")});
  }
  void Move(const std::string& id, const Position& to) {
    Apply({fmt::format("target: '{}' move {{ position {} }}", id, PositionText(to))});
  }
  void Destroy(const std::string& id) { Apply({fmt::format("target: '{}' destroy {{}}", id)}); }
  void Shine(const std::string& id, double luminosity) {
    Apply({fmt::format("target: '{}' set_star {{ luminosity_solar: {} }}", id, luminosity)});
  }

  // From the list of stars, which shares no code with the searches. The nearest come first.
  Objects StarsAround(const Position& centre, double radius_ly, double min_luminosity = 0) const {
    v1::StarsQuery query;
    SetPosition(centre, *query.mutable_centre());
    query.set_radius_ly(radius_ly);
    query.set_min_luminosity_solar(min_luminosity);
    Objects stars;
    for (StarListing listing(*world_, query, 1e9); !listing.done();) {
      const v1::StarPage page = listing.Next();
      for (int row = 0; row < page.stars().x_size(); ++row)
        stars.push_back(StarAt(world_->info(), PositionOf(page.corner()), page.stars(), row));
      stars.insert(stars.end(), page.objects().begin(), page.objects().end());
    }
    return ByDistance(std::move(stars), centre, radius_ly);
  }

  Objects Structures(bool galaxies, const Position& centre, double radius_ly) const {
    const GeneratedWorld& generated_world = world_->generated();
    const Box box = Box::Around(centre, radius_ly);
    Objects objects;
    for (const Structure& structure : galaxies ? generated_world.generator().GalaxiesIn(box)
                                               : generated_world.generator().FeaturesIn(box))
      objects.push_back(generated_world.Describe(structure));
    return ByDistance(std::move(objects), centre, radius_ly);
  }

  static Objects ByDistance(Objects objects, const Position& centre, double radius_ly) {
    for (v1::Object& object : objects) object.set_distance_ly(Length(PositionOf(object) - centre));
    std::erase_if(objects, [&](const v1::Object& one) { return one.distance_ly() > radius_ly; });
    std::ranges::sort(objects, {}, &v1::Object::distance_ly);
    return objects;
  }

  static Objects First(Objects objects, size_t count,
                       const std::function<bool(const v1::Object&)>& wanted = {}) {
    if (wanted) std::erase_if(objects, std::not_fn(wanted));
    EXPECT_GE(objects.size(), count) << "the plain search must look farther";
    objects.resize(count);
    return objects;
  }

  v1::Route Route(const std::string& from, const std::string& to, double jump_ly,
                  double limit = kLimit) const {
    const std::string query = fmt::format("from: '{}' to: '{}' jump_ly: {}", from, to, jump_ly);
    return PlanRoute(*world_, Parse<v1::RouteQuery>(query), limit);
  }

  void ExpectFlyable(const v1::Route& route, const v1::Object& from, const v1::Object& to,
                     double jump_ly) const {
    ASSERT_EQ(route.outcome(), v1::ROUTE_OUTCOME_FOUND) << route.reason();
    EXPECT_EQ(route.stars(0).id(), from.id());
    EXPECT_EQ(route.stars().rbegin()->id(), to.id());
    Position here = PositionOf(from);
    double length_ly = 0;
    for (const v1::Object& stop : route.stars()) {
      const v1::Object star = world_->Find(stop.id()).value();
      EXPECT_FALSE(star.gone());
      EXPECT_DOUBLE_EQ(stop.distance_ly(), Length(PositionOf(star) - here));
      EXPECT_LE(stop.distance_ly(), jump_ly);
      here = PositionOf(star);
      length_ly += stop.distance_ly();
    }
    EXPECT_DOUBLE_EQ(route.length_ly(), length_ly);
  }

  std::unique_ptr<World> world_;
  Position spawn_;
  int worlds_ = 0;
};

TEST_F(Searches, FeaturesInASphereFollowTheirEdits) {
  const std::string sphere = "centre " + PositionText(spawn_) + " radius_ly: 3000";
  Objects expected = Structures(false, spawn_, 3000);
  ASSERT_GT(expected.size(), 10);
  Destroy(expected.back().id());
  expected.pop_back();
  Apply({Rename(expected[0].id(), "Veil")});
  Create("o-made", "void", spawn_ + Vec3{100, 0, 0});
  Create("o-corner", "void", spawn_ + Vec3{2900, 2900, 0});
  Create("o-station", "station", spawn_);
  expected.push_back(*world_->Find("o-made"));

  const Objects found = Ask("features { " + sphere + " }");
  EXPECT_THAT(Ids(found), UnorderedElementsAreArray(Ids(expected)));
  EXPECT_EQ(std::ranges::count(found, "Veil", &v1::Object::name), 1);
  std::erase_if(expected, [](const v1::Object& feature) {
    return feature.kind() != "dust_cloud" || feature.radius_ly() < 120;
  });
  ASSERT_THAT(expected, Not(IsEmpty()));
  EXPECT_THAT(Ids(Ask("features { kinds: 'dust_cloud' min_radius_ly: 120 " + sphere + " }")),
              UnorderedElementsAreArray(Ids(expected)));
}

TEST_F(Searches, GalaxiesAreListedAndFoundByDistance) {
  const Position far{FromLy(1e17), FromLy(-3e15), 0};
  Objects expected = Structures(true, far, 1.5e7);
  Destroy(expected.at(1).id());
  expected.erase(expected.begin() + 1);
  EXPECT_THAT(Ids(Ask("galaxies { radius_ly: 1.5e7 centre " + PositionText(far) + " }")),
              UnorderedElementsAreArray(Ids(expected)));
  const std::string nearest = "nearest { position " + PositionText(far);
  EXPECT_EQ(Ids(Ask(nearest + " filter { kinds: 'galaxy' } }")), Ids(First(expected, 10)));
  const Objects holes = Ask(nearest + " count: 1 filter { kinds: 'black_hole' } }");
  EXPECT_EQ(holes.at(0).galaxy(), expected[0].id());
}

TEST_F(Searches, NearestStarsMatchEachFilterAfterEdits) {
  const Objects before = StarsAround(spawn_, 30);
  Destroy(before.at(1).id());
  Move(before.at(2).id(), spawn_ + Vec3{5000, 0, 0});
  Move(StarsAround(spawn_ + Vec3{0, 900, 0}, 30).at(0).id(), spawn_ + Vec3{0, 1, 0});
  Shine(before.at(3).id(), 3000);
  Shine(StarsAround(spawn_, 120, 10).at(0).id(), 0.001);
  Create("o-made", "star", spawn_ + Vec3{0, 0, -2}, "spectral_type: 'K2.5IIIe'");
  Create("o-station", "station", spawn_ + Vec3{0.5, 0, 0});

  const Objects all = StarsAround(spawn_, 130);
  using Wanted = std::function<bool(const v1::Object&)>;
  const std::map<std::string, Wanted> filters = {
      {"", [](auto&) { return true; }},
      {"spectral_types: ['g2', 'D']",
       [](auto& s) { return s.spectral_type().starts_with("G2") || s.spectral_type()[0] == 'D'; }},
      {"spectral_types: 'III'",
       [](auto& s) { return s.spectral_type().find("III") != std::string::npos; }},
      {"min_luminosity_solar: 7", [](auto& s) { return s.luminosity_solar() >= 7; }},
      {"max_luminosity_solar: 0.001", [](auto& s) { return s.luminosity_solar() <= 0.001; }},
      {"population: 'II' min_star_count: 2 max_star_count: 2",
       [](auto& s) { return s.population() == "II" && s.star_count() == 2; }},
  };
  for (const auto& [filter, wanted] : filters) {
    EXPECT_EQ(Ids(Ask("nearest { count: 25 filter { " + filter + " } }")),
              Ids(First(all, 25, wanted)))
        << filter;
  }
  EXPECT_EQ(Ids(Ask("nearest { count: 3000 }")), Ids(First(all, 3000)));
  EXPECT_EQ(Ids(Ask("nearest { count: 3000 max_distance_ly: 20 }")), Ids(StarsAround(spawn_, 20)));
}

TEST_F(Searches, NearestMixesKindsAndFindsCreatedOnesAnywhere) {
  Create("o-near", "station", spawn_ + Vec3{3, 0, 0});
  Create("o-far", "station", {FromLy(-1e18), 0, 0});
  EXPECT_THAT(Ids(Ask("nearest { filter { kinds: 'station' } }")), ElementsAre("o-near", "o-far"));

  Objects expected = First(Structures(false, spawn_, 8000), 9,
                           [](auto& feature) { return feature.kind() == "open_cluster"; });
  expected.insert(expected.begin(), *world_->Find("o-near"));
  EXPECT_EQ(Ids(Ask("nearest { filter { kinds: ['station', 'open_cluster'] } }")), Ids(expected));
}

TEST_F(Searches, NearestFindsRareStarsAndStarsFromBetweenGalaxies) {
  const Objects hot = Ask("nearest { count: 3 filter { spectral_types: 'O' } }");
  EXPECT_EQ(Ids(hot), Ids(First(StarsAround(spawn_, hot.at(2).distance_ly() + 1, 1000), 3,
                                [](auto& star) { return star.spectral_type()[0] == 'O'; })));
  const Position outside{0, 0, FromLy(200000)};
  const Objects halo = Ask("nearest { count: 3 position " + PositionText(outside) + " }");
  EXPECT_EQ(Ids(halo), Ids(First(StarsAround(outside, halo.at(2).distance_ly() + 1), 3)));
  EXPECT_THAT(Ask("nearest { filter { spectral_types: 'O' population: 'II' } }"), IsEmpty());
}

TEST_F(Searches, TheSkyIsEveryStarThatIsBrightEnoughThroughTheDust) {
  constexpr double kFaintest = 2.5;
  const Objects before = Ask("sky { magnitude: 2.5 }");
  Destroy(before.at(0).id());
  Move(before.at(1).id(), {0, 0, FromLy(9e6)});
  Apply({Rename(before.at(2).id(), "Beacon")});
  Shine(before.at(3).id(), 1e-4);
  Shine(StarsAround(spawn_, 30).at(5).id(), 500);
  Create("o-made", "star", spawn_ + Vec3{900, 400, -20}, "spectral_type: 'B8Ia'");
  Create("o-lamp", "station", spawn_ + Vec3{1, 0, 0}, "luminosity_solar: 100");

  const GalaxyField& galaxy_field = world_->generator().galaxy_field();
  const FeatureList features =
      galaxy_field.FeaturesTouching(*galaxy_field.home(), Box::Around(spawn_, 2e4));
  std::map<std::string, double> expected;
  // A sun is seen from under 12 light years, and four times the light from twice as far.
  for (double luminosity = 1, radius_ly = 24; luminosity < 1e6; luminosity *= 4, radius_ly *= 2) {
    for (const v1::Object& star : StarsAround(spawn_, radius_ly, luminosity > 1 ? luminosity : 0)) {
      if (star.distance_ly() == 0) continue;
      double magnitude = AbsoluteMagnitude(star.luminosity_solar(), star.temperature_k()) +
                         5 * std::log10(star.distance_ly() / 32.6156);
      if (magnitude > kFaintest) continue;
      magnitude += Extinction(*galaxy_field.home(), features.features, spawn_ - Position{},
                              PositionOf(star) - Position{});
      if (magnitude <= kFaintest) expected[star.id()] = magnitude;
    }
  }
  const Objects sky = Ask("sky { magnitude: 2.5 }");
  ASSERT_EQ(sky.size(), expected.size());
  for (const v1::Object& star : sky) EXPECT_NEAR(star.magnitude(), expected[star.id()], 0.002);
  EXPECT_TRUE(std::ranges::is_sorted(sky, {}, &v1::Object::magnitude));
  EXPECT_EQ(std::ranges::count(sky, "Beacon", &v1::Object::name), 1);
  EXPECT_THAT(Ids(sky), Not(Contains(world_->info().spawn().star())));
}

TEST_F(Searches, BetweenTheGalaxiesTheSkyHoldsOnlyWhatPlayersLit) {
  const Position outside{0, 0, FromLy(400000)};
  const std::string sky = "sky { position " + PositionText(outside);
  EXPECT_THAT(Ask(sky + " }"), IsEmpty());
  Create("o-nova", "star", {0, 0, FromLy(-400000)}, "spectral_type: 'A0V' luminosity_solar: 1e9");
  EXPECT_THAT(Ids(Ask(sky + " magnitude: 9 }")), ElementsAre("o-nova"));
  EXPECT_GT(Ask(sky + " magnitude: 14 }").size(), 10);
}

TEST(Sky, FromTheSpawnHoldsAboutAsManyStarsAsOurs) {
  for (const char* seed : {"farfield", "1", "2", "42", "andromeda", "18446744073709551615"}) {
    const size_t stars = Answer(World(WorldSettings{{.seed = seed}}), "sky {}").size();
    EXPECT_GE(stars, 4000) << seed;
    EXPECT_LE(stars, 25000) << seed;
  }
}

double ShortestLy(const Objects& stars, size_t goal, double jump_ly) {
  std::vector<Position> places;
  for (const v1::Object& star : stars) places.push_back(PositionOf(star));
  std::vector<double> lengths(stars.size(), INFINITY);
  for (std::set<std::pair<double, size_t>> open = {{lengths[0] = 0, 0}}; !open.empty();) {
    const auto [length, from] = open.extract(open.begin()).value();
    for (size_t to = 0; length == lengths[from] && to < stars.size(); ++to) {
      const double jump = Length(places[to] - places[from]);
      if (jump <= jump_ly && length + jump < lengths[to])
        open.emplace(lengths[to] = length + jump, to);
    }
  }
  return lengths[goal];
}

TEST_F(Searches, ARouteIsTheShortestAndFollowsEdits) {
  const v1::Object start = *world_->Find(world_->info().spawn().star());
  const v1::Object goal = StarsAround(spawn_ + Vec3{-35, 30, 10}, 20).at(0);
  for (int round = 0; round < 3; ++round) {
    const v1::Route route = Route(start.name(), goal.id(), 14);
    ASSERT_NO_FATAL_FAILURE(ExpectFlyable(route, start, goal, 14));
    const Objects stars = StarsAround(spawn_, route.length_ly());
    const size_t index = std::ranges::find(stars, goal.id(), &v1::Object::id) - stars.begin();
    EXPECT_NEAR(route.length_ly(), ShortestLy(stars, index, 14), 1e-6);
    Destroy(route.stars(1).id());
    Move(route.stars(2).id(), PositionOf(route.stars(2)) + Vec3{0.1, 0.2, 7});
  }
}

TEST_F(Searches, CreatedStarsBridgeEmptySpaceAndAGapIsNamed) {
  const Position outside{0, 0, FromLy(400000)};
  for (int i = 0; i < 6; ++i)
    Create(fmt::format("o-{}", i), "star", outside + Vec3{i * 9.9, 0, 0}, "spectral_type: 'G2V'");
  EXPECT_EQ(Route("o-0", "o-5", 10).stars_size(), 6);
  EXPECT_EQ(Route("o-0", "o-0", 10).stars_size(), 1);
  EXPECT_THAT(Route("o-0", "o-5", 9).reason(), HasSubstr("no star is within 9 light years"));
  Destroy("o-2");
  Create("o-station", "station", outside + Vec3{19.8, 0, 0});
  const v1::Route none = Route("o-0", "o-5", 10);
  EXPECT_EQ(none.outcome(), v1::ROUTE_OUTCOME_NONE);
  EXPECT_THAT(none.reason(), HasSubstr("only 2 other stars"));
  EXPECT_TRUE(
      IsError(Thrown([&] { Route("made", "o-0", 10); }), ErrorCode::kConflict, "give an id"));
}

TEST_F(Searches, LongRoutesAreFoundOrGivenUpWithinTheLimit) {
  const v1::Object start = *world_->Find(world_->info().spawn().star());
  const v1::Object goal = StarsAround(spawn_ + Vec3{600, -800, 0}, 40).at(0);
  const v1::Route route = Route(start.id(), goal.id(), 15);
  ExpectFlyable(route, start, goal, 15);
  EXPECT_LT(route.length_ly(), 1150);
  const v1::Object core = StarsAround({}, 20).at(0);
  ExpectFlyable(Route(start.id(), core.id(), 1000), start, core, 1000);
  const v1::Route tired = Route(start.id(), goal.id(), 15, 8e4);
  EXPECT_EQ(tired.outcome(), v1::ROUTE_OUTCOME_GAVE_UP);
  EXPECT_THAT(tired.reason(), HasSubstr("longer jump"));
}

TEST_F(Searches, WorkInAFlatWorldFarFromTheOrigin) {
  Make("[galaxy]\nshape = 'uniform'\ndimensions = 2\ndensity_per_ly3 = 0.02");
  const Position far{FromLy(-1e18), FromLy(1e17), 0};
  const Objects stars = StarsAround(far, 100);
  EXPECT_EQ(Ids(Ask("nearest { count: 200 position " + PositionText(far) + " }")),
            Ids(First(stars, 200)));
  ExpectFlyable(Route(stars[0].id(), stars.back().id(), 20), stars[0], stars.back(), 20);
  EXPECT_THAT(Ask("sky { magnitude: 3 position " + PositionText(far) + " }"), Not(IsEmpty()));
  EXPECT_THAT(Ask("nearest { filter { kinds: ['galaxy', 'void'] } }"), IsEmpty());
}

TEST_F(Searches, RefusalsNameTheCauseAndTheWayRound) {
  const std::string sun = world_->info().spawn().star();
  const std::string origin = "centre " + PositionText({});
  Create("o-far", "star", {FromLy(1e12), 0, 0}, "spectral_type: 'G2V'");
  const auto route = [&](const std::string& to, const std::string& jump) {
    return fmt::format("route {{ from: '{}' to: '{}' jump_ly: {} }}", sun, to, jump);
  };
  using enum ErrorCode;
  const std::vector<std::tuple<std::string, ErrorCode, std::string>> cases = {
      {"features { radius_ly: 5e7 " + origin + " }", kTooLarge, "smaller region"},
      {"galaxies { radius_ly: 1e12 " + origin + " }", kTooLarge, "the limit is 2e+07"},
      {"galaxies { from " + PositionText({}) + " to " +
           PositionText({FromLy(1e15), FromLy(1e15), 1}) + " }",
       kTooLarge, "smaller region"},
      {"features { kinds: 'nebula' radius_ly: 1 " + origin + " }", kInvalidArgument,
       "emission_nebula"},
      {"features {}", kInvalidArgument, "box"},
      {"sky { magnitude: 14 }", kTooLarge, "that would be"},
      {"sky { magnitude: 40 }", kTooLarge, "lower magnitude"},
      {"sky { magnitude: nan }", kInvalidArgument, "magnitude"},
      {"sky { position { x: '9e19' y: '0' } }", kOutOfRange, ""},
      {"nearest { count: 10001 }", kTooLarge, "10000"},
      {"nearest { max_distance_ly: -1 }", kInvalidArgument, "distance"},
      {"nearest { filter { spectral_types: 'X9' } }", kInvalidArgument, "X9"},
      {"nearest { filter { spectral_types: '' } }", kInvalidArgument, "spectral type"},
      {"nearest { filter { population: 'III' } }", kInvalidArgument, "I or II"},
      {"nearest { filter { min_luminosity_solar: 2 max_luminosity_solar: 1 } }", kInvalidArgument,
       "above"},
      {route("o-far", "15"), kTooLarge, "longer jump"},
      {route("o-far", "1e9"), kTooLarge, "shorter jump"},
      {route("o-far", "0"), kInvalidArgument, "jump"},
      {route("nowhere", "15"), kNotFound, "nowhere"},
      {route("g0_0_0", "15"), kInvalidArgument, "galaxy"},
  };
  for (const auto& [question, code, words] : cases)
    EXPECT_TRUE(IsError(Refused(question), code, words)) << question;
  EXPECT_TRUE(IsError(Refused("nearest { count: 5000 filter { spectral_types: 'DZ' } }", 1e5),
                      kTooLarge, "greatest distance"));
}

}  // namespace
}  // namespace farfield
