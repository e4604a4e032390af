#pragma once

#include <atomic>
#include <functional>
#include <string>
#include <thread>

namespace farfield {

// Calls `wake`, on a thread of its own, when a node other than `node` notifies the channel
// "farfield". It connects again whenever it must, and what it misses meanwhile is lost.
class PostgresListener {
 public:
  PostgresListener(std::string url, std::string node, std::function<void()> wake);
  ~PostgresListener();

 private:
  void Run() const;
  void Listen() const;

  const std::string url_;
  const std::string node_;
  const std::function<void()> wake_;
  std::atomic<bool> stopping_ = false;
  std::thread thread_;
};

}  // namespace farfield
