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

void Listener::Accept() {
  if (!acceptor_.is_open()) return;
  acceptor_.async_accept([this](boost::system::error_code error, Socket socket) {
    if (error == asio::error::operation_aborted) return;
    if (error) {
      // Most likely no file descriptor is left, and one comes back when a client leaves.
      spdlog::warn("cannot accept a connection: {}", error.message());
      pause_.expires_after(std::chrono::milliseconds(250));
      return pause_.async_wait([this](boost::system::error_code /*error*/) { Accept(); });
    }
    socket.set_option(asio::ip::tcp::no_delay(true), error);
    accepted_(std::move(socket),
              static_cast<size_t>(seat_.use_count()) <= seats_ ? seat_ : nullptr);
    Accept();
  });
}

}  // namespace farfield
