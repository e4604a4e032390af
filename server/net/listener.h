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
  // How many connections beyond its seats it takes at once, to tell them so. Any more wait.
  static constexpr size_t kRefusals = 32;

  // A connection keeps its seat for as long as it lives.
  struct Seat {
    std::shared_ptr<const void> held;
    // Otherwise the port is full: say so and close.
    bool admitted = false;
    // The client's IP address.
    std::string address;
  };
  using Accepted = std::function<void(Socket, Seat)>;

  // Throws kInvalidArgument, with the cause, if it cannot listen.
  Listener(asio::io_context& io, const std::string& host, uint16_t port, size_t seats,
           Accepted accepted);

  // HOST:PORT
  std::string address() const;
  std::string ip() const { return acceptor_.local_endpoint().address().to_string(); }
  void Close();

 private:
  bool HasRoom() const;
  void Accept();
  void Take(Socket socket);
  void Pause();

  asio::ip::tcp::acceptor acceptor_;
  asio::steady_timer pause_;
  const size_t seats_;
  // Their other holders are the connections.
  const std::shared_ptr<const void> seat_ = std::make_shared<int>();
  const std::shared_ptr<const void> refusal_ = std::make_shared<int>();
  bool failing_ = false;
  const Accepted accepted_;
};

}  // namespace farfield
