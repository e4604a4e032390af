#pragma once

#include <deque>
#include <map>
#include <memory>
#include <optional>
#include <random>
#include <string>
#include <string_view>

#include "farfield/client.h"
#include "library/back_off.h"
#include "library/chunk_set.h"
#include "library/entity_set.h"
#include "library/expander.h"
#include "library/messages.h"
#include "library/outgoing_presence.h"
#include "library/requests.h"
#include "library/server_clock.h"
#include "library/views.h"
#include "wire/framing.h"

namespace farfield::client {

// The client's side of the protocol, with no socket and no clock: bytes and times go in, and bytes
// and events come out. It lasts across connections.
class Session {
 public:
  Session(Options options, Events events);
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  // The connection that the caller should have open or be opening: a new number for each attempt,
  // and 0 for none.
  uint64_t connection() const;

  // Starts attempts, notices silence, and reports the client's own refusals.
  void Tick(Clock::time_point now);
  void Receive(std::string_view bytes, Clock::time_point now);
  // Some messages are still to be generated or handled, so call Receive again soon.
  bool has_backlog() const { return link_.expander && !link_.expander->empty(); }
  // The connection ended or could not be made. With `retry` false the session is closed for good.
  void Disconnect(const v1::Error& why, Clock::time_point now, bool retry = true);
  // The bytes to send next. Call it only when the last are written: what is not taken does not
  // pile up.
  std::string TakeOutput(Clock::time_point now);

  // As in Client.
  State state() const;
  const v1::Welcome* welcome() const { return welcome_ ? &*welcome_ : nullptr; }
  const v1::Surface* surface() const { return surface_ ? &*surface_ : nullptr; }
  const Totals& totals() const { return totals_; }
  bool generating() const { return link_.expander != nullptr; }
  double NowMs(Clock::time_point now) const { return welcome_ ? clock_.At(now) : 0; }
  double Days(Clock::time_point now) const;
  void SetToken(std::string token);
  void SetView(v1::View view);
  bool view_complete() const { return views_.complete(); }
  RequestId Request(v1::ClientMessage message, ReplyHandler on_reply,
                    Delivery delivery = Delivery::kByPage);
  void Publish(v1::Entity entity, Clock::time_point now);
  void Withdraw(const std::string& id, const std::string& player);
  void Watch(v1::Watch watch);
  bool Signal(v1::Signal signal);

  const EntitySet& entities() const { return entities_; }
  const ChunkSet& chunks() const { return chunks_; }
  Requests& requests() { return requests_; }

 private:
  enum class Phase { kBackingOff, kGreeting, kReady, kClosed };

  // What is forgotten when a connection ends.
  struct Link {
    Clock::time_point started;
    FrameReader frames;
    // Set if it generates for itself. All after the Welcome then passes through it.
    std::unique_ptr<Expander> expander;
    std::string output;
    uint64_t credit_owed_bytes = 0;
    uint32_t nearbys_owed = 0;
    Clock::time_point next_ping;
    // When each Ping that has no Pong yet was sent.
    std::deque<Clock::time_point> pings;
    // The clock is set by a ping as soon as presence needs it.
    bool timed = false;
    // Set while the server has said nothing since a ping.
    std::optional<Clock::time_point> pinged;
    // The chunks that each Resume named.
    std::map<RequestId, v1::Drop> resumed;
    // The last that was sent, unless the server put it off without looking at it.
    std::optional<std::string> token;
    std::optional<RequestId> renewal_id;
    Clock::time_point next_renewal;
    BackOff renewal_back_off;
    // When to ask the game for another.
    std::optional<Clock::time_point> token_due;
  };

  void StartAttempt(Clock::time_point now);
  std::optional<Arrival> NextInOrder();
  std::optional<v1::ServerMessage> NextMessage(Clock::time_point now);
  void Handle(v1::ServerMessage message, Clock::time_point now);
  void HandleWelcome(v1::Welcome welcome, Clock::time_point now);
  void HandleAccess(v1::Access access, Clock::time_point now);
  void HandleSurface(const v1::Surface& surface);
  void HandleError(const v1::ServerMessage& message, Clock::time_point now);
  void HandleRefusedRenewal(const v1::Error& refusal, Clock::time_point now);
  // Otherwise the game is told at the next Tick.
  bool IsSendable(const google::protobuf::Message& message);
  void SendResume();
  void SendToken(Clock::time_point now);
  void SendView(Clock::time_point now);
  void SendCredit();
  void SendUpkeep(Clock::time_point now);
  void Send(const v1::ClientMessage& message);
  Clock::duration PingInterval() const;

  Options options_;
  Events events_;
  ChunkSet chunks_{events_};
  Requests requests_{options_.max_pending};
  EntitySet entities_{events_};
  OutgoingPresence presence_{options_.publishes_per_second};
  ServerClock clock_;
  Totals totals_;
  std::optional<v1::Welcome> welcome_;
  // About when the server read its clock for the welcome.
  Clock::time_point welcomed_;
  std::optional<v1::Surface> surface_;
  RequestId last_id_ = 0;

  Phase phase_ = Phase::kBackingOff;
  Link link_;
  uint64_t attempts_ = 0;
  Clock::time_point next_attempt_;
  BackOff back_off_;
  std::minstd_rand jitter_{std::random_device()()};
  v1::Error closed_by_;
  // The server has refused the token, so there is no attempt until the game gives another.
  bool awaits_token_ = false;

  Views views_;
  // The game has given text that is not UTF-8, and has yet to be told.
  bool text_malformed_ = false;
};

}  // namespace farfield::client
