// Who sees whom, on one node and on several, against a search of every pair.
// FARFIELD_SIMULATION_SEED chooses other moves.

#include <cstdlib>
#include <random>

#include "queries/scan.h"
#include "tests/presence/stage.h"

namespace farfield::presence {
namespace {

struct Wire final : Bus {
  bool connected() const override { return up; }
  void Publish(std::string subject, std::string bytes) override {
    if (up) sent.emplace_back(std::move(subject), std::move(bytes));
  }
  void Subscribe(std::string subject) override { subjects.insert(std::move(subject)); }
  void Unsubscribe(std::string subject) override { subjects.erase(subject); }

  static bool Matches(std::string_view pattern, std::string_view subject) {
    if (pattern.ends_with('>') || pattern.ends_with('*'))
      return subject.starts_with(pattern.substr(0, pattern.size() - 1));
    return pattern == subject;
  }

  bool up = true;
  std::set<std::string> subjects;
  std::vector<std::pair<std::string, std::string>> sent;
};

class Crowd : public Stage {
 protected:
  struct Truth {
    // Its frame is one of five: space, two systems, a body and a surface. Otherwise it is nowhere.
    int frame = -1;
    Vec3 at{};
    bool hidden = false;
    uint32_t count = 0;
  };

  void AddNodes(size_t count) {
    while (nodes.size() < count) nodes.emplace_back(*this, world);
    for (Node& node : nodes) node.presence.Connect(wires_.emplace_back());
  }

  // Once for each subscription that matches, as NATS does.
  void AfterBeat() override {
    for (size_t from = 0; from < wires_.size(); ++from) {
      for (const auto& [subject, bytes] : std::exchange(wires_[from].sent, {})) {
        v1::Relayed message;
        ASSERT_TRUE(message.ParseFromString(bytes));
        for (size_t to = 0; to < wires_.size(); ++to) {
          for (const std::string& pattern : wires_[to].subjects) {
            if (to != from && wires_[to].up && Wire::Matches(pattern, subject))
              nodes[to].presence.relay()->Hear(message);
          }
        }
      }
    }
  }

  // In the unit of the first one's frame.
  double Distance(const Truth& from, const Truth& to) const {
    if (from.frame < 0 || to.frame < 0 || (from.frame == 4) != (to.frame == 4)) return HUGE_VAL;
    if (from.frame == 4)
      return std::hypot(std::remainder(to.at[0] - from.at[0], 2048), to.at[1] - from.at[1]);
    const Anchor seen_from(anchors_[from.frame]);
    const std::optional<Pose> pose =
        Converted({.position = Position() + to.at, .time_ms = now_ms}, Anchor(anchors_[to.frame]),
                  seen_from, world.info().clock());
    return pose ? Length(pose->position - (Position() + from.at)) : HUGE_VAL;
  }

  void Wander(Player& player, Truth& truth) {
    const auto any = [&](double size) {
      return std::uniform_real_distribution(-size, size)(random_);
    };
    if (random_() % 8 == 0) {
      truth.frame = -1;
      return player.Do("publish { withdrawn {} }");
    }
    if (truth.frame < 0 || random_() % 3 == 0) truth.frame = static_cast<int>(random_() % 5);
    // Space is round the corner of eight cells, and the ground round the wrap.
    const double size = std::array{80.0, 1e12, 1e12, 3e11, 60.0}[truth.frame];
    truth.at = {any(size), any(size), any(size)};
    if (truth.frame == 4) truth.at = {truth.at[0], truth.at[1] + 100, 0};
    truth.hidden = !player.access.groups.empty() && random_() % 3 == 0;
    v1::Entity entity;
    entity.mutable_place()->set_frame(anchors_[truth.frame].frame());
    entity.mutable_place()->set_id(anchors_[truth.frame].id());
    SetPose({Position() + truth.at}, entity);
    if (truth.hidden) entity.set_visible_to("group:red");
    player.Publish(entity);
  }

