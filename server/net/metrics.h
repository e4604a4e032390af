#pragma once

#include <prometheus/histogram.h>

#include <string>

#include "http/api.h"
#include "net/http_connection.h"

namespace farfield {

// What /metrics shows. docs/monitoring.md lists it. No label comes from a client.
struct Metrics {
  Metrics();

  // In Prometheus's text format. For the hub's thread.
  std::string Text(Hub& hub, const Api& api, const HttpPort& http, const Seats& stream_seats,
                   const Seats& http_seats, bool ready) const;

  // Any thread may observe it.
  prometheus::Histogram commit_seconds;
  const double start_seconds;
};

}  // namespace farfield
