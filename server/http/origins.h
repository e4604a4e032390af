#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace farfield {

// Keeps a web page that the operator happens to open from using the role that clients with no token
// have. Origin tells which page sent a request. Host matters as well, since a page whose name has
// been pointed at this machine (DNS rebinding) looks like one of the server's own.
class OriginRule {
 public:
  // These throw kInvalidArgument. An allowed origin's host name is allowed too.
  void AllowOrigin(std::string_view origin);
  void AllowHost(std::string_view host);

  // Why a request with these headers may only read, or empty if it may do more. An empty `origin`
  // is none.
  std::string Objection(std::string_view host, std::string_view origin) const;

 private:
  // As browsers write them.
  std::vector<std::string> origins_;
  std::vector<std::string> hosts_{"localhost"};
};

}  // namespace farfield
