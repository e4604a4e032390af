#include "library/views.h"

#include <google/protobuf/util/message_differencer.h>

#include <algorithm>
#include <utility>

namespace farfield::client {
namespace {

constexpr Clock::duration kInterval = std::chrono::milliseconds(50);
constexpr Clock::duration kQuietSpell = std::chrono::seconds(5);
// A view that is replaced gets no answer unless it is refused, and a refusal comes soon.
constexpr size_t kMaxRemembered = 256;

v1::View WithinLimits(v1::View view, const v1::Limits& limits) {
  view.set_distance_ly(std::min(view.distance_ly(), limits.view_ly()));
  view.set_scan_ly(std::min(view.scan_ly(), limits.scan_ly()));
  if (view.surface().distance_tiles() > limits.view_tiles())
    view.mutable_surface()->set_distance_tiles(limits.view_tiles());
  view.set_star_budget(std::min(view.star_budget(), limits.star_budget()));
  return view;
}

}  // namespace

const v1::View* Views::standing() const {
  if (latest_) return &*latest_;
  return sent_.empty() ? nullptr : &sent_.back().view;
}

void Views::Set(v1::View view) {
  if (latest_ && google::protobuf::util::MessageDifferencer::Equals(*latest_, view)) return;
  latest_ = std::move(view);
  due_ = true;
  complete_ = false;
}

void Views::RefuseLatest() {
  latest_.reset();
  complete_ = false;
}

void Views::OnDisconnected() {
  due_ = true;
  complete_ = false;
}

std::optional<v1::View> Views::TakeDue(RequestId id, const v1::Limits& limits,
                                       Clock::time_point now) {
  const v1::View* view = standing();
  if (view == nullptr || !due_ || now < not_before_) return std::nullopt;
  // A ship that never stops completes no view, so a quiet spell ends the back-off too.
  if (now - last_refusal_ > kQuietSpell) back_off_.Reset();
  due_ = false;
  not_before_ = now + kInterval;
  sent_.push_back({id, *view});
  if (sent_.size() > kMaxRemembered) sent_.pop_front();
  return WithinLimits(sent_.back().view, limits);
}

bool Views::OnComplete(RequestId id) {
  const auto found = std::ranges::find(sent_, id, &Sent::id);
  if (found == sent_.end()) return false;
  sent_.erase(sent_.begin(), found);
  back_off_.Reset();
  complete_ = !due_ && latest_ && sent_.size() == 1;
  return complete_;
}

void Views::OnRefused(RequestId id, const v1::Error& refusal, Clock::time_point now) {
  const auto found = std::ranges::find(sent_, id, &Sent::id);
  if (found == sent_.end()) return;
  const bool replaced = due_ || std::next(found) != sent_.end();
  sent_.erase(found);
  // Newer views wait as well, or a game that sets one every frame would never slow down.
  not_before_ = std::max(not_before_, now + back_off_.After(refusal));
  last_refusal_ = now;
  if (replaced) return;
  complete_ = false;
  due_ = AsksToWait(refusal);
  if (!due_) latest_.reset();
}

}  // namespace farfield::client
