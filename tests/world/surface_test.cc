#include "world/surface.h"

#include "generate/planet/planet.h"
#include "maps/surface_pictures.h"
#include "tests/world/stored_world.h"

namespace farfield {
namespace {

using surface::Cover;
using surface::Ground;
using surface::Rect;

class Surfaces : public testing::Test, protected StoredWorld {
 protected:
  Surfaces() : StoredWorld(kSmallPlanets) {}

  Surface Home() const { return {world, planet_}; }
  std::string Tiles(int x, int y, std::string_view change) const {
    return TilesText(planet_, x, y, change);
  }
  std::optional<v1::Error> Refusal(const std::vector<std::string>& edits) {
    return Commit("red", Batch(edits)).error;
  }
  Cover CoverAt(const v1::Tile& tile) const {
    return Home().Read({tile.x(), tile.y(), 1, 1}).cover[0];
  }
  // A solid body beside the spawn's planet.
  std::string OtherPlanet() const {
    for (const char* suffix : {".p1", ".p2", ".p3", ".p1.m1", ".p2.m1", ".p3.m1", ".p4.m1"}) {
      const std::string id = world.info().spawn().star() + suffix;
      if (id != planet_ && !Thrown([&] { FindSurface(world, id); })) return id;
    }
    throw std::logic_error("the spawn has only one surface");
  }

