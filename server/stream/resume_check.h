#pragma once

#include <cstdint>
#include <optional>

#include "store/store.h"

namespace farfield {

class Hub;
class Session;

// How far the revisions of a returning client can be believed. The world may have been put back in
// time since it left, and have given the same numbers to other edits.
class ResumeCheck {
 public:
  struct Finding {
    // It has been in a history that is not this one.
    bool foreign = false;
    // Any revision up to this means here what it meant to the client.
    uint64_t proven = 0;
  };

  ResumeCheck(Hub& hub, const HistoryMark& head, const v1::Resume& resume);

  // Nothing while a worker reads the log. The session's ViewSender is then given it by Checked.
  std::optional<Finding> Find(const Session& session);
  void Finish(const Finding& finding) { finding_ = finding; }

 private:
  Hub& hub_;
  const HistoryMark mark_;
  std::optional<Finding> finding_;
  bool asked_ = false;
};

}  // namespace farfield
