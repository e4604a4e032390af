#include "net/stream_connection.h"

#include <algorithm>
#include <boost/asio/post.hpp>

#include "core/now.h"
#include "stream/session.h"

namespace farfield {
namespace {

using Clock = std::chrono::steady_clock;
using Heard = StreamTransport::Heard;
using boost::system::error_code;

// How long a last error has to reach the client.
constexpr std::chrono::seconds kLinger{2};
constexpr size_t kWriteBytes = size_t{128} << 10;

class StreamConnection : public std::enable_shared_from_this<StreamConnection> {
 public:
  StreamConnection(Hub& hub, std::unique_ptr<StreamTransport> transport, Listener::Seat seat,
                   Caller caller)
      : transport_(std::move(transport)),
        socket_(transport_->socket()),
        timer_(socket_.get_executor()),
        seat_(std::move(seat)),
        limits_(hub.limits()),
        session_(
            hub, [this] { WriteSoon(); }, std::move(caller)) {}

  void Start() {
    if (!seat_.admitted)
      session_.Close(Error(ErrorCode::kBusy, "the server has all the clients that it takes"));
    deadline_ = Clock::now() + std::min(limits_.hello_timeout, limits_.idle_timeout);
    Watch();
    Read();
  }

 private:
  void Read() {
    reading_ = true;
    transport_->Read(session_.closed(), [self = shared_from_this()](Heard heard) {
      self->reading_ = false;
      if (heard == Heard::kEnd && !self->ended_) return self->FinishWriting();
      heard == Heard::kMore ? self->Deliver() : self->Close();
    });
  }

  void Deliver() {
    try {
      while (session_.wants_input()) {
        const std::optional<std::string_view> message = transport_->Next(session_.frame_limit());
        if (!message) break;
        session_.Receive(*message);
        deadline_ = Clock::now() + limits_.idle_timeout;
      }
    } catch (const Error& error) {
      session_.Close(error);
    }
    // A Hello or a Renew may have brought the end nearer.
    if (!lingering_ && socket_.is_open() && NextCheck() < timer_.expiry()) Watch();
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
    write_started_.reset();
    size_t frames = 0;
    for (size_t bytes = 0; bytes < kWriteBytes; ++frames) {
      Frame frame = session_.Take();
      if (!frame) break;
      bytes += frame->size();
      transport_->Queue(std::move(frame));
    }
    if (frames == 0) {
      writing_ = false;
      if (session_.closed() && !std::exchange(ended_, true)) {
        transport_->EndWriting(shared_from_this());
        Linger();
      }
      return;
    }
    write_started_ = Clock::now();
    session_.Pump();
    if (!reading_) Deliver();
    transport_->Write(
        [self = shared_from_this()](bool sent) { sent ? self->Write() : self->Close(); });
  }

  void Linger() {
    if (std::exchange(lingering_, true)) return;
    timer_.expires_after(kLinger);
    timer_.async_wait([self = shared_from_this()](error_code /*error*/) { self->Close(); });
  }

  Clock::time_point NextCheck() const {
    const Clock::time_point now = Clock::now();
    const Clock::time_point next =
        std::min(deadline_, write_started_.value_or(now) + limits_.stall_timeout);
    if (session_.access().anonymous()) return next;
    const std::chrono::milliseconds left(session_.access().expires_ms - NowMs());
    return std::min(next, now + std::min(left, limits_.idle_timeout));
  }

  void Watch() {
    timer_.expires_at(NextCheck());
    timer_.async_wait([self = shared_from_this()](error_code error) {
      if (!error && !self->lingering_ && self->socket_.is_open()) self->Check();
    });
  }

  void Check() {
    const Clock::time_point now = Clock::now();
    session_.CheckExpiry(NowMs());
    if (write_started_ && now >= *write_started_ + limits_.stall_timeout) {
      session_.Close(Error(ErrorCode::kTimeout, "the client has not read for too long"));
    } else if (now >= deadline_) {
      session_.Close(Error(ErrorCode::kTimeout, "{}",
                           session_.greeted()
                               ? "the client has been silent, or has not read, for too long"
                               : "no Hello came in time"));
    }
    session_.closed() ? Linger() : Watch();
  }

  void Close() {
    error_code ignored;
    socket_.close(ignored);
    timer_.cancel();
  }

  const std::unique_ptr<StreamTransport> transport_;
  Socket& socket_;
  asio::steady_timer timer_;
  const Listener::Seat seat_;
  const StreamLimits& limits_;
  // For the next message.
  Clock::time_point deadline_;
  std::optional<Clock::time_point> write_started_;
  Session session_;
  bool reading_ = false;
  bool writing_ = false;
  // Each side has sent all that it will.
  bool heard_all_ = false;
  bool ended_ = false;
  bool lingering_ = false;
};

}  // namespace

void ServeStream(Hub& hub, std::unique_ptr<StreamTransport> transport, Listener::Seat seat,
                 Caller caller) {
  std::make_shared<StreamConnection>(hub, std::move(transport), std::move(seat), std::move(caller))
      ->Start();
}

}  // namespace farfield
