// What one node hears from another over NATS.

#include "tests/fuzz/targets.h"
#include "tests/presence/stage.h"

namespace farfield {
namespace {

// One node, whose players watch in every frame.
class RelayStage final : public presence::Stage, presence::Bus {
 public:
  // What it tells other nodes while its players move, signal, ask and leave.
  Texts Sent() {
    Start();
    for (presence::Player& player : players) player.Do("signal { to: 'group:guild' data: 'd' }");
    players[0].Do("signal { kind: 'shot' }");
    players[0].Do("locate { frame: 'system' id: 'spawn' centre { x: '0' y: '0' } range: 9 }");
    players[1].Do("publish { withdrawn {} }");
    Pass(20);
    Hear(
        Parse<v1::Relayed>("node: 1 questions { number: 1 query { player: 'p0' } "
                           "access { role: 'admin' } }"));
    return sent_;
  }

  void Take(const v1::Relayed& message) {
    Start("q");
    Hear(v1::Relayed());
    players[0].Do("locate {}");
    Hear(message);
    Pass(250);
    // The second is a move.
    v1::Relayed later = message;
    for (v1::Relayed::Item& item : *later.mutable_items()) {
      item.set_serial(item.serial() + 1);
      item.set_version(item.version() + 1);
      item.mutable_entity()->set_time_ms(now_ms);
    }
    Hear(later);
    Pass(100);
    players[0].Do("locate { centre { x: '0' y: '0' } }");
    for (presence::Player& player : players) player.Disconnect();
    do {
      now_ms += 3'600'001;
    } while (nodes[0].presence.Beat() && now_ms < kStartMs + int64_t{9} * 3'600'001);
    Require(nodes[0].presence.entities().empty(), "a silent node's entities leave");
  }

 private:
  static constexpr int64_t kStartMs = 1'790'000'000'000;

  void Start(const std::string& prefix = "p") {
    players.clear();
    nodes.clear();
    sent_.clear();
    now_ms = kStartMs;
    nodes.emplace_back(*this, world).presence.Connect(*this);
    for (const std::string& place :
         {At(0), In("system", star_, 1e9), In("body", planet_, 1e7), In("surface", planet_, 3)}) {
      Access access = Token(prefix + std::to_string(players.size()), Role::kAdmin);
      access.groups = {"group:guild"};
      presence::Player& player = Join(std::move(access));
      player.Do(Be(place + " velocity: [1, 2] facing: 1 state: 's'"));
      player.Do("watch {}");
    }
  }

  void Hear(const v1::Relayed& message) { nodes[0].presence.relay()->Hear(message); }

  bool connected() const override { return true; }
  void Publish(std::string /*subject*/, std::string bytes) override {
    sent_.push_back(std::move(bytes));
  }
  void Subscribe(std::string /*subject*/) override {}
  void Unsubscribe(std::string /*subject*/) override {}
  void TestBody() override {}

  Texts sent_;
};

RelayStage& SharedStage() {
  static RelayStage stage;
  return stage;
}

}  // namespace

std::vector<FuzzTarget> RelayTargets() {
  return {{"relay", [] { return SharedStage().Sent(); },
           [](std::string_view bytes) { SharedStage().Take(MessageIn<v1::Relayed>(bytes)); }}};
}

}  // namespace farfield
