#include "net/listener.h"

#include <netinet/tcp.h>
#include <poll.h>
#include <spdlog/spdlog.h>

#include <sstream>

#include "core/error.h"

namespace farfield {
namespace {

constexpr int kAtOnce = 64;

constexpr std::chrono::milliseconds kFullPause{5};
constexpr std::chrono::milliseconds kFailurePause{50};
// The kernel would otherwise keep megabytes for each client that does not read.
constexpr int kKernelUnsentBytes = 256 << 10;

}  // namespace

Listener::Listener(asio::io_context& io, const std::string& host, uint16_t port, Seats& seats,
                   Accepted accepted)
    : acceptor_(io), pause_(io), seats_(seats), accepted_(std::move(accepted)) {
  try {
    acceptor_ = {io, *asio::ip::tcp::resolver(io)
                          .resolve(host, std::to_string(port), asio::ip::tcp::resolver::passive)
                          .begin()};
  } catch (const boost::system::system_error& error) {
    throw Error(ErrorCode::kInvalidArgument, "cannot listen on port {} of {}: {}", port,
                Quoted(host), error.code().message());
  }
  acceptor_.non_blocking(true);
  // Connections inherit it.
  setsockopt(acceptor_.native_handle(), IPPROTO_TCP, TCP_NOTSENT_LOWAT, &kKernelUnsentBytes,
             sizeof kKernelUnsentBytes);
  Await();
}

std::string Listener::address() const {
  return (std::ostringstream() << acceptor_.local_endpoint()).str();
}

void Listener::Close() { acceptor_.close(); }

void Listener::Pause(std::chrono::milliseconds time) {
  pause_.expires_after(time);
  pause_.async_wait([this](boost::system::error_code /*error*/) { Await(); });
}

void Listener::Await() {
  if (!acceptor_.is_open()) return;
  acceptor_.async_wait(Socket::wait_read, [this](boost::system::error_code error) {
    if (!error && acceptor_.is_open()) Accept();
  });
}

// Every other client has a turn before the next call, so one at a time would leave a crowd waiting.
void Listener::Accept() {
  // Nobody is put out unless another is at the door.
  pollfd door{acceptor_.native_handle(), POLLIN, 0};
  for (int count = 0; count < kAtOnce && poll(&door, 1, 0) > 0; ++count) {
    if (!seats_.MakeRoom(Account::Clock::now())) return Pause(kFullPause);
    boost::system::error_code error;
    asio::ip::tcp::endpoint peer;
    Socket socket = acceptor_.accept(peer, error);
    if (error == asio::error::would_block || error == asio::error::connection_aborted) break;
    // Most likely no file descriptor is left, and one comes back when a client leaves.
    if (error && !failing_) spdlog::warn("cannot accept a connection: {}", error.message());
    failing_ = error.failed();
    if (failing_) return Pause(kFailurePause);
    Take(std::move(socket), peer.address());
  }
  Await();
}

void Listener::Take(Socket socket, const asio::ip::address& address) {
  boost::system::error_code ignored;
  socket.set_option(asio::ip::tcp::no_delay(true), ignored);
  const IpAddress peer = address.is_v6()
                             ? address.to_v6().to_bytes()
                             : make_address_v6(asio::ip::v4_mapped, address.to_v4()).to_bytes();
  accepted_(std::move(socket), std::make_unique<Seat>(seats_, AccountAddress(peer)), peer);
}

}  // namespace farfield
