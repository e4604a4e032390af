#pragma once

// "Where is this player?" and "who is here?".

#include <absl/container/flat_hash_map.h>

#include <functional>
#include <map>
#include <set>

#include "farfield/v1/relay.pb.h"
#include "presence/entity.h"

namespace farfield::presence {

class Presence;

using Question = v1::Relayed::Question;
using Answer = v1::Relayed::Answer;

// Throws an Error for a query that is wrong. `anchor` is that of its frame.
Question QuestionOf(const v1::LocateQuery& query, const SharedAnchor& anchor, const Access& access,
                    const v1::WorldInfo& world);
// For the entities that are published on this node.
Answer AnswerHere(Presence& presence, const Question& question);

// The questions that await other nodes' answers.
class Inquiries {
 public:
  using Done = std::function<void(Answer)>;

  // `done` is called once, and at once if there are no `nodes`.
  void Open(const Question& question, Answer own, std::set<uint64_t> nodes, int64_t now_ms,
            Done done);
  void Hear(uint64_t node, const Answer& answer);
  void GiveUp(int64_t now_ms);

 private:
  struct Inquiry {
    Answer answer;
    uint32_t count = 0;
    std::set<uint64_t> awaited;
    int64_t until_ms = 0;
    Done done;
  };

  static void Finish(Inquiry inquiry);

  // By number, which is also by age.
  std::map<uint64_t, Inquiry> open_;
};

}  // namespace farfield::presence
