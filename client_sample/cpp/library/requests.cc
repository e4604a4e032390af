#include "library/requests.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <set>
#include <string_view>

namespace farfield::client {
namespace {

// A longer wait is for a quota, which a smaller request may yet fit.
constexpr Clock::duration kMaxLaneWait = std::chrono::seconds(3);

// What `resent` and `fence` can add to a batch.
constexpr size_t kResendBytes = 16;

enum Lane : uint8_t { kEdits, kFollow, kQueries, kLanes };

std::string RandomPrefix() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

bool IsRequest(const v1::ClientMessage& message) {
  return message.body_case() != v1::ClientMessage::BODY_NOT_SET && !message.has_hello() &&
         !message.has_view() && !message.has_credit() && !message.has_ping() &&
         !message.has_resume() && !message.has_cancel() && !message.has_renew();
}

Lane LaneOf(const v1::ClientMessage& message) {
  if (message.has_edit()) return kEdits;
  return message.has_follow() ? kFollow : kQueries;
}

// Its targets, the containers that it fills, and what it requires.
std::vector<std::string_view> NamedIn(const v1::EditBatch& batch) {
  std::vector<std::string_view> ids;
  for (const v1::Edit& edit : batch.edits())
    ids.insert(ids.end(), {edit.target(), edit.create().inside(), edit.move().inside()});
  for (const v1::Requirement& required : batch.require()) ids.push_back(required.target());
  std::erase(ids, "");
  return ids;
}

}  // namespace

Requests::Requests(size_t max_pending) : max_pending_(max_pending), edit_prefix_(RandomPrefix()) {}

// Ids of one width sort in the order of their making, so the server's index only ever appends.
// They are short because the server stores each twice.
std::string Requests::NewEditId() { return fmt::format("{}{:06x}", edit_prefix_, ++edit_count_); }

void Requests::Add(v1::ClientMessage message, ReplyHandler on_reply, Delivery delivery) {
  if (message.has_edit() && message.edit().edit_id().empty()) {
    message.mutable_edit()->set_edit_id(NewEditId());
  }
  if (message.has_follow()) {
    const auto earlier = std::ranges::find_if(
        pending_, [](const auto& entry) { return entry.second.message.has_follow(); });
    if (earlier != pending_.end()) Cancel(earlier->first);
  }
  const RequestId id = message.request_id();
  const auto request = pending_.try_emplace(id).first;
  request->second.bytes = message.ByteSizeLong() + (message.has_edit() ? kResendBytes : 0);
  request->second.resent = message.edit().resent();
  request->second.message = std::move(message);
  request->second.on_reply = std::make_shared<ReplyHandler>(std::move(on_reply));
  request->second.delivery = delivery;

  if (!IsRequest(request->second.message)) {
    Fail(request, MakeError(v1::ERROR_CODE_INVALID_ARGUMENT,
                            "a request must be an edit, a query or a Follow"));
  } else if (!HasOnlyUtf8(request->second.message)) {
    Fail(request, MakeError(v1::ERROR_CODE_INVALID_ARGUMENT, "text must be valid UTF-8"));
  } else if (pending_.size() > max_pending_) {
    Fail(request, MakeError(v1::ERROR_CODE_BUSY,
                            fmt::format("{} requests already await answers", max_pending_)));
  }
}

void Requests::Cancel(RequestId id) {
  failed_.erase(id);
  const auto found = pending_.find(id);
  if (found == pending_.end()) return;
  Pending& request = found->second;
  if (request.sent && request.message.has_edit()) {
    request.withdrawn = true;
    request.on_reply = std::make_shared<ReplyHandler>();
    return;
  }
  if (request.sent) cancelled_.push_back(id);
  pending_.erase(found);
}

void Requests::OnConnected(const v1::Welcome& welcome) {
  if (welcome_.has_world() && welcome_.world().world_id() != welcome.world().world_id()) {
    FailAll(MakeError(v1::ERROR_CODE_CONFLICT, "the server now has another world"));
  }
  welcome_ = welcome;
}

void Requests::OnDisconnected() {
  cancelled_.clear();
  std::erase_if(pending_, [](const auto& entry) { return entry.second.withdrawn; });
  for (auto request = pending_.begin(); request != pending_.end();) {
    request->second.resent |= request->second.sent;
    request->second.sent = false;
    request->second.held.clear();
    request = request->second.partly_answered
                  ? Fail(request, MakeError(v1::ERROR_CODE_TIMEOUT,
                                            "the connection was lost before the answer's end"))
                  : std::next(request);
  }
}

void Requests::FailAll(const v1::Error& error) {
  while (!pending_.empty()) Fail(pending_.begin(), error);
}

std::vector<v1::ClientMessage> Requests::TakeDue(Clock::time_point now, bool edits_wait) {
  FailOversized();
  std::vector<v1::ClientMessage> due;
  for (const RequestId id : std::exchange(cancelled_, {})) {
    due.emplace_back().mutable_cancel()->set_request_id(id);
  }
  const v1::Limits& limits = welcome_.limits();
  std::array<int64_t, kLanes> room = {edits_wait ? 0 : limits.open_edits(), 1,
                                      limits.open_queries()};
  for (const auto& [id, request] : pending_) {
    if (request.sent) --room[LaneOf(request.message)];
  }
  // A batch waits for the answer to any earlier one that names the same object. Otherwise the
  // earlier one, refused with BUSY and sent again, would undo it.
  std::set<std::string_view> earlier_targets;
  const auto must_wait = [&](std::string_view id) { return earlier_targets.contains(id); };
  for (auto& [id, request] : pending_) {
    const Lane lane = LaneOf(request.message);
    if (room[lane] <= 0 || now < lane_opens_[lane]) continue;
    const std::vector<std::string_view> named = NamedIn(request.message.edit());
    if (!request.sent && now >= request.not_before && std::ranges::none_of(named, must_wait)) {
      if (lane == kFollow) PinHistory(*request.message.mutable_follow());
      if (lane == kEdits)
        request.message.mutable_edit()->set_resent(request.resent && limits.fence_ms() > 0);
      request.sent = true;
      --room[lane];
      due.push_back(request.message);
    }
    earlier_targets.insert(named.begin(), named.end());
  }
  return due;
}

void Requests::FailOversized() {
  const uint32_t most = welcome_.limits().frame_bytes();
  for (auto request = pending_.begin(); request != pending_.end();) {
    const size_t bytes = request->second.bytes;
    request =
        bytes > most
            ? Fail(request,
                   MakeError(v1::ERROR_CODE_TOO_LARGE,
                             fmt::format("{} bytes is past the server's limit of {}", bytes, most)))
            : std::next(request);
  }
}

// So that a server which comes back with another history refuses it.
void Requests::PinHistory(v1::Follow& follow) const {
  if (follow.history_epoch().empty()) follow.set_history_epoch(welcome_.world().history_epoch());
  if (follow.after_time_ms() == 0 && follow.after_sequence() == welcome_.head_sequence()) {
    follow.set_after_time_ms(welcome_.head_time_ms());
  }
}

bool Requests::Receive(const v1::ServerMessage& reply, Clock::time_point now) {
  const auto found = pending_.find(reply.request_id());
  if (found == pending_.end()) return false;
  Pending& request = found->second;
  if (AsksToWait(reply.error()) && !request.partly_answered) {
    PutOff(found, reply.error(), now);
  } else if (request.delivery == Delivery::kByPage || reply.has_error() || reply.has_log_page()) {
    Deliver(found, reply);
  } else {
    request.held.push_back(reply);
    if (HasMore(reply)) return true;
    for (const v1::ServerMessage& page : std::exchange(request.held, {})) {
      // The handler may have ended it.
      const auto still = pending_.find(reply.request_id());
      if (still != pending_.end()) Deliver(still, page);
    }
  }
  return true;
}

void Requests::PutOff(Map::iterator request, const v1::Error& refusal, Clock::time_point now) {
  Pending& pending = request->second;
  if (refusal.retry_after_ms() > 0) {
    // The others of its kind would be refused too.
    lane_opens_[LaneOf(pending.message)] = now + std::min(RetryAfter(refusal), kMaxLaneWait);
  }
  if (refusal.fence() != 0 && pending.message.has_edit())
    pending.message.mutable_edit()->set_fence(refusal.fence());
  pending.sent = false;
  pending.held.clear();
  pending.not_before = now + pending.back_off.After(refusal);
  if (pending.withdrawn) pending_.erase(request);
}

void Requests::Deliver(Map::iterator request, const v1::ServerMessage& reply) {
  Pending& pending = request->second;
  const std::shared_ptr<ReplyHandler> on_reply = pending.on_reply;
  if (reply.has_error() || pending.message.has_edit()) {
    pending_.erase(request);
  } else if (!pending.message.has_follow()) {
    pending.partly_answered = true;
  } else if (const auto& records = reply.log_page().records(); !records.empty()) {
    pending.message.mutable_follow()->set_after_sequence(records.rbegin()->sequence());
    pending.message.mutable_follow()->set_after_time_ms(records.rbegin()->time_ms());
  }
  if (!*on_reply || !(*on_reply)(reply)) {
    // The server ends the other requests by itself.
    if (reply.has_log_page()) Cancel(reply.request_id());
    pending_.erase(reply.request_id());
  }
}

void Requests::DeliverFailures() {
  // What the handlers add waits for the next call, or one that retries at once would never return.
  const RequestId last = failed_.empty() ? 0 : failed_.rbegin()->first;
  while (!failed_.empty() && failed_.begin()->first <= last) {
    const auto failure = failed_.extract(failed_.begin());
    const auto& [on_reply, error] = failure.mapped();
    v1::ServerMessage reply;
    reply.set_request_id(failure.key());
    *reply.mutable_error() = error;
    if (*on_reply) (*on_reply)(reply);
  }
}

Requests::Map::iterator Requests::Fail(Map::iterator request, v1::Error error) {
  failed_.try_emplace(request->first, request->second.on_reply, std::move(error));
  return pending_.erase(request);
}

}  // namespace farfield::client
