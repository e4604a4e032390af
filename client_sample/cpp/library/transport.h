#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "farfield/pipe.h"

namespace farfield::client {

struct Address {
  std::string host;
  std::string port;
  bool tls = false;

  // "HOST:PORT" or "[IPV6]:PORT", perhaps after "tls://"; nothing for anything else.
  static std::optional<Address> Parse(std::string_view text);
};

// One TCP or TLS connection at a time, which makes progress only inside Run. It keeps Asio to
// itself.
class Transport final : public Pipe {
 public:
  Transport();
  ~Transport() override;

  // Closes any earlier connection.
  void Open(const Address& address);
  void Close();

  bool writable() const override;
  void Write(std::string bytes) override;
  std::string_view Run(std::chrono::milliseconds max_wait) override;
  std::string_view failure() const override;

 private:
  struct Context;
  class Link;

  std::unique_ptr<Context> context_;
  std::shared_ptr<Link> link_;
};

}  // namespace farfield::client
