#include "access/hold.h"

#include <utility>

namespace farfield {
namespace {

// Most changes are small, and need not touch the total that all accounts share.
size_t RoundedUp(size_t bytes) {
  constexpr size_t kStepBytes = 4096;
  return (bytes + kStepBytes - 1) / kStepBytes * kStepBytes;
}

}  // namespace

Hold& Hold::operator=(Hold&& other) noexcept {
  Force(0);
  account_ = std::move(other.account_);
  bytes_ = std::exchange(other.bytes_, 0);
  return *this;
}

bool Hold::Change(size_t bytes, bool forced) {
  if (RoundedUp(bytes) != RoundedUp(bytes_) &&
      !account_->Exchange(RoundedUp(bytes_), RoundedUp(bytes), forced || bytes < bytes_)) {
    return false;
  }
  bytes_ = bytes;
  return true;
}

bool Hold::TrySet(size_t bytes) {
  if (Change(bytes, /*forced=*/false)) return true;
  account_->HoldBack(Expense::kMemory);
  return false;
}

void Hold::Set(size_t bytes, std::string_view what) {
  if (!TrySet(bytes)) throw Refusal(bytes, what);
}

void Hold::SetLasting(size_t bytes, std::string_view what) {
  if (bytes <= bytes_ || account_->HasRoom(bytes - bytes_ + account_->held_bytes() / 8))
    return Set(bytes, what);
  account_->HoldBack(Expense::kMemory);
  throw Refusal(bytes, what);
}

Error Hold::Refusal(size_t bytes, std::string_view what) const {
  const double mib = static_cast<double>(bytes) / (1 << 20);
  if (account_->Affords(bytes, bytes)) {
    return Error(
        ErrorCode::kBusy,
        "{} needs {:.3g} MiB of memory, which is more than {} may take now; try again later", what,
        mib, account_->name());
  }
  return Error(ErrorCode::kTooLarge,
               "{} needs {:.0f} MiB of memory or more, which is past one account's share of this "
               "server's --memory-mib; ask for less at once",
               what, mib);
}

}  // namespace farfield
