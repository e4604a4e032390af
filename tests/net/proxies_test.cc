#include "net/proxies.h"

#include <gtest/gtest.h>

#include <map>

#include "core/error.h"

namespace farfield {
namespace {

using namespace std::string_literals;

constexpr IpAddress kProxy = {0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0xff, 0xff, 10, 1, 2, 3};

TEST(Proxies, TheClientIsTheLastHopThatIsNotTrusted) {
  Proxies proxies;
  const auto client = [&](const char* header) {
    return AccountAddress(proxies.ClientOf(kProxy, header));
  };
  EXPECT_EQ(client("192.0.2.7"), "10.1.2.3");
  proxies.Trust("10.0.0.0/9");
  EXPECT_EQ(client(""), "10.1.2.3");
  EXPECT_EQ(client("198.51.100.1, 192.0.2.7"), "192.0.2.7");
  EXPECT_EQ(client("198.51.100.1,192.0.2.7:4711 , 10.127.0.1"), "192.0.2.7");
  EXPECT_EQ(client("192.0.2.7, 10.128.0.1"), "10.128.0.1");
  EXPECT_EQ(client("192.0.2.7, unknown"), "10.1.2.3");
  EXPECT_EQ(client("[2001:db8:1:2:3::4]:443"), "2001:db8:1:2::/64");
  for (const char* wrong : {"proxy", "10.0.0.0/33", "10.0.0.0/", "::1/-1", ""})
    EXPECT_THROW(proxies.Trust(wrong), Error) << wrong;
}

TEST(Proxies, EitherVersionOfTheHeaderIsReadOnceItIsWhole) {
  const std::string binary = "\r\n\r\n\0\r\nQUIT\n"s;
  for (const auto& [header, client] : std::map<std::string, std::string>{
           {"PROXY TCP4 192.0.2.7 10.0.0.1 4711 7400\r\n", "192.0.2.7"},
           {"PROXY TCP6 2001:db8::7 ::1 4711 7400\r\n", "2001:db8::/64"},
           {"PROXY UNKNOWN\r\n", ""},
           {binary + "\x21\x11\0\x0f\xc0\0\x02\x07\x0a\0\0\x01\x12\x67\x1c\xe8\x04\0\0"s,
            "192.0.2.7"},
           {binary + "\x20\0\0\0"s, ""}}) {
    for (size_t size = 0; size < header.size(); ++size)
      EXPECT_FALSE(ReadProxyHeader(header.substr(0, size))) << size;
    const ProxyHeader read = ReadProxyHeader(header + "more").value();
    EXPECT_EQ(read.bytes, header.size());
    EXPECT_EQ(read.client ? AccountAddress(*read.client) : "", client);
  }
  EXPECT_EQ(ReadProxyHeader("\x04\x12\x02\x08\x01").value().bytes, 0);
  for (const std::string& broken : {"PROXY TCP4 nowhere\r\n"s, "PROXY " + std::string(200, 'x'),
                                    binary + "\x21\x11\0\0"s, binary + "\x21\x11\xff\xff"})
    EXPECT_THROW(ReadProxyHeader(broken), Error);
}

}  // namespace
}  // namespace farfield
