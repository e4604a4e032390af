#pragma once

#include <boost/beast/websocket/teardown.hpp>
#include <functional>
#include <memory>

#include "net/listener.h"
#include "stream/runtime.h"

namespace farfield {

// Beast's operations are compiled once for each type of handler, so they all take this one.
using IoStep = std::function<void(boost::system::error_code, size_t)>;

// A socket whose reads end in the turns of its seat's account. Beast reads on by itself through
// pings, empty frames and tiny chunks, and this charges for all of those.
class PacedSocket {
 public:
  using executor_type = Socket::executor_type;

  // The seat must last for as long as a read's handler does.
  PacedSocket(Socket socket, Runtime& runtime, const Seat& seat)
      : socket_(std::move(socket)), runtime_(runtime), seat_(seat) {}

  Socket& next_layer() { return socket_; }
  executor_type get_executor() { return socket_.get_executor(); }

  template <typename Buffers, typename Handler>
  void async_read_some(const Buffers& buffers, Handler handler) {
    auto held = std::make_shared<Handler>(std::move(handler));
    socket_.async_read_some(
        buffers,
        IoStep([this, held = std::move(held)](boost::system::error_code error, size_t size) {
          runtime_.Turn(seat_.account(), [held, error, size] { (*held)(error, size); });
        }));
  }
  template <typename Buffers, typename Handler>
  void async_write_some(const Buffers& buffers, Handler handler) {
    socket_.async_write_some(buffers, std::move(handler));
  }
  template <typename Handler>
  // NOLINTNEXTLINE(readability-identifier-naming): Beast looks for this name.
  friend void async_teardown(boost::beast::role_type role, PacedSocket& paced, Handler handler) {
    boost::beast::websocket::async_teardown(role, paced.socket_, std::move(handler));
  }

 private:
  Socket socket_;
  Runtime& runtime_;
  const Seat& seat_;
};

}  // namespace farfield
