#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <functional>
#include <memory>
#include <string>

namespace farfield {

namespace asio = boost::asio;
using Socket = asio::ip::tcp::socket;

// Accepts connections on one port, and counts them.
class Listener {
 public:
  // A connection keeps its seat for as long as it lives. With none, the port is full: say so and
  // close.
  using Seat = std::shared_ptr<const void>;
  using Accepted = std::function<void(Socket, Seat)>;

  // Throws kInvalidArgument, with the cause, if it cannot listen.
  Listener(asio::io_context& io, const std::string& host, uint16_t port, size_t seats,
           Accepted accepted);

  // HOST:PORT
  std::string address() const;
  bool loopback() const { return acceptor_.local_endpoint().address().is_loopback(); }
  void Close();

 private:
  void Accept();

  asio::ip::tcp::acceptor acceptor_;
  asio::steady_timer pause_;
  const size_t seats_;
  const Seat seat_ = std::make_shared<int>();
  const Accepted accepted_;
};

}  // namespace farfield
