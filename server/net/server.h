#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "access/credentials.h"
#include "http/http.h"
#include "http/origins.h"
#include "net/proxies.h"
#include "store/store.h"
#include "stream/limits.h"
#include "world/world.h"

namespace farfield {

struct ServerOptions {
  std::string bind = "127.0.0.1";
  // 0 picks a free one.
  uint16_t port = 7400;
  uint16_t http_port = 7480;
  // The cores that each kind of work may keep busy.
  int threads = 1;
  // Those that read and write sockets. 0 follows `threads`.
  int network_threads = 0;
  // On each port.
  size_t max_connections = 10000;
  StreamLimits limits;
  HttpLimits http_limits;
  OriginRule origins;
  Proxies proxies;
  // If set, it compacts the log to this much history.
  std::optional<std::chrono::milliseconds> keep_log;
  // Where other nodes share presence; empty for a node on its own.
  std::string nats;
  // Of clients with no token.
  Role anonymous = Role::kRead;
  TokenOptions tokens;
  // From a signal until it stops taking work. Meanwhile it is not ready.
  std::chrono::milliseconds stop_delay{0};
};

// Each is HOST:PORT.
struct ServerAddresses {
  std::string stream;
  std::string http;
};

// Serves a world, whose edits are in `store`, until SIGTERM or SIGINT. Then it finishes the edits
// that it has taken, and returns; if other work holds that up for long, it ends the process with 0.
// Calls `ready` once it listens, and throws if it cannot.
void Serve(const World& world, EditStore& store, const ServerOptions& options,
           const std::function<void(const ServerAddresses&)>& ready);

}  // namespace farfield
