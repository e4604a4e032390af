// What a session costs is charged to its account, and given back.

#include "access/metered.h"
#include "generate/surfaces.h"
#include "tests/stream/rig.h"

namespace farfield {
namespace {

using enum ErrorCode;
using Message = v1::ServerMessage;

constexpr size_t kMib = size_t{1} << 20;
constexpr const char* kHello = "hello { protocol_version: 1 }";

std::string BeaconText(const std::string& id, const Position& at, int luminosity = 0) {
  return fmt::format(
      "target: '{}' create {{ kind: 'b' position {} star {{ luminosity_solar: {} }} }}", id,
      PositionText(at), luminosity);
}

TEST(Charges, EverythingIsGivenBackWhenAClientLeaves) {
  Rig rig(kSmallPlanets);
  {
    Client client(rig, "hello { protocol_version: 1 credit_bytes: 300000 }");
    client.gives_credit = false;
    client.Send("nearest { count: 10000 }");
    client.Look(rig.spawn(), 500, "surface { distance_tiles: 200 }");
    client.Edit({FillText(rig.sun(), 3)});
    rig.Settle();
    EXPECT_GT(client.session->account()->held_bytes(), 3 * kMib);
  }
  rig.Settle();
  EXPECT_EQ(rig.hub.accounts().held_bytes(), 0);
}

TEST(Charges, ParkedAnswersFillOnlyTheirOwnAccountAndTimeOut) {
  Rig rig(kDenseWorld, {.memory_bytes = 48 * kMib});
  rig.hub.Open(Admission(Role::kRead));
  Client eve(rig, "hello { protocol_version: 1 credit_bytes: 400000 }");
  Client ann(rig, kHello, "192.0.2.2");
  eve.gives_credit = false;
  const uint64_t first = eve.Send("nearest { count: 10000 }");
  const uint64_t last = eve.Send("nearest { count: 10000 }");
  rig.Settle();
  EXPECT_LE(eve.session->account()->held_bytes(), 18 * kMib);
  ann.Look(rig.spawn(), 50);
  rig.Settle(ann);
  ann.ExpectExactlyTheWorld();

  eve.session->answers().CheckStall(std::chrono::steady_clock::now() + std::chrono::minutes(2));
  eve.Read();
  rig.Drain(rig.queries);
  EXPECT_TRUE(IsError(eve.ErrorFor(first), kTimeout, "credit"));
  EXPECT_TRUE(IsError(eve.ErrorFor(last), kBusy, "memory"));
}

// A dry, living planet with every river and town that settings allow takes the most.
TEST(Charges, MakingAPlanetIsChargedWhatItTakes) {
  Accounts accounts(1024 * kMib);
  const surface::Settings settings{.max_width = 16384,
                                   .river_flow = 1,
                                   .fork_chance = 0.2,
                                   .lake_depth = 0.5,
                                   .lake_chance = 1,
                                   .settlement_density = 200,
                                   .settlement_gap = 32,
                                   .large_settlements = 100};
  for (const auto& [version, radius_earth] :
       {std::pair(1, 2.0), std::pair(2, 2.0), std::pair(2, 1.0), std::pair(2, 0.375)}) {
    const SurfaceBasis basis{1, BodyKind::kTerran, radius_earth, 288, 0.03, 1, Life::kComplex};
    Hold hold(accounts.own());
    const Metered metered(hold, "the planet");
    const size_t charged =
        SurfaceMaker::MakingBytes(MakeSurface(basis, {settings, version, {}})->width());
    EXPECT_LE(metered.peak_bytes(), charged) << version << " " << radius_earth;
    EXPECT_GT(metered.peak_bytes(), charged / 2) << version << " " << radius_earth;
  }
}

TEST(Charges, ASmallPlanetNeedsLessRoomThanALargeOne) {
  for (const int width : {2048, 16384}) {
    Rig rig(fmt::format("surface = {{ earth_width = {0}, max_width = {0} }}", width),
            {.memory_bytes = 48 * kMib});
    rig.hub.Open(Admission(Role::kRead));
    Client client(rig);
    const uint64_t view = client.Walk("distance_tiles: 20");
    rig.Settle(client);
    if (width == 2048) {
      EXPECT_TRUE(client.ranges);
    } else {
      EXPECT_TRUE(IsError(client.ErrorFor(view), kTooLarge, "needs 59 MiB"));
    }
  }
}

TEST(Charges, AViewThatTheAccountCannotAffordIsRefusedAndTheLastStands) {
  Rig rig(kSparseWorld, {.memory_bytes = 32 * kMib});
  Client client(rig);
  client.Look(rig.spawn(), 50);
  rig.Settle(client);
  const Hold rest(client.session->account(), 10 * kMib, "the rest");
  const uint64_t wide = client.Send("view { position { x: '0' y: '0' } distance_ly: 1000 }");
  rig.Settle(client);
  EXPECT_TRUE(IsError(client.ErrorFor(wide), kBusy, "the view"));
  client.ExpectExactlyTheWorld();
}

TEST(Charges, ChunksWaitForMemoryAndThenGoOn) {
  Rig rig(kDenseWorld, {.memory_bytes = 32 * kMib});
  Client client(rig);
  client.Look(rig.spawn(), 100);
  rig.Drain(rig.posts);
  Hold rest(client.session->account());
  rest.Force(20 * kMib);
  rig.Settle(client);
  EXPECT_FALSE(client.ranges);
  rest.Force(0);
  rig.Drain(rig.paused);
  rig.Settle(client);
  client.ExpectExactlyTheWorld();
}

TEST(Charges, AClientWhoseAnswersPileUpIsNotHeardOnceItsAccountIsFull) {
  Rig rig(kSparseWorld, {.memory_bytes = 16 * kMib});
  std::deque<Client> clients;
  for (int i = 0; i < 4; ++i) clients.emplace_back(rig);
  for (Client& client : clients) {
    while (client.session->wants_input()) client.session->Receive("");
  }
  EXPECT_LT(rig.hub.accounts().held_bytes(), 7 * kMib);
  for (Client& client : clients) client.Read();
  EXPECT_TRUE(clients[0].session->wants_input());
}

TEST(Charges, ARenewalMovesAConnectionToItsNewTokensAccount) {
  Rig rig;
  rig.hub.Open(Admission(Role::kRead, Tokens([](std::string_view token) {
                           return Access{.player = "Ada",
                                         .role = ParseRole(token, Role::kRead),
                                         .expires_ms = INT64_MAX};
                         })));
  Client client(rig, "hello { protocol_version: 1 token: 'admin' }");
  client.Look(rig.spawn(), 50);
  rig.Settle(client);
  const AccountPtr admin = client.session->account();
  client.Send("renew { token: 'edit' }");
  client.ranges.reset();
  rig.Settle(client);
  EXPECT_EQ(client.session->account()->standing(), Standing::kPlayer);
  EXPECT_EQ(admin->held_bytes(), 0);
}

TEST(Charges, TheRoleAndTheRateAreCheckedBeforeALargeBatchIsParsed) {
  Rig rig(kSparseWorld, {.edits_per_second = 1});
  v1::ClientMessage large;
  *large.mutable_edit() = rig.Batch(std::vector(10, FillText(rig.sun(), 1)));
  large.set_request_id(9);
  const auto refusal = [&](Client& client) {
    client.session->Receive(large.SerializeAsString());
    EXPECT_TRUE(rig.posts.empty());
    client.Read();
    return client.ErrorFor(9);
  };
  rig.hub.Open(Admission(Role::kRead));
  Client reader(rig);
  EXPECT_TRUE(IsError(refusal(reader), kUnauthenticated, "role"));
  rig.hub.Open(Admission(Role::kEdit));
  Client editor(rig);
  editor.Send(large);
  rig.Settle(editor);
  EXPECT_TRUE(IsError(refusal(editor), kRateLimited, "edits"));
}

TEST(EditQueue, AnotherAccountsBatchWaitsForOneRunOfALongLine) {
  Rig rig;
  rig.hub.Open(Admission(Role::kEdit));
  Client eve(rig, kHello), ann(rig, kHello, "192.0.2.2");
  for (int i = 0; i < 300; ++i) eve.Edit({RenameText(rig.sun(), "E")});
  const uint64_t edit = ann.Edit({RenameText(rig.sun(), "A")});
  rig.Settle(eve, ann);
  EXPECT_LE(ann.AnswersTo(edit).at(0).edit_ack().first_sequence(), 65);
  EXPECT_EQ(rig.world.head(), 301);
}

TEST(EditQueue, BatchesThatRestOnEarlierOnesAreStoredInOrder) {
  Rig rig;
  Client client(rig);
  std::vector<uint64_t> edits;
  for (int i = 0; i < 10; ++i) {
    const std::string id = fmt::format("o-{}", i);
    edits.push_back(client.Edit({StationText(id, {})}));
    edits.push_back(client.Edit({RenameText(id, "A"), RenameText(rig.sun(), "B")}));
    edits.push_back(client.Edit(std::vector(20, RenameText(id, "C"))));
  }
  rig.Settle(client);
  uint64_t sequence = 1;
  for (const uint64_t edit : edits) {
    const v1::EditAck ack = client.AnswersTo(edit).at(0).edit_ack();
    ASSERT_EQ(ack.first_sequence(), sequence);
    sequence += ack.targets_size();
  }
}

TEST(EditQueue, ABatchOfTooMuchWorkNeverReachesTheCommitterAndIsPaidFor) {
  Rig rig;
  rig.Apply(std::vector(
      900, fmt::format("create {{ kind: 'buoy' orbit {{ parent: '{}' }} }}", rig.sun())));
  rig.on_commit = [](const EditOutcome& /*outcome*/) { ADD_FAILURE(); };
  rig.hub.Open(Admission(Role::kEdit));
  Client eve(rig);
  const uint64_t renames = eve.Edit(std::vector(300, RenameText(rig.sun(), "A")));
  const uint64_t next = eve.Edit(std::vector(300, RenameText(rig.sun(), "A")));
  rig.Settle(eve);
  EXPECT_TRUE(IsError(eve.ErrorFor(renames), kTooLarge, "steps of work"));
  EXPECT_TRUE(IsError(eve.ErrorFor(next), kRateLimited, "edits"));
}

TEST(EditQueue, PlanetsAreMadeBeforeTheLockIsTaken) {
  Rig rig(kSmallPlanets);
  Client client(rig);
  const std::string planet = rig.info().spawn().planet();
  client.Edit({RenameText(Surface(rig.world, planet).SettlementAt(0, true).id(), "A")});
  rig.Drain(rig.posts);
  // It pushes the first out of the cache.
  rig.hub.planets().set_max_bytes(0);
  rig.hub.planets().Get(1, [&] {
    return rig.world.generated().Surfaces().PlanetOf(rig.world.ledger(),
                                                     FindSurface(rig.world, planet).record);
  });
  const uint64_t made = rig.hub.planets().made();
  rig.Settle(client);
  EXPECT_EQ(client.Count(Message::kEditAck), 1);
  EXPECT_EQ(rig.hub.planets().made(), made);
}

TEST(Announcer, ALargeChangeIsHandedOutOverSeveralTurnsAndArrivesAsOneMessage) {
  Rig rig;
  std::deque<Client> watchers;
  for (int i = 0; i < 20; ++i)
    watchers.emplace_back(rig).Look({}, 1000, "min_luminosity_solar: 1e5");
  for (Client& watcher : watchers) rig.Settle(watcher);
  std::vector<std::string> beacons;
  for (const auto& [key, chunk] : watchers[0].held)
    beacons.push_back(BeaconText("", ChunkBounds(rig.info(), key).Centre(), 200'000));
  ASSERT_GT(beacons.size(), 200);
  Client(rig).Edit(beacons);
  const auto told = [&] {
    return std::ranges::count_if(watchers,
                                 [](Client& each) { return each.session->unsent_bytes() > 0; });
  };
  while (told() == 0) ASSERT_TRUE(rig.StepAny());
  EXPECT_LT(told(), 20);
  for (Client& watcher : watchers) {
    rig.Settle(watcher);
    EXPECT_EQ(watcher.Count(Message::kChanges), 1);
  }
  watchers[0].ExpectExactlyTheWorld();
}

TEST(ViewSender, AClientThatResumesLearnsThatAChunkWasEmptied) {
  Rig rig(kSparseWorld, {.cache_bytes = 0});
  Client client(rig), editor(rig);
  editor.Edit({StationText("o-a", rig.spawn())});
  client.Look(rig.spawn(), 10);
  rig.Settle(client);
  client.Disconnect();
  editor.Edit({"target: 'o-a' destroy {}"});
  rig.Settle();
  for (const size_t states : {1, 0}) {
    client.log.clear();
    client.Resume(rig.info().history_epoch());
    client.Look(rig.spawn(), 10);
    rig.Settle(client);
    client.ExpectExactlyTheWorld();
    EXPECT_EQ(client.Count(Message::kChunkState), states);
  }
}

}  // namespace
}  // namespace farfield
