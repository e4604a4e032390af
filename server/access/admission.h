#pragma once

#include <memory>
#include <string>
#include <string_view>

#include "access/access.h"

namespace farfield {

// What a connection, or an HTTP request, tells of who is behind it.
struct Caller {
  // Its IP address, or for IPv6 its network.
  std::string address;
  // Why it may only read unless it has a token; empty if there is no such reason.
  std::string objection;
  std::string token;
};

class TokenChecker {
 public:
  virtual ~TokenChecker() = default;

  // Gives no player for a token whose holder may name itself. Throws kUnauthenticated, kForbidden
  // for a banned player, or kBusy if it cannot tell yet.
  virtual Access Verify(std::string_view token, int64_t now_ms) = 0;
  // Throws as that does, if the token which gave this access is good no longer.
  virtual void Recheck(const Access& access, int64_t now_ms) const = 0;
};

// Decides a client's Access.
class Admission {
 public:
  // With no `tokens`, every token is refused.
  explicit Admission(Role anonymous = Role::kRead, std::shared_ptr<TokenChecker> tokens = nullptr)
      : anonymous_(anonymous), tokens_(std::move(tokens)) {}

  // `player` is the name that the client gives itself, which counts only if no token names it.
  // Throws kUnauthenticated if it may not even read.
  Access Admit(const Caller& caller, const std::string& player) const;
  // For a client that has been admitted: throws if it would no longer be.
  void Recheck(const Access& access, int64_t now_ms) const;

 private:
  // Throws if the token withholds what its holder could have without it.
  void CheckHidesSomething(const Access& access) const;

  Role anonymous_;
  std::shared_ptr<TokenChecker> tokens_;
};

}  // namespace farfield
