#include "stream/session.h"

#include "core/now.h"
#include "edits/limits.h"
#include "wire/convert.h"

namespace farfield {
namespace {

constexpr uint64_t kDefaultCreditBytes = uint64_t{4} << 20;

v1::Limits ToProto(const StreamLimits& limits) {
  v1::Limits proto;
  proto.set_frame_bytes(limits.frame_bytes);
  proto.set_view_ly(limits.view_ly);
  proto.set_scan_ly(limits.scan_ly);
  proto.set_view_tiles(limits.view_tiles);
  proto.set_star_budget(limits.star_budget);
  proto.set_query_stars(limits.query_stars);
  proto.set_open_queries(limits.open_queries);
  proto.set_open_edits(limits.open_edits);
  proto.set_idle_timeout_ms(limits.idle_timeout.count());
  return proto;
}

}  // namespace

Session::Session(Hub& hub, std::function<void()> wake)
    : hub_(hub),
      id_(hub.Join(*this)),
      outbox_(hub.limits().queue_wait_bytes, std::move(wake)),
      feed_(hub, *this, outbox_),
      answers_(hub, id_, outbox_) {}

void Session::Receive(std::string_view bytes) {
  if (closed_) return;
  v1::ClientMessage message;
  const bool parsed = message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
  // Writers put the id first, so even a message that does not parse usually gives it.
  const uint64_t request_id = message.request_id();
  try {
    if (!parsed)
      throw Error(ErrorCode::kMalformed,
                  "that is not a ClientMessage, or some text in it is not UTF-8");
    Handle(message);
  } catch (const std::exception& error) {
    Refuse(request_id, error, !greeted_);
  }
  Pump();
}

void Session::Handle(v1::ClientMessage& message) {
  const uint64_t request_id = message.request_id();
  if (greeted_ == message.has_hello())
    throw Error(ErrorCode::kProtocol, "a Hello must come first, and only once");
  switch (message.body_case()) {
    case v1::ClientMessage::kHello:
      return Greet(request_id, message.hello());
    case v1::ClientMessage::kView:
      return feed_.SetView(request_id, std::move(*message.mutable_view()));
    case v1::ClientMessage::kCredit:
      return outbox_.Grant(message.credit().bytes());
    case v1::ClientMessage::kResume:
      return feed_.Resume(message.resume());
    case v1::ClientMessage::kEdit:
      return Edit(request_id, std::move(*message.mutable_edit()));
    case v1::ClientMessage::kFollow:
      return answers_.Follow(request_id, message.follow());
    case v1::ClientMessage::kCancel:
      return answers_.Cancel(message.cancel().request_id());
    case v1::ClientMessage::kPing: {
      v1::ServerMessage pong;
      pong.set_request_id(request_id);
      pong.mutable_pong();
      return outbox_.Send(pong);
    }
    case v1::ClientMessage::BODY_NOT_SET:
      throw Error(ErrorCode::kUnsupported, "this server does not know that kind of message");
    default:
      return answers_.Ask(std::move(message));
  }
}

void Session::Greet(uint64_t request_id, const v1::Hello& hello) {
  if (hello.protocol_version() == 0) {
    throw Error(ErrorCode::kUnsupported,
                "this server speaks protocol version {}, and the Hello names none",
                kProtocolVersion);
  }
  if (hello.player().size() > kMaxPlayerBytes) {
    throw Error(ErrorCode::kTooLarge, "a player's name may take at most {} bytes", kMaxPlayerBytes);
  }
  greeted_ = true;
  player_ = hello.player();
  outbox_.Grant(hello.credit_bytes() == 0 ? kDefaultCreditBytes : hello.credit_bytes());

  v1::ServerMessage message;
  message.set_request_id(request_id);
  v1::Welcome& welcome = *message.mutable_welcome();
  welcome.set_protocol_version(std::min(hello.protocol_version(), kProtocolVersion));
  const auto& bodies = *v1::ClientMessage::descriptor()->FindOneofByName("body");
  for (int i = 0; i < bodies.field_count(); ++i) {
    if (no_edits_.empty() || bodies.field(i)->number() != v1::ClientMessage::kEdit)
      welcome.add_capabilities(bodies.field(i)->name());
  }
  *welcome.mutable_world() = hub_.world().Describe();
  *welcome.mutable_limits() = ToProto(hub_.limits());
  welcome.set_head_sequence(hub_.head());
  welcome.set_time_ms(NowMs());
  outbox_.Send(message);
}

void Session::Edit(uint64_t request_id, v1::EditBatch batch) {
  if (!no_edits_.empty()) throw Error(ErrorCode::kUnsupported, "{}", no_edits_);
  if (open_edits_ >= hub_.limits().open_edits) {
    throw Error(ErrorCode::kBusy, "{} batches await their answers, which is the limit",
                open_edits_);
  }
  hub_.Edit(Actor::Admin(player_), std::move(batch),
            [&hub = hub_, id = id_, request_id](const EditOutcome& outcome) {
              Session* session = hub.Find(id);
              if (!session || session->closed_) return;
              --session->open_edits_;
              v1::ServerMessage answer;
              answer.set_request_id(request_id);
              if (outcome.error) {
                *answer.mutable_error() = *outcome.error;
              } else {
                *answer.mutable_edit_ack() = outcome.ack;
              }
              session->outbox_.Send(answer);
            });
  ++open_edits_;
}

void Session::Pump() {
  answers_.Pump();
  feed_.Pump();
}

void Session::Refuse(uint64_t request_id, const std::exception& error, bool fatal) {
  if (closed_) return;
  v1::ServerMessage message;
  message.set_request_id(request_id);
  *message.mutable_error() = farfield::ToProto(error);
  message.mutable_error()->set_fatal(fatal);
  outbox_.Send(message);
  if (!fatal) return;
  closed_ = true;
  feed_.Stop();
  answers_.Stop();
}

}  // namespace farfield
