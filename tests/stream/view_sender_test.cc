#include "tests/stream/rig.h"

namespace farfield {
namespace {

using Message = v1::ServerMessage;

const Position kHere = ParsePosition("10,-20,30");

TEST(ViewSender, SendsChunksNearestFirstAndThenSaysThatTheViewIsComplete) {
  Rig rig;
  Client client(rig);
  client.Look(kHere, 300);
  // Loads finish out of order.
  while (rig.Step(rig.posts) || rig.Step(rig.loads, 1) || rig.Step(rig.results, 1) || client.Read())
    continue;
  client.ExpectExactlyTheWorld();
  EXPECT_TRUE(client.log.back().has_view_complete());
  EXPECT_FALSE(client.ranges->shrunk());
  double farthest = 0;
  for (const Message& message : client.log) {
    if (!message.has_chunk_state()) continue;
    const double distance = client.DistanceTo(FromProto(message.chunk_state().key()));
    ASSERT_GE(distance, farthest - 1e-6);
    farthest = distance;
  }
  EXPECT_GT(farthest, 16 * 300);
}

TEST(ViewSender, AMoveDropsWhatIsLeftBehindAndSendsOnlyWhatIsNew) {
  Rig rig;
  Client client(rig);
  client.Look(kHere, 300);
  rig.Settle(client);
  const auto before = client.held;
  client.log.clear();
  client.Look(kHere + Vec3{400, 0, 0}, 300);
  rig.Settle(client);
  client.ExpectExactlyTheWorld();
  EXPECT_EQ(client.Count(Message::kDrop), 1);
  EXPECT_EQ(client.Count(Message::kChunkState), std::ranges::count_if(client.held, [&](auto& at) {
              return !before.contains(at.first);
            }));
}

TEST(ViewSender, OfViewsThatArriveTogetherOnlyTheLastCostsAnything) {
  Rig rig;
  Client client(rig);
  for (int i = 0; i < 100; ++i) client.Look(kHere + Vec3{1e6 * i, 0, 0}, 100);
  rig.Settle(client);
  client.ExpectExactlyTheWorld();
  EXPECT_EQ(rig.totals().chunks_loaded.get(), client.held.size());
}

TEST(ViewSender, ALeastLuminosityLeavesOutTheDimmerTiers) {
  Rig rig;
  Client client(rig);
  client.Look(kHere, 100, "min_luminosity_solar: 15");
  rig.Settle(client);
  client.ExpectExactlyTheWorld();
  EXPECT_EQ(rig.info().tiers(client.held.begin()->first.tier).min_luminosity_solar(), 10);
}

TEST(ViewSender, ChunksWaitForCreditAndOtherMessagesDoNot) {
  Rig rig;
  Client client(rig, "hello { protocol_version: 1 credit_bytes: 1 }");
  client.gives_credit = false;
  client.Look(kHere, 300);
  client.Send("ping {}");
  rig.Settle(client);
  EXPECT_TRUE(client.held.empty());
  EXPECT_EQ(client.Count(Message::kPong), 1);

  client.Send(fmt::format("credit {{ bytes: {} }}", client.bytes));
  rig.Settle(client);
  EXPECT_EQ(client.held.size(), 1);

  for (int i = 0; i < 5; ++i) client.Send("credit { bytes: 18446744073709551615 }");
  rig.Settle(client);
  client.ExpectExactlyTheWorld();
}

TEST(ViewSender, AnEditThatRacesALoadArrivesExactlyOnce) {
  // Each order of: the worker reads (r), its chunk reaches the hub (l), the edit is stored (s), and
  // the hub hears of it (a).
  for (const std::string_view order : {"rlsa", "rsla", "rsal", "srla", "sral", "sarl"}) {
    SCOPED_TRACE(order);
    Rig rig;
    Client client(rig);
    // So few chunks that the first loads take them all.
    client.Look(
        rig.spawn(), 1e-3,
        fmt::format("min_luminosity_solar: {}", rig.world.Find(rig.sun())->luminosity_solar()));
    rig.Drain(rig.posts);
    client.Edit({RenameText(rig.sun(), "Haven")});
    rig.Drain(rig.posts);
    for (const char step : order) {
      Jobs& jobs = step == 'r'   ? rig.loads
                   : step == 'l' ? rig.results
                   : step == 's' ? rig.commits
                                 : rig.committed;
      ASSERT_FALSE(jobs.empty());
      rig.Drain(jobs);
      rig.Drain(rig.posts);
    }
    rig.Settle(client);
    client.ExpectExactlyTheWorld();
    EXPECT_EQ(client.NameOf(rig.sun()), "Haven");
    EXPECT_EQ(client.Count(Message::kChanges), order == "rlsa" || order == "rsla" ? 1 : 0);
  }
}

TEST(ViewSender, AnEditReachesThoseWhoHoldItsChunkAndItsAuthorBeforeTheAck) {
  Rig rig;
  Client author(rig), near(rig), far(rig);
  author.Look(rig.spawn(), 50);
  near.Look(rig.spawn(), 50);
  far.Look(ParsePosition("1e9,0,0"), 50);
  rig.Settle(author, near, far);
  author.log.clear();
  author.Edit({RenameText(rig.sun(), "Haven")});
  rig.Settle(author, near, far);
  ASSERT_EQ(author.log.size(), 2);
  EXPECT_EQ(author.log[0].changes().author(), "red");
  EXPECT_EQ(author.log[1].edit_ack().first_sequence(), 1);
  EXPECT_EQ(near.NameOf(rig.sun()), "Haven");
  EXPECT_EQ(far.Count(Message::kChanges), 0);
}

TEST(ViewSender, AClientThatResumesGetsOnlyWhatChangedUnlessTheHistoryIsAnother) {
  Rig rig;
  Client client(rig), editor(rig);
  client.Look(rig.spawn(), 100);
  rig.Settle(client);
  client.Disconnect();
  editor.Edit({RenameText(rig.sun(), "Haven")});
  rig.Settle();
  for (const std::string& epoch : {rig.info().history_epoch(), std::string("another")}) {
    client.log.clear();
    client.Resume(epoch);
    client.Look(rig.spawn(), 100);
    rig.Settle(client);
    client.ExpectExactlyTheWorld();
    EXPECT_EQ(client.Count(Message::kChunkState), epoch == "another" ? client.held.size() : 1);
  }
}

TEST(ViewSender, AResumedChunkThatIsAheadOfTheCacheNeverGoesBack) {
  Rig rig;
  Client other(rig), client(rig);
  other.Look(rig.spawn(), 10);
  rig.Settle(other);
  other.Edit({RenameText(rig.sun(), "Haven")});
  rig.Drain(rig.posts);
  rig.Drain(rig.commits);
  Jobs unheard = std::exchange(rig.committed, {});
  client.Look(rig.spawn(), 10, "with_names: true");
  rig.Settle(client);
  ASSERT_EQ(client.NameOf(rig.sun()), "Haven");
  client.Resume(rig.info().history_epoch());
  client.Look(rig.spawn(), 10);
  rig.Settle(client);
  rig.Drain(unheard);
  rig.Settle(client);
  client.ExpectExactlyTheWorld();
  EXPECT_EQ(client.Count(Message::kChanges), 0);
}

TEST(ViewSender, AClientThatNeverReadsHasABoundedQueueAndCatchesUpThroughStale) {
  const StreamLimits limits{.queue_wait_bytes = 20'000, .queue_stale_bytes = 100'000};
  Rig rig(kSparseWorld, limits);
  Client sleeper(rig), editor(rig);
  sleeper.Look(rig.spawn(), 10);
  editor.Look(rig.spawn(), 10);
  rig.Settle(sleeper, editor);
  sleeper.Look(rig.spawn(), 800);
  for (char letter = 'a'; letter <= 'z'; ++letter) {
    editor.Edit({FillText(rig.sun(), 2, letter)});
    rig.Settle(editor);
  }
  EXPECT_EQ(editor.Count(Message::kChanges), 26);
  EXPECT_LT(rig.totals().chunks_loaded.get(), 300);

  sleeper.bytes = 0;
  sleeper.Read();
  EXPECT_LT(sleeper.bytes, limits.queue_stale_bytes);
  EXPECT_EQ(sleeper.Count(Message::kStale), 1);
  rig.Settle(sleeper);
  sleeper.ExpectExactlyTheWorld();
  EXPECT_GT(sleeper.held.size(), 1000);
}

TEST(ViewSender, AFastFlyerDoesNotDelayAStillPlayer) {
  const auto loads_until_complete = [](bool with_flyer) {
    Rig rig;
    Client flyer(rig), still(rig);
    still.Look(kHere, 200);
    for (double x = 1e6; !still.ranges; x += 1e6) {
      if (with_flyer) flyer.Look({FromLy(x), 0, 0}, 300);
      rig.Drain(rig.posts);
      rig.Step(rig.loads);
      rig.Drain(rig.results);
      flyer.Read();
      still.Read();
    }
    return rig.totals().chunks_loaded.get();
  };
  // They take turns, so the flyer gets half of the work and no more.
  EXPECT_LE(loads_until_complete(true), 2 * loads_until_complete(false) + 24);
}

TEST(ViewSender, WorkersGetMoreWorkWhileTheirResultsWaitBehindMessages) {
  Rig rig;
  Client client(rig);
  client.Look(kHere, 300);
  rig.Drain(rig.posts);
  const size_t at_once = rig.loads.size();
  ASSERT_GT(at_once, 0);
  client.Look(kHere, 301);
  rig.Drain(rig.posts);
  EXPECT_EQ(rig.loads.size(), at_once);

  rig.Drain(rig.loads);
  client.Look(kHere, 302);
  rig.Drain(rig.posts);
  EXPECT_EQ(rig.totals().chunks_loaded.get(), 0);
  EXPECT_EQ(rig.loads.size(), at_once);
}

TEST(ViewSender, LeavingCancelsTheWorkThatHasNotBegun) {
  Rig rig;
  Client client(rig);
  client.Look(kHere, 1000);
  client.Send("stars { centre { x: '0' y: '0' } radius_ly: 5000 }");
  rig.Drain(rig.posts);
  const size_t begun = rig.loads.size();
  ASSERT_GT(begun, 0);
  client.Disconnect();
  rig.Drain(rig.queries);
  EXPECT_TRUE(rig.results.empty());
  rig.Settle();
  EXPECT_LE(rig.totals().chunks_loaded.get(), 6 * begun);
}

TEST(Cache, AChunkIsGeneratedOnceForMany) {
  Rig rig;
  Client first(rig), second(rig), late(rig);
  first.Look(kHere, 200);
  second.Look(kHere, 200);
  rig.Settle(first, second);
  late.Look(kHere, 200);
  rig.Settle(late);
  late.ExpectExactlyTheWorld();
  EXPECT_EQ(rig.totals().chunks_loaded.get(), late.held.size());
  EXPECT_EQ(rig.totals().chunks_sent.get(), 3 * late.held.size());
}

TEST(Cache, KeepsWithinItsBoundEvenIfThatIsZero) {
  for (const size_t bound : {0, 50'000}) {
    Rig rig(kSparseWorld, {.cache_bytes = bound});
    Client client(rig);
    client.Look(kHere, 300);
    size_t most = 0;
    while (rig.StepAny() || client.Read()) {
      // Until its waiters have had their turns, a new chunk is charged to its account.
      if (rig.posts.empty()) most = std::max(most, rig.hub.cache().bytes());
    }
    client.ExpectExactlyTheWorld();
    EXPECT_LE(most, bound);
    EXPECT_GE(most, bound / 2);
    EXPECT_LT(rig.totals().chunks_loaded.get(), 2 * client.held.size());
  }
}

TEST(ViewSender, FeaturesComeFromFartherThanStarsAndCanBeRenamed) {
  Rig rig("");
  Client client(rig);
  client.Look(rig.spawn(), 50);
  rig.Settle(client);
  client.ExpectExactlyTheWorld();
  double farthest_star = 0;
  for (int tier = 0; rig.info().tiers(tier).content() == kStarsContent; ++tier)
    farthest_star = client.ranges->range_ly(tier);
  std::string feature, galaxy;
  for (const Message& message : client.log) {
    for (const v1::Object& object : message.chunk_content().objects()) {
      if (Length(PositionOf(object) - rig.spawn()) > farthest_star)
        (object.kind() == kGalaxyKind ? galaxy : feature) = object.id();
    }
  }
  client.Edit({RenameText(feature, "The Veil"), RenameText(galaxy, "Yonder")});
  rig.Settle(client);
  EXPECT_EQ(client.NameOf(feature), "The Veil");
  EXPECT_EQ(client.NameOf(galaxy), "Yonder");
}

TEST(ViewSender, StreamsUpToTheWorldsEdgeAndNothingPastIt) {
  Rig rig;
  const Ticks limit = ParseLy(rig.info().limit_ly());
  for (const Ticks edge : {limit, -limit}) {
    Client client(rig);
    client.Look({edge, edge, edge}, 200);
    rig.Settle(client);
    client.ExpectExactlyTheWorld();
    EXPECT_GT(client.Stars(), 0);
    for (const auto& [key, chunk] : client.held) {
      EXPECT_TRUE(chunk.content.empty() || rig.world.generator().stars().bounds().Contains(
                                               ChunkBounds(rig.info(), key).low));
    }
  }
}

TEST(ViewSender, AFlatWorldHasOneLayerOfChunks) {
  Rig rig("galaxy.dimensions = 2");
  Client client(rig);
  client.Look(rig.spawn(), 300);
  rig.Settle(client);
  client.ExpectExactlyTheWorld();
  EXPECT_GT(client.Stars(), 100);
  for (const auto& [key, chunk] : client.held) {
    ASSERT_EQ(key.cell[2], 0);
    for (const v1::ChunkContent& part : chunk.content)
      EXPECT_EQ(std::ranges::count(part.stars().z(), 0), part.stars().x_size());
  }
}

// Of the tiers of stars, with every length prefix and empty chunk.
double BytesPerStar(std::string_view toml) {
  constexpr uint32_t kStarTiers = 8;
  Rig rig(toml);
  Client client(rig);
  client.Look(rig.spawn(), 200);
  rig.Settle(client);
  double bytes = 0;
  double stars = 0;
  for (const Message& message : client.log) {
    const v1::ChunkKey& key =
        message.has_chunk_state() ? message.chunk_state().key() : message.chunk_content().key();
    if (key.tier() >= kStarTiers) continue;
    bytes += static_cast<double>(message.ByteSizeLong() + 2);
    stars += message.chunk_content().stars().x_size();
  }
  return bytes / stars;
}

TEST(ViewSender, AViewTakesAtMost16BytesAStar) {
  EXPECT_LE(BytesPerStar(""), 16);
  EXPECT_LE(BytesPerStar(R"(galaxy = {shape = "uniform", density_per_ly3 = 0.0035}
                            stars = {min_distance_ly = 2, interference_ly = 4})"),
            16);
}

TEST(ViewSender, NamesComeOnlyOnRequest) {
  Rig rig;
  for (const bool with_names : {false, true}) {
    Client client(rig);
    client.Look(kHere, 10, with_names ? "with_names: true" : "");
    rig.Settle(client);
    EXPECT_GT(client.Stars(), 0);
    for (const Message& message : client.log) {
      const v1::StarColumns& stars = message.chunk_content().stars();
      EXPECT_EQ(stars.name_size(), with_names ? stars.x_size() : 0);
    }
  }
}

TEST(Scanning, FollowsASystemThroughEditsAnAbsenceAndTheCache) {
  Rig rig(kDenseWorld);
  Client scanner(rig), editor(rig), late(rig);
  const auto look = [&](Client& client) { client.Look(rig.spawn(), 0, "scan_ly: 20"); };
  const auto move = [&](double ly) {
    return fmt::format("target: '{}' move {{ position {} }}", rig.sun(),
                       PositionText(rig.spawn() + Vec3{ly, 0, 0}));
  };
  look(scanner);
  editor.Edit({RenameText(rig.info().spawn().planet(), "Home"), move(9)});
  rig.Settle(scanner, editor);
  scanner.ExpectExactlyTheWorld();
  EXPECT_EQ(scanner.NameOf(rig.info().spawn().planet()), "Home");

  // Nobody watches these chunks now, but they are still cached.
  scanner.Disconnect();
  editor.Edit({move(-9), RenameText(rig.sun(), "Haven")});
  rig.Settle(editor);
  scanner.Resume(rig.info().history_epoch());
  look(scanner);
  look(late);
  rig.Settle(scanner, late);
  scanner.ExpectExactlyTheWorld();
  late.ExpectExactlyTheWorld();
}

TEST(Scanning, ShrinksToOneSystemForEach400StarsOfTheBudget) {
  Rig rig(kDenseWorld);
  Client client(rig);
  client.Look(rig.spawn(), 0, "scan_ly: 50 star_budget: 80000");
  rig.Settle(client);
  int systems = 0;
  for (const auto& [key, chunk] : client.held) {
    for (const v1::ChunkContent& part : chunk.content) systems += part.systems_size();
  }
  EXPECT_TRUE(client.ranges->shrunk());
  EXPECT_NEAR(systems, 200, 60);
}

}  // namespace
}  // namespace farfield
