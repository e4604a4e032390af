#include "net/tcp_stream.h"

#include <algorithm>
#include <array>
#include <boost/asio/post.hpp>
#include <boost/asio/write.hpp>

#include "stream/session.h"
#include "wire/framing.h"

namespace farfield {
namespace {

using Clock = std::chrono::steady_clock;
using boost::system::error_code;

constexpr std::chrono::milliseconds kHelloTimeout{10'000};
// How long a last error has to reach the client.
constexpr std::chrono::seconds kLinger{2};
constexpr size_t kWriteBytes = size_t{128} << 10;

class TcpStream : public std::enable_shared_from_this<TcpStream> {
 public:
  TcpStream(Hub& hub, Socket socket, Listener::Seat seat)
      : socket_(std::move(socket)),
        timer_(socket_.get_executor()),
        seat_(std::move(seat)),
        idle_timeout_(hub.limits().idle_timeout),
        session_(hub, [this] { WriteSoon(); }) {}

  void Start() {
    error_code ignored;
    socket_.non_blocking(true, ignored);
    if (!seat_)
      session_.Close(Error(ErrorCode::kBusy, "the server has all the clients that it takes"));
    deadline_ = Clock::now() + std::min(kHelloTimeout, idle_timeout_);
    Watch();
    Read();
  }

 private:
  // Waits for bytes with no buffer of its own, so that an idle client costs little.
  void Read() {
    reading_ = true;
    socket_.async_wait(Socket::wait_read, [self = shared_from_this()](error_code error) {
      thread_local std::array<char, 1 << 16> block;
      self->reading_ = false;
      const size_t size = error ? 0 : self->socket_.read_some(asio::buffer(block), error);
      if (error == asio::error::eof && !self->ended_) return self->FinishWriting();
      if (error && error != asio::error::would_block) return self->Close();
      if (!self->session_.closed()) self->reader_.Append({block.data(), size});
      self->Deliver();
    });
  }

  void Deliver() {
    try {
      while (session_.wants_input()) {
        const std::optional<std::string_view> message = reader_.Next(session_.frame_limit());
        if (!message) break;
        session_.Receive(*message);
        deadline_ = Clock::now() + idle_timeout_;
      }
    } catch (const Error& error) {
      session_.Close(error);
    }
    // Closing a socket with unread bytes would reset it, and lose the error that is on its way.
    if (!reading_ && !heard_all_ && (session_.wants_input() || session_.closed())) Read();
  }

  // A client that has stopped sending may still read the answers that are on their way.
  void FinishWriting() {
    heard_all_ = true;
    Linger();
  }

  void WriteSoon() {
    if (std::exchange(writing_, true)) return;
    asio::post(socket_.get_executor(), [self = shared_from_this()] { self->Write(); });
  }

  void Write() {
    if (!socket_.is_open()) return;
    sending_.clear();
    for (Frame frame; sending_.size() < kWriteBytes && (frame = session_.Take());)
      AppendFrame(*frame, sending_);
    if (sending_.empty()) {
      writing_ = false;
      sending_.shrink_to_fit();
      if (session_.closed() && !std::exchange(ended_, true)) {
        error_code ignored;
        socket_.shutdown(Socket::shutdown_send, ignored);
        Linger();
      }
      return;
    }
    session_.Pump();
    if (!reading_) Deliver();
    asio::async_write(socket_, asio::buffer(sending_),
                      [self = shared_from_this()](error_code error, size_t /*size*/) {
                        error ? self->Close() : self->Write();
                      });
  }

  void Linger() {
    if (std::exchange(lingering_, true)) return;
    timer_.expires_after(kLinger);
    timer_.async_wait([self = shared_from_this()](error_code /*error*/) { self->Close(); });
  }

  void Watch() {
    timer_.expires_at(deadline_);
    timer_.async_wait([self = shared_from_this()](error_code error) {
      if (error || self->lingering_ || !self->socket_.is_open()) return;
      if (Clock::now() < self->deadline_) return self->Watch();
      self->session_.Close(Error(ErrorCode::kTimeout, "{}",
                                 self->session_.greeted()
                                     ? "the client has been silent, or has not read, for too long"
                                     : "no Hello came in time"));
      self->Linger();
    });
  }

  void Close() {
    error_code ignored;
    socket_.close(ignored);
    timer_.cancel();
  }

  Socket socket_;
  asio::steady_timer timer_;
  const Listener::Seat seat_;
  const std::chrono::milliseconds idle_timeout_;
  Clock::time_point deadline_;
  Session session_;
  FrameReader reader_;
  std::string sending_;
  bool reading_ = false;
  bool writing_ = false;
  // Each side has sent all that it will.
  bool heard_all_ = false;
  bool ended_ = false;
  bool lingering_ = false;
};

}  // namespace

void ServeStream(Hub& hub, Socket socket, Listener::Seat seat) {
  std::make_shared<TcpStream>(hub, std::move(socket), std::move(seat))->Start();
}

}  // namespace farfield
