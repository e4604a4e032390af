#include "net/api.h"

#include <spdlog/spdlog.h>

#include "core/hash.h"
#include "net/http_error.h"
#include "net/parameters.h"
#include "wire/convert.h"

namespace farfield {
namespace {

using Clock = std::chrono::steady_clock;

HttpResponse Preflight(const std::string& methods, bool may_edit) {
  return {.status = 204,
          .headers = {{"Allow", methods},
                      {"Access-Control-Allow-Origin", "*"},
                      {"Access-Control-Allow-Methods", may_edit ? methods : "GET, HEAD, OPTIONS"},
                      {"Access-Control-Allow-Headers", "Content-Type, If-None-Match"},
                      {"Access-Control-Max-Age", "600"},
                      {"Vary", "Origin"}}};
}

// Adds the headers that every answer but an error has.
HttpService::Respond WithHeaders(HttpService::Respond respond, std::string tag) {
  return [respond = std::move(respond), tag = std::move(tag)](HttpResponse response) {
    if (response.status < 400) {
      response.headers.insert(response.headers.end(),
                              {{"Access-Control-Allow-Origin", "*"},
                               {"Access-Control-Expose-Headers", "ETag"},
                               {"X-Content-Type-Options", "nosniff"},
                               {"Cache-Control", tag.empty() ? "no-store" : "no-cache"}});
      if (!tag.empty()) response.headers.emplace_back("ETag", tag);
    }
    respond(std::move(response));
  };
}

Reply Run(const HttpRoute& route, const HttpCall& call) {
  try {
    return route.handle(call);
  } catch (const Error& error) {
    return ErrorResponse(error);
  } catch (const std::exception& error) {
    spdlog::error("cannot answer {}: {}", Quoted(call.request.target), error.what());
    return ErrorResponse(error);
  }
}

}  // namespace

Api::Api(Hub& hub, const HttpLimits& limits, OriginRule origins, Lanes lanes)
    : hub_(hub),
      limits_(limits),
      origins_(std::move(origins)),
      queues_{{{},
               {"queries", std::move(lanes.query)},
               {"maps", std::move(lanes.map)},
               {"edits", std::move(lanes.edit)}}} {}

void Api::Handle(HttpRequest request, Respond respond) {
  try {
    Dispatch(std::move(request), respond);
  } catch (const std::exception& error) {
    respond(ErrorResponse(error));
  }
}

void Api::Dispatch(HttpRequest request, const Respond& respond) {
  const HttpTarget target = ParseTarget(request.target);
  const std::string method = request.method == "HEAD" ? "GET" : request.method;
  std::string methods;
  for (const HttpRoute& route : Routes()) {
    const std::optional<HttpPairs> in_path = MatchPath(route, target);
    if (!in_path) continue;
    methods += route.method == "GET" ? "GET, HEAD, " : route.method + ", ";
    if (route.method != method) continue;

    if (const std::string why = method == "GET" ? "" : Objection(request); !why.empty())
      return respond(ErrorResponse(Error(ErrorCode::kUnsupported, "{}", why), 403));
    auto parameters = ReadParameters(route, *in_path, target.query);
    const std::string tag = route.tagged && method == "GET" ? Tag(request) : "";
    Respond reply = WithHeaders(respond, tag);
    if (!tag.empty() && request.Header("if-none-match").find(tag) != std::string::npos)
      return reply({.status = 304});
    return Start(route,
                 {hub_.world(), static_cast<double>(hub_.limits().query_stars), std::move(request),
                  std::move(parameters)},
                 std::move(reply));
  }
  if (methods.empty()) {
    throw Error(ErrorCode::kNotFound, "there is nothing at {}; /v1 lists what there is",
                Quoted(request.target.substr(0, request.target.find('?'))));
  }
  methods += "OPTIONS";
  if (method == "OPTIONS") return respond(Preflight(methods, Objection(request).empty()));
  HttpResponse refusal = ErrorResponse(
      Error(ErrorCode::kUnsupported, "this takes {}, and not {}", methods, Quoted(method)), 405);
  refusal.headers.emplace_back("Allow", methods);
  respond(std::move(refusal));
}

void Api::Start(const HttpRoute& route, HttpCall call, Respond respond) {
  if (route.lane == Lane::kAtOnce) {
    Reply reply = Run(route, call);
    if (auto* response = std::get_if<HttpResponse>(&reply);
        response && response->status == HttpResponse::kSwitchToStream) {
      response->no_edits = Objection(call.request);
    }
    return Finish(std::move(reply), respond);
  }
  Queue& queue = queues_[static_cast<size_t>(route.lane)];
  if (queue.waiting >= limits_.queued_requests) {
    throw Error(ErrorCode::kBusy, "{} {} are under way, which is the limit", queue.waiting,
                queue.work);
  }
  ++queue.waiting;
  queue.run([this, &route, &queue, call = std::make_shared<HttpCall>(std::move(call)),
             respond = std::move(respond), give_up = Clock::now() + limits_.timeout]() mutable {
    // A map that is dragged about asks for many tiles, and hangs up on most.
    const bool unwanted = route.lane == Lane::kMap && call->request.abandoned();
    Reply reply = unwanted || Clock::now() > give_up
                      ? ErrorResponse(Error(ErrorCode::kBusy, "{}",
                                            unwanted ? "the client hung up before its turn came"
                                                     : "no worker was free in time"))
                      : Run(route, *call);
    // `respond` holds the connection, which must end on the hub's thread.
    hub_.runtime().post([this, &queue, reply = std::move(reply),
                         respond = std::exchange(respond, nullptr)]() mutable {
      --queue.waiting;
      Finish(std::move(reply), respond);
    });
  });
}

void Api::Finish(Reply reply, const Respond& respond) {
  if (auto* response = std::get_if<HttpResponse>(&reply)) return respond(std::move(*response));
  auto& commit = std::get<Commit>(reply);
  // The committer's thread keeps copies of the callback, which must not be the last to hold this.
  const auto waiting = std::make_shared<Respond>(respond);
  try {
    hub_.Edit(Actor::Admin(std::move(commit.author)), std::move(commit.batch),
              [waiting](const EditOutcome& outcome) {
                std::exchange(*waiting, nullptr)(outcome.error
                                                     ? ErrorResponse(FromProto(*outcome.error))
                                                     : JsonResponse(outcome.ack));
              });
  } catch (const Error& error) {
    respond(ErrorResponse(error));
  }
}

std::string Api::Objection(const HttpRequest& request) const {
  return origins_.Objection(request.Header("host"), request.Header("origin"));
}

// It is taken before the answer is made, so an answer is never older than its tag.
std::string Api::Tag(const HttpRequest& request) const {
  const v1::WorldInfo& world = hub_.world().info();
  return fmt::format("\"{}-{}-{}-{:x}\"", world.world_id(), world.history_epoch(), hub_.head(),
                     Hash(Hash(0, FARFIELD_VERSION), request.target));
}

}  // namespace farfield