  // What it sees must be a fixed point of the rule: the nearest, with the margin for those in
  // sight.
  void Judge(size_t eye, const std::vector<Truth>& truths) {
    const Truth& own = truths[eye];
    const double range = own.frame == 0 ? 70 : own.frame == 4 ? 40 : 1e12;
    const std::set<std::string> seen = players[eye].Seen();
    std::vector<std::pair<double, std::string>> ranked;
    for (size_t other = 0; other < truths.size(); ++other) {
      const std::string& name = players[other].access.player;
      const double distance = Distance(own, truths[other]) / (seen.contains(name) ? kMargin : 1);
      if (other != eye && distance <= range &&
          (!truths[other].hidden || !players[eye].access.groups.empty()))
        ranked.emplace_back(distance, name);
    }
    std::ranges::sort(ranked);
    ranked.resize(std::min<size_t>(ranked.size(), own.count));
    std::set<std::string> expected;
    for (const auto& [distance, name] : ranked) expected.insert(name);
    ASSERT_EQ(seen, expected) << "for " << eye << " in frame " << own.frame;
    pairs_ += seen.size();
  }

  void Simulate(int64_t settle_ms) {
    Apply(
        {"target: 'o-sun' create { kind: 'star' position { x: '9' y: '9' } star { spectral_type: "
         "'G2V' } }"});
    const v1::System home = ScanStar(world, *world.Find(star_));
    anchors_ = {{},
                client::AnchorOf(ScanStar(world, *world.Find("o-sun"))),
                client::AnchorOf(home),
                client::AnchorOf(home, planet_),
                client::AnchorOfSurface(planet_, 2048)};
    std::vector<Truth> truths(150);
    for (size_t n = 0; n < truths.size(); ++n) {
      Access access = Token(fmt::format("p{}", n));
      if (n % 3 == 0) access.groups = {"group:red"};
      truths[n].count = 1 + random_() % 20;
      Join(access, n % nodes.size())
          .Do(fmt::format("watch {{ count: {} hz: {} range_ly: 70 range_m: 1e12 range_tiles: 40 }}",
                          truths[n].count, 5 + n % 10));
    }
    for (int round = 0; round < 12; ++round) {
      for (size_t n = 0; n < truths.size(); ++n) {
        if (round == 0 || random_() % 3 == 0) Wander(players[n], truths[n]);
        if (n % 10 == 0) Pass(10);
      }
      Pass(settle_ms);
      for (size_t n = 0; n < truths.size(); ++n) ASSERT_NO_FATAL_FAILURE(Judge(n, truths)) << round;
    }
    EXPECT_GT(pairs_, 5000);
  }

