#include "net/proxies.h"

#include <absl/strings/ascii.h>
#include <absl/strings/numbers.h>
#include <absl/strings/str_split.h>
#include <arpa/inet.h>

#include <algorithm>

#include "core/error.h"

namespace farfield {
namespace {

using namespace std::string_view_literals;

constexpr IpAddress kMapped = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff};
constexpr int kMappedBytes = 12;

constexpr std::string_view kTextStart = "PROXY ";
constexpr std::string_view kBinaryStart = "\r\n\r\n\0\r\nQUIT\n"sv;
constexpr size_t kMostTextBytes = 107;
constexpr size_t kMostBinaryBytes = 4096;

std::optional<IpAddress> ParseIp(const std::string& text) {
  IpAddress address = kMapped;
  if (inet_pton(AF_INET, text.c_str(), &address[kMappedBytes]) == 1) return address;
  if (inet_pton(AF_INET6, text.c_str(), address.data()) == 1) return address;
  return std::nullopt;
}

// Some proxies add the port, and then put IPv6 in brackets.
std::optional<IpAddress> ParseHop(std::string hop) {
  absl::StripAsciiWhitespace(&hop);
  if (hop.starts_with('[')) return ParseIp(hop.substr(1, hop.find(']') - 1));
  return ParseIp(std::ranges::count(hop, ':') == 1 ? hop.substr(0, hop.find(':')) : hop);
}

IpAddress Masked(IpAddress address, int bits) {
  for (uint8_t& byte : address) {
    byte &= 0xff00 >> std::clamp(bits, 0, 8);
    bits -= 8;
  }
  return address;
}

Error Broken() { return {ErrorCode::kMalformed, "the proxy's PROXY header is broken"}; }

std::optional<ProxyHeader> ReadText(std::string_view stream) {
  const size_t end = stream.substr(0, kMostTextBytes).find("\r\n");
  if (end == std::string_view::npos && stream.size() < kMostTextBytes) return std::nullopt;
  if (end == std::string_view::npos) throw Broken();
  const std::vector<std::string> words = absl::StrSplit(std::string(stream.substr(0, end)), ' ');
  ProxyHeader header{end + 2};
  if (words[1] == "UNKNOWN") return header;
  if (words.size() != 6 || !(header.client = ParseIp(words[2]))) throw Broken();
  return header;
}

std::optional<ProxyHeader> ReadBinary(std::string_view stream) {
  constexpr size_t kFixedBytes = 16;
  constexpr int kLocal = 0x20, kProxied = 0x21, kIpv4 = 1, kIpv6 = 2;
  if (stream.size() < kFixedBytes) return std::nullopt;
  const auto byte = [&](size_t at) { return static_cast<uint8_t>(stream[at]); };
  ProxyHeader header{kFixedBytes + (byte(14) << 8 | byte(15))};
  if ((byte(12) != kLocal && byte(12) != kProxied) || header.bytes > kMostBinaryBytes)
    throw Broken();
  if (stream.size() < header.bytes) return std::nullopt;
  const int family = byte(13) >> 4;
  if (byte(12) == kLocal || (family != kIpv4 && family != kIpv6)) return header;
  const size_t size = family == kIpv4 ? 4 : 16;
  if (header.bytes < kFixedBytes + 2 * size) throw Broken();
  header.client = kMapped;
  std::copy_n(stream.begin() + kFixedBytes, size, header.client->end() - size);
  return header;
}

}  // namespace

std::string AccountAddress(const IpAddress& address) {
  std::array<char, INET6_ADDRSTRLEN> text{};
  if (Masked(address, 8 * kMappedBytes) == kMapped)
    return inet_ntop(AF_INET, &address[kMappedBytes], text.data(), text.size());
  return inet_ntop(AF_INET6, Masked(address, 64).data(), text.data(), text.size()) +
         std::string("/64");
}

void Proxies::Trust(std::string_view text) {
  const std::pair<std::string, std::string> parts =
      absl::StrSplit(std::string(text), absl::MaxSplits('/', 1));
  const std::optional<IpAddress> address = ParseIp(parts.first);
  const int most = parts.first.find(':') == std::string::npos ? 32 : 128;
  int bits = most;
  const bool has_bits = text.find('/') != std::string_view::npos;
  if (!address || (has_bits && !absl::SimpleAtoi(parts.second, &bits)) || bits < 0 || bits > most) {
    throw Error(ErrorCode::kInvalidArgument,
                "{} is not an IP address, or a network such as 10.0.0.0/8", Quoted(text));
  }
  bits += 128 - most;
  networks_.push_back({Masked(*address, bits), bits});
}

bool Proxies::Trusts(const IpAddress& peer) const {
  return std::ranges::any_of(networks_, [&](const Network& network) {
    return Masked(peer, network.bits) == network.address;
  });
}

IpAddress Proxies::ClientOf(IpAddress peer, std::string_view forwarded_for) const {
  while (Trusts(peer) && !forwarded_for.empty()) {
    const size_t start = forwarded_for.rfind(',') + 1;
    const std::optional<IpAddress> hop = ParseHop(std::string(forwarded_for.substr(start)));
    if (!hop) break;
    peer = *hop;
    forwarded_for = forwarded_for.substr(0, std::max<size_t>(start, 1) - 1);
  }
  return peer;
}

std::optional<ProxyHeader> ReadProxyHeader(std::string_view stream) {
  if (stream.starts_with(kTextStart)) return ReadText(stream);
  if (stream.starts_with(kBinaryStart)) return ReadBinary(stream);
  if (kTextStart.starts_with(stream) || kBinaryStart.starts_with(stream)) return std::nullopt;
  return ProxyHeader();
}

}  // namespace farfield
