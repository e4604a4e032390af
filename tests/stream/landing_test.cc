#include "access/metered.h"
#include "generate/terrain/tiles.h"
#include "tests/stream/rig.h"

namespace farfield {
namespace {

using Message = v1::ServerMessage;

class Landings : public testing::Test {
 protected:
  explicit Landings(const StreamLimits& limits = {}) : rig_(kSmallPlanets, limits) {}

  // The client holds the chunks that have a tile in range, and none past the margin, as the world
  // has them.
  void ExpectOnGround(const Client& client, int x, int y, int range) {
    ASSERT_TRUE(client.ranges) << "the view is not complete";
    const Surface surface(rig_.world, client.surface.planet());
    const auto width = static_cast<int>(client.surface.width());
    const auto within = [&](int tiles) {
      std::set<ChunkKey> keys;
      surface::Rect::Around({x, y}, tiles).ForEach([&](int at_x, int at_y) {
        if (at_y >= 0 && at_y < width / 2 && std::hypot(at_x - x, at_y - y) <= tiles)
          keys.insert(AddressOf(surface.record().id, width, at_x, at_y).chunk);
      });
      return keys;
    };
    for (const ChunkKey& key : within(range)) ASSERT_TRUE(client.held.contains(key));
    const std::set<ChunkKey> allowed = within(range + kChunkSide / 4);
    for (const auto& [key, chunk] : client.held) {
      ASSERT_TRUE(allowed.contains(key));
      EXPECT_TRUE(chunk.live);
      EXPECT_TRUE(chunk.content.at(0).SerializeAsString() ==
                  PartsOf(surface.Content(surface.world().generator(), key.cell, Hidden::kLeftOut))
                      .at(0)
                      .SerializeAsString());
      const v1::ChunkState state = rig_.store->ReadChunk(key);
      EXPECT_EQ(chunk.revision, state.revision());
      EXPECT_EQ(chunk.objects.size(), state.objects_size());
      ASSERT_EQ(chunk.tiles.size(), state.tiles_size());
      for (const v1::EditedTile& tile : state.tiles())
        ASSERT_EQ(chunk.tiles.at(tile.index()).ShortDebugString(), tile.ShortDebugString());
    }
  }

  void Walk(Client& client, int x, int y, int range) {
    client.Walk(fmt::format("at {{ x: {} y: {} }} distance_tiles: {}", x, y, range));
  }

  // Everything but the making of planets.
  void SettleWithoutBuilding(Client& first, Client& second) {
    while (first.Read() + second.Read() > 0 || rig_.Step(rig_.posts) || rig_.Step(rig_.results) ||
           rig_.Step(rig_.loads))
      continue;
  }