  std::deque<Wire> wires_;
  std::vector<v1::Anchor> anchors_;
  size_t pairs_ = 0;
  const char* const seed_ = std::getenv("FARFIELD_SIMULATION_SEED");
  std::mt19937 random_{seed_ ? static_cast<uint32_t>(std::stoul(seed_)) : 1};
};

TEST_F(Crowd, EachSeesWhomASearchOfEveryPairGives) { Simulate(600); }

TEST_F(Crowd, AndSoTheyDoOnThreeNodes) {
  AddNodes(3);
  Simulate(1600);
}

TEST_F(Crowd, ANodeHearsOnlyOfTheCellsThatItWatches) {
  AddNodes(2);
  Join("near", 0).Do(Be(At(1)));
  Join("far", 0).Do(Be(At(50'000)));
  Player& eye = Join("eye", 1);
  eye.Do("watch {" + At(0) + "}");
  Pass(1000);
  EXPECT_EQ(nodes[1].presence.entities().size(), 1);
  eye.Do("watch { stop: true }");
  Pass(5000);
  EXPECT_EQ(nodes[1].presence.entities().size(), 0);
  EXPECT_EQ(wires_[1].subjects.size(), 2);
}

TEST_F(Crowd, ABackendOnAnotherNodeHasTheLastWordOnAnAvatar) {
  AddNodes(2);
  Access slow = Token("ada");
  slow.speed = {.ly = 1};
  Player& ada = Join(slow, 1);
  Player& backend = Join(Token("backend", Role::kAdmin), 0);
  ada.Do(Be(At(0)));
  ada.Do("watch {}");
  Pass(100);
  backend.Do(Be(At(50'000) + "player: 'ada'"));
  backend.Do(Be(At(50'001) + "id: '-npc'"));
  Pass(1500);
  EXPECT_THAT(ada.Seen(), testing::ElementsAre("ada", "backend-npc"));
  EXPECT_TRUE(IsError(ada.Send(Be(At(50'000))), ErrorCode::kForbidden, "backend"));
  backend.Do("publish { withdrawn { player: 'ada' } }");
  Pass(100);
  EXPECT_TRUE(IsError(ada.Send(Be(At(0))), ErrorCode::kForbidden, "speed"));
  ada.Do(Be(At(50'000)));
}

TEST_F(Crowd, WhatIsWithdrawnDoesNotComeBackFromAnOldConnectionOrAnOldCell) {
  AddNodes(3);
  Player& eye = Join("eye", 2);
  eye.Do("watch {" + At(0) + "}");
  Join("ada", 0).Do(Be(At(1)));
  Player& resumed = Join("ada", 1);
  for (const double side : {1, -1}) {
    Pass(1000);
    resumed.Do(Be(At(side)));
    Pass(1000);
    resumed.Do(Be(At(-side)));
    resumed.Do("publish { withdrawn {} }");
    Pass(8000);
  }
  EXPECT_THAT(eye.heard, testing::ElementsAre("+ada", "-ada", "+ada", "-ada"));
}

TEST_F(Crowd, OneSendersSignalsKeepTheirOrderAcrossGroupsAndNodes) {
  AddNodes(2);
  Access member = Token("eye");
  member.groups = {"group:0", "group:1", "group:2", "group:3"};
  Player& eye = Join(member, 1);
  eye.Do("watch {}");
  member.player = "ada";
  Player& ada = Join(member, 0);
  for (int n = 0; n < 8; ++n)
    ada.Do(fmt::format("signal {{ to: 'group:{}' data: '{}' }}", n % 4, n));
  Pass(200);
  EXPECT_EQ(eye.heard.size(), 8);
  EXPECT_TRUE(std::ranges::is_sorted(eye.heard));
}

TEST_F(Crowd, OneWhoResumesOnAnotherNodeDoesNotBlinkAndSignalsComeOnce) {
  AddNodes(3);
  Player& eye = Join("eye", 2);
  eye.Do("watch {" + At(0) + "}");
  Player& backend = Join(Token("backend", Role::kAdmin), 2);
  backend.Do("watch { from { x: '-9' y: '-9' z: '-9' } to { x: '9' y: '9' z: '9' } }");
  Player& before = Join("ada", 0);
  before.Do(Be(At(1)));
  Pass(1500);
  before.Disconnect();
  Pass(1000);
  Player& after = Join("ada", 1);
  after.Do(Be(At(2)));
  after.Do("signal { data: 'back' }");
  backend.Do("locate {}");
  Pass(8000);
  EXPECT_THAT(eye.heard, testing::ElementsAre("+ada", "ada: back"));
  EXPECT_EQ(eye.Other("ada").Newest().place().position().x(), "2");
  EXPECT_EQ(backend.list->total(), 1);
  EXPECT_FALSE(backend.list->partial());

  wires_[1].up = false;
  backend.Do("locate {}");
  Pass(3600);
  EXPECT_THAT(eye.Seen(), testing::IsEmpty());
  EXPECT_TRUE(backend.list->partial());
}

}  // namespace
}  // namespace farfield::presence
