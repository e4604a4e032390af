#pragma once

#include <array>
#include <memory>

#include "net/http.h"
#include "net/origins.h"
#include "net/parameters.h"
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

  Api(Hub& hub, const HttpLimits& limits, OriginRule origins, Lanes lanes, Vitals vitals);

  void Handle(HttpRequest request, Respond respond) override;
  size_t waiting(Lane lane) const { return queues_[static_cast<size_t>(lane)].waiting; }

 private:
  struct Queue {
    const char* work;
    std::function<void(Runtime::Job)> run;
    size_t waiting = 0;
  };

  // Throws, before it responds, for a request that is refused.
  void Dispatch(HttpRequest request, const Respond& respond);
  void Start(const HttpRoute& route, HttpCall call, Respond respond);
  void Finish(const HttpCall& call, Reply reply, const Respond& respond);
  // Takes the token out of the target.
  Caller CallerOf(const HttpRequest& request, HttpTarget& target) const;
  Access Admit(const HttpRoute& route, const Caller& caller, const HttpTarget& target);
  std::string Tag(const HttpCall& call) const;

  Hub& hub_;
  const HttpLimits limits_;
  const OriginRule origins_;
  const Vitals vitals_;
  // By Lane.
  std::array<Queue, 4> queues_;
};

}  // namespace farfield
