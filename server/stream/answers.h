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

// Answers one client's queries and its Follow. They take turns, a page at a time, and only one page
// is being made at once.
class Answers {
 public:
  Answers(Hub& hub, uint64_t session, Outbox& outbox)
      : hub_(hub), session_(session), outbox_(outbox) {}

  // These throw an Error for a message that is refused.
  void Ask(v1::ClientMessage question);
  void Follow(uint64_t request_id, const v1::Follow& follow);

  void Cancel(uint64_t request_id);
  void Pump();
  // There has been an edit.
  void Wake();
  void Stop();

 private:
  // A worker uses `query` and `after` while the task is at work, and the hub's thread otherwise.
  struct Task {
    v1::ClientMessage question;
    std::unique_ptr<Query> query;
    // For a Follow: the last sequence number that was sent.
    uint64_t after = 0;
    bool cancelled = false;
  };

  // On a worker. Returns whether more follows.
  static bool MakePage(const Hub& hub, Task& task, v1::ServerMessage& page);
  void Finish(const std::shared_ptr<Task>& task, Frame page, bool more);

  Hub& hub_;
  const uint64_t session_;
  Outbox& outbox_;
  std::deque<std::shared_ptr<Task>> tasks_;
  std::shared_ptr<Task> at_work_;
  bool awaits_edit_ = false;
};

}  // namespace farfield
