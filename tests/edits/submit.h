#pragma once

#include <functional>

#include "edits/committer.h"

namespace farfield {

// `done` is called on the committer's thread.
inline void SubmitTo(Committer& committer, std::shared_ptr<Proposal> proposal,
                     std::function<void(EditOutcome)> done) {
  struct Awaited final : Submission {
    Proposal& proposal() override { return *batch; }
    void Committed(EditOutcome outcome) override {
      batch = nullptr;
      then(std::move(outcome));
    }

    std::shared_ptr<Proposal> batch;
    std::function<void(EditOutcome)> then;
  };
  const auto awaited = std::make_shared<Awaited>();
  awaited->batch = std::move(proposal);
  awaited->then = std::move(done);
  committer.Submit(awaited);
}

struct SyncCounter final : CommitListener {
  void Synced(std::chrono::duration<double> /*time*/) override { ++syncs; }

  int syncs = 0;
};

}  // namespace farfield
