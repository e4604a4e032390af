#pragma once

#include <map>
#include <memory>
#include <vector>

#include "farfield/client.h"
#include "library/messages.h"
#include "library/track.h"

namespace farfield::client {

// The entities in sight. They outlast a connection, so that a client which comes back sees no
// blink.
class EntitySet {
 public:
  explicit EntitySet(const Events& events) : events_(events) {}

  // Throws an Error for a message that is not sound, before any event.
  void Receive(const v1::Nearby& nearby, const v1::Clock& clock);
  void TellEvents(const v1::Nearby& nearby);

  // On a new connection. Those that it does not tell of soon have left.
  void Start(Clock::time_point now);
  void Tick(Clock::time_point now);
  void DropAll();

  using Key = std::pair<std::string, std::string>;
  const std::map<Key, Track>& tracks() const { return tracks_; }

 private:
  Track& InSlot(uint32_t slot) const;
  void Drop(Track& track);

  const Events& events_;
  std::map<Key, Track> tracks_;
  std::vector<Track*> slots_;
  std::shared_ptr<const HeldAnchor> last_anchor_;
  // From Receive until TellEvents.
  std::vector<Track*> entered_;
  std::vector<Track*> restated_;
  std::vector<Track*> left_;
  std::optional<Clock::time_point> settles_;
};

}  // namespace farfield::client
