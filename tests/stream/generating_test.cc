// Clients that generate for themselves.

#include <gmock/gmock.h>

#include <random>

#include "tests/stream/rig.h"

namespace farfield {
namespace {

constexpr std::string_view kGenerates =
    "hello { protocol_version: 1 player: 'red' generator_library: 1 token: 'player' }";
constexpr std::string_view kStreams =
    "hello { protocol_version: 1 player: 'red' token: 'player' packed_stars: true }";
constexpr std::string_view kSecretSeed = "\nsecret_seed = 'what no player may know'";
constexpr std::string_view kGameTables = R"toml(
names = { syllables = ['ña', 'żu', 'ko', 'éli', 'ra', 'øm', 'ti', 'ván'] }
realm = [{ name = 'Core', centre = 'spawn', radius_ly = 90 }]
trait = [
  { name = 'rich', where = 'kind = star', chance = 0.3, properties = { ore = [1, 900] }, hidden_properties = { gold = [1, 900] } },
  { name = 'lair', where = 'kind = planet', chance = 0.3, hidden = true },
]
site = [
  { kind = 'wreck', place = 'space', density = 2e-6, min_distance_ly = 4, hidden_properties = { trap = [0, 99999] } },
  { kind = 'station', place = 'orbit', where = 'kind = planet', chance = 0.3 },
  { kind = 'deposit', place = 'ground', density = 900, properties = { ore = [100, 500] } },
])toml";

class Generating : public testing::Test {
 protected:
  Generating() : rig_(fmt::format("{}{}{}", kSmallPlanets, kSecretSeed, kGameTables)) {
    rig_.hub.Open(Admission(Role::kNone, Tokens([this](std::string_view token) {
                              Access access{
                                  .player = "red", .role = Role::kEdit, .expires_ms = INT64_MAX};
                              if (token == "admin") access.role = Role::kAdmin;
                              if (token == "confined")
                                access.region = Box::Around(rig_.spawn(), 100);
                              if (token == "no scans") access.requests = {"view", "surface"};
                              return access;
                            })));
  }

  void Share() { rig_.world.generated().revisions().ShareRecipe(); }

  static std::map<ChunkKey, std::string> Holdings(const Client& client) {
    std::map<ChunkKey, std::string> all;
    for (const auto& [key, chunk] : client.held) {
      std::string& text = all[key] = std::to_string(chunk.revision);
      for (const v1::ChunkContent& part : chunk.content) text += StableBytes(part);
      for (const auto& [id, object] : chunk.objects) text += StableBytes(object);
      for (const auto& [index, tile] : chunk.tiles) text += StableBytes(tile);
    }
    return all;
  }

