#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "core/error.h"
#include "stream/answers.h"
#include "stream/feed.h"
#include "stream/hub.h"
#include "stream/outbox.h"

namespace farfield {

// One client's side of the protocol, with no socket: messages go in, and frames come out.
class Session {
 public:
  // `wake` is called when there is a frame to Take and there was none. It must not call back in.
  Session(Hub& hub, std::function<void()> wake, Caller caller = {});
  ~Session() { hub_.Leave(id_); }
  Session(const Session&) = delete;
  Session& operator=(const Session&) = delete;

  // An encoded ClientMessage, of at most frame_limit() bytes.
  void Receive(std::string_view bytes);
  size_t frame_limit() const;
  // While this is false, leave the client's messages unread.
  bool wants_input() const { return !closed_ && outbox_.bytes() < hub_.limits().queue_deaf_bytes; }
  bool greeted() const { return greeted_; }
  const Access& access() const { return access_; }
  // Closes it if its token has expired.
  void CheckExpiry(int64_t now_ms);

  // The next frame to send, or null. Pump after taking some.
  Frame Take() { return outbox_.Take(); }
  void Pump();
  size_t unsent_bytes() const { return outbox_.bytes(); }

  // Says why, and then nothing more. Close the connection once every frame is sent.
  void Close(const Error& reason);
  bool closed() const { return closed_; }

  // For the hub, the feed and the answers.
  void Refuse(uint64_t request_id, const v1::Error& error);
  uint64_t id() const { return id_; }
  Feed& feed() { return feed_; }
  Answers& answers() { return answers_; }

 private:
  void Handle(v1::ClientMessage& message);
  void Greet(uint64_t request_id, const v1::Hello& hello);
  void Renew(uint64_t request_id, const v1::Renew& renew);
  void Edit(uint64_t request_id, v1::EditBatch batch);

  Hub& hub_;
  const uint64_t id_;
  Caller caller_;
  Access access_;
  std::shared_ptr<void> counted_;
  Outbox outbox_;
  Feed feed_;
  Answers answers_;
  uint32_t open_edits_ = 0;
  bool greeted_ = false;
  bool closed_ = false;
};

}  // namespace farfield
