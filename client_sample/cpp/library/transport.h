#pragma once

#include <chrono>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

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
class Transport {
 public:
  Transport();
  ~Transport();

  // Closes any earlier connection.
  void Open(const Address& address);
  void Close();

  // Connected, with everything so far written.
  bool writable() const;
  // Only when writable.
  void Write(std::string bytes);

  // Waits up to `max_wait` for something to happen. Returns what has arrived, up to a bound, valid
  // until the next call of any kind.
  std::string_view Run(std::chrono::milliseconds max_wait);
  // Why the connection ended or could not be made; empty if neither.
  std::string_view failure() const;

 private:
  struct Context;
  class Link;

  std::unique_ptr<Context> context_;
  std::shared_ptr<Link> link_;
};

}  // namespace farfield::client