  Rig rig_;
  Client client_{rig_};
  const std::string planet_ = rig_.info().spawn().planet();
};

TEST_F(Landings, AClientLandsWalksAcrossTheWrapAndPastAPoleAndTakesOff) {
  client_.Look(rig_.spawn(), 100);
  rig_.Settle(client_);
  for (const auto& [x, y] : {std::pair(100, 500), {20, 510}, {-30, 520}, {2047, 3}, {6200, 1040}}) {
    Walk(client_, x, y, 70);
    rig_.Settle(client_);
    ExpectOnGround(client_, x, y, 70);
  }
  EXPECT_EQ(client_.Count(Message::kSurface), 1);
  client_.Look(rig_.spawn(), 100);
  rig_.Settle(client_);
  client_.ExpectExactlyTheWorld();
}

TEST_F(Landings, TheGroundUnderfootComesFirstAndBeforeTheStars) {
  client_.Walk("distance_tiles: 100",
               fmt::format("position {} distance_ly: 50", PositionText(rig_.spawn())));
  rig_.Settle(client_);
  std::vector<ChunkKey> order;
  for (const Message& message : client_.log) {
    if (message.has_chunk_state()) order.push_back(FromProto(message.chunk_state().key()));
  }
  const v1::Tile& landing = client_.surface.landing();
  EXPECT_EQ(order.front(), AddressOf(client_.surface.id(), 2048, landing.x(), landing.y()).chunk);
  EXPECT_TRUE(std::ranges::is_partitioned(order, OnSurface));
  EXPECT_FALSE(OnSurface(order.back()));
}

TEST_F(Landings, MakingAPlanetHoldsUpNobodyElseAndIsDoneOnce) {
  Client flyer(rig_);
  Client second(rig_);
  for (int i = 0; i < 20; ++i) {
    Walk(client_, 100 * i, 500, 40);
    SettleWithoutBuilding(client_, flyer);
  }
  Walk(second, 0, 0, 0);
  flyer.Look(rig_.spawn(), 100);
  SettleWithoutBuilding(client_, flyer);
  flyer.ExpectExactlyTheWorld();
  EXPECT_EQ(rig_.builds.size(), 2);
  EXPECT_EQ(rig_.hub.planets().made(), 0);
  rig_.Settle(client_, second);
  ExpectOnGround(client_, 1900, 500, 40);
  ExpectOnGround(second, 0, 0, 0);
  EXPECT_EQ(rig_.hub.planets().made(), 1);
}

TEST_F(Landings, NoPlanetIsMadeForAClientThatHasGone) {
  Walk(client_, 0, 0, 0);
  SettleWithoutBuilding(client_, client_);
  client_.Disconnect();
  rig_.Settle();
  EXPECT_EQ(rig_.hub.planets().made(), 0);
}

TEST_F(Landings, LoadingItsChunksKeepsAPlanetInTheCache) {
  PlanetCache& planets = rig_.hub.planets();
  Walk(client_, 300, 300, 300);
  SettleWithoutBuilding(client_, client_);
  ASSERT_TRUE(rig_.Step(rig_.builds));
  const int64_t id = FindSurface(rig_.world, planet_).record.id;
  const PlanetPtr planet = planets.Find(id);
  planets.set_max_bytes(2 * planets.bytes());
  const auto visit = [&](int64_t other) {
    Hold hold(rig_.hub.accounts().Open("visitor", Standing::kPlayer));
    const Metered metered(hold, "the visit");
    planets.Get(other, [&] { return PlanetPtr(planet); });
  };
  // First as it lands, with the planet pinned, and then as it walks on.
  visit(id + 1);
  rig_.Settle(client_);
  visit(id + 2);
  EXPECT_TRUE(planets.Find(id) && !planets.Find(id + 1));
  Walk(client_, 900, 300, 40);
  rig_.Settle(client_);
  visit(id + 3);
  EXPECT_TRUE(planets.Find(id) && !planets.Find(id + 2));
}

TEST_F(Landings, ARefusedLandingLeavesTheLastViewStanding) {
  Walk(client_, 300, 300, 40);
  rig_.Settle(client_);
  const auto complete = client_.ranges;
  for (const auto& [view, code, words] :
       {std::tuple(fmt::format("planet: '{}'", rig_.sun()), ErrorCode::kNotFound, "no surface"),
        {"planet: 'Nowhere'", ErrorCode::kNotFound, "Nowhere"},
        {"distance_tiles: 1025", ErrorCode::kTooLarge, "1024"}}) {
    const uint64_t id = client_.Walk(view);
    rig_.Settle(client_);
    EXPECT_TRUE(IsError(client_.ErrorFor(id), code, words));
  }
  client_.Edit({TilesText(planet_, 300, 300, "ground: 'lava'")});
  rig_.Settle(client_);
  client_.ranges = complete;
  ExpectOnGround(client_, 300, 300, 40);
}

TEST_F(Landings, EditsArePushedAcrossTheWrapAndOnlyWhatChangedIsResumed) {
  Client editor(rig_);
  Walk(client_, 0, 500, 70);
  rig_.Settle(client_);
  editor.Edit({TilesText(planet_, -3, 500, "width: 6 ground: 'lava'")});
  editor.Edit({TilesText(planet_, 2047, 500, "reset: true")});
  rig_.Settle(client_, editor);
  EXPECT_EQ(client_.Count(Message::kChanges), 2);
  ExpectOnGround(client_, 0, 500, 70);

  client_.Disconnect();
  editor.Edit({TilesText(planet_, 1, 501, "cover: 'road'")});
  rig_.Settle(editor);
  client_.log.clear();
  client_.Resume(rig_.info().history_epoch());
  Walk(client_, 0, 500, 70);
  rig_.Settle(client_);
  ExpectOnGround(client_, 0, 500, 70);
  EXPECT_EQ(client_.Count(Message::kChunkContent), 0);
  EXPECT_EQ(client_.Count(Message::kChunkState), 1);
}

TEST_F(Landings, ASettlementsEditReachesThoseWhoSeeOnlyItsCorner) {
  const v1::Settlement town = Surface(rig_.world, planet_).SettlementAt(0, false);
  Walk(client_, town.area().x(), town.area().y(), 0);
  rig_.Settle(client_);
  EXPECT_EQ(client_.held.begin()->second.content[0].settlements(0).id(), town.id());
  client_.Edit({RenameText(town.buildings(0).id(), "The Anchor")});
  rig_.Settle(client_);
  EXPECT_EQ(client_.NameOf(town.buildings(0).id()), "The Anchor");
}

TEST_F(Landings, ARevisionReplacesTheGroundUnderThoseWhoStandOnItUnlessItIsPinned) {
  Walk(client_, 300, 300, 40);
  rig_.Settle(client_);
  client_.Edit({ReviseText("surface.mountain_height = 20")});
  rig_.Settle(client_);
  EXPECT_EQ(client_.surface.revision(), 2);
  ExpectOnGround(client_, 300, 300, 40);

  // Someone who had not heard of it yet.
  client_.Edit({TilesText(planet_, 300, 300, "cover: 'road'") + " surface_revision: 1"});
  rig_.Settle(client_);
  EXPECT_EQ(client_.surface.revision(), 1);
  ExpectOnGround(client_, 300, 300, 40);

  client_.log.clear();
  client_.Edit({ReviseText(R"(surface.extra_covers = ["wall"])")});
  rig_.Settle(client_);
  EXPECT_EQ(client_.Count(Message::kDrop), 0);
  EXPECT_EQ(*client_.surface.palettes().covers().rbegin(), "wall");
}

TEST_F(Landings, TurningSurfacesOffSaysSoAndDropsTheirChunks) {
  Walk(client_, 300, 300, 40);
  rig_.Settle(client_);
  client_.Edit({ReviseText("surface.enabled = false")});
  rig_.Settle(client_);
  EXPECT_TRUE(IsError(client_.ErrorFor(0), ErrorCode::kNotFound, "surface.enabled"));
  EXPECT_TRUE(client_.held.empty());
}

class TightLandings : public Landings {
 protected:
  TightLandings() : Landings({.queue_stale_bytes = 100'000, .cache_bytes = 0}) {}
};

TEST_F(TightLandings, APlanetThatHasLeftTheCacheIsMadeAgainAwayFromTheLoaders) {
  Walk(client_, 300, 300, 40);
  rig_.Settle(client_);
  FoundSurface other = FindSurface(rig_.world, planet_);
  ++other.record.id;
  const Surface pushes_it_out(rig_.world, other);
  Walk(client_, 900, 300, 100);
  SettleWithoutBuilding(client_, client_);
  EXPECT_EQ(rig_.hub.planets().made(), 2);
  rig_.Settle(client_);
  EXPECT_EQ(rig_.hub.planets().made(), 3);
  ExpectOnGround(client_, 900, 300, 100);
}

TEST_F(TightLandings, ASlowReadersTileEditsCollapseIntoStale) {
  Client editor(rig_);
  Walk(client_, 32, 32, 0);
  rig_.Settle(client_);
  for (const char* ground : {"lava", "sand", "ice", "dirt", "rock"})
    editor.Edit(
        {TilesText(planet_, 0, 0, fmt::format("width: 64 height: 64 ground: '{}'", ground))});
  rig_.Settle(editor);
  rig_.Settle(client_);
  EXPECT_GT(client_.Count(Message::kStale), 0);
  ExpectOnGround(client_, 32, 32, 0);
}

}  // namespace
}  // namespace farfield
