#include "net/listener.h"

#include <spdlog/spdlog.h>

#include <sstream>

#include "core/error.h"

namespace farfield {
namespace {

constexpr int kAtOnce = 64;

// Whether fewer than `most` connections hold a copy.
bool Fewer(const std::shared_ptr<const void>& kind, size_t most) {
  return static_cast<size_t>(kind.use_count()) <= most;
}

}  // namespace

Listener::Listener(asio::io_context& io, const std::string& host, uint16_t port, size_t seats,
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
  Accept();
}

std::string Listener::address() const {
  return (std::ostringstream() << acceptor_.local_endpoint()).str();
}

void Listener::Close() { acceptor_.close(); }

void Listener::Pause() {
  pause_.expires_after(std::chrono::milliseconds(50));
  pause_.async_wait([this](boost::system::error_code /*error*/) { Accept(); });
}

bool Listener::HasRoom() const { return Fewer(seat_, seats_) || Fewer(refusal_, kRefusals); }

void Listener::Accept() {
  if (!acceptor_.is_open()) return;
  if (!HasRoom()) return Pause();
  acceptor_.async_accept([this](boost::system::error_code error, Socket socket) {
    if (error == asio::error::operation_aborted) return;
    // Most likely no file descriptor is left, and one comes back when a client leaves.
    if (error && !failing_) spdlog::warn("cannot accept a connection: {}", error.message());
    failing_ = error.failed();
    if (failing_) return Pause();
    // Every other client has a turn before the next of these, which would leave a crowd waiting.
    for (int count = 1; !error; ++count) {
      Take(std::move(socket));
      if (count == kAtOnce || !HasRoom()) break;
      socket = acceptor_.accept(error);
    }
    Accept();
  });
}

void Listener::Take(Socket socket) {
  boost::system::error_code ignored;
  socket.set_option(asio::ip::tcp::no_delay(true), ignored);
  const bool admitted = Fewer(seat_, seats_);
  Seat seat{admitted ? seat_ : refusal_, admitted,
            socket.remote_endpoint(ignored).address().to_string()};
  accepted_(std::move(socket), std::move(seat));
}

}  // namespace farfield
