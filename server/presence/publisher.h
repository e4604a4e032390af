#pragma once

#include <vector>

#include "presence/found_anchors.h"

namespace farfield::presence {

// Who is at the other end of a connection. It may change with a new token.
struct Sender {
  uint64_t participant;
  const Access& access;
  const AccountPtr& account;
  // For the rates of one who has no token.
  const std::string& address;
};

// One connection's entities and signals. Its calls throw the refusal of a message, and then have
// changed nothing.
class Publisher {
 public:
  explicit Publisher(Presence& presence, uint64_t participant)
      : presence_(presence), participant_(participant) {}
  // They linger, in case the client comes back.
  ~Publisher();
  Publisher(const Publisher&) = delete;
  Publisher& operator=(const Publisher&) = delete;

  void Publish(const Sender& sender, const v1::Publish& message);
  void Signal(const Sender& sender, v1::Signal signal);
  // Withdraws what a new token could not have published.
  void Renewed(const Access& before, const Access& access);

  // The first that it still publishes, or null.
  const Entity* First() const;

 private:
  bool Owns(const EntityPtr& entity) const { return entity && entity->owner == participant_; }
  void Check(const Sender& sender, const Draft& draft) const;

  Presence& presence_;
  const uint64_t participant_;
  // In the order of their first publishing. Another connection may have taken some since.
  std::vector<EntityPtr> published_;
};

}  // namespace farfield::presence
