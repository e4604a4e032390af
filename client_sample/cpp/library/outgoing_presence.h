#pragma once

#include <deque>
#include <map>
#include <optional>
#include <vector>

#include "farfield/client.h"
#include "library/messages.h"

namespace farfield::client {

// The game's own entities, its Watch and its signals, and when to send each, or send it again.
class OutgoingPresence {
 public:
  explicit OutgoingPresence(double publishes_per_second);

  void Publish(v1::Entity entity);
  void Withdraw(const std::string& id, const std::string& player);
  void Watch(v1::Watch watch);
  // Returns false if too many wait.
  bool Signal(v1::Signal signal);

  bool in_use() const { return watch_ || !entities_.empty(); }
  bool unsent() const { return any_due_; }
  bool watching() const { return watch_ && !watch_->stop(); }
  uint32_t watch_hz() const { return watch_ && watch_->hz() > 0 ? watch_->hz() : 10; }

  // Signals that were waiting are of a moment that has passed.
  void OnConnected();
  // Each message takes the next of `last_id`.
  std::vector<v1::ClientMessage> TakeDue(const v1::Limits& limits, RequestId& last_id,
                                         Clock::time_point now);
  // Returns whether the game should be told, since a signal is lost.
  bool OnRefused(RequestId id, const v1::Error& refusal, Clock::time_point now);

 private:
  struct Own {
    v1::Entity entity;
    bool due = true;
    bool withdrawn = false;
  };

  struct Sent {
    RequestId id;
    v1::ClientMessage::BodyCase body;
    google::protobuf::RepeatedPtrField<v1::Entity> withdrawn;
  };

  void TakePublishes(bool withdrawals, std::vector<v1::ClientMessage>& due);
  void RepeatAll();

  const Clock::duration period_;
  // By player and id.
  std::map<std::pair<std::string, std::string>, Own> entities_;
  // In the order in which they first came, since a Watch looks from the first.
  std::vector<Own*> order_;
  bool any_due_ = false;
  Clock::time_point next_publish_;
  std::optional<v1::Watch> watch_;
  bool watch_due_ = false;
  Clock::time_point next_watch_;
  std::vector<v1::Signal> signals_;
  // The latest that were sent, each with what it would take to send it again.
  std::deque<Sent> sent_;
};

}  // namespace farfield::client
