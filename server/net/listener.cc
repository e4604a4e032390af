#include "net/listener.h"

#include <spdlog/spdlog.h>

#include <sstream>

#include "core/error.h"

namespace farfield {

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

void Listener::Accept() {
  if (!acceptor_.is_open()) return;
  const auto has_room = [](const std::shared_ptr<const void>& kind, size_t most) {
    return static_cast<size_t>(kind.use_count()) <= most;
  };
  if (!has_room(seat_, seats_) && !has_room(refusal_, kRefusals)) return Pause();
  acceptor_.async_accept([this, has_room](boost::system::error_code error, Socket socket) {
    if (error == asio::error::operation_aborted) return;
    // Most likely no file descriptor is left, and one comes back when a client leaves.
    if (error && !failing_) spdlog::warn("cannot accept a connection: {}", error.message());
    failing_ = error.failed();
    if (failing_) return Pause();
    socket.set_option(asio::ip::tcp::no_delay(true), error);
    const bool admitted = has_room(seat_, seats_);
    Seat seat{admitted ? seat_ : refusal_, admitted,
              socket.remote_endpoint(error).address().to_string()};
    accepted_(std::move(socket), std::move(seat));
    Accept();
  });
}

}  // namespace farfield
