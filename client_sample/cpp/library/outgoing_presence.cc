#include "library/outgoing_presence.h"

#include <algorithm>
#include <utility>

namespace farfield::client {
namespace {

// The server takes 64 KiB, and parses up to 8 without a worker.
constexpr size_t kPublishBytes = 7000;
constexpr size_t kMostWaitingSignals = 256;
constexpr size_t kRememberedMessages = 1024;
constexpr Clock::duration kWatchInterval = std::chrono::milliseconds(100);

}  // namespace

OutgoingPresence::OutgoingPresence(double publishes_per_second)
    : period_(std::chrono::duration_cast<Clock::duration>(
          std::chrono::duration<double>(1 / std::clamp(publishes_per_second, 0.1, 1000.0)))) {}

void OutgoingPresence::Publish(v1::Entity entity) {
  const auto [entry, is_new] = entities_.try_emplace({entity.player(), entity.id()});
  if (is_new) order_.push_back(&entry->second);
  entry->second = {std::move(entity)};
  any_due_ = true;
}

void OutgoingPresence::Withdraw(const std::string& id, const std::string& player) {
  const auto [entry, is_new] = entities_.try_emplace({player, id});
  Own& own = entry->second;
  if (is_new) order_.push_back(&own);
  own.entity.set_player(player);
  own.entity.set_id(id);
  own.due &= !is_new;
  own.withdrawn = any_due_ = true;
  // At once, since the game may be about to close.
  next_publish_ = {};
}

void OutgoingPresence::Watch(v1::Watch watch) {
  watch_ = std::move(watch);
  watch_due_ = true;
}

bool OutgoingPresence::Signal(v1::Signal signal) {
  if (signals_.size() == kMostWaitingSignals) return false;
  signals_.push_back(std::move(signal));
  return true;
}

void OutgoingPresence::RepeatAll() {
  for (Own* own : order_) own->due = !own->withdrawn;
  any_due_ = !order_.empty();
}

void OutgoingPresence::OnConnected() {
  RepeatAll();
  watch_due_ = watching();
  next_publish_ = next_watch_ = {};
  signals_.clear();
  sent_.clear();
}

void OutgoingPresence::TakePublishes(bool withdrawals, std::vector<v1::ClientMessage>& due) {
  size_t bytes = kPublishBytes;
  for (Own* own : order_) {
    if (withdrawals ? !own->withdrawn : !own->due) continue;
    own->due = false;
    const size_t size = own->entity.ByteSizeLong() + 4;
    if ((bytes += size) > kPublishBytes) {
      due.emplace_back();
      bytes = size;
    }
    v1::Publish& publish = *due.back().mutable_publish();
    v1::Entity& sent = *(withdrawals ? publish.add_withdrawn() : publish.add_entities());
    if (!withdrawals) sent = own->entity;
    sent.set_player(own->entity.player());
    sent.set_id(own->entity.id());
  }
}

std::vector<v1::ClientMessage> OutgoingPresence::TakeDue(const v1::Limits& limits,
                                                         RequestId& last_id,
                                                         Clock::time_point now) {
  std::vector<v1::ClientMessage> due;
  // A signal goes after its entity's latest pose, and before its withdrawal.
  const bool publishes = any_due_ && (now >= next_publish_ || !signals_.empty());
  const bool signals = !signals_.empty();
  // Otherwise withdrawals go first, to make room.
  if (publishes) TakePublishes(/*withdrawals=*/!signals, due);
  for (v1::Signal& signal : std::exchange(signals_, {}))
    *due.emplace_back().mutable_signal() = std::move(signal);
  if (publishes) {
    TakePublishes(/*withdrawals=*/signals, due);
    std::erase_if(order_, [](const Own* own) { return own->withdrawn; });
    std::erase_if(entities_, [](const auto& entry) { return entry.second.withdrawn; });
    any_due_ = false;
    // In step with the period, unless it has fallen behind.
    if (now >= next_publish_)
      next_publish_ = (now < next_publish_ + period_ ? next_publish_ : now) + period_;
  }
  if (watch_due_ && now >= next_watch_) {
    v1::Watch& watch = *due.emplace_back().mutable_watch() = *watch_;
    watch.set_count(std::min(watch.count(), limits.watched_entities()));
    watch_due_ = false;
    next_watch_ = now + kWatchInterval;
  }
  for (v1::ClientMessage& message : due) {
    message.set_request_id(++last_id);
    if (sent_.size() == kRememberedMessages) sent_.pop_front();
    sent_.push_back({last_id, message.body_case(), message.publish().withdrawn()});
  }
  return due;
}

bool OutgoingPresence::OnRefused(RequestId id, const v1::Error& refusal, Clock::time_point now) {
  const auto sent = std::ranges::find(sent_, id, &Sent::id);
  if (sent == sent_.end() || !AsksToWait(refusal)) return false;
  if (sent->body == v1::ClientMessage::kSignal) return true;
  const Clock::time_point again = now + std::max(RetryAfter(refusal), kWatchInterval);
  if (sent->body == v1::ClientMessage::kWatch) {
    watch_due_ = true;
    next_watch_ = again;
    return false;
  }
  for (const v1::Entity& named : sent->withdrawn) {
    if (!entities_.contains({named.player(), named.id()})) Withdraw(named.id(), named.player());
  }
  RepeatAll();
  next_publish_ = again;
  return false;
}

}  // namespace farfield::client
