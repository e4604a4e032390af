#pragma once

#include <boost/asio/io_context.hpp>
#include <boost/asio/steady_timer.hpp>
#include <vector>

#include "access/turns.h"
#include "stream/runtime.h"

namespace farfield {

// Shares a network thread among accounts, and charges them for it. It looks at the sockets
// between short slices, so a client that has just sent something waits for no backlog but its own
// account's.
class TurnTaker {
 public:
  explicit TurnTaker(boost::asio::io_context& io) : io_(io), pause_(io) {}

  // As Runtime::Turn and Runtime::Later.
  void Soon(const AccountPtr& account, Runtime::Job job);
  void Later(const AccountPtr& account, Runtime::Job job);

 private:
  void RunSlice();

  boost::asio::io_context& io_;
  Turns<Runtime::Job> turns_;
  bool running_ = false;
  boost::asio::steady_timer pause_;
  std::vector<Turns<Runtime::Job>::Turn> paused_;
};

}  // namespace farfield
