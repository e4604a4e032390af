#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "farfield/client.h"
#include "library/back_off.h"
#include "library/messages.h"

namespace farfield::client {

// Edits, queries and the Follow that await their answers, and when to send each, or send it again.
// Handlers run only inside Receive and DeliverFailures, and may call Add and Cancel.
class Requests {
 public:
  explicit Requests(size_t max_pending);

  // Takes the id in `message`, which must be higher than any before it.
  void Add(v1::ClientMessage message, ReplyHandler on_reply, Delivery delivery);
  void Cancel(RequestId id);
  std::string NewEditId();

  void OnConnected(const v1::Welcome& welcome);
  void OnDisconnected();
  void FailAll(const v1::Error& error);

  // What may be sent now, in the order of its making.
  std::vector<v1::ClientMessage> TakeDue(Clock::time_point now, bool edits_wait);
  // Returns false if the reply is not to a pending request.
  bool Receive(const v1::ServerMessage& reply, Clock::time_point now);
  // Tells handlers of the failures that did not come from the server.
  void DeliverFailures();

 private:
  struct Pending {
    v1::ClientMessage message;
    size_t bytes = 0;
    // Shared, so that a handler outlives its own Cancel.
    std::shared_ptr<ReplyHandler> on_reply;
    Delivery delivery = Delivery::kByPage;
    // On this connection.
    bool sent = false;
    // A copy of its batch may be on its way.
    bool resent = false;
    // The handler has had some of the answer, which it would get twice if this were sent again.
    bool partly_answered = false;
    // A cancelled edit that was sent. Until it is answered, it keeps its place in the server's
    // limit and ahead of later edits to its targets.
    bool withdrawn = false;
    // For Delivery::kWhole: the replies so far.
    std::vector<v1::ServerMessage> held;
    Clock::time_point not_before;
    BackOff back_off;
  };
  using Map = std::map<RequestId, Pending>;

  Map::iterator Fail(Map::iterator request, v1::Error error);
  void FailOversized();
  void PinHistory(v1::Follow& follow) const;
  void PutOff(Map::iterator request, const v1::Error& refusal, Clock::time_point now);
  void Deliver(Map::iterator request, const v1::ServerMessage& reply);

  size_t max_pending_;
  std::string edit_prefix_;
  uint64_t edit_count_ = 0;
  v1::Welcome welcome_;
  // For edits, the Follow and queries, as the last RATE_LIMITED of each has it.
  std::array<Clock::time_point, 3> lane_opens_;
  Map pending_;
  std::map<RequestId, std::pair<std::shared_ptr<ReplyHandler>, v1::Error>> failed_;
  std::vector<RequestId> cancelled_;
};

}  // namespace farfield::client
