#pragma once

#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <functional>
#include <memory>
#include <string>

#include "access/seats.h"
#include "net/proxies.h"

namespace farfield {

namespace asio = boost::asio;
using Socket = asio::ip::tcp::socket;

// Accepts connections on one port, while there is room for them to stand.
class Listener {
 public:
  // The connection keeps the seat for as long as it lives, and calls its OnPutOut.
  using Accepted = std::function<void(Socket, std::unique_ptr<Seat>, const IpAddress& peer)>;

  // Throws kInvalidArgument, with the cause, if it cannot listen.
  Listener(asio::io_context& io, const std::string& host, uint16_t port, Seats& seats,
           Accepted accepted);

  // HOST:PORT
  std::string address() const;
  std::string ip() const { return acceptor_.local_endpoint().address().to_string(); }
  void Close();

 private:
  void Await();
  void Accept();
  void Take(Socket socket, const asio::ip::address& address);
  void Pause(std::chrono::milliseconds time);

  asio::ip::tcp::acceptor acceptor_;
  asio::steady_timer pause_;
  Seats& seats_;
  bool failing_ = false;
  const Accepted accepted_;
};

}  // namespace farfield
