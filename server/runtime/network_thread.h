#pragma once

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <functional>
#include <thread>

#include "runtime/turn_taker.h"

namespace farfield {

// Runs a context until it is stopped. While it is `crowded`, it rests whenever it has nothing left
// to do: waking for each small packet would cost more than reading it.
void RunNetwork(boost::asio::io_context& io, const std::function<bool()>& crowded);

// A network thread besides the hub's, which has the workers and the committer.
class NetworkThread final : public Runtime {
 public:
  explicit NetworkThread(Runtime& hubs) : hubs_(hubs) {}
  ~NetworkThread() override { Stop(); }

  boost::asio::io_context& io() { return io_; }
  void Start(std::function<bool()> crowded);
  // It then runs nothing more, but still takes posts.
  void Stop();

  void Work(Lane lane, const AccountPtr& account, Job job) override {
    hubs_.Work(lane, account, std::move(job));
  }
  void Post(Job job) override;
  void Turn(const AccountPtr& account, Job job) override { turns_.Soon(account, std::move(job)); }
  void Later(const AccountPtr& account, Job job) override { turns_.Later(account, std::move(job)); }
  void Submit(std::shared_ptr<Submission> submission) override {
    hubs_.Submit(std::move(submission));
  }
  int LoadsAtOnce() const override { return hubs_.LoadsAtOnce(); }
  int64_t SteadyNowMs() override { return hubs_.SteadyNowMs(); }

 private:
  Runtime& hubs_;
  boost::asio::io_context io_{1};
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> busy_{
      io_.get_executor()};
  TurnTaker turns_{io_};
  std::thread thread_;
};

}  // namespace farfield
