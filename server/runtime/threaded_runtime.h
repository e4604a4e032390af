#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <chrono>
#include <functional>
#include <memory>

#include "access/workers.h"
#include "edits/committer.h"
#include "runtime/turn_taker.h"
#include "stream/hub.h"

namespace farfield {

// Real threads round a hub: the base of a server, and of a world in a game's own process. The hub's
// thread is whichever runs the context.
class ThreadedRuntime : public Runtime, public CommitListener {
 public:
  void Work(Lane lane, const AccountPtr& account, Job job) final;
  void Post(Job job) final;
  void Turn(const AccountPtr& account, Job job) final;
  void Later(const AccountPtr& account, Job job) final;
  void Submit(std::shared_ptr<Submission> submission) final;
  int LoadsAtOnce() const final { return 2 * threads_.cores; }
  // It follows the wall clock forwards, and not back.
  int64_t SteadyNowMs() final;
  void StartBeating() final;
  void Heard(EditOutcome outcome) final;

 protected:
  // They use all else, so a derived class has them after its other members, and the context after
  // the hub and whatever else its connections need.
  struct Threads {
    Threads(ThreadedRuntime& runtime, Hub& own_hub, boost::asio::io_context& context,
            EditStore& store, int usable_cores);

    Hub& hub;
    boost::asio::io_context& io;
    const int cores;
    TurnTaker turns{io};
    boost::asio::steady_timer beat{io};
    // Edits that are still open hold their connections.
    std::unique_ptr<Hub, void (*)(Hub*)> abandon{&hub, [](Hub* ended) { ended->Abandon(); }};
    // Workers may be waiting for it.
    Committer committer;
    // With the niceness of each crew. Those for chunks hand work to those for planets, and so end
    // first.
    Workers planets{cores, 2, 19, SurfaceMaker::MakingBytes(surface::Settings().max_width)};
    Workers chunks{cores, 0, 5};
    Workers quick{cores, 0, 2};
    Workers queries{cores, 5, 19};
    Workers maps{cores, 10, 19};
    Workers edits{cores, 0, 15};
  };

  // `threads` is that member, which need not have been made yet.
  explicit ThreadedRuntime(Threads& threads);

  // On the hub's thread: refuses new edits, stores those that it has taken, and ends the sessions.
  void DrainHub(const Error& reason);

 private:
  void RunWhile(const std::function<bool()>& unfinished, std::chrono::milliseconds most);

  Threads& threads_;
  std::atomic<std::chrono::nanoseconds> wall_ahead_;
};

}  // namespace farfield
