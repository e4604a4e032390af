#include "stream/output/outbox.h"

#include <algorithm>

namespace farfield {
namespace {

// What a frame takes in memory besides its text.
constexpr size_t kFrameBytes = 96;
// So much is paid for with the connection's seat.
constexpr size_t kPrepaidBytes = size_t{8} << 10;
// The charge rises in steps, and falls only to nothing or by several, since most frames are small.
constexpr size_t kStepBytes = size_t{32} << 10;

}  // namespace

void Outbox::ChargeTo(AccountPtr account) {
  total_ -= hold_.bytes();
  hold_ = Hold(std::move(account));
  Charge();
}

void Outbox::Charge() {
  const size_t owed = bytes_ - std::min(bytes_, kPrepaidBytes);
  const size_t held = hold_.bytes();
  if (owed <= held && owed + 2 * kStepBytes >= held && (owed > 0 || held == 0)) return;
  hold_.Force((owed + kStepBytes - 1) / kStepBytes * kStepBytes);
  total_ += hold_.bytes() - held;
}

bool Outbox::Affords(size_t bytes) const {
  if (bytes_ + bytes <= kPrepaidBytes + hold_.bytes() || hold_.account()->HasRoom(bytes))
    return true;
  hold_.account()->HoldBack(Expense::kMemory);
  return false;
}

void Outbox::Add(Frame frame, bool last) {
  const bool was_empty = empty();
  SealGenerate();
  Push(std::move(frame), last);
  if (was_empty) wake_();
}

void Outbox::Extended(size_t credit_bytes) {
  const bool was_empty = empty();
  extended_ = true;
  open_generate().set_credit_bytes(open_generate().credit_bytes() + credit_bytes);
  credit_ -= static_cast<int64_t>(credit_bytes);
  if (was_empty) wake_();
}

void Outbox::SealGenerate() {
  if (!std::exchange(extended_, false)) return;
  Push(Encode(generate_), /*last=*/true);
  generate_.Clear();
}

void Outbox::Push(Frame frame, bool last) {
  bytes_ += frame->size() + kFrameBytes;
  credit_ -= static_cast<int64_t>(frame->size());
  pieces_.push_back({std::move(frame), last});
  Charge();
}

void Outbox::Send(std::span<const Frame> pieces) {
  for (const Frame& piece : pieces) Add(piece, &piece == &pieces.back());
}

Outbox::Piece Outbox::Pop() {
  Piece piece = std::move(pieces_.front());
  pieces_.pop_front();
  bytes_ -= piece.frame->size() + kFrameBytes;
  Charge();
  return piece;
}

Frame Outbox::Take() {
  if (pieces_.empty()) SealGenerate();
  if (empty()) return nullptr;
  if (pieces_.front().last) return Pop().frame;
  std::string joined;
  for (bool last = false; !last;) {
    const Piece piece = Pop();
    joined += *piece.frame;
    last = piece.last;
  }
  return std::make_shared<const std::string>(std::move(joined));
}

void Outbox::Grant(uint64_t bytes) {
  constexpr int64_t kPlenty = int64_t{1} << 61;
  credit_ = std::min(credit_ + static_cast<int64_t>(std::min<uint64_t>(bytes, kPlenty)), kPlenty);
}

}  // namespace farfield
