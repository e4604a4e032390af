#pragma once

#include <cstdint>
#include <deque>
#include <functional>
#include <memory>
#include <span>
#include <string>

#include "access/hold.h"
#include "farfield/v1/stream.pb.h"

namespace farfield {

// An encoded ServerMessage or a piece of one, which many clients may share.
using Frame = std::shared_ptr<const std::string>;

inline Frame Encode(const v1::ServerMessage& message) {
  return std::make_shared<const std::string>(message.SerializeAsString());
}

// What awaits sending to one client, and the client's credit. A shared frame is charged in full to
// each client that keeps it waiting.
class Outbox {
 public:
  // `wake` is called when the outbox stops being empty. It adds what it is charged for to `total`.
  Outbox(size_t wait_bytes, AccountPtr account, std::function<void()> wake,
         std::atomic<size_t>& total)
      : wait_bytes_(wait_bytes), wake_(std::move(wake)), total_(total), hold_(std::move(account)) {}
  ~Outbox() { total_ -= hold_.bytes(); }

  void ChargeTo(AccountPtr account);
  // Whether the account can afford to send this much more. Ask before sending what can wait.
  bool Affords(size_t bytes) const;

  // It has more than its seat pays for, and its account has no room.
  bool overdrawn() const { return hold_.bytes() > 0 && !hold_.account()->HasRoom(0); }

  void Send(Frame frame) { Add(std::move(frame), /*last=*/true); }
  void Send(const v1::ServerMessage& message) { Send(Encode(message)); }
  // One message. Its pieces stay shared until it is taken.
  void Send(std::span<const Frame> pieces);

  // The Generate that follows all that has been sent so far. It may be added to until anything else
  // is sent, it is taken, or it is sealed. Call Extended after adding to it.
  v1::Generate& open_generate() { return *generate_.mutable_generate(); }
  // With the credit that the addition uses up.
  void Extended(size_t credit_bytes);
  void SealGenerate();

  // Null if it is empty.
  Frame Take();
  void Grant(uint64_t bytes);

  bool empty() const { return pieces_.empty() && !extended_; }
  // It is 0 only if it is empty, so an open Generate counts as one.
  size_t bytes() const { return bytes_ + (extended_ ? 1 : 0); }
  // Whether chunks and answers may be sent now.
  bool has_room() const { return credit_ > 0 && bytes_ < wait_bytes_; }

 private:
  struct Piece {
    Frame frame;
    bool last;
  };

  void Add(Frame frame, bool last);
  void Push(Frame frame, bool last);
  Piece Pop();
  void Charge();

  const size_t wait_bytes_;
  const std::function<void()> wake_;
  std::atomic<size_t>& total_;
  std::deque<Piece> pieces_;
  v1::ServerMessage generate_;
  bool extended_ = false;
  size_t bytes_ = 0;
  int64_t credit_ = 0;
  Hold hold_;
};

}  // namespace farfield