  const std::string planet_ = world.info().spawn().planet();
};

TEST_F(Surfaces, ARectangleChangesItsTilesAcrossTheWrapAndResetBringsThemBack) {
  const Rect area{-10, 60, 20, 10};
  surface::Tiles expected = Home().Read(area);
  const surface::Tiles generated = expected;
  Apply({Tiles(2045, 62, "width: 7 height: 4 ground: 'lava'"), Tiles(-1, 63, "cover: 'well'")});
  Rect{-3, 62, 7, 4}.ForEach(
      [&](int x, int y) { expected.ground[area.Index(x, y)] = Ground::kLava; });
  expected.cover[area.Index(-1, 63)] = Cover::kWell;
  EXPECT_TRUE(Home().Read(area) == expected);
  EXPECT_EQ(Home().Read(area.Moved(4096)).ground, expected.ground);

  Apply({Tiles(-10, 60, "width: 20 height: 10 reset: true")});
  EXPECT_TRUE(Home().Read(area) == generated);
  EXPECT_EQ(Home().ReadAsMessage(MakeArea(-10, 60, 20, 10)).edited_size(), 0);
}

TEST_F(Surfaces, PropertiesAreSetAndClearedOneByOne) {
  Apply({Tiles(5, 5,
               "width: 2 properties { set { key: 'ore' value { integer: 3 } } "
               "set { key: 'sign' value { text: 'Mine' } } }"),
         Tiles(6, 5, "properties { clear: 'ore' }")});
  const v1::SurfaceTiles tiles = Home().ReadAsMessage(MakeArea(4, 4, 4, 2));
  ASSERT_EQ(tiles.edited_size(), 2);
  EXPECT_EQ(tiles.edited(0).index(), 5);
  EXPECT_EQ(tiles.edited(0).properties().at("ore").integer(), 3);
  EXPECT_EQ(tiles.edited(1).properties().size(), 1);
  EXPECT_EQ(tiles.edited(1).revision(), 2);
}

TEST_F(Surfaces, ARefusedEditNamesItsCauseAndPinsNothing) {
  using enum ErrorCode;
  const std::string town = Home().SettlementAt(0, true).id();
  const std::vector<std::tuple<std::string, ErrorCode, std::string>> cases = {
      {Tiles(0, -1, "ground: 'sand'"), kOutOfRange, "pole"},
      {Tiles(0, 1023, "height: 2 ground: 'sand'"), kOutOfRange, "rows 0 to 1023"},
      {Tiles(0, 0, "height: 4294967295 ground: 'sand'"), kOutOfRange, "pole"},
      {Tiles(0, 0, "width: 2049 ground: 'sand'"), kOutOfRange, "more than once round"},
      {Tiles(0, 0, "width: 513 height: 512 ground: 'sand'"), kTooLarge, "262144 tiles"},
      {Tiles(0, 0, "ground: 'snad'"), kInvalidArgument, "water, sand"},
      {Tiles(0, 0, "cover: 'water'"), kInvalidArgument, "none, forest"},
      {Tiles(0, 0, ""), kInvalidArgument, "say what to do"},
      {Tiles(0, 0, "cover: 'road'") + "surface_revision: 2", kConflict, "revision 1"},
      {Tiles(9, 9, "cover: 'road'") + "expected_revision: 7", kConflict, "revision 1, not"},
      {TilesText(world.info().spawn().star(), 0, 0, "cover: 'road'"), kNotFound, "no surface"},
      {TilesText(town, 0, 0, "cover: 'road'"), kNotFound, "no planet"},
      {RenameText(planet_ + ".t1_1", "X"), kNotFound, "no object"},
      {RenameText(town + ".b99999", "X"), kNotFound, "no object"},
      {fmt::format("target: '{}' move {{ position {{ x: '0' y: '0' }} }}", town), kInvalidArgument,
       "cannot move"},
      {fmt::format("target: '{}' set_faction {{}}", town), kInvalidArgument, "not a district"},
      {ReviseText("surface.meander = 1"), kInvalidArgument, "alone"},
  };
  for (const auto& [edit, code, words] : cases)
    EXPECT_TRUE(IsError(Refusal({Tiles(9, 9, "cover: 'road'"), edit}), code, words)) << edit;
  EXPECT_FALSE(Home().record().pinned);

  Apply({fmt::format("target: '{}' destroy {{}}", planet_)});
  EXPECT_TRUE(IsError(Refusal({Tiles(9, 9, "cover: 'road'")}), kConflict, "destroyed"));
}

TEST_F(Surfaces, TheLogGivesTileEditsBackWholeAndAResendChangesNothing) {
  const v1::EditBatch batch = Batch({Tiles(1, 2, "ground: 'ice'"), RenameText(planet_, "Home"),
                                     TilesText(OtherPlanet(), -7, 8, "cover: 'road'")});
  ASSERT_FALSE(Commit("red", batch).error);
  EXPECT_EQ(Commit("red", batch).ack.first_sequence(), 1);
  const v1::LogPage log = store->ReadLog(0, 1 << 20);
  ASSERT_EQ(log.records_size(), 3);
  for (int i = 0; i < 3; ++i)
    EXPECT_EQ(log.records(i).edit().ShortDebugString(), batch.edits(i).ShortDebugString());
}

TEST_F(Surfaces, AnEditedPlanetKeepsItsRevisionAndTheOthersTakeTheNewest) {
  const Rect area{500, 250, 64, 64};
  const std::string other = OtherPlanet();
  const surface::Tiles home_before = Home().Read(area);
  const surface::Tiles other_before = Surface(world, other).Read(area);
  Apply({Tiles(0, 0, "cover: 'road'")});
  Apply({ReviseText("surface.earth_width = 1024")});
  Apply({ReviseText("surface.boulders = 200")});

  const World reopened(ReadTestStore(folder.path() / "world"), {});
  EXPECT_TRUE(Surface(reopened, planet_).Read(area) == home_before);
  EXPECT_EQ(Surface(reopened, other).record().revision, 3);
  EXPECT_EQ(Surface(reopened, other).Settings()->generator.earth_width, 1024);
  EXPECT_FALSE(Surface(reopened, other).Read(area) == other_before);

  Apply({ReviseText("surface.enabled = false")});
  EXPECT_TRUE(Home().Read(area) == home_before);
  EXPECT_TRUE(IsError(Thrown([&] { FindSurface(world, other); }), ErrorCode::kNotFound, "enabled"));
}

TEST_F(Surfaces, ARevisionFromTheNetworkIsCheckedAndOpensNoFile) {
  const std::string sheet = folder.Write("sheet.png", EncodePng(TileSet::Default().sheet()));
  Apply({ReviseText(R"(surface.extra_grounds = ["mud"])")});
  for (const auto& [toml, words] : std::vector<std::pair<std::string, std::string>>{
           {"surface.meander = 99", "surface.meander"},
           {"surface.hamlet_radius = 30", "village_radius"},
           {"galaxy.arms = 3", "galaxy"},
           {R"(surface.extra_grounds = ["clay"])", "must start with mud"},
           {R"(surface.extra_covers = ["road"])", "exists already"},
           {fmt::format(R"(surface.tile_sheet = "{}")", sheet), "cannot name a file"}}) {
    EXPECT_TRUE(IsError(Refusal({ReviseText(toml)}), ErrorCode::kInvalidArgument, words));
  }
  for (const std::string file : {"", "extend = true"}) {
    EXPECT_TRUE(IsError(Refusal({fmt::format("target: 'surfaces' revise_surfaces {{ files {{ key: "
                                             "'surface.landmarks' value: '{}' }} }}",
                                             file)}),
                        ErrorCode::kInvalidArgument, "every landmark"));
  }
  EXPECT_TRUE(IsError(
      Refusal({fmt::format(
          "target: '{}' restore {{ rows {{ tiles {{ ground: 30 revision: 1 }} }} }}", planet_)}),
      ErrorCode::kInvalidArgument, "palettes"));
  Apply({Tiles(3, 3, "ground: 'mud'")});
  EXPECT_EQ(Home().Palettes().grounds(static_cast<int>(Home().Read({3, 3, 1, 1}).ground[0])),
            "mud");
}

TEST_F(Surfaces, ADestroyedBuildingLeavesItsTilesUntilItAndItsSettlementStandAgain) {
  const v1::Settlement town = Home().SettlementAt(0, false);
  const v1::SettlementPart& first = town.buildings(0);
  const v1::SettlementPart& second = town.buildings(1);
  const auto edit = [](const auto& target, std::string_view operation) {
    return fmt::format("target: '{}' {} {{}}", target.id(), operation);
  };
  Apply({edit(first, "destroy"), Tiles(first.tiles(1).x(), first.tiles(1).y(), "cover: 'bush'")});
  EXPECT_EQ(CoverAt(first.tiles(0)), Cover::kNone);
  EXPECT_EQ(CoverAt(first.tiles(1)), Cover::kBush);
  EXPECT_EQ(CoverAt(second.tiles(0)), Cover::kBuilding);

  Apply({edit(town, "destroy")});
  EXPECT_EQ(CoverAt(second.tiles(0)), Cover::kNone);
  EXPECT_TRUE(world.Find(second.id())->gone());
  EXPECT_TRUE(IsError(Refusal({edit(first, "reset")}), ErrorCode::kConflict, "settlement"));

  Apply({edit(town, "reset")});
  EXPECT_EQ(CoverAt(first.tiles(0)), Cover::kNone);
  EXPECT_EQ(CoverAt(second.tiles(0)), Cover::kBuilding);
  Apply({edit(first, "reset")});
  EXPECT_EQ(CoverAt(first.tiles(0)), Cover::kBuilding);
  EXPECT_EQ(CoverAt(first.tiles(1)), Cover::kBush);
}

TEST_F(Surfaces, ARenamedSettlementIsFoundByItsNewName) {
  const v1::Settlement town = Home().SettlementAt(2, false);
  Apply({RenameText(town.id(), "Port Ember"),
         fmt::format("target: '{}' set_owner {{ owner: 'red' }}", town.buildings(1).id())});
  EXPECT_EQ(world.Resolve("port ember").id(), town.id());
  EXPECT_EQ(PositionOf(world.Resolve("port ember")), PositionOf(world.info().spawn()));
  EXPECT_EQ(Home().FindSettlements(Parse<v1::SettlementsQuery>("id: 'Port Ember'")),
            std::vector<size_t>{2});
  EXPECT_EQ(Home().SettlementAt(2, true).name(), "Port Ember");
  EXPECT_EQ(Home().SettlementAt(2, false).buildings(1).owner(), "red");
}

TEST_F(Surfaces, AnEditShowsAtEveryZoomAndOnBothSidesOfTheWrap) {
  const auto draw = [&](int zoom, int tile_x) {
    v1::SurfacePicture picture;
    picture.set_z(zoom);
    picture.set_x(surface::FloorDivide(tile_x, 16384 >> zoom));
    picture.set_y(500 / (16384 >> zoom));
    const Image image = DrawPicture(Home(), picture);
    EXPECT_EQ(image.pixels.size(), 256 * 256);
    return image.pixels;
  };
  std::vector<std::vector<Rgba>> before;
  for (int zoom = 0; zoom <= 12; ++zoom) before.push_back(draw(zoom, 2047));
  Apply({Tiles(2047, 500, "ground: 'lava' cover: 'none'")});
  for (int zoom = 0; zoom <= 12; ++zoom) {
    EXPECT_FALSE(draw(zoom, 2047) == before[zoom]) << zoom;
    EXPECT_TRUE(draw(zoom, 2047) == draw(zoom, -1)) << zoom;
  }
}

TEST(SpawnSurface, IsAtLeastAsLargeAsTheEarthsThoughItsPlanetMayBeSmaller) {
  int smaller = 0;
  for (int seed = 1; seed <= 60; ++seed) {
    const World world(WorldSettings{{.seed = std::to_string(seed)}});
    smaller += world.Find(world.info().spawn().planet())->body().radius_earth() < 0.875;
    const SurfaceRecord record = FindSurface(world, "").record;
    EXPECT_GE(world.generated().Surfaces().WidthOf(world.ledger(), record), 8192) << seed;
  }
  EXPECT_GT(smaller, 0);
}

// The real generator, with two factions and a district in each settlement.
class WithDistricts : public SurfaceMaker, public Generated {
 public:
  explicit WithDistricts(const GeneratedWorld& generated_world)
      : SurfaceMaker(generated_world.settings().surface, generated_world.generator()),
        generated_(generated_world) {}

