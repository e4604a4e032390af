#pragma once

#include "http/http.h"
#include "net/listener.h"
#include "stream/limits.h"

namespace farfield {

class Hub;
class NetworkThreads;

// What the connections on the HTTP port share. It must outlive them.
struct HttpPort {
  HttpService& service;
  Hub& hub;
  // For those that become WebSockets.
  NetworkThreads& threads;
  const HttpLimits limits;
  const Proxies& proxies;
  size_t connections = 0;
  uint64_t requests = 0;
  RefusalCounts refusals{};
};

// Answers requests, one at a time, until either side closes the socket or it becomes a stream.
void ServeHttp(HttpPort& port, Socket socket, std::unique_ptr<Seat> seat, const IpAddress& peer);

}  // namespace farfield
