#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string_view>

#include "stream/hub.h"
#include "stream/outbox.h"
#include "world/query.h"

namespace farfield {

// Throws unless the log can be read on from there. An empty `epoch` stands for the world's.
void CheckPlaceInLog(const World& world, uint64_t after_sequence, std::string_view epoch);

// The name of its body, which is empty if it has none that this server knows.
std::string_view KindOf(const v1::ClientMessage& message);

// Answers one client's queries and its Follow. They take turns, a page at a time, and only one page
// is being made at once.
class Answers {
 public:
  Answers(Hub& hub, Session& session, Outbox& outbox)
      : hub_(hub), session_(session), outbox_(outbox) {}

  // These throw an Error for a message that is refused.
  void Ask(v1::ClientMessage question);
  void Follow(uint64_t request_id, const v1::Follow& follow);

  // The session's access has changed. Ends what was asked under the old one, unless the same would
  // be answered now.
  void Renewed(const Access& before);
  void Cancel(uint64_t request_id);
  void Pump();
  // There has been an edit.
  void Wake();
  void Stop();

 private:
  // A worker uses `query` and `after` while the task is at work, and the hub's thread otherwise.
  struct Task {
    v1::ClientMessage question;
    Access access;
    std::unique_ptr<Query> query;
    // For a Follow: the last sequence number that was sent.
    uint64_t after = 0;
    bool cancelled = false;
  };

  // On a worker. Returns whether more follows.
  static bool MakePage(const Hub& hub, Task& task, v1::ServerMessage& page);
  void Finish(const std::shared_ptr<Task>& task, Frame page, bool more, v1::ErrorCode refusal);

  Hub& hub_;
  Session& session_;
  Outbox& outbox_;
  std::deque<std::shared_ptr<Task>> tasks_;
  std::shared_ptr<Task> at_work_;
  bool awaits_edit_ = false;
};

}  // namespace farfield
