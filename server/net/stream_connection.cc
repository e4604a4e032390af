#include "net/stream_connection.h"

#include <algorithm>

#include "core/now.h"
#include "stream/session.h"

namespace farfield {
namespace {

using Clock = std::chrono::steady_clock;
using Heard = StreamTransport::Heard;
using boost::system::error_code;

// How long a last error has to reach the client.
constexpr std::chrono::seconds kStreamLinger{2};
constexpr size_t kWriteBytes = size_t{128} << 10;

constexpr int kMessagesInTurn = 64;

// All that it does for its client, it does in the turns of the client's account.
class StreamConnection : public std::enable_shared_from_this<StreamConnection> {
 public:
  StreamConnection(Shard& shard, std::unique_ptr<StreamTransport> transport,
                   std::unique_ptr<Seat> seat, Caller caller)
      : seat_(std::move(seat)),
        transport_(std::move(transport)),
        socket_(transport_->socket()),
        timer_(socket_.get_executor()),
        runtime_(shard.runtime()),
        limits_(shard.hub().limits()),
        session_(
            shard, *seat_, [this](bool at_once) { at_once ? Step() : Wake(); }, std::move(caller)) {
    transport_->readdress = [this](const IpAddress& client) {
      session_.Readdress(AccountAddress(client));
    };
  }

  void Start() {
    seat_->OnPutOut([&runtime = runtime_, held = weak_from_this()] {
      runtime.Post([held] {
        if (const auto self = held.lock()) self->Close();
      });
    });
    deadline_ = Clock::now() + std::min(limits_.hello_timeout, limits_.idle_timeout);
    Watch();
    Listen();
  }

 private:
  void Wake() {
    if (stepping_ || std::exchange(woken_, true)) return;
    runtime_.Turn(seat_->account(), [self = shared_from_this()] {
      self->woken_ = false;
      self->Step();
    });
  }

  void Step() {
    if (!socket_.is_open()) return;
    stepping_ = true;
    Deliver();
    if (!write_started_) Write();
    stepping_ = false;
    const bool writes = session_.unsent_bytes() > 0 || (session_.closed() && !ended_);
    if ((writes && !write_started_) || (undelivered_ && session_.wants_input())) Wake();
    Listen();
  }

  void Listen() {
    if (listening_ || heard_all_) return;
    const size_t bytes = transport_->Prepare(session_.frame_limit());
    if (bytes < input_.bytes()) input_.Force(bytes);
    // Closing a socket with unread bytes would reset it, and lose the error that is on its way.
    if (!session_.closed() && (undelivered_ || !session_.wants_input() || !Afford(bytes))) return;
    listening_ = true;
    transport_->Await(session_.closed(), [self = shared_from_this()] {
      self->runtime_.Turn(self->seat_->account(), [self] { self->Read(); });
    });
  }

  // Otherwise reading pauses.
  bool Afford(size_t bytes) {
    if (bytes <= input_.bytes()) return true;
    if (awaits_memory_) return false;
    try {
      if (input_.bytes() == 0) input_ = Hold(seat_->account());
      input_.SetLasting(bytes, "the message");
      return true;
    } catch (const Error& error) {
      if (error.code() != ErrorCode::kBusy) session_.Close(error);
    }
    awaits_memory_ = true;
    runtime_.Later(seat_->account(), [self = shared_from_this()] {
      self->awaits_memory_ = false;
      self->Step();
    });
    return false;
  }

  void Read() {
    // These arrive during the system call.
    PrefetchAll(std::span(this, 1));
    session_.view_sender().Prefetch();
    listening_ = false;
    const Heard heard = transport_->Read(session_.closed());
    if (heard == Heard::kMore) {
      undelivered_ = true;
      return Step();
    }
    if (heard == Heard::kFailure || ended_) return Close();
    // A client that has stopped sending may still read the answers that are on their way.
    heard_all_ = true;
    session_.HungUp();
    Linger();
  }

  void Deliver() {
    if (!undelivered_) return;
    session_.view_sender().StartReading();
    try {
      for (int count = 0; count < kMessagesInTurn && session_.wants_input(); ++count) {
        const std::optional<std::string_view> message = transport_->Next(session_.frame_limit());
        if (undelivered_ = message.has_value(); !message) break;
        session_.Receive(*message);
        if (count > 0) continue;
        deadline_ = Clock::now() + limits_.idle_timeout;
        reprieved_ = false;
      }
    } catch (const Error& error) {
      session_.Close(error);
    }
    session_.view_sender().EndReading();
    // A Hello or a Renew may have brought the end nearer.
    if (!lingering_ && NextCheck() < timer_.expiry()) Watch();
  }

  void Write() {
    size_t bytes = 0;
    while (bytes < kWriteBytes) {
      Frame frame = session_.Take();
      if (!frame) break;
      bytes += frame->size() + 1;
      transport_->Queue(std::move(frame));
    }
    if (bytes == 0) {
      if (!session_.closed() || std::exchange(ended_, true)) return;
      transport_->EndWriting(shared_from_this());
      return Linger();
    }
    const bool done = transport_->Write([self = shared_from_this()](bool sent) {
      self->write_started_.reset();
      self->output_ = {};
      sent ? self->Wake() : self->Close();
    });
    if (!done) {
      write_started_ = Clock::now();
      output_ = Hold(seat_->account());
      output_.Force(bytes);
    }
    session_.Pump();
  }

  void Linger() {
    if (std::exchange(lingering_, true)) return;
    timer_.expires_after(kStreamLinger);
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
    session_.CheckToken(NowMs());
    session_.answers().CheckStall(now);
    // The client is not to blame for what has come, and awaits its turn to be read.
    if (error_code error; now >= deadline_ && listening_ && socket_.available(error) > 0 &&
                          !std::exchange(reprieved_, true))
      deadline_ = now + limits_.idle_timeout;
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

  const std::unique_ptr<Seat> seat_;
  const std::unique_ptr<StreamTransport> transport_;
  Socket& socket_;
  asio::steady_timer timer_;
  Runtime& runtime_;
  const StreamLimits& limits_;
  // For the next message. It is put off once at most.
  Clock::time_point deadline_;
  bool reprieved_ = false;
  std::optional<Clock::time_point> write_started_;
  Session session_;
  // For a large message that is being read, and for what the socket has yet to take.
  Hold input_;
  Hold output_;
  bool woken_ = false;
  bool stepping_ = false;
  bool listening_ = false;
  // The transport may have a whole message.
  bool undelivered_ = false;
  bool awaits_memory_ = false;
  // Each side has sent all that it will.
  bool heard_all_ = false;
  bool ended_ = false;
  bool lingering_ = false;
};

}  // namespace

void ServeStream(Shard& shard, std::unique_ptr<StreamTransport> transport,
                 std::unique_ptr<Seat> seat, Caller caller) {
  std::make_shared<StreamConnection>(shard, std::move(transport), std::move(seat),
                                     std::move(caller))
      ->Start();
}

}  // namespace farfield
