#pragma once

#include <algorithm>
#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "farfield/v1/stream.pb.h"

namespace farfield {

// An encoded ServerMessage, which many clients may share.
using Frame = std::shared_ptr<const std::string>;

inline Frame Encode(const v1::ServerMessage& message) {
  return std::make_shared<const std::string>(message.SerializeAsString());
}

// What awaits sending to one client, and the client's credit.
class Outbox {
 public:
  // `wake` is called when the outbox stops being empty.
  Outbox(size_t wait_bytes, std::function<void()> wake)
      : wait_bytes_(wait_bytes), wake_(std::move(wake)) {}

  void Send(Frame frame) {
    bytes_ += frame->size() + kFrameBytes;
    credit_ -= static_cast<int64_t>(frame->size());
    frames_.push_back(std::move(frame));
    if (frames_.size() == 1) wake_();
  }
  void Send(const v1::ServerMessage& message) { Send(Encode(message)); }

  // Null if it is empty.
  Frame Take() {
    if (frames_.empty()) return nullptr;
    Frame frame = std::move(frames_.front());
    frames_.pop_front();
    bytes_ -= frame->size() + kFrameBytes;
    return frame;
  }

  void Grant(uint64_t bytes) {
    constexpr int64_t kPlenty = int64_t{1} << 61;
    credit_ = std::min(credit_ + static_cast<int64_t>(std::min<uint64_t>(bytes, kPlenty)), kPlenty);
  }

  bool empty() const { return frames_.empty(); }
  size_t bytes() const { return bytes_; }
  // Whether chunks and answers may be sent now.
  bool has_room() const { return credit_ > 0 && bytes_ < wait_bytes_; }

 private:
  // What a frame takes in memory besides its text.
  static constexpr size_t kFrameBytes = 64;

  const size_t wait_bytes_;
  const std::function<void()> wake_;
  std::deque<Frame> frames_;
  size_t bytes_ = 0;
  int64_t credit_ = 0;
};

}  // namespace farfield
