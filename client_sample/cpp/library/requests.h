#pragma once

#include <map>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "farfield/client.h"
#include "library/messages.h"

namespace farfield::client {

// Edits, queries and the Follow that await their answers, and when to send each, or send it again.
// Handlers run only inside Receive and DeliverFailures, and may call Add and Cancel.
class Requests {
 public:
  explicit Requests(size_t max_pending);

  // Takes the id in `message`, which must be higher than any before it.
  void Add(v1::ClientMessage message, ReplyHandler on_reply);
  void Cancel(RequestId id);
  std::string NewEditId();

  void OnConnected(const v1::Welcome& welcome);
  void OnDisconnected();
  void FailAll(const v1::Error& error);

  // What may be sent now, in order.
  std::vector<v1::ClientMessage> TakeDue(Clock::time_point now);
  // Returns false if the reply is not to a pending request.
  bool Receive(const v1::ServerMessage& reply, Clock::time_point now);
  // Tells handlers of the failures that did not come from the server.
  void DeliverFailures();

 private:
  struct Pending {
    v1::ClientMessage message;
    // Shared, so that a handler outlives its own Cancel.
    std::shared_ptr<ReplyHandler> on_reply;
    // On this connection.
    bool sent = false;
    bool partly_answered = false;
    Clock::time_point not_before;
    Clock::duration busy_delay{};

    const v1::ClientMessage& Send() {
      sent = true;
      return message;
    }
  };
  using Map = std::map<RequestId, Pending>;

  Map::iterator Fail(Map::iterator request, v1::Error error);
  void TakeDueEdits(Clock::time_point now, std::vector<v1::ClientMessage>& due);
  void TakeDueQueries(Clock::time_point now, std::vector<v1::ClientMessage>& due);

  size_t max_pending_;
  std::string edit_prefix_;
  uint64_t edit_count_ = 0;
  v1::Limits limits_;
  // As the last RATE_LIMITED of each kind has it.
  Clock::time_point next_edit_, next_query_;
  std::string world_id_;
  std::string history_epoch_;
  Map pending_;
  std::map<RequestId, std::pair<std::shared_ptr<ReplyHandler>, v1::Error>> failed_;
  std::vector<RequestId> cancelled_;
};

}  // namespace farfield::client
