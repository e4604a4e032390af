#include "library/requests.h"

#include <fmt/core.h>

#include <algorithm>
#include <random>
#include <set>
#include <string_view>

namespace farfield::client {
namespace {

constexpr Clock::duration kFirstBusyDelay = std::chrono::milliseconds(50);
constexpr Clock::duration kMaxBusyDelay = std::chrono::seconds(2);

std::string RandomPrefix() {
  std::random_device random;
  return fmt::format("{:08x}{:08x}", random(), random());
}

bool IsRequest(const v1::ClientMessage& message) {
  return message.body_case() != v1::ClientMessage::BODY_NOT_SET && !message.has_hello() &&
         !message.has_view() && !message.has_credit() && !message.has_ping() &&
         !message.has_resume() && !message.has_cancel() && !message.has_renew();
}

bool IsQuery(const v1::ClientMessage& message) {
  return !message.has_edit() && !message.has_follow();
}

}  // namespace

Requests::Requests(size_t max_pending) : max_pending_(max_pending), edit_prefix_(RandomPrefix()) {}

// Ids of one width sort in the order of their making, so the server's index only ever appends.
// They are short because the server stores each twice.
std::string Requests::NewEditId() { return fmt::format("{}{:06x}", edit_prefix_, ++edit_count_); }

void Requests::Add(v1::ClientMessage message, ReplyHandler on_reply) {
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
  request->second.message = std::move(message);
  request->second.on_reply = std::make_shared<ReplyHandler>(std::move(on_reply));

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
    // It keeps its place in the server's limit, and ahead of later edits to its targets.
    request.on_reply = std::make_shared<ReplyHandler>();
    return;
  }
  if (request.sent) cancelled_.push_back(id);
  pending_.erase(found);
}

void Requests::OnConnected(const v1::Welcome& welcome) {
  if (!world_id_.empty() && world_id_ != welcome.world().world_id()) {
    FailAll(MakeError(v1::ERROR_CODE_CONFLICT, "the server now has another world"));
  }
  limits_ = welcome.limits();
  world_id_ = welcome.world().world_id();
  history_epoch_ = welcome.world().history_epoch();
}

void Requests::OnDisconnected() {
  cancelled_.clear();
  for (auto request = pending_.begin(); request != pending_.end();) {
    request->second.sent = false;
    request = request->second.partly_answered
                  ? Fail(request, MakeError(v1::ERROR_CODE_TIMEOUT,
                                            "the connection was lost before the answer's end"))
                  : std::next(request);
  }
}

void Requests::FailAll(const v1::Error& error) {
  while (!pending_.empty()) Fail(pending_.begin(), error);
}

std::vector<v1::ClientMessage> Requests::TakeDue(Clock::time_point now) {
  for (auto request = pending_.begin(); request != pending_.end();) {
    const size_t bytes = request->second.sent ? 0 : request->second.message.ByteSizeLong();
    request = bytes > limits_.frame_bytes()
                  ? Fail(request, MakeError(v1::ERROR_CODE_TOO_LARGE,
                                            fmt::format("{} bytes is past the server's limit of {}",
                                                        bytes, limits_.frame_bytes())))
                  : std::next(request);
  }
  std::vector<v1::ClientMessage> due;
  for (const RequestId id : std::exchange(cancelled_, {})) {
    due.emplace_back().mutable_cancel()->set_request_id(id);
  }
  if (now >= next_edit_) TakeDueEdits(now, due);
  if (now >= next_query_) TakeDueQueries(now, due);
  return due;
}

// A batch waits for the answer to any earlier one that shares a target. Otherwise the earlier one,
// refused with BUSY and sent again, would undo it.
void Requests::TakeDueEdits(Clock::time_point now, std::vector<v1::ClientMessage>& due) {
  std::set<std::string_view> earlier_targets;
  auto open = static_cast<uint32_t>(std::ranges::count_if(pending_, [](const auto& entry) {
    return entry.second.sent && entry.second.message.has_edit();
  }));
  for (auto& [id, request] : pending_) {
    if (!request.message.has_edit()) continue;
    const auto& edits = request.message.edit().edits();
    if (!request.sent) {
      if (open >= limits_.open_edits() || now < request.not_before) return;
      if (std::ranges::none_of(edits, [&](const v1::Edit& edit) {
            return earlier_targets.contains(edit.target());
          })) {
        due.push_back(request.Send());
        ++open;
      }
    }
    for (const v1::Edit& edit : edits) {
      if (!edit.target().empty()) earlier_targets.insert(edit.target());
    }
  }
}

void Requests::TakeDueQueries(Clock::time_point now, std::vector<v1::ClientMessage>& due) {
  auto open = static_cast<uint32_t>(std::ranges::count_if(pending_, [](const auto& entry) {
    return entry.second.sent && IsQuery(entry.second.message);
  }));
  for (auto& [id, request] : pending_) {
    if (request.sent || now < request.not_before) continue;
    if (request.message.has_follow()) {
      v1::Follow& follow = *request.message.mutable_follow();
      if (follow.history_epoch().empty()) follow.set_history_epoch(history_epoch_);
      due.push_back(request.Send());
    } else if (IsQuery(request.message) && open < limits_.open_queries()) {
      due.push_back(request.Send());
      ++open;
    }
  }
}

bool Requests::Receive(const v1::ServerMessage& reply, Clock::time_point now) {
  const auto found = pending_.find(reply.request_id());
  if (found == pending_.end()) return false;
  Pending& request = found->second;
  if (AsksToWait(reply.error()) && !request.partly_answered) {
    request.sent = false;
    request.busy_delay = std::clamp(request.busy_delay * 2, kFirstBusyDelay, kMaxBusyDelay);
    request.not_before = now + request.busy_delay;
    if (reply.error().code() == v1::ERROR_CODE_RATE_LIMITED) {
      // The others of its kind would be refused too.
      const auto wait = std::chrono::milliseconds(reply.error().retry_after_ms());
      (request.message.has_edit() ? next_edit_ : next_query_) = now + wait;
    }
    return true;
  }

  const std::shared_ptr<ReplyHandler> on_reply = request.on_reply;
  if (reply.has_error() || request.message.has_edit()) {
    pending_.erase(found);
  } else if (!request.message.has_follow()) {
    request.partly_answered = true;
  } else if (const auto& records = reply.log_page().records(); !records.empty()) {
    request.message.mutable_follow()->set_after_sequence(records.rbegin()->sequence());
  }
  if (!*on_reply || !(*on_reply)(reply)) {
    // The server ends the other requests by itself.
    if (reply.has_log_page()) Cancel(reply.request_id());
    pending_.erase(reply.request_id());
  }
  return true;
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
