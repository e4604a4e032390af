#include "stream/session.h"

#include <spdlog/spdlog.h>

#include "access/visibility.h"
#include "core/now.h"
#include "edits/limits.h"
#include "stream/intake.h"
#include "wire/convert.h"
#include "wire/parse_cost.h"

namespace farfield {
namespace {

constexpr uint64_t kDefaultCreditBytes = uint64_t{4} << 20;
// Checking a token takes a lock that all threads share.
constexpr int64_t kCheckEveryMs = 1000;

// These two have rates of their own.
bool IsPassing(int body) {
  return body == v1::ClientMessage::kPublish || body == v1::ClientMessage::kSignal;
}

bool IsRequest(int body) {
  return !IsPassing(body) && std::ranges::count(kRequestKinds, KindOf(body)) > 0;
}

size_t FrameBytesFor(const Access& access, const StreamLimits& limits) {
  const bool stranger = access.anonymous() && access.role < Role::kEdit;
  return stranger ? std::min(limits.frame_bytes, limits.reader_frame_bytes) : limits.frame_bytes;
}

v1::Limits LimitsFor(const Access& access, const StreamLimits& limits) {
  v1::Limits proto;
  proto.set_frame_bytes(FrameBytesFor(access, limits));
  proto.set_view_ly(limits.view_ly);
  proto.set_scan_ly(limits.scan_ly);
  proto.set_view_tiles(limits.view_tiles);
  proto.set_star_budget(limits.star_budget);
  proto.set_query_stars(limits.query_stars);
  proto.set_open_queries(limits.open_queries);
  proto.set_open_edits(limits.open_edits);
  proto.set_fence_ms(kFenceMs);
  proto.set_idle_timeout_ms(limits.idle_timeout.count());
  proto.set_watched_entities(access.admin() ? presence::kMostForAdmin : presence::kMostWatched);
  proto.set_published_entities(access.admin() ? presence::kMostForAdmin : presence::kMostPublished);
  if (access.admin()) return proto;
  proto.set_publishes_per_second(limits.presence.publishes_per_second);
  proto.set_signals_per_second(limits.presence.signals_per_second);
  proto.set_requests_per_second(limits.requests_per_second);
  proto.set_edits_per_second(limits.edits_per_second);
  proto.set_player_bytes(limits.player_bytes);
  proto.set_daily_bytes(limits.daily_bytes);
  return proto;
}

}  // namespace

Session::Session(Shard& shard, Seat& seat, Wake wake, Caller caller)
    : shard_(shard),
      hub_(shard.hub()),
      id_(shard.Join(*this)),
      seat_(seat),
      wake_(std::move(wake)),
      caller_(std::move(caller)),
      outbox_(
          hub_.limits().queue_wait_bytes, hub_.accounts().own(),
          [this] {
            if (!writing_soon_) wake_(false);
          },
          shard.totals().unsent_bytes),
      view_sender_(shard, *this, outbox_),
      answers_(shard, *this, outbox_) {}

// Every message may have an answer, which cannot be held back as a chunk can.
bool Session::wants_input() const {
  return !closed_ && !parsing_ && outbox_.bytes() < hub_.limits().queue_deaf_bytes &&
         !outbox_.overdrawn() && !(presence_ && presence_->behind());
}

void Session::Readdress(const std::string& address) {
  caller_.address = address;
  seat_.Readdress(address);
}

size_t Session::frame_limit() const {
  return greeted_ ? FrameBytesFor(access_, hub_.limits()) : hub_.limits().hello_bytes;
}

void Session::Attempt(uint64_t request_id, const auto& step) {
  try {
    step();
  } catch (const std::exception& error) {
    v1::Error refusal = ToProto(error);
    refusal.set_fatal(!greeted_);
    Refuse(request_id, refusal);
  }
}

void Session::Receive(std::string_view bytes) {
  if (!access_.anonymous() && NowMs() >= next_check_ms_) CheckToken(NowMs());
  if (closed_) return;
  shard_.totals().messages.Add();
  SendChanges();
  if (bytes.size() > kSmallMessageBytes) return ReceiveLarge(bytes);
  Parcel parcel{.wire_bytes = bytes.size()};
  const bool parsed = parcel.message.ParseFromArray(bytes.data(), static_cast<int>(bytes.size()));
  // Writers put the id first, so even a message that does not parse usually gives it.
  Attempt(parcel.message.request_id(), [&] {
    if (!parsed) throw Unparsable(parcel.message);
    const int body = parcel.message.body_case();
    Screen(body, bytes.size());
    // The others are done with at once, and so never fail for want of memory.
    if (IsRequest(body) && !parcel.message.has_view()) {
      parcel.hold = Hold(account(), ParsedBytes(*parcel.message.GetDescriptor(), bytes, SIZE_MAX),
                         "the message");
    }
    Handle(parcel);
  });
  Pump();
}

void Session::ReceiveLarge(std::string_view bytes) {
  const Envelope envelope = EnvelopeOf(bytes);
  Attempt(envelope.request_id, [&] {
    if (!envelope.whole) throw Unparsable(v1::ClientMessage::default_instance());
    Screen(envelope.body, bytes.size());
    const auto parcel = std::make_shared<Parcel>(
        Parcel{Hold(account(), bytes.size(), "the message"), {}, bytes.size()});
    parsing_ = true;
    hub_.runtime().Work(Lane::kEdit, account(),
                        [&hub = hub_, id = id_, parcel, request_id = envelope.request_id,
                         copy = std::string(bytes)] {
                          std::optional<v1::Error> refusal;
                          try {
                            ParseCharged(copy, hub.limits(), parcel->hold, parcel->message);
                          } catch (const std::exception& error) {
                            refusal = ToProto(error);
                          }
                          hub.ReturnTo(
                              id, [parcel = parcel, request_id, refusal](Session& session) mutable {
                                session.parsing_ = false;
                                session.Attempt(request_id, [&] {
                                  if (refusal) throw FromProto(*refusal);
                                  if (!session.closed_) session.Handle(*parcel);
                                });
                                session.hub_.Discard(session.account(), std::move(parcel));
                                session.Pump();
                                session.wake_(false);
                              });
                        });
  });
}

void Session::Screen(int body, size_t bytes) {
  using Message = v1::ClientMessage;
  if (greeted_ == (body == Message::kHello))
    throw Error(ErrorCode::kProtocol, "a Hello must come first, and only once");
  if (body == Message::BODY_NOT_SET)
    throw Error(ErrorCode::kUnsupported, "this server does not know that kind of message");
  if (body == Message::kEdit) {
    if (open_edits_ >= hub_.limits().open_edits) {
      throw Error(ErrorCode::kBusy, "{} batches await their answers, which is the limit",
                  open_edits_);
    }
    return hub_.edits().Check(access_, caller_.address);
  }
  if (IsPassing(body)) access_.Require(body == Message::kPublish ? "publish" : "signal");
  // With no token, each connection has a rate of its own, since many may come through one proxy.
  if (IsRequest(body) || body == Message::kRenew || body == Message::kResume)
    hub_.Request(access_, KindOf(body), std::to_string(id_));
  if (body != Message::kResume && bytes > hub_.limits().query_bytes) {
    throw Error(ErrorCode::kTooLarge,
                "any message but an edit or a Resume may take at most {} bytes",
                hub_.limits().query_bytes);
  }
}

void Session::Handle(Parcel& parcel) {
  v1::ClientMessage& message = parcel.message;
  const uint64_t request_id = message.request_id();
  switch (message.body_case()) {
    case v1::ClientMessage::kHello:
      return Greet(request_id, message.hello());
    case v1::ClientMessage::kRenew:
      return Renew(request_id, message.renew());
    case v1::ClientMessage::kView:
      return view_sender_.SetView(request_id, std::move(*message.mutable_view()));
    case v1::ClientMessage::kCredit:
      if (const uint32_t nearbys = message.credit().nearbys(); presence_ && nearbys > 0)
        presence_->Do([nearbys](Attendee& attendee) { attendee.Acknowledge(nearbys); });
      return outbox_.Grant(message.credit().bytes());
    case v1::ClientMessage::kPublish:
    case v1::ClientMessage::kWatch:
    case v1::ClientMessage::kSignal:
    case v1::ClientMessage::kLocate:
      return presence().Take(std::move(parcel));
    case v1::ClientMessage::kResume:
      return view_sender_.Resume(message.resume());
    case v1::ClientMessage::kEdit:
      return Edit(request_id, parcel);
    case v1::ClientMessage::kFollow:
      return answers_.Follow(request_id, message.follow());
    case v1::ClientMessage::kCancel:
      return answers_.Cancel(message.cancel().request_id());
    case v1::ClientMessage::kPing:
      return Pong(request_id);
    default:
      return answers_.Ask(std::move(message), std::move(parcel.hold));
  }
}

void Session::Greet(uint64_t request_id, const v1::Hello& hello) {
  if (hello.protocol_version() == 0) {
    throw Error(ErrorCode::kUnsupported,
                "this server speaks protocol version {}, and the Hello names none",
                kProtocolVersion);
  }
  if (!hello.token().empty()) caller_.token = hello.token();
  access_ = hub_.admission().Admit(caller_, hello.player());
  counted_ = hub_.CountConnection(access_);
  seat_.Take(hub_.AccountOf(access_, caller_.address));
  outbox_.ChargeTo(account());
  v1::WorldInfo world = DescribeFor(access_, hub_.world(), shard_.news().described());
  greeted_ = true;
  if (spdlog::should_log(spdlog::level::debug)) {
    spdlog::debug("{} connected from {} with the role {}", Quoted(access_.player), caller_.address,
                  kAccessRoleNames[static_cast<size_t>(access_.role)]);
  }
  outbox_.Grant(hello.credit_bytes() == 0 ? kDefaultCreditBytes : hello.credit_bytes());

  v1::ServerMessage message;
  message.set_request_id(request_id);
  v1::Welcome& welcome = *message.mutable_welcome();
  welcome.set_protocol_version(std::min(hello.protocol_version(), kProtocolVersion));
  const auto& bodies = *v1::ClientMessage::descriptor()->FindOneofByName("body");
  for (int i = 0; i < bodies.field_count(); ++i) welcome.add_capabilities(bodies.field(i)->name());
  *welcome.mutable_world() = std::move(world);
  *welcome.mutable_access() = ToProto(access_);
  *welcome.mutable_limits() = LimitsFor(access_, hub_.limits());
  if (hello.packed_stars()) view_sender_.PackStars();
  welcome.set_generates(hello.generator_library() > 0 && view_sender_.LetGenerate());
  welcome.set_head_sequence(shard_.news().head());
  welcome.set_head_time_ms(shard_.news().mark().time_ms);
  welcome.set_time_ms(hub_.runtime().SteadyNowMs());
  outbox_.Send(message);
}

void Session::Renew(uint64_t request_id, const v1::Renew& renew) {
  if (renew.token().empty()) throw Error(ErrorCode::kUnauthenticated, "a Renew needs a token");
  Access access = hub_.admission().Admit({.token = renew.token()}, access_.player);
  if (access.player != access_.player) {
    throw Error(ErrorCode::kForbidden,
                "the token is for {}, and this connection is {}: open another",
                Quoted(access.player), Quoted(access_.player));
  }
  if (const AccountPtr other = hub_.AccountOf(access, caller_.address); other != account()) {
    seat_.Take(other);
    outbox_.ChargeTo(other);
  }
  const Access before = std::exchange(access_, std::move(access));
  v1::ServerMessage message;
  message.set_request_id(request_id);
  *message.mutable_access() = ToProto(access_);
  outbox_.Send(message);
  answers_.Renewed(before);
  view_sender_.Renewed(before);
  next_check_ms_ = 0;
  if (!presence_) return;
  presence_->Do([renewed = access_, payer = account()](Attendee& attendee) {
    attendee.Renew(renewed, payer);
  });
}

void Session::CheckToken(int64_t now_ms) {
  next_check_ms_ = std::min(now_ms + kCheckEveryMs, access_.expires_ms);
  try {
    hub_.admission().Recheck(access_, now_ms);
  } catch (const Error& error) {
    Close(error);
  }
}

void Session::Pong(uint64_t request_id) {
  const auto answer = [request_id](Session& session) {
    if (session.closed_) return;
    v1::ServerMessage pong;
    pong.set_request_id(request_id);
    pong.mutable_pong()->set_time_ms(session.hub_.runtime().SteadyNowMs());
    session.SendChanges();
    session.outbox_.Send(pong);
  };
  if (!presence_) return answer(*this);
  // So it still shows that all before it has been handled.
  presence_->Do([&hub = hub_, id = id_, answer](Attendee& /*attendee*/) { hub.Tell(id, answer); });
}

PresenceLink& Session::presence() {
  if (!presence_) presence_ = std::make_unique<PresenceLink>(shard_, *this, caller_.address);
  return *presence_;
}

void Session::NoteRoom() {
  // Chunks stop well short of this, so they cannot crowd presence out.
  if (presence_)
    presence_->set_has_room(outbox_.bytes() < hub_.limits().queue_stale_bytes &&
                            !outbox_.overdrawn());
}

void Session::Pass(Frame frame, bool at_once) {
  if (closed_) return;
  writing_soon_ = at_once;
  outbox_.Send(std::move(frame));
  writing_soon_ = false;
  NoteRoom();
  if (at_once) wake_(/*at_once=*/true);
}

void Session::CaughtUp() {
  if (!presence_) return;
  const bool was_behind = presence_->behind();
  presence_->TakeReceipt();
  if (was_behind) wake_(false);
}

void Session::AwaitMemory() {
  if (std::exchange(awaits_memory_, true)) return;
  shard_.runtime().Later(account(), [&shard = shard_, id = id_] {
    Session* session = shard.Find(id);
    if (!session) return;
    session->awaits_memory_ = false;
    session->Pump();
  });
}

void Session::Pump() {
  try {
    answers_.Pump();
    view_sender_.Pump();
    NoteRoom();
  } catch (const std::exception& error) {
    Close(FromProto(ToProto(error)));
  }
}

void Session::Close(const Error& reason) {
  v1::Error error = ToProto(reason);
  error.set_fatal(true);
  Refuse(0, error);
}

void Session::RefuseStanding(uint64_t request_id, const v1::Error& error) {
  if (error.code() != v1::ERROR_CODE_STORAGE) return Refuse(request_id, error);
  v1::Error busy = ErrorFor(access_, error);
  busy.set_code(v1::ERROR_CODE_BUSY);
  Refuse(request_id, busy);
}

void Session::Refuse(uint64_t request_id, const v1::Error& error) {
  if (closed_) return;
  if (error.fatal()) SendChanges();
  shard_.totals().refusals.at(error.code()).Add();
  if (spdlog::should_log(spdlog::level::debug))
    spdlog::debug("refused {} at {}: {}", Quoted(access_.player), caller_.address, error.message());
  v1::ServerMessage message;
  message.set_request_id(request_id);
  *message.mutable_error() = ErrorFor(access_, error);
  outbox_.Send(message);
  if (!error.fatal()) return;
  closed_ = true;
  counted_ = nullptr;
  present_ = nullptr;
  presence_ = nullptr;
  view_sender_.Stop();
  answers_.Stop();
}

}  // namespace farfield
