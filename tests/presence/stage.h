#pragma once

// Presence with a clock that the test turns, and clients made of the library's own parts.

#include <gmock/gmock.h>

#include <deque>
#include <map>
#include <set>

#include "library/entity_set.h"
#include "presence/participant.h"
#include "tests/world/stored_world.h"

namespace farfield::presence {

class Stage;

// One server.
class Node final : public Presence::Host {
 public:
  Node(Stage& stage, const World& world) : presence(world, {}, accounts, *this), stage_(stage) {}

  Accounts accounts{size_t{1} << 30};
  Presence presence;

 private:
  int64_t PresenceTime() override;
  void StartBeating() override {}
  void Tick(uint64_t participant) override;

  Stage& stage_;
};

// One connection.
class Player {
 public:
  Player(Node& node, uint64_t id, Access its_access)
      : access(std::move(its_access)),
        account(node.accounts.Open(access.player, Standing::kPlayer)),
        node_(node),
        id_(id) {
    Connect();
  }

  void Connect() {
    participant_.emplace(node_.presence, id_, [this](const std::string& bytes) { Read(bytes); });
    entities.Start({});
  }
  void Disconnect() { participant_.reset(); }
  void Renew(Access next) { participant_->Renewed(std::exchange(access, std::move(next)), access); }

  // Gives the refusal, if there is one.
  std::optional<v1::Error> Send(const v1::ClientMessage& message) {
    return Thrown([&] {
      const auto [unknown, renewals] = participant_->LookupsFor(message);
      for (const AnchorName& frame : renewals)
        FoundAnchors(node_.presence.world(), {frame}).Renew(node_.presence, frame, account);
      FoundAnchors(node_.presence.world(), unknown).AddTo(node_.presence, access, account);
      participant_->Handle({id_, access, account, address_}, message);
    });
  }
  std::optional<v1::Error> Send(const std::string& text) {
    return Send(Parse<v1::ClientMessage>(text));
  }
  // These must succeed.
  void Do(const std::string& text) {
    const std::optional<v1::Error> error = Send(text);
    EXPECT_FALSE(error) << error->message();
  }
  void Publish(const v1::Entity& entity) {
    v1::ClientMessage message;
    *message.mutable_publish()->add_entities() = entity;
    const std::optional<v1::Error> error = Send(message);
    EXPECT_FALSE(error) << error->message();
  }

  void Tick() {
    if (participant_) Read(participant_->Tick(access, /*has_room=*/true, /*early=*/false));
  }
  void CatchUp() {
    reads = true;
    participant_->Acknowledge(UINT32_MAX);
  }

  // Each is the player, and then the id.
  std::set<std::string> Seen() const {
    std::set<std::string> names;
    for (const auto& [key, track] : entities.tracks()) names.insert(key.first + key.second);
    return names;
  }
  const client::Entity& Other(const std::string& player) const {
    return entities.tracks().at({player, ""});
  }

  Access access;
  const AccountPtr account;
  // Otherwise it acknowledges nothing.
  bool reads = true;
  int nearbys = 0;
  // Such as "+ada", "-ada", "ada state" and "ada: hello".
  std::vector<std::string> heard;
  std::optional<v1::EntityList> list;
  const client::Events events{
      .entered = [this](const client::Entity& one) { heard.push_back('+' + one.player()); },
      .state_changed =
          [this](const client::Entity& one) { heard.push_back(one.player() + ' ' + one.state()); },
      .left = [this](const client::Entity& one) { heard.push_back('-' + one.player()); },
      .signal =
          [this](const v1::Signal& one) { heard.push_back(one.player() + ": " + one.data()); },
      .missed_signals = [this] { heard.emplace_back("missed"); }};
  client::EntitySet entities{events};

 private:
  void Read(const std::string& bytes) {
    v1::ServerMessage message;
    ASSERT_TRUE(message.ParseFromString(bytes));
    if (message.has_entities()) list = message.entities();
    if (!message.has_nearby()) return;
    ++nearbys;
    entities.Receive(message.nearby(), node_.presence.world().info().clock());
    entities.TellEvents(message.nearby());
    if (reads) participant_->Acknowledge(1);
  }

  Node& node_;
  const uint64_t id_;
  const std::string address_;
  std::optional<Participant> participant_;
};

class Stage : public testing::Test, protected StoredWorld {
 public:
  // In 2026, and at the start of a round.
  int64_t now_ms = 1'790'000'000'000;
  // Before the players, who leave them.
  std::deque<Node> nodes;
  std::deque<Player> players;

 protected:
  Stage() : StoredWorld(kSmallPlanets) { nodes.emplace_back(*this, world); }

  static Access Token(std::string player, Role role = Role::kEdit) {
    return {.player = std::move(player), .role = role, .expires_ms = INT64_MAX};
  }
  Player& Join(Access access, size_t node = 0) {
    return players.emplace_back(nodes[node], players.size() + 1, std::move(access));
  }
  Player& Join(const std::string& name, size_t node = 0) { return Join(Token(name), node); }

  virtual void AfterBeat() {}
  void Pass(int64_t ms) {
    for (const int64_t end = now_ms + ms; now_ms < end; AfterBeat()) {
      now_ms += kBeatMs;
      for (Node& node : nodes) node.presence.Beat();
    }
  }

  // The text form of a Place, and of a Publish.
  static std::string In(std::string_view frame, std::string_view id, double x, double y = 0) {
    return fmt::format("place {{ frame: '{}' id: '{}' position {{ x: '{}' y: '{}' }} }}", frame, id,
                       x, y);
  }
  static std::string At(double x) { return In("", "", x); }
  static std::string Be(std::string_view entity) {
    return fmt::format("publish {{ entities {{ {} }} }}", entity);
  }

  const std::string star_ = world.info().spawn().star();
  const std::string planet_ = world.info().spawn().planet();
};

inline int64_t Node::PresenceTime() { return stage_.now_ms; }
inline void Node::Tick(uint64_t participant) { stage_.players[participant - 1].Tick(); }

}  // namespace farfield::presence
