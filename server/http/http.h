#pragma once

// HTTP in plain terms, so that only http_connection.cc pays for compiling Beast.

#include <chrono>
#include <cstddef>
#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "access/admission.h"
#include "access/seats.h"

namespace farfield {

// docs/http.md states the same numbers.
struct HttpLimits {
  size_t header_bytes = size_t{16} << 10;
  size_t header_fields = 100;
  size_t body_bytes = size_t{8} << 20;
  // For each step: awaiting a request, its header, its body, a worker, and sending the answer.
  std::chrono::milliseconds timeout{30'000};
  // For each account, and each kind of work: queries, maps and edits.
  size_t queued_requests = 256;
};

using HttpPairs = std::vector<std::pair<std::string, std::string>>;

struct HttpRequest {
  // `name` is in lower case. Repeated headers are joined with commas; an absent one is empty.
  std::string Header(const std::string& name) const {
    std::string joined;
    for (const auto& [key, value] : headers) {
      if (key == name) joined += (joined.empty() ? "" : ",") + value;
    }
    return joined;
  }

  std::string method;
  // The path and the query, still encoded.
  std::string target;
  HttpPairs headers;
  std::string body;
  // A large body is left unread until its request is let in. This is then the most memory that it
  // may take. `read_body` fetches it, and calls back on the network thread unless that fails.
  size_t unread_bytes = 0;
  std::function<void(std::function<void(std::string)>)> read_body;
  // As in Caller.
  std::string address;
  // The connection's. It stands, and stands again once the answer has gone.
  Seat* seat = nullptr;
  bool asks_for_websocket = false;
  // Whether the client has hung up. Any thread may call it, until the request is answered.
  std::function<bool()> abandoned;
};

struct HttpResponse {
  static constexpr int kSwitchToStream = 101;

  int status = 200;
  std::string content_type;
  std::string body;
  HttpPairs headers;
  // The ErrorCode of a refusal; otherwise 0.
  int refusal = 0;
  // With kSwitchToStream.
  Caller caller;
  // For the body, unless that is small.
  std::shared_ptr<Hold> hold;
};

// Answers requests. It is called on the network thread, and calls `respond` once, there.
class HttpService {
 public:
  using Respond = std::function<void(HttpResponse)>;

  virtual ~HttpService() = default;
  virtual void Handle(HttpRequest request, Respond respond) = 0;
};

}  // namespace farfield
