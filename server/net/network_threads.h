#pragma once

#include <atomic>
#include <deque>
#include <functional>

#include "net/listener.h"
#include "runtime/network_thread.h"
#include "stream/hub.h"

namespace farfield {

// Spreads streams over the hub's thread and the others, each of which has a shard of the hub.
class NetworkThreads {
 public:
  using Serve = std::function<void(Shard&, Socket, std::unique_ptr<Seat>)>;

  // `count` includes the hub's, which runs `io`.
  NetworkThreads(Hub& hub, asio::io_context& io, int count);

  // For the hub's thread. It runs all of them until `io` is stopped, and leaves the others running.
  void Run();
  // Before the workers end.
  void Stop();
  // Calls `serve` on the thread that has the fewest sessions, with the socket moved there.
  void Hand(Socket socket, std::unique_ptr<Seat> seat, Serve serve);

 private:
  Hub& hub_;
  asio::io_context& io_;
  // By shard: connections that are on their way there.
  std::array<std::atomic<int>, Shard::kMost> arriving_{};
  std::deque<NetworkThread> others_;
};

}  // namespace farfield
