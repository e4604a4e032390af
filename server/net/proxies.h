#pragma once

// Which address a client has, when a proxy stands between.

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace farfield {

// IPv4 is held as ::ffff:A.B.C.D.
using IpAddress = std::array<uint8_t, 16>;

// As an account knows it. One subscriber has a whole /64 of IPv6, so that counts as one address.
std::string AccountAddress(const IpAddress& address);

// The proxies that the operator names. What any other peer says of a client is ignored.
class Proxies {
 public:
  // An address, or a network such as "10.0.0.0/8". Throws kInvalidArgument.
  void Trust(std::string_view text);
  bool Trusts(const IpAddress& peer) const;

  // Each proxy appends its peer to X-Forwarded-For, and a client may put anything before those. So
  // the client is the last that is not a trusted proxy.
  IpAddress ClientOf(IpAddress peer, std::string_view forwarded_for) const;

 private:
  struct Network {
    IpAddress address;
    int bits;
  };

  std::vector<Network> networks_;
};

// Of the PROXY protocol, in version 1 or 2.
struct ProxyHeader {
  // 0 if the stream does not start with one.
  size_t bytes = 0;
  // Unset for the proxy's own connection, such as a health check.
  std::optional<IpAddress> client;
};

// Gives nothing until enough of the stream has come. Throws kMalformed for a broken header.
std::optional<ProxyHeader> ReadProxyHeader(std::string_view stream);

}  // namespace farfield
