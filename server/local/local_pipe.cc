#include "local/local_pipe.h"

#include <condition_variable>
#include <mutex>
#include <optional>
#include <utility>

#include "stream/session.h"
#include "wire/framing.h"

namespace farfield {
namespace {

// As a socket's buffer: the most that one Poll is given, and about the most that waits for it.
constexpr size_t kPollBytes = size_t{256} << 10;

// What passes between the two threads.
struct Mailbox {
  std::mutex mutex;
  std::condition_variable filled;
  std::string to_client;
  // The session has read all that was written.
  bool writable = true;
  // Nothing will follow `to_client`.
  bool ended = false;
};

// The hub's end. Only its thread calls these.
class HubEnd : public std::enable_shared_from_this<HubEnd> {
 public:
  explicit HubEnd(Hub& hub) : hub_(hub) {}

  void Open(Seats& seats, const Caller& caller) {
    seat_.emplace(seats, caller.address);
    session_.emplace(
        hub_.shards().front(), *seat_, [this](bool at_once) { at_once ? Step() : Wake(); }, caller);
  }

  void Close() {
    session_.reset();
    seat_.reset();
  }

  void Hear(std::string_view bytes) {
    frames_.Append(bytes);
    undelivered_ = true;
    Step();
  }

  void Step() {
    if (!session_ || stepping_) return;
    stepping_ = true;
    Deliver();
    const bool has_room = Send();
    stepping_ = false;
    // With no room, the client's next read brings the next step.
    if ((has_room && session_->unsent_bytes() > 0) || (undelivered_ && session_->wants_input()))
      Wake();
  }

  Mailbox& mailbox() { return mailbox_; }

 private:
  void Wake() {
    if (stepping_ || std::exchange(woken_, true)) return;
    hub_.runtime().Turn(seat_->account(), [self = shared_from_this()] {
      self->woken_ = false;
      self->Step();
    });
  }

  void Deliver() {
    try {
      while (undelivered_ && session_->wants_input()) {
        if (const auto message = frames_.Next(session_->frame_limit())) {
          session_->Receive(*message);
          continue;
        }
        undelivered_ = false;
        frames_.Shrink();
        const std::lock_guard lock(mailbox_.mutex);
        mailbox_.writable = true;
      }
    } catch (const Error& error) {
      session_->Close(error);
    }
  }

  // Returns whether the mailbox has room for more.
  bool Send() {
    std::unique_lock lock(mailbox_.mutex);
    while (mailbox_.to_client.size() < kPollBytes) {
      const Frame frame = session_->Take();
      if (!frame) break;
      AppendFrame(*frame, mailbox_.to_client);
    }
    const bool has_room = mailbox_.to_client.size() < kPollBytes;
    mailbox_.ended = session_->closed() && session_->unsent_bytes() == 0;
    lock.unlock();
    mailbox_.filled.notify_one();
    session_->Pump();
    return has_room;
  }

  Hub& hub_;
  Mailbox mailbox_;
  std::optional<Seat> seat_;
  std::optional<Session> session_;
  FrameReader frames_;
  // `frames_` may have a whole message.
  bool undelivered_ = false;
  bool stepping_ = false;
  bool woken_ = false;
};

class ClientEnd final : public client::Pipe {
 public:
  ClientEnd(Hub& hub, Seats& seats, Caller caller)
      : runtime_(hub.runtime()), other_(std::make_shared<HubEnd>(hub)) {
    runtime_.Post(
        [other = other_, &seats, caller = std::move(caller)] { other->Open(seats, caller); });
  }

  ~ClientEnd() override {
    runtime_.Post([other = other_] { other->Close(); });
  }

  bool writable() const override {
    const std::lock_guard lock(mailbox_.mutex);
    return mailbox_.writable;
  }

  void Write(std::string bytes) override {
    if (bytes.empty()) return;
    const std::lock_guard lock(mailbox_.mutex);
    mailbox_.writable = false;
    runtime_.Post([other = other_, bytes = std::move(bytes)] { other->Hear(bytes); });
  }

  std::string_view Run(std::chrono::milliseconds max_wait) override {
    std::unique_lock lock(mailbox_.mutex);
    std::string& waiting = mailbox_.to_client;
    if (max_wait.count() > 0)
      mailbox_.filled.wait_for(lock, max_wait, [&] { return !waiting.empty() || mailbox_.ended; });
    taken_.assign(waiting, 0, kPollBytes);
    waiting.erase(0, kPollBytes);
    ended_ = mailbox_.ended && waiting.empty();
    if (taken_.size() == kPollBytes) runtime_.Post([other = other_] { other->Step(); });
    return taken_;
  }

  std::string_view failure() const override { return ended_ ? "the world hung up" : ""; }

 private:
  Runtime& runtime_;
  const std::shared_ptr<HubEnd> other_;
  Mailbox& mailbox_ = other_->mailbox();
  std::string taken_;
  bool ended_ = false;
};

}  // namespace

std::unique_ptr<client::Pipe> OpenLocalPipe(Hub& hub, Seats& seats, Caller caller) {
  return std::make_unique<ClientEnd>(hub, seats, std::move(caller));
}

}  // namespace farfield
