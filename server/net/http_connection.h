#pragma once

#include "net/http.h"
#include "net/listener.h"

namespace farfield {

class Hub;

// What the connections on the HTTP port share. It must outlive them.
struct HttpPort {
  HttpService& service;
  // For those that become WebSockets.
  Hub& hub;
  const HttpLimits limits;
  size_t bodies_bytes = 0;
  size_t answers_bytes = 0;
};

// Answers requests, one at a time, until either side closes the socket or it becomes a stream.
void ServeHttp(HttpPort& port, Socket socket, Listener::Seat seat);

}  // namespace farfield
