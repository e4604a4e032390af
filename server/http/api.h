#pragma once

#include <array>
#include <map>
#include <memory>

#include "http/http.h"
#include "http/origins.h"
#include "http/parameters.h"
#include "http/route.h"
#include "stream/hub.h"

namespace farfield {

// Takes each request to its route, on the right thread, and applies what all routes share. It knows
// no sockets. It belongs to the hub's thread, and must outlive the jobs that it starts.
class Api : public HttpService {
 public:
  Api(Hub& hub, const HttpLimits& limits, OriginRule origins, Vitals vitals, Committer& committer);

  void Handle(HttpRequest request, Respond respond) override;
  size_t waiting(Lane lane) const { return waiting_[static_cast<size_t>(lane)]; }

 private:
  // A request that has been let in.
  struct Job;

  // Throws, before it responds, for a request that is refused.
  void Dispatch(HttpRequest request, const Respond& respond);
  void Start(const HttpRoute& route, HttpCall call, Respond respond);
  void Queue(const std::shared_ptr<Job>& job, Respond respond);
  void Finish(const std::shared_ptr<Job>& job, const Respond& respond);
  // Takes the token out of the target.
  Caller CallerOf(const HttpRequest& request, HttpTarget& target) const;
  Access Admit(const HttpRoute& route, const Caller& caller, const HttpTarget& target);
  std::string Tag(const HttpCall& call) const;

  Hub& hub_;
  const HttpLimits limits_;
  const OriginRule origins_;
  const Vitals vitals_;
  Committer& committer_;
  // By Lane.
  std::array<size_t, kLaneNames.size()> waiting_{};
  std::map<std::pair<const Account*, Lane>, size_t> waiting_for_;
};

}  // namespace farfield
