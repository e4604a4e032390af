// Clients move, edit, stall and reconnect at random while the jobs of two network threads and the
// workers run in random order. FARFIELD_SIMULATIONS sets the number of runs, and
// FARFIELD_SIMULATION_SEED the first seed.

#include <random>

#include "tests/stream/rig.h"
#include "tests/wire/content.h"

namespace farfield {
namespace {

class Simulation {
 public:
  explicit Simulation(uint64_t seed)
      : random_(seed),
        flat_(seed % 4 == 3),
        rig_(flat_ ? "galaxy = { shape = 'uniform', dimensions = 2, density_per_ly3 = 0.001 }"
                   : kSparseWorld,
             Limits(seed)) {
    for (const v1::ChunkContent& part : ContentOf(rig_.world.generator(), {}, false)) {
      for (int row = 0; row < std::min(part.stars().x_size(), 6); ++row)
        targets_.push_back(StarAt(rig_.info(), {}, part.stars(), row).id());
    }
    for (int i = 0; i < 4; ++i) targets_.push_back(fmt::format("o-{}", i));
    for (int i = 0; i < 4; ++i) {
      rig_.shard = i / 2;
      Client& client = clients_.emplace_back(
          rig_, fmt::format("hello {{ protocol_version: 1 credit_bytes: {} packed_stars: {} }}",
                            i % 2 * 500, i % 3 == 0));
      client.on_change = [this](const Client::Chunk& chunk, const v1::ChunkChange& change) {
        // The change follows directly on what the client had: none was skipped.
        const ChunkKey key = FromProto(change.key());
        const uint64_t earlier = earlier_.at({key, change.revision()});
        EXPECT_TRUE(chunk.revision == earlier ||
                    (chunk.revision == 0 && emptied_.contains({key, earlier})));
        ++changes_;
      };
      Look(client, Somewhere());
    }
    // Knows every change before the hub does.
    rig_.on_commit = [this](const EditOutcome& outcome) {
      for (const v1::ChunkChange& change : outcome.changes.chunks()) {
        const ChunkKey key = FromProto(change.key());
        earlier_[{key, change.revision()}] = std::exchange(newest_[key], change.revision());
        if (rig_.store->ReadChunk(key).revision() == 0) emptied_.emplace(key, change.revision());
      }
    };
  }

  // Returns how many changes the clients saw.
  int Run() {
    Client follower(rig_);
    follower.Send("follow {}");
    for (int round = 0; round < 2 && !testing::Test::HasFailure(); ++round) {
      for (int step = 0; step < 2000; ++step) {
        Act(clients_[Below(clients_.size())]);
        if (Below(50) == 0) follower.Read();
      }
      rig_.Settle(clients_[0], clients_[1], clients_[2], clients_[3], follower);
      for (int race = 0; race < 3; ++race) Race(clients_[Below(clients_.size())]);
      for (Client& client : clients_) client.ExpectExactlyTheWorld();
    }
    rig_.Settle(follower);
    uint64_t sequence = 0;
    for (const v1::ServerMessage& message : follower.log) {
      for (const v1::LogRecord& record : message.log_page().records())
        EXPECT_EQ(record.sequence(), ++sequence);
    }
    EXPECT_EQ(sequence, rig_.world.head());
    return changes_;
  }

