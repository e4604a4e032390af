#include "library/session.h"

#include <google/protobuf/util/message_differencer.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "wire/convert.h"
#include "wire/packed_stars.h"

namespace farfield::client {
namespace {

using google::protobuf::util::MessageDifferencer;
using std::chrono::milliseconds;

// As much as one read can bring.
constexpr uint64_t kGeneratedBytesAtOnce = 256 << 10;
constexpr Clock::duration kTokenRetry = milliseconds(2000);
constexpr Clock::duration kMaxPingInterval = milliseconds(5000);
constexpr Clock::duration kFirstBackOff = milliseconds(100);
constexpr Clock::duration kMaxBackOff = milliseconds(5000);

bool MayPass(v1::ErrorCode code) {
  return code == v1::ERROR_CODE_BUSY || code == v1::ERROR_CODE_RATE_LIMITED ||
         code == v1::ERROR_CODE_TIMEOUT || code == v1::ERROR_CODE_STORAGE ||
         code == v1::ERROR_CODE_INTERNAL;
}

// Whether chunks that were sent under one are the same under the other.
bool SeesTheSame(const v1::Access& a, const v1::Access& b) {
  return a.player() == b.player() && (a.role() == "admin") == (b.role() == "admin") &&
         std::ranges::equal(a.groups(), b.groups()) &&
         MessageDifferencer::Equals(a.region_from(), b.region_from()) &&
         MessageDifferencer::Equals(a.region_to(), b.region_to());
}

}  // namespace

Session::Session(Options options, Events events)
    : options_(std::move(options)),
      events_(std::move(events)),
      back_off_(kFirstBackOff, kMaxBackOff) {}

uint64_t Session::connection() const {
  return phase_ == Phase::kGreeting || phase_ == Phase::kReady ? attempts_ : 0;
}

State Session::state() const {
  if (phase_ == Phase::kClosed) return State::kClosed;
  return phase_ == Phase::kReady ? State::kConnected : State::kConnecting;
}

double Session::Days(Clock::time_point now) const {
  if (!welcome_) return 0;
  return DaysAt(welcome_->world().clock(), NowMs(now));
}

void Session::SetToken(std::string token) {
  options_.token = std::move(token);
  awaits_token_ = false;
}

void Session::SetView(v1::View view) {
  text_malformed_ = !HasOnlyUtf8(view);
  if (text_malformed_) {
    views_.RefuseLatest();
  } else {
    views_.Set(std::move(view));
  }
}

bool Session::IsSendable(const google::protobuf::Message& message) {
  const bool sendable = HasOnlyUtf8(message);
  text_malformed_ |= !sendable;
  return sendable;
}

void Session::Publish(v1::Entity entity, Clock::time_point now) {
  if (entity.time_ms() == 0) entity.set_time_ms(std::llround(NowMs(now)));
  if (IsSendable(entity)) presence_.Publish(std::move(entity));
}

void Session::Withdraw(const std::string& id, const std::string& player) {
  if (IsUtf8(id) && IsUtf8(player)) presence_.Withdraw(id, player);
}

void Session::Watch(v1::Watch watch) {
  if (IsSendable(watch)) presence_.Watch(std::move(watch));
}

bool Session::Signal(v1::Signal signal) {
  return phase_ == Phase::kReady && IsSendable(signal) && presence_.Signal(std::move(signal));
}

RequestId Session::Request(v1::ClientMessage message, ReplyHandler on_reply, Delivery delivery) {
  message.set_request_id(++last_id_);
  requests_.Add(std::move(message), std::move(on_reply), delivery);
  return last_id_;
}

void Session::Tick(Clock::time_point now) {
  const std::optional<Clock::time_point> waiting_since =
      phase_ == Phase::kGreeting ? link_.started : link_.pinged;
  if (waiting_since && now - *waiting_since > options_.timeout) {
    Disconnect(MakeError(v1::ERROR_CODE_TIMEOUT, "the server does not answer"), now);
  } else if (phase_ == Phase::kBackingOff && now >= next_attempt_ && !awaits_token_) {
    StartAttempt(now);
  }
  if (link_.token_due && now >= *link_.token_due) {
    link_.token_due.reset();
    if (events_.token_due) events_.token_due();
  }
  if (std::exchange(text_malformed_, false) && events_.error) {
    events_.error(MakeError(v1::ERROR_CODE_INVALID_ARGUMENT, "text must be valid UTF-8"));
  }
  if (phase_ == Phase::kReady) entities_.Tick(now);
  if (phase_ == Phase::kClosed) {
    entities_.DropAll();
    requests_.FailAll(closed_by_);
  }
  requests_.DeliverFailures();
}

void Session::StartAttempt(Clock::time_point now) {
  phase_ = Phase::kGreeting;
  ++attempts_;
  link_.started = now;
  if (!IsUtf8(options_.player) || !IsUtf8(options_.token)) {
    Disconnect(
        MakeError(v1::ERROR_CODE_INVALID_ARGUMENT, "the player and the token must be valid UTF-8"),
        now,
        /*retry=*/false);
    return;
  }
  v1::ClientMessage message;
  message.mutable_hello()->set_protocol_version(kProtocolVersion);
  message.mutable_hello()->set_player(options_.player);
  message.mutable_hello()->set_token(link_.token.emplace(options_.token));
  message.mutable_hello()->set_credit_bytes(options_.credit_bytes);
  message.mutable_hello()->set_packed_stars(true);
  if (options_.generators)
    message.mutable_hello()->set_generator_library(options_.generators->version);
  Send(message);
}

void Session::Disconnect(const v1::Error& why, Clock::time_point now, bool retry) {
  if (connection() == 0) return;
  // A server that greets and then hangs up at once must not be called in a tight loop either.
  if (phase_ == Phase::kReady && now - link_.started > kMaxBackOff) back_off_.Reset();
  // Jitter spreads out the clients of a server that has restarted.
  next_attempt_ = now + RetryAfter(why) +
                  back_off_.Next() * std::uniform_int_distribution(50, 100)(jitter_) / 100;
  phase_ = retry ? Phase::kBackingOff : Phase::kClosed;
  closed_by_ = why;
  if (why.code() == v1::ERROR_CODE_UNAUTHENTICATED && link_.token == options_.token) {
    awaits_token_ = retry && events_.token_due;
    if (!awaits_token_) phase_ = Phase::kClosed;
  }
  link_ = {};
  views_.OnDisconnected();
  requests_.OnDisconnected();
  if (events_.disconnected) events_.disconnected(why);
  if (awaits_token_) events_.token_due();
}

void Session::Receive(std::string_view bytes, Clock::time_point now) {
  if (connection() == 0) return;
  if (!bytes.empty()) link_.pinged.reset();
  totals_.bytes_received += bytes.size();
  link_.frames.Append(bytes);
  const auto given = [&] { return link_.expander ? link_.expander->given_bytes() : 0; };
  for (const uint64_t enough = given() + kGeneratedBytesAtOnce; given() < enough;) {
    std::optional<v1::ServerMessage> message = NextMessage(now);
    if (!message) break;
    Handle(std::move(*message), now);
  }
}

std::optional<Arrival> Session::NextInOrder() {
  if (!link_.expander) return NextArrival(link_.frames);
  while (std::optional<Arrival> arrival = NextArrival(link_.frames))
    link_.expander->Add(std::move(*arrival));
  try {
    return link_.expander->Next();
  } catch (const Error&) {
    options_.generators.reset();
    throw;
  }
}

std::optional<v1::ServerMessage> Session::NextMessage(Clock::time_point now) {
  try {
    std::optional<Arrival> arrival = NextInOrder();
    if (!arrival) return std::nullopt;
    v1::ServerMessage& message = arrival->message;
    if (message.has_generate() && !link_.expander)
      throw Error(ErrorCode::kProtocol, "the server has left this client to generate, unasked");
    if (message.chunk_content().has_stars())
      UnpackColumns(*message.mutable_chunk_content()->mutable_stars());
    CheckMessage(welcome_ ? welcome_->world() : v1::WorldInfo::default_instance(), message);
    if (message.has_nearby() && phase_ == Phase::kReady)
      entities_.Receive(message.nearby(), welcome_->world().clock());
    link_.credit_owed_bytes += arrival->credit_bytes;
    return std::move(message);
  } catch (const Error& error) {
    Disconnect(ToProto(error), now);
    return std::nullopt;
  }
}

void Session::Handle(v1::ServerMessage message, Clock::time_point now) {
  if (message.has_error()) {
    HandleError(message, now);
    return;
  }
  if (phase_ == Phase::kGreeting) {
    if (message.has_welcome()) HandleWelcome(std::move(*message.mutable_welcome()), now);
    return;
  }
  totals_.stars_received +=
      message.chunk_content().stars().x_size() + message.star_page().stars().x_size();
  totals_.tiles_received += message.chunk_content().tiles().height_steps_size();
  if (message.has_surface() && message.request_id() == 0) return HandleSurface(message.surface());
  switch (message.body_case()) {
    case v1::ServerMessage::kChunkContent:
      chunks_.Receive(std::move(*message.mutable_chunk_content()));
      break;
    case v1::ServerMessage::kChunkState:
      ++totals_.chunks_received;
      chunks_.Receive(message.chunk_state());
      break;
    case v1::ServerMessage::kChanges:
      chunks_.Receive(message.changes());
      break;
    case v1::ServerMessage::kDrop:
      // Once a view is complete, the server drops only chunks that it has to send anew.
      views_.MarkIncomplete();
      chunks_.Receive(message.drop());
      break;
    case v1::ServerMessage::kViewComplete:
      chunks_.Confirm();
      if (!views_.OnComplete(message.request_id())) break;
      if (!views_.standing()->has_surface()) surface_.reset();
      if (events_.view_complete) events_.view_complete(message.view_complete());
      break;
    case v1::ServerMessage::kRevised:
      *welcome_->mutable_world() = message.revised();
      chunks_.Revise(message.revised());
      views_.MarkIncomplete();
      if (events_.revised) events_.revised(message.revised());
      break;
    case v1::ServerMessage::kAccess:
      // The server drops the chunks and sends them again.
      if (!SeesTheSame(welcome_->access(), message.access())) views_.MarkIncomplete();
      HandleAccess(message.access(), now);
      if (events_.renewed) events_.renewed(message.access());
      break;
    case v1::ServerMessage::kNearby:
      ++link_.nearbys_owed;
      entities_.TellEvents(message.nearby());
      break;
    case v1::ServerMessage::kPong:
      if (link_.pings.empty()) break;
      if (const int64_t time_ms = message.pong().time_ms(); time_ms != 0)
        clock_.Read(time_ms, now - link_.pings.front(), now);
      link_.pings.pop_front();
      break;
    case v1::ServerMessage::kGenerate:
    case v1::ServerMessage::BODY_NOT_SET:
      break;
    default:
      // Stale needs nothing: a stale chunk is shown as it is until its ChunkState comes.
      requests_.Receive(message, now);
  }
}

void Session::HandleWelcome(v1::Welcome welcome, Clock::time_point now) {
  const bool sees_the_same = !welcome_ || SeesTheSame(welcome_->access(), welcome.access());
  const bool same_world = welcome_ && welcome_->world().world_id() == welcome.world().world_id();
  welcome_ = std::move(welcome);
  // Connecting and greeting are two round trips, and the welcome's way here was half of one.
  welcomed_ = now - (now - link_.started) / 4;
  clock_.Distrust();
  clock_.Read(welcome_->time_ms(), (now - link_.started) / 2, now);
  phase_ = Phase::kReady;
  if (welcome_->generates() && options_.generators)
    link_.expander = std::make_unique<Expander>(options_.generators->open);
  link_.next_ping = now + PingInterval();
  HandleAccess(welcome_->access(), now);
  requests_.OnConnected(*welcome_);
  chunks_.Start(*welcome_);
  // With no view the server would never say what became of them.
  if (views_.standing() == nullptr || !sees_the_same) chunks_.DropAll();
  // What a message that was not sound had begun.
  entities_.TellEvents({});
  if (!same_world || !sees_the_same || !presence_.watching()) entities_.DropAll();
  entities_.Start(now);
  presence_.OnConnected();
  SendResume();
  if (events_.connected) events_.connected(*welcome_);
}

void Session::HandleAccess(v1::Access access, Clock::time_point now) {
  link_.token_due.reset();
  if (access.expires_ms() > 0) {
    // By the server's clock, since a player's own may be wrong.
    constexpr double kYearMs = 3e10;
    const double after_welcome_ms = std::clamp(
        static_cast<double>(access.expires_ms()) - static_cast<double>(welcome_->time_ms()), 0.0,
        kYearMs);
    const Clock::time_point end = welcomed_ + milliseconds(static_cast<int64_t>(after_welcome_ms));
    link_.token_due = end - (end - now) / 4;
  }
  *welcome_->mutable_access() = std::move(access);
}

void Session::HandleSurface(const v1::Surface& surface) {
  // A revision has replaced it, and the server completes the view again.
  if (surface_ && surface_->id() != surface.id()) views_.MarkIncomplete();
  surface_ = surface;
  if (events_.surface) events_.surface(surface);
}

void Session::HandleError(const v1::ServerMessage& message, Clock::time_point now) {
  const v1::Error& error = message.error();
  if (phase_ == Phase::kGreeting) {
    Disconnect(error, now, MayPass(error.code()) || error.code() == v1::ERROR_CODE_UNAUTHENTICATED);
    return;
  }
  // A request that was fatal is failed too, or it would end the next connection as well.
  const bool answered = requests_.Receive(message, now);
  views_.OnRefused(message.request_id(), error, now);
  const bool is_lost = presence_.OnRefused(message.request_id(), error, now);
  if (message.request_id() == link_.renewal_id) HandleRefusedRenewal(error, now);
  // The server does not know that they are held, so it would never update or drop them.
  if (const auto named = link_.resumed.extract(message.request_id()))
    chunks_.Receive(named.mapped());
  if (error.fatal()) {
    // The player is banned, and every Hello would get the same answer.
    Disconnect(error, now, /*retry=*/error.code() != v1::ERROR_CODE_FORBIDDEN);
  } else if (!answered && (is_lost || !AsksToWait(error)) && events_.error) {
    events_.error(error);
  }
}

void Session::HandleRefusedRenewal(const v1::Error& refusal, Clock::time_point now) {
  if (AsksToWait(refusal)) {
    link_.token.reset();
    link_.next_renewal = now + link_.renewal_back_off.After(refusal);
  } else if (!link_.token_due && welcome_->access().expires_ms() > 0) {
    // The token that stands is still running out.
    link_.token_due = now + kTokenRetry;
  }
}

std::string Session::TakeOutput(Clock::time_point now) {
  if (phase_ == Phase::kReady) {
    SendToken(now);
    const std::vector<v1::ClientMessage> passing =
        presence_.TakeDue(welcome_->limits(), last_id_, now);
    // With a move if there is one, since each packet costs the server as much as many updates.
    if (link_.nearbys_owed * (passing.empty() ? 2 : 4) >= presence_.watch_hz()) SendCredit();
    SendUpkeep(now);
    for (const v1::ClientMessage& message : passing) Send(message);
    SendView(now);
    // The server measures a reach from the last view that it has, or with a speed the last avatar.
    const bool edits_wait = welcome_->access().has_reach() &&
                            (welcome_->access().has_speed() ? presence_.unsent() : views_.unsent());
    for (const v1::ClientMessage& message : requests_.TakeDue(now, edits_wait)) Send(message);
  }
  return std::exchange(link_.output, {});
}

void Session::SendResume() {
  for (v1::Resume& part : chunks_.Resume(welcome_->limits().frame_bytes())) {
    v1::ClientMessage message;
    message.set_request_id(++last_id_);
    v1::Drop& named = link_.resumed[last_id_];
    for (const v1::HeldChunk& held : part.chunks()) *named.add_keys() = held.key();
    *message.mutable_resume() = std::move(part);
    Send(message);
  }
}

void Session::SendToken(Clock::time_point now) {
  if (link_.token == options_.token || now < link_.next_renewal) return;
  v1::ClientMessage message;
  message.set_request_id(link_.renewal_id.emplace(++last_id_));
  link_.token = options_.token;
  // The server then says that it is no token.
  message.mutable_renew()->set_token(IsUtf8(options_.token) ? options_.token : "");
  Send(message);
}

void Session::SendCredit() {
  v1::ClientMessage message;
  message.mutable_credit()->set_bytes(std::exchange(link_.credit_owed_bytes, 0));
  message.mutable_credit()->set_nearbys(std::exchange(link_.nearbys_owed, 0));
  Send(message);
}

void Session::SendUpkeep(Clock::time_point now) {
  // In quarters, so that the server neither runs dry nor hears of every chunk.
  constexpr uint64_t kMaxOwedBytes = 1 << 20;
  if (link_.credit_owed_bytes > std::min(options_.credit_bytes / 4, kMaxOwedBytes)) SendCredit();
  if (now >= link_.next_ping || (presence_.in_use() && !link_.timed)) {
    link_.timed = true;
    link_.pings.push_back(now);
    v1::ClientMessage message;
    message.mutable_ping();
    Send(message);
    link_.next_ping = now + PingInterval();
    if (!link_.pinged) link_.pinged = now;
  }
}

void Session::SendView(Clock::time_point now) {
  std::optional<v1::View> view = views_.TakeDue(last_id_ + 1, welcome_->limits(), now);
  if (!view) return;
  v1::ClientMessage message;
  message.set_request_id(++last_id_);
  *message.mutable_view() = std::move(*view);
  Send(message);
}

void Session::Send(const v1::ClientMessage& message) {
  AppendFrame(message.SerializeAsString(), link_.output);
}

Clock::duration Session::PingInterval() const {
  const Clock::duration idle = milliseconds(welcome_->limits().idle_timeout_ms());
  return idle.count() == 0 ? kMaxPingInterval : std::min(idle / 4, kMaxPingInterval);
}

}  // namespace farfield::client
