#include "net/tcp_stream.h"

#include <array>
#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>
#include <vector>

#include "wire/framing.h"

namespace farfield {
namespace {

using boost::system::error_code;

class Tcp : public StreamTransport {
 public:
  explicit Tcp(Socket socket) : socket_(std::move(socket)) {
    error_code ignored;
    socket_.non_blocking(true, ignored);
  }

  Socket& socket() override { return socket_; }

  // Waits for bytes with no buffer of its own, so that an idle client costs little.
  void Read(bool discard, std::function<void(Heard)> done) override {
    socket_.async_wait(
        Socket::wait_read, [this, discard, done = std::move(done)](error_code error) {
          thread_local std::array<char, 1 << 16> block;
          const size_t size = error ? 0 : socket_.read_some(asio::buffer(block), error);
          if (error == asio::error::eof) return done(Heard::kEnd);
          if (error && error != asio::error::would_block) return done(Heard::kFailure);
          if (!discard) reader_.Append({block.data(), size});
          done(Heard::kMore);
        });
  }

  std::optional<std::string_view> Next(size_t max_bytes) override {
    return reader_.Next(max_bytes);
  }

  void Queue(std::shared_ptr<const std::string> message) override {
    queued_.push_back(std::move(message));
  }

  // The socket mostly takes it all at once, so only what is left needs a buffer of its own.
  void Write(std::function<void(bool)> done) override {
    thread_local std::string block;
    block.clear();
    for (const auto& message : queued_) AppendFrame(*message, block);
    queued_.clear();
    error_code failure;
    sending_.assign(block, socket_.write_some(asio::buffer(block), failure));
    if (sending_.empty())
      return asio::post(socket_.get_executor(), [done = std::move(done)] { done(true); });
    asio::async_write(socket_, asio::buffer(sending_),
                      [this, done = std::move(done)](error_code error, size_t /*size*/) {
                        sending_.clear();
                        sending_.shrink_to_fit();
                        done(!error);
                      });
  }

  void EndWriting(std::shared_ptr<void> /*owner*/) override {
    error_code ignored;
    socket_.shutdown(Socket::shutdown_send, ignored);
  }

 private:
  Socket socket_;
  FrameReader reader_;
  std::vector<std::shared_ptr<const std::string>> queued_;
  std::string sending_;
};

}  // namespace

std::unique_ptr<StreamTransport> TcpTransport(Socket socket) {
  return std::make_unique<Tcp>(std::move(socket));
}

}  // namespace farfield
