#include "net/web_socket.h"

#include <boost/beast/core/flat_buffer.hpp>
#include <boost/beast/websocket.hpp>
#include <deque>

#include "net/paced_socket.h"
#include "net/stream_connection.h"
#include "stream/intake.h"
#include "stream/shard.h"

namespace farfield {
namespace {

namespace beast = boost::beast;
namespace http = beast::http;
namespace websocket = beast::websocket;
using boost::system::error_code;

constexpr size_t kReadBytes = size_t{64} << 10;

class WebSocketTransport : public StreamTransport {
 public:
  explicit WebSocketTransport(PacedSocket socket) : stream_(std::move(socket)) {
    stream_.binary(true);
    stream_.auto_fragment(false);
    stream_.read_message_max(0);  // Next has the limit, and says what it is
  }

  void Accept(const http::request<http::string_body>& request,
              std::function<void(error_code)> done) {
    stream_.async_accept(request, std::move(done));
  }

  Socket& socket() override { return stream_.next_layer().next_layer(); }

  // A message does not say how long it is, so one that is not small may be the longest there is.
  size_t Prepare(size_t max_bytes) override {
    if (std::exchange(taken_, false)) input_ = {};
    room_ = input_.size() > kSmallMessageBytes ? max_bytes + kReadBytes : 0;
    return room_;
  }

  void Await(bool discard, std::function<void()> ready) override {
    if (discard) input_ = {};
    if (!discard) input_.reserve(room_);
    stream_.async_read_some(
        input_, input_.size() > kSmallMessageBytes ? kReadBytes : kSmallMessageBytes,
        IoStep([this, ready = std::move(ready)](error_code error, size_t /*size*/) {
          failed_ = error.failed();
          whole_ = !error && stream_.is_message_done();
          ready();
        }));
  }

  Heard Read(bool /*discard*/) override { return failed_ ? Heard::kFailure : Heard::kMore; }

  std::optional<std::string_view> Next(size_t max_bytes) override {
    if (taken_ || (!whole_ && input_.size() == 0)) return std::nullopt;
    if (!stream_.got_binary())
      throw Error(ErrorCode::kMalformed, "send each ClientMessage as a binary frame, not as text");
    if (input_.size() > max_bytes)
      throw Error(ErrorCode::kTooLarge, "a frame is past the limit of {} bytes", max_bytes);
    if (!std::exchange(whole_, false)) return std::nullopt;
    taken_ = true;
    return std::string_view(static_cast<const char*>(input_.data().data()), input_.size());
  }

  void Queue(std::shared_ptr<const std::string> message) override {
    output_.push_back(std::move(message));
  }

  bool Write(const std::function<void(bool)>& done) override {
    stream_.async_write(asio::buffer(*output_.front()),
                        IoStep([this, done](error_code error, size_t /*size*/) {
                          output_.pop_front();
                          if (error || output_.empty()) return done(!error);
                          Write(done);
                        }));
    return false;
  }

  void EndWriting(std::shared_ptr<void> owner) override {
    stream_.async_close(websocket::close_code::policy_error,
                        [owner = std::move(owner)](error_code /*error*/) {});
  }

 private:
  // Without compression, which would cost each client hundreds of kilobytes.
  websocket::stream<PacedSocket, false> stream_;
  // At most one message, which may be whole, and may then have been taken by Next.
  beast::flat_buffer input_;
  size_t room_ = 0;
  bool failed_ = false;
  bool whole_ = false;
  bool taken_ = false;
  std::deque<std::shared_ptr<const std::string>> output_;
};

struct Upgrade {
  void Close() {
    error_code ignored;
    if (transport) transport->socket().close(ignored);
  }

  std::unique_ptr<Seat> seat;
  std::unique_ptr<WebSocketTransport> transport;
  asio::steady_timer timer;
};

}  // namespace

void ServeWebSocket(Shard& shard, Socket socket, std::unique_ptr<Seat> seat,
                    const http::request<http::string_body>& request, Caller caller,
                    std::chrono::milliseconds timeout) {
  // The client may have left earlier answers unread, so even this short write needs a limit.
  asio::steady_timer timer(socket.get_executor(), timeout);
  auto transport =
      std::make_unique<WebSocketTransport>(PacedSocket(std::move(socket), shard.runtime(), *seat));
  const auto upgrade =
      std::make_shared<Upgrade>(Upgrade{std::move(seat), std::move(transport), std::move(timer)});
  const auto close = [held = std::weak_ptr(upgrade)] {
    if (const auto late = held.lock()) late->Close();
  };
  upgrade->seat->OnPutOut([&shard, close] { shard.runtime().Post(close); });
  upgrade->timer.async_wait([close](error_code /*error*/) { close(); });
  upgrade->transport->Accept(request, [&shard, upgrade, caller](error_code error) {
    if (!error) ServeStream(shard, std::move(upgrade->transport), std::move(upgrade->seat), caller);
  });
}

}  // namespace farfield
