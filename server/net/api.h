#pragma once

#include <array>
#include <memory>

#include "net/http.h"
#include "net/origins.h"
#include "net/route.h"
#include "stream/hub.h"

namespace farfield {

// Takes each request to its route, on the right thread, and applies what all routes share. It knows
// no sockets. It belongs to the hub's thread, and must outlive the jobs that it starts.
class Api : public HttpService {
 public:
  // Each runs a job of its Lane on another thread.
  struct Lanes {
    std::function<void(Runtime::Job)> query;
    std::function<void(Runtime::Job)> map;
    std::function<void(Runtime::Job)> edit;
  };

  Api(Hub& hub, const HttpLimits& limits, OriginRule origins, Lanes lanes);

  void Handle(HttpRequest request, Respond respond) override;

 private:
  struct Queue {
    const char* work;
    std::function<void(Runtime::Job)> run;
    size_t waiting = 0;
  };

  // Throws, before it responds, for a request that is refused.
  void Dispatch(HttpRequest request, const Respond& respond);
  void Start(const HttpRoute& route, HttpCall call, Respond respond);
  void Finish(Reply reply, const Respond& respond);
  std::string Objection(const HttpRequest& request) const;
  std::string Tag(const HttpRequest& request) const;

  Hub& hub_;
  const HttpLimits limits_;
  const OriginRule origins_;
  // By Lane.
  std::array<Queue, 4> queues_;
};

}  // namespace farfield
