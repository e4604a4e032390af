#pragma once

#include <cstdint>
#include <deque>
#include <memory>
#include <string_view>

#include "queries/query.h"
#include "stream/hub.h"
#include "stream/output/outbox.h"

namespace farfield {

// These throw kConflict for what is from another history; an empty epoch, or a time of 0, says
// nothing. The second reads the store, and throws kOutOfRange for a place past the head.
void CheckEpoch(const World& world, std::string_view epoch);
void CheckPlaceInLog(const World& world, const HistoryMark& after);

// The name of its body, which is empty if it has none that this server knows.
std::string_view KindOf(int body);

// Answers one client's queries and its Follow. They take turns, a page at a time, and only one page
// is being made at once.
class Answers {
 public:
  Answers(Shard& shard, Session& session, Outbox& outbox)
      : shard_(shard), hub_(shard.hub()), session_(session), outbox_(outbox) {}
  ~Answers() { Stop(); }

  // These throw an Error for a message that is refused.
  void Ask(v1::ClientMessage question, Hold hold);
  void Follow(uint64_t request_id, const v1::Follow& follow);

  // The session's access has changed. Ends what was asked under the old one, unless the same would
  // be answered now.
  void Renewed(const Access& before);
  void Cancel(uint64_t request_id);
  void Pump();
  // Ends the queries that have begun, if the client has left them waiting for too long.
  void CheckStall(std::chrono::steady_clock::time_point now);
  void Stop();

 private:
  // A worker uses `hold`, `query`, `after` and `checked` while the task is at work, and the
  // session's thread otherwise.
  struct Task {
    // For the question, and for what the query keeps between pages.
    Hold hold;
    v1::ClientMessage question;
    Access access;
    std::unique_ptr<Query> query;
    // For a Follow: the last sequence number that was sent.
    uint64_t after = 0;
    int64_t after_time_ms = 0;
    // Whether the log is known to reach that far.
    bool checked = true;
    bool cancelled = false;
  };

  struct Page {
    // Null if there is nothing to send yet.
    Frame frame;
    bool more = false;
    v1::ErrorCode refusal = v1::ERROR_CODE_UNSPECIFIED;
  };

  // On a worker.
  static Page MakePage(const Hub& hub, Task& task);
  void Finish(std::shared_ptr<Task> task, const Page& page);
  // Ends the tasks that `ends` is true of.
  void End(const std::function<bool(const Task&)>& ends);

  Shard& shard_;
  Hub& hub_;
  Session& session_;
  Outbox& outbox_;
  std::deque<std::shared_ptr<Task>> tasks_;
  std::shared_ptr<Task> at_work_;
  std::chrono::steady_clock::time_point last_page_;
};

}  // namespace farfield