  std::optional<v1::Settlement> FindSettlement(const SurfaceLedger& ledger,
                                               const SurfaceRecord& surface,
                                               std::string_view id) const override {
    std::optional<v1::Settlement> city = SurfaceMaker::FindSettlement(ledger, surface, id);
    for (const char* suffix : {".f1", ".f2"}) city->add_factions()->set_id(city->id() + suffix);
    city->add_districts()->set_id(city->id() + ".d1");
    city->mutable_districts(0)->set_faction(city->id() + ".f1");
    return city;
  }

  const v1::WorldInfo& Info() const override { return generated_.Info(); }
  const GeneratedSurfaces& Surfaces() const override { return *this; }
  std::optional<v1::Object> Find(std::string_view id) const override { return generated_.Find(id); }
  std::optional<v1::Object> FindBody(const v1::Object& star,
                                     std::string_view suffix) const override {
    return generated_.FindBody(star, suffix);
  }
  v1::Object TypicalStar(std::string_view type) const override {
    return generated_.TypicalStar(type);
  }

 private:
  const GeneratedWorld& generated_;
};

TEST_F(Surfaces, ADistrictGoesOnlyToAFactionOfItsCityAndCannotBeDestroyed) {
  const WithDistricts generated(world.generated());
  committer.reset();  // An open store takes one at a time.
  const v1::Settlement city = Home().SettlementAt(0, true);
  const auto edit = [&](const std::string& operation) {
    EditOutcome outcome;
    {
      Committer own(*store);
      SubmitTo(own,
               std::make_shared<Proposal>(
                   generated, Actor::Admin("red"),
                   Batch({fmt::format("target: '{}.d1' {}", city.id(), operation)})),
               [&](EditOutcome done) { outcome = std::move(done); });
    }
    return outcome;
  };
  EXPECT_TRUE(IsError(edit("set_faction { faction: 'x' }").error, ErrorCode::kNotFound, "faction"));
  EXPECT_TRUE(IsError(edit("destroy {}").error, ErrorCode::kInvalidArgument, "a district"));
  const v1::Changes changes =
      edit(fmt::format("set_faction {{ faction: '{}.f2' }}", city.id())).changes;
  ASSERT_EQ(changes.chunks_size(), ChunksOf(Home().record().id, 2048, city.area()).size());
  for (const v1::ChunkChange& change : changes.chunks())
    EXPECT_EQ(change.objects(0).faction(), city.id() + ".f2");
}

}  // namespace
}  // namespace farfield
