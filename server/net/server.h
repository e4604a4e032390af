#pragma once

#include <cstdint>
#include <functional>
#include <string>

#include "edits/store.h"
#include "net/http.h"
#include "net/origins.h"
#include "stream/limits.h"
#include "world/world.h"

namespace farfield {

struct ServerOptions {
  std::string bind = "127.0.0.1";
  // 0 picks a free one.
  uint16_t port = 7400;
  uint16_t http_port = 7480;
  // Of each kind: for chunks, for the stream's queries, for HTTP's, and for maps.
  int threads = 1;
  // On each port.
  size_t max_connections = 10000;
  StreamLimits limits;
  HttpLimits http_limits;
  OriginRule origins;
};

// Each is HOST:PORT.
struct ServerAddresses {
  std::string stream;
  std::string http;
};

// Serves a world, whose edits are in `store`, until SIGTERM or SIGINT. Then it finishes the edits
// that it has taken, and returns. Calls `ready` once it listens, and throws if it cannot.
void Serve(const World& world, EditStore& store, const ServerOptions& options,
           const std::function<void(const ServerAddresses&)>& ready);

}  // namespace farfield
