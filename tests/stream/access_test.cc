#include <random>

#include "core/now.h"
#include "tests/stream/rig.h"

namespace farfield {
namespace {

using std::chrono::milliseconds;

constexpr std::string_view kSecret =
    "set_properties { set { key: 'k' value { text: 'x' visibility: VISIBILITY_OWNER } } }";

// A token is its player's name, and one that starts with "fenced" is limited to `region`.
void TakeTokens(Rig& rig, const Box& region = {}) {
  rig.hub.Open(Admission(
      Role::kNone, Tokens([region](std::string_view token) {
        return Access{.player = std::string(token),
                      .role = token == "admin" ? Role::kAdmin : Role::kEdit,
                      .expires_ms = NowMs() + 3'600'000,
                      .region = token.starts_with("fenced") ? std::optional(region) : std::nullopt};
      })));
}

std::string HelloOf(std::string_view token) {
  return fmt::format("hello {{ protocol_version: 1 token: '{}' }}", token);
}

TEST(Rates, AnAccountHasABurstAndThenItsRate) {
  RateLimiter rates(10, "things");
  const RateLimiter::Clock::time_point start;
  const auto wait_ms = [&](const char* account, int count, int at_ms) -> int64_t {
    try {
      rates.Charge(account, count, start + milliseconds(at_ms));
      return 0;
    } catch (const Error& limited) {
      return limited.retry_after_ms;
    }
  };
  for (int i = 0; i < 50; ++i) ASSERT_EQ(wait_ms("a", 1, 0), 0);
  EXPECT_EQ(wait_ms("a", 1, 0), 100);
  EXPECT_EQ(wait_ms("a", 1, 99), 1);
  for (int at_ms = 100; at_ms < 9000; at_ms += 100) ASSERT_EQ(wait_ms("a", 1, at_ms), 0);
  EXPECT_EQ(wait_ms("b", 1000, 0), 0);
  EXPECT_EQ(wait_ms("b", 1, 0), 95'100);
}

TEST(Rates, AccountsThatHaveRestedAreForgotten) {
  RateLimiter rates(10, "things");
  for (int i = 0; i < 20'000; ++i)
    rates.Charge(std::to_string(i), 1, RateLimiter::Clock::time_point(milliseconds(i)));
  EXPECT_LT(rates.accounts(), 2000);
}

TEST(HiddenProperties, ClientsThatAreShownTheSameShareOneFrame) {
  Rig rig;
  TakeTokens(rig);
  Client admin(rig, HelloOf("admin")), ada(rig, HelloOf("Ada")), bob(rig, HelloOf("Bob")),
      eve(rig, HelloOf("Eve"));
  for (Client* client : {&admin, &ada, &bob, &eve}) client->Look(rig.spawn(), 1);
  rig.Settle(admin, ada, bob, eve);
  const ChunkKey key = HomeChunk(rig.info(), *rig.world.Find(rig.sun()));
  const auto expect_frames = [&](const std::string& operation, size_t count) {
    admin.Edit({fmt::format("target: '{}' {}", rig.sun(), operation)});
    while (rig.StepAny()) continue;
    v1::ChunkChange change;
    *change.add_objects() = *rig.world.Find(rig.sun());
    const EncodedChunkChange encoded(rig.world.generated(), change, false);
    std::set<Frame> pushed, states;
    for (Client* client : {&admin, &ada, &bob, &eve}) {
      pushed.insert(encoded.For(client->session->access(), nullptr));
      states.insert(rig.hub.cache().Find({key})->StateFor(client->session->access()));
    }
    admin.Read();
    EXPECT_EQ(pushed.size(), count) << operation;
    EXPECT_EQ(states.size(), count) << operation;
  };
  expect_frames("rename { name: 'Haven' }", 1);
  expect_frames(std::string(kSecret), 2);
  expect_frames("set_owner { owner: 'Ada' }", 3);
  expect_frames("set_properties { clear: 'k' }", 1);
}

TEST(Regions, AfterAnyMovesAClientHoldsExactlyTheObjectsInside) {
  Rig rig;
  const Box region = Box::Around(rig.spawn(), 20);
  TakeTokens(rig, region);
  Client admin(rig, HelloOf("admin")), fenced(rig, HelloOf("fenced"));
  std::mt19937 random(8);
  std::map<std::string, Position> ships;
  fenced.Look(rig.spawn(), 100);
  for (int round = 0; round < 300; ++round) {
    const std::string id = fmt::format("o-{}", random() % 12);
    Vec3 offset;
    for (double& part : offset) part = static_cast<double>(random() % 60) - 30;
    const Position to = rig.spawn() + offset;
    std::string operation =
        fmt::format("{} position {} }}", ships.contains(id) ? "move {" : "create { kind: 'ship'",
                    PositionText(to));
    if (!ships.insert_or_assign(id, to).second && random() % 5 == 0) {
      operation = "destroy {}";
      ships.erase(id);
    }
    admin.Edit({fmt::format("target: '{}' {}", id, operation)});
    rig.Settle(admin, fenced);
    if (round % 20 == 0) {
      fenced.Resume(rig.info().history_epoch());
      fenced.Look(rig.spawn(), 100);
      rig.Settle(admin, fenced);
    }
    std::map<std::string, Position> held, inside = ships;
    std::erase_if(inside, [&](const auto& ship) { return !region.Contains(ship.second); });
    for (const auto& [key, chunk] : fenced.held) {
      for (const auto& [name, object] : chunk.objects) held[name] = PositionOf(object);
    }
    ASSERT_TRUE(held == inside) << "round " << round;
  }
}

}  // namespace
}  // namespace farfield
