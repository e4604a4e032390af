#include "library/entity_set.h"

#include <algorithm>
#include <set>

#include "core/error.h"

namespace farfield::client {
namespace {

// Time for another node to tell of those who stand still, or for all to come back after a restart.
constexpr Clock::duration kSettleTime = std::chrono::seconds(2);
constexpr uint32_t kMostSlots = 1 << 20;

}  // namespace

Track& EntitySet::InSlot(uint32_t slot) const {
  if (slot < slots_.size() && slots_[slot]) return *slots_[slot];
  throw Error(ErrorCode::kMalformed, "no entity is in slot {}", slot);
}

void EntitySet::Receive(const v1::Nearby& nearby, const v1::Clock& clock) {
  for (const v1::Entity& whole : nearby.entities()) {
    if (whole.slot() >= kMostSlots) throw Error(ErrorCode::kMalformed, "a slot is out of range");
    if (whole.has_anchor()) last_anchor_ = std::make_shared<HeldAnchor>(whole.anchor());
    const Key key(whole.player(), whole.id());
    auto found = tracks_.find(key);
    if (found == tracks_.end()) {
      Track track(clock);
      track.Restate(whole, last_anchor_);
      found = tracks_.emplace(key, std::move(track)).first;
      entered_.push_back(&found->second);
    } else {
      if (found->second.state() != whole.state()) restated_.push_back(&found->second);
      found->second.Restate(whole, last_anchor_);
    }
    slots_.resize(std::max<size_t>(slots_.size(), whole.slot() + 1));
    slots_[whole.slot()] = &found->second;
  }
  std::span<const uint32_t> steps(nearby.steps().data(), nearby.steps_size());
  ForEachMoved(nearby.moved(), [&](uint32_t slot) { InSlot(slot).Move(steps); });
  for (const v1::Nearby::State& change : nearby.states())
    restated_.emplace_back(&InSlot(change.slot()))->SetState(change.state());
  for (const uint32_t slot : nearby.left()) {
    Track* track = &InSlot(slot);
    slots_[slot] = nullptr;
    // One that was withdrawn and published again may have a new slot already.
    if (std::ranges::count(slots_, track) == 0) left_.push_back(track);
  }
}

void EntitySet::TellEvents(const v1::Nearby& nearby) {
  for (const Track* track : std::exchange(entered_, {})) {
    if (events_.entered) events_.entered(*track);
  }
  for (const Track* track : std::exchange(restated_, {})) {
    if (events_.state_changed) events_.state_changed(*track);
  }
  for (const v1::Signal& signal : nearby.signals()) {
    if (events_.signal) events_.signal(signal);
  }
  if (nearby.missed_signals() && events_.missed_signals) events_.missed_signals();
  for (Track* track : std::exchange(left_, {})) Drop(*track);
}

void EntitySet::Drop(Track& track) {
  const auto node = tracks_.extract({track.player(), track.id()});
  if (events_.left) events_.left(node.mapped());
}

void EntitySet::Start(Clock::time_point now) {
  slots_.clear();
  last_anchor_ = nullptr;
  settles_ = now + kSettleTime;
}

void EntitySet::Tick(Clock::time_point now) {
  if (!settles_ || now < *settles_) return;
  settles_.reset();
  const std::set<Track*> seated(slots_.begin(), slots_.end());
  for (auto entry = tracks_.begin(); entry != tracks_.end();) {
    if (Track& track = entry++->second; !seated.contains(&track)) Drop(track);
  }
}

void EntitySet::DropAll() {
  slots_.clear();
  while (!tracks_.empty()) Drop(tracks_.begin()->second);
}

}  // namespace farfield::client
