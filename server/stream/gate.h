#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "stream/access.h"

namespace farfield {

// What a connection, or an HTTP request, tells of who is behind it.
struct Caller {
  // Its IP address, or for IPv6 its network.
  std::string address;
  // Why it may only read unless it has a token; empty if there is no such reason.
  std::string objection;
  std::string token;
};

// Decides a client's Access.
class Gate {
 public:
  // It throws kUnauthenticated. It gives no player for a token whose holder may name itself.
  using Verify = std::function<Access(std::string_view token)>;

  // With no `verify`, every token is refused.
  explicit Gate(Role anonymous = Role::kRead, Verify verify = nullptr)
      : anonymous_(anonymous), verify_(std::move(verify)) {}

  // `player` is the name that the client gives itself, which counts only if no token names it.
  // Throws kUnauthenticated if it may not even read.
  Access Admit(const Caller& caller, const std::string& player) const;

 private:
  // Throws if the token withholds what its holder could have without it.
  void CheckHidesSomething(const Access& access) const;

  Role anonymous_;
  Verify verify_;
};

}  // namespace farfield