  Rig rig_;
};

TEST_F(Generating, HoldsWhatAStreamedClientDoesThroughMovesEditsAndRevisions) {
  Share();
  Client local(rig_, kGenerates), streamed(rig_, kStreams),
      admin(rig_, "hello { protocol_version: 1 token: 'admin' }");
  std::mt19937 random(1);
  const std::string planet = rig_.info().spawn().planet();
  for (int step = 0; step < 30; ++step) {
    const auto near = [&] { return static_cast<double>(random() % 300) - 150; };
    const Position at = rig_.spawn() + Vec3{near(), near(), near()};
    const std::string more = fmt::format(
        "scan_ly: 40 with_names: {} {}", step / 4 % 2 == 1,
        step % 10 < 6
            ? ""
            : fmt::format("surface {{ at {{ x: {} y: 400 }} distance_tiles: 90 }}", step * 20));
    for (Client* client : {&local, &streamed}) client->Look(at, 120, more);
    admin.Edit({StationText(fmt::format("o-{}", step), at),
                TilesText(planet, step * 20, 400, "ground: 'sand'")});
    if (step == 17)
      admin.Edit(
          {R"(target: 'galaxy' revise_galaxy { toml: "site = [{ kind = 'ruin', place = 'ground', density = 900 }]" })"});
    rig_.Settle(local, streamed, admin);
    ASSERT_TRUE(local.ranges && streamed.ranges) << step;
    EXPECT_EQ(StableBytes(*local.ranges), StableBytes(*streamed.ranges));
    ASSERT_TRUE(Holdings(local) == Holdings(streamed)) << step;
  }
  EXPECT_EQ(admin.Count(v1::ServerMessage::kError), 0);
  EXPECT_EQ(local.Count(v1::ServerMessage::kRevised), 1);
  EXPECT_TRUE(local.log[0].welcome().generates());
  EXPECT_LT(local.bytes * 5, streamed.bytes);
}

// Its connection writes only while something is unsent, and is not woken in the midst of a step.
TEST_F(Generating, AGenerateThatIsStillOpenCountsAsUnsent) {
  Share();
  Client local(rig_, kGenerates);
  local.Look(rig_.spawn(), 60);
  rig_.Settle(local);
  local.Look(rig_.spawn() + Vec3{0.001, 0, 0}, 60);
  while (rig_.StepAny()) continue;
  EXPECT_GT(local.session->unsent_bytes(), 0);
  EXPECT_EQ(local.Read(), 1);
  EXPECT_TRUE(local.ranges);
}

TEST_F(Generating, IsOnlyForThoseWhoMaySeeAllThatTheSeedShows) {
  const auto is_offered = [&](std::string_view token) {
    Client client(
        rig_,
        fmt::format("hello {{ protocol_version: 1 generator_library: 1 token: '{}' }}", token));
    rig_.Settle(client);
    EXPECT_TRUE(client.log.at(0).has_welcome());
    return client.log.at(0).welcome().generates();
  };
  EXPECT_FALSE(is_offered("player"));
  Share();
  EXPECT_TRUE(is_offered("player"));
  EXPECT_FALSE(is_offered("confined"));
  EXPECT_FALSE(is_offered("no scans"));
}

TEST_F(Generating, EndsWhenANewTokenMayNotSeeAll) {
  Share();
  Client client(rig_, kGenerates);
  client.Send("renew { token: 'confined' }");
  client.Look(rig_.spawn(), 60);
  while (rig_.StepAny()) continue;
  size_t chunks = 0;
  for (v1::ServerMessage message; const Frame frame = client.session->Take();) {
    ASSERT_TRUE(message.ParseFromString(*frame));
    EXPECT_FALSE(message.has_generate());
    chunks += message.has_chunk_state();
  }
  EXPECT_GT(chunks, 0);
}

TEST_F(Generating, TheRecipeHasNothingHiddenAndAnAdminIsStillShownIt) {
  Share();
  const std::string recipe = rig_.world.generated().revisions().recipe()->bytes;
  EXPECT_THAT(recipe, testing::HasSubstr("wreck"));
  for (const char* secret : {"gold", "lair", "trap", "no player"})
    EXPECT_THAT(recipe, testing::Not(testing::HasSubstr(secret)));
  Client admin(rig_, "hello { protocol_version: 1 generator_library: 1 token: 'admin' }");
  admin.Look(rig_.spawn(), 200);
  rig_.Settle(admin);
  EXPECT_TRUE(std::ranges::any_of(Holdings(admin), [](const auto& chunk) {
    return chunk.second.find("trap") != std::string::npos;
  }));
}

TEST(SecretSeed, DrawsBySipHash) {
  // The published value for the key 00 01 ... 0f and the message 00 01 ... 07.
  EXPECT_EQ(Secret(0x0706050403020100, 0x0f0e0d0c0b0a0908).Draw(0x0706050403020100),
            0x93f5f5799a932462);
}

TEST(SecretSeed, MovesAllThatIsHiddenAndNothingElse) {
  const auto content = [](std::string_view secret, Hidden hidden) {
    const StoredWorld stored(fmt::format("{}{}{}", kSmallPlanets, secret, kGameTables));
    const Generator& generator = stored.world.generator();
    std::vector<uint64_t> digests;
    for (const std::string_view what : {kSystemsContent, kSitesContent}) {
      uint64_t& digest = digests.emplace_back();
      for (uint32_t tier = 0; tier < generator.tiers().size(); ++tier) {
        for (int x = 0; x < 400 && generator.tiers()[tier].content == what; ++x)
          digest += EncodeSpaceChunk(generator, tier, {x, 0, 0}, false, hidden).Digest();
      }
    }
    return digests;
  };
  EXPECT_EQ(content("", Hidden::kLeftOut), content(kSecretSeed, Hidden::kLeftOut));
  EXPECT_THAT(content("", Hidden::kIncluded),
              testing::Pointwise(testing::Ne(), content(kSecretSeed, Hidden::kIncluded)));
}

TEST(SecretSeed, TheSeedIsNotGivenAwayWhereItWouldShowWhatIsHidden) {
  const auto refusal = [](std::string_view toml) -> std::string {
    try {
      StoredWorld(toml).world.generated().revisions().ShareRecipe();
      return "";
    } catch (const Error& error) {
      return error.what();
    }
  };
  EXPECT_THAT(refusal(fmt::format("{}{}", kSparseWorld, kGameTables)),
              testing::HasSubstr("secret_seed"));
  EXPECT_THAT(refusal(fmt::format("{}{}\n{}", kSparseWorld, kSecretSeed,
                                  "trait = [{ name = 'lair', where = 'kind = star', hidden = true "
                                  "}, { name = 'smoke', where = 'trait = lair' }]")),
              testing::HasSubstr("depends on a hidden trait"));

  StoredWorld plain(kSparseWorld);
  plain.world.generated().revisions().ShareRecipe();
  const EditOutcome outcome = plain.Commit(
      "red",
      plain.Batch(
          {R"(target: 'galaxy' revise_galaxy { toml: "trait = [{ name = 'lair', where = 'kind = star', hidden = true }]" })"}));
  ASSERT_TRUE(outcome.error);
  EXPECT_THAT(outcome.error->message(), testing::HasSubstr("secret_seed"));
}

}  // namespace
}  // namespace farfield
