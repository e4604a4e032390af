#pragma once

#include <cstddef>
#include <string_view>

#include "access/account.h"
#include "core/error.h"

namespace farfield {

// What takes this much memory is freed on a worker.
inline constexpr size_t kSlowToFreeBytes = size_t{1} << 20;

// Memory that is charged to an account until this is destroyed. Keep it beside what it pays for,
// and raise it before taking more. One thread at a time may use it.
class Hold {
 public:
  Hold() = default;
  explicit Hold(AccountPtr account) : account_(std::move(account)) {}
  // As Set.
  Hold(AccountPtr account, size_t bytes, std::string_view what) : Hold(std::move(account)) {
    Set(bytes, what);
  }
  Hold(Hold&& other) noexcept { *this = std::move(other); }
  Hold& operator=(Hold&& other) noexcept;
  ~Hold() { Force(0); }

  const AccountPtr& account() const { return account_; }
  size_t bytes() const { return bytes_; }

  // Returns false, and changes nothing, if that is more than before and past the account's share.
  [[nodiscard]] bool TrySet(size_t bytes);
  // The same, but it throws kBusy, or kTooLarge if waiting cannot help. `what` is for the message.
  void Set(size_t bytes, std::string_view what);
  // The same for what may be held for as long as a client likes. It leaves the account room to
  // work.
  void SetLasting(size_t bytes, std::string_view what);
  // For less, and for what is taken already or cannot be refused. The account may be overdrawn, and
  // then gets nothing more until it has given that back.
  void Force(size_t bytes) { Change(bytes, /*forced=*/true); }

 private:
  Error Refusal(size_t bytes, std::string_view what) const;
  bool Change(size_t bytes, bool forced);

  AccountPtr account_;
  size_t bytes_ = 0;
};

}  // namespace farfield
