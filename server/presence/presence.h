#pragma once

// Who is where on this node, and on others as far as anyone here is watching. It knows no sockets
// and stores nothing. It belongs to the hub's thread, and must outlive its participants.

#include <absl/container/flat_hash_map.h>

#include <deque>
#include <functional>
#include <memory>
#include <queue>
#include <string>

#include "access/rates.h"
#include "presence/index.h"
#include "presence/limits.h"
#include "presence/locate.h"
#include "presence/relay.h"
#include "presence/speed.h"

namespace farfield::presence {

// How often Beat is due.
inline constexpr int64_t kBeatMs = 10;

struct Totals {
  // Entities' moves and whole states that were sent to watchers, and the bytes of those messages.
  uint64_t updates = 0;
  uint64_t bytes = 0;
  uint64_t skipped_ticks = 0;
  size_t watchers = 0;
};

class Presence {
 public:
  // What runs it.
  class Host {
   public:
    virtual ~Host() = default;
    // Milliseconds since 1970. It never goes back.
    virtual int64_t PresenceTime() = 0;
    // From now on, call Beat until it returns false.
    virtual void StartBeating() = 0;
    // Call that Participant's Tick, in its account's turn, if it is still there.
    virtual void Tick(uint64_t participant) = 0;
  };

  Presence(const World& world, const Limits& limits, Accounts& accounts, Host& host);
  ~Presence();

  // Joins other nodes. The bus must outlive its use.
  void Connect(Bus& bus);
  // Starts the ticks that are due, and lets go of what has expired. Returns whether there is more
  // to come.
  bool Beat();
  // It replaces the last time for that participant, which must be no later.
  void Schedule(uint64_t participant, int64_t due_ms);

  // Null if there is none.
  EntityPtr Find(const std::string& player, const std::string& id) const;
  // Gives the entity to this claim, making it if need be. A Move must follow at once.
  EntityPtr Grant(const std::string& player, const std::string& id, const Claim& claim,
                  uint64_t owner, Hold hold);
  // Of those that the player publishes here, or lately did.
  size_t CountOf(const std::string& player) const;
  void Move(const EntityPtr& entity, const Draft& draft);
  void Remove(const EntityPtr& entity);
  // For those who see the entity or, if that is null, those whom it is to. Throws if the account
  // cannot afford it.
  void Keep(const v1::Signal& signal, Entity* entity, uint64_t sender, const AccountPtr& account);
  std::shared_ptr<Channel> ChannelOf(const std::string& name);
  // On all nodes. `done` may be called at once.
  void Ask(Question question, Inquiries::Done done);

  int64_t Now() const { return host_.PresenceTime(); }
  uint64_t NewMark() { return ++marks_; }
  uint64_t last_signal() const { return last_signal_; }
  uint64_t node() const { return node_; }
  const World& world() const { return world_; }
  const Limits& limits() const { return limits_; }
  Accounts& accounts() { return accounts_; }
  const auto& entities() const { return entities_; }
  Anchors& anchors() { return anchors_; }
  Index& index() { return index_; }
  SpeedCheck& speeds() { return speeds_; }
  Inquiries& inquiries() { return inquiries_; }
  RateLimiter& publish_rates() { return publish_rates_; }
  RateLimiter& signal_rates() { return signal_rates_; }
  Totals& totals() { return totals_; }
  // Null for a node on its own.
  Relay* relay() { return relay_.get(); }
  // For one who has given it something to do later.
  void KeepBeating();

 private:
  struct OpenChannel {
    std::shared_ptr<Channel> channel = std::make_shared<Channel>();
    Relay::Interest interest;
  };

  // Returns whether it needs another visit.
  bool Visit(const EntityPtr& entity, int64_t now_ms);
  void Sweep(int64_t now_ms);
  void Count(Entity& entity, bool counted);

  const World& world_;
  const Limits limits_;
  Accounts& accounts_;
  Host& host_;
  const uint64_t node_;
  RateLimiter publish_rates_{limits_.publishes_per_second, "publishes"};
  RateLimiter signal_rates_{limits_.signals_per_second, "signals"};
  Anchors anchors_;
  Index index_{world_.info().clock()};
  SpeedCheck speeds_{world_.info().clock()};
  // By player and id.
  absl::flat_hash_map<std::pair<std::string_view, std::string_view>, EntityPtr> entities_;
  absl::flat_hash_map<std::string, OpenChannel> channels_;
  absl::flat_hash_map<std::string, size_t> counts_;
  Inquiries inquiries_;
  std::unique_ptr<Relay> relay_;
  // Every entity, in the order of its next visit. One that is gone stays until its signals have.
  std::deque<std::pair<int64_t, EntityPtr>> visits_;
  using Due = std::pair<int64_t, uint64_t>;
  std::priority_queue<Due, std::vector<Due>, std::greater<>> ticks_;
  // By participant: when its tick is due now, which may be after its place in that queue.
  absl::flat_hash_map<uint64_t, int64_t> due_;
  Totals totals_;
  uint64_t marks_ = 0;
  uint64_t last_signal_ = 0;
  uint64_t last_question_ = 0;
  int64_t swept_ms_ = 0;
  bool beating_ = false;
};

}  // namespace farfield::presence
