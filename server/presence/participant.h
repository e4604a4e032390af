#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "farfield/v1/stream.pb.h"
#include "presence/publisher.h"
#include "presence/watcher.h"

namespace farfield::presence {

// One connection's part in presence. Its calls throw the refusal of a message.
class Participant {
 public:
  // Sends an encoded ServerMessage.
  using Send = std::function<void(std::string)>;

  Participant(Presence& presence, uint64_t id, Send send)
      : presence_(presence), id_(id), send_(std::move(send)), publisher_(presence, id) {}
  ~Participant();

  // Charges a Publish or a Signal to its rate, before any other work on it.
  void Charge(const Sender& sender, const v1::ClientMessage& message);
  struct Lookups {
    // These must be added to the Anchors before the message can be handled.
    std::vector<AnchorName> unknown;
    // As Anchors::StartRenewal.
    std::vector<AnchorName> renewals;
  };
  Lookups LookupsFor(const v1::ClientMessage& message);
  void Handle(const Sender& sender, const v1::ClientMessage& message);
  // As Credit.nearbys.
  void Acknowledge(uint32_t nearbys) { unread_ -= std::min(unread_, nearbys); }
  void Renewed(const Access& before, const Access& access);

  // Gives a ServerMessage, or nothing. Without `has_room` the tick is skipped. One may come
  // `early`, in answer to the client's own move, and is then left out unless the rate allows it.
  // That spares a packet of acknowledgement, and finds the connection's memory still in the
  // processor's cache.
  std::string Tick(const Access& access, bool has_room, bool early);

  // Where its avatar is, for a token whose reach is measured from that.
  Standpoint Where(const Access& access) const;

 private:
  struct Sight {
    v1::Watch watch;
    // For a Watch that has a place, or a box.
    AnchorPtr anchor;
    Position position;
    std::optional<Box> box;
    // The round in which it last chose, and the avatar's course then.
    int64_t ranked_ms = 0;
    uint32_t course = 0;
    Relay::Interests interests;
  };

  void Watch(const Sender& sender, v1::Watch watch);
  void Locate(const Sender& sender, uint64_t request_id, const v1::LocateQuery& query);
  void Rank(const Access& access, int64_t now_ms);
  void StopWatching();
  // Its own first entity, or else its player's avatar, whoever publishes that.
  const Entity* Avatar(const Access& access) const;

  Presence& presence_;
  const uint64_t id_;
  const Send send_;
  Publisher publisher_;
  std::optional<Sight> sight_;
  // It outlives a Watch that is stopped, until the client has been told that all have left.
  std::optional<Watcher> watcher_;
  Hold hold_;
  // Up to when its ticks so far have used up its rate.
  int64_t paid_until_ms_ = 0;
  uint32_t unread_ = 0;
  // Each open question has a copy, and finds this null once the connection has gone.
  const std::shared_ptr<Participant*> self_ = std::make_shared<Participant*>(this);
};

}  // namespace farfield::presence