 private:
  static StreamLimits Limits(uint64_t seed) {
    StreamLimits limits;
    limits.cache_bytes = std::array<size_t, 3>{limits.cache_bytes, 40'000, 0}[seed % 3];
    if (seed % 2 == 1) {
      limits.queue_wait_bytes = 1000;
      limits.queue_stale_bytes = 1500;
    }
    return limits;
  }

  size_t Below(size_t count) { return random_() % count; }
  double Offset(int most_ly) { return static_cast<double>(Below(4 * most_ly)) / 2 - most_ly; }
  Position Near(const Position& at, int ly) {
    return at + Vec3{Offset(ly), Offset(ly), flat_ ? 0 : Offset(ly)};
  }
  Position Somewhere() { return Near({}, 200); }

  void Look(Client& client, const Position& at) {
    client.Look(at, static_cast<double>(20 + Below(80)),
                std::array{"", "", "with_names: true", "min_luminosity_solar: 1"}[Below(4)]);
  }

  std::string AnEdit() {
    const std::string& id = targets_[Below(targets_.size())];
    const std::string target = fmt::format("target: '{}' ", id);
    switch (Below(8)) {
      case 0:
        return id[0] == 'o' ? StationText(id, Somewhere()) : target + "reset {}";
      case 1:
        return id[0] == 'o' ? StationText(id, Somewhere()) : target + "destroy {}";
      case 2:
        return target + "reset {}";
      case 3:
      case 4:
        return target + "move { position " + PositionText(Somewhere()) + "}";
      case 5:
        return target + fmt::format("set_star {{ luminosity_solar: 1e{} }}", Below(7));
      default:
        return RenameText(id, std::to_string(random_()));
    }
  }

  // Edits overtake the loads for a new view, which chance alone seldom brings about.
  void Race(Client& client) {
    Look(client, {FromLy(1e9), 0, 0});
    rig_.Settle(client);
    Look(client, Near({}, 20));
    for (Jobs* jobs : {&rig_.far.posts, &rig_.posts, &rig_.far.posts, &rig_.loads})
      rig_.Drain(*jobs);
    for (int i = 0; i < 4; ++i) client.Edit({AnEdit()});
    for (Jobs* jobs : {&rig_.far.posts, &rig_.posts, &rig_.commits, &rig_.committed, &rig_.posts})
      rig_.Drain(*jobs);
    rig_.Settle(clients_[0], clients_[1], clients_[2], clients_[3]);
    client.ExpectExactlyTheWorld();
  }

  void Act(Client& client) {
    const size_t roll = Below(1000);
    if (roll < 10) {
      Look(client, Near(client.position, 40));
    } else if (roll < 16) {
      Look(client, roll == 15 ? Near({FromLy(-1e17), 0, 0}, 200) : Somewhere());
    } else if (roll < 20) {
      rig_.shard = Below(2);
      client.Resume(roll == 19 ? "another" : rig_.info().history_epoch());
      Look(client, client.position);
    } else if (roll < 24) {
      stalled_ = &client;
    } else if (roll < 70) {
      client.Edit(roll < 60 ? std::vector{AnEdit()} : std::vector{AnEdit(), AnEdit()});
    } else if (roll < 300) {
      if (&client != stalled_) client.Read(1 + static_cast<int>(Below(40)));
    } else if (roll < 550) {
      rig_.Step(Below(3) > 0 ? rig_.posts : rig_.far.posts);
    } else if (roll < 650) {
      rig_.Step(roll < 600 ? rig_.commits : rig_.committed);
    } else {
      rig_.Step(roll < 800 ? rig_.loads : roll < 830 ? rig_.queries : rig_.results, random_());
    }
  }

  std::mt19937_64 random_;
  const bool flat_;
  Rig rig_;
  std::deque<Client> clients_;
  const Client* stalled_ = nullptr;
  std::vector<std::string> targets_;
  // The revision that each chunk had before each of its changes, and has now.
  std::map<std::pair<ChunkKey, uint64_t>, uint64_t> earlier_;
  std::map<ChunkKey, uint64_t> newest_;
  std::set<std::pair<ChunkKey, uint64_t>> emptied_;
  int changes_ = 0;
};

uint64_t FromEnvironment(const char* name, uint64_t otherwise) {
  const char* text = std::getenv(name);
  return text ? std::stoull(text) : otherwise;
}

TEST(Simulation, EveryClientEndsWithTheServersWorldAndSeesEachChangeOnceInOrder) {
  const uint64_t first = FromEnvironment("FARFIELD_SIMULATION_SEED", 0);
  const uint64_t runs = FromEnvironment("FARFIELD_SIMULATIONS", 12);
  int changes = 0;
  for (uint64_t seed = first; seed < first + runs && !HasFailure(); ++seed) {
    SCOPED_TRACE(fmt::format("replay with FARFIELD_SIMULATION_SEED={}", seed));
    EXPECT_NO_THROW(changes += Simulation(seed).Run());
  }
  EXPECT_GT(changes, 10 * runs);
}

}  // namespace
}  // namespace farfield
