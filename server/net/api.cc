#include "net/api.h"

#include <spdlog/spdlog.h>

#include "core/hash.h"
#include "core/text.h"
#include "net/http_error.h"
#include "net/parameters.h"
#include "wire/convert.h"

namespace farfield {
namespace {

using Clock = std::chrono::steady_clock;

HttpResponse Preflight(const std::string& methods) {
  return {
      .status = 204,
      .headers = {{"Allow", methods},
                  {"Access-Control-Allow-Origin", "*"},
                  {"Access-Control-Allow-Methods", methods},
                  {"Access-Control-Allow-Headers", "Authorization, Content-Type, If-None-Match"},
                  {"Access-Control-Max-Age", "600"}}};
}

// The query may hold a token.
std::string_view PathOf(const HttpRequest& request) {
  return std::string_view(request.target).substr(0, request.target.find('?'));
}

// Adds the headers that every answer but an error has. No shared cache may keep one that is not
// the same for everybody.
HttpService::Respond WithHeaders(HttpService::Respond respond, std::string tag,
                                 const Access& access) {
  const bool shared = access.anonymous() && !access.admin();
  const char* caching = tag.empty() ? "no-store" : shared ? "no-cache" : "private, no-cache";
  return [respond = std::move(respond), caching, tag = std::move(tag)](HttpResponse response) {
    if (response.status < 400) {
      response.headers.insert(response.headers.end(), {{"Access-Control-Allow-Origin", "*"},
                                                       {"Access-Control-Expose-Headers", "ETag"},
                                                       {"X-Content-Type-Options", "nosniff"},
                                                       {"Cache-Control", caching}});
      if (!tag.empty())
        response.headers.insert(response.headers.end(),
                                {{"ETag", tag}, {"Vary", "Authorization, Origin"}});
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
    spdlog::error("cannot answer {}: {}", Quoted(PathOf(call.request)), error.what());
    return ErrorResponse(error);
  }
}

}  // namespace

Api::Api(Hub& hub, const HttpLimits& limits, OriginRule origins, Lanes lanes, Vitals vitals)
    : hub_(hub),
      limits_(limits),
      origins_(std::move(origins)),
      vitals_(std::move(vitals)),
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
  HttpTarget target = ParseTarget(request.target);
  const std::string method = request.method == "HEAD" ? "GET" : request.method;
  std::string methods;
  for (const HttpRoute& route : Routes()) {
    const std::optional<HttpPairs> in_path = MatchPath(route, target);
    if (!in_path) continue;
    methods += route.method == "GET" ? "GET, HEAD, " : route.method + ", ";
    if (route.method != method) continue;

    Caller caller = CallerOf(request, target);
    const Access access = Admit(route, caller, target);
    HttpCall call{hub_.world(),
                  vitals_,
                  std::move(caller),
                  access,
                  hub_.ScopeOf(access),
                  std::move(request),
                  ReadParameters(route, *in_path, target.query)};
    const std::string tag = route.tagged && method == "GET" ? Tag(call) : "";
    Respond reply = WithHeaders(respond, tag, access);
    if (!tag.empty() && call.request.Header("if-none-match").find(tag) != std::string::npos)
      return reply({.status = 304});
    return Start(route, std::move(call), std::move(reply));
  }
  if (methods.empty()) {
    throw Error(ErrorCode::kNotFound, "there is nothing at {}; /v1 lists what there is",
                Quoted(PathOf(request)));
  }
  methods += "OPTIONS";
  if (method == "OPTIONS") return respond(Preflight(methods));
  HttpResponse refusal = ErrorResponse(
      Error(ErrorCode::kUnsupported, "this takes {}, and not {}", methods, Quoted(method)), 405);
  refusal.headers.emplace_back("Allow", methods);
  respond(std::move(refusal));
}

void Api::Start(const HttpRoute& route, HttpCall call, Respond respond) {
  if (route.lane == Lane::kAtOnce) return Finish(call, Run(route, call), respond);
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
    hub_.runtime().post([this, &queue, call, reply = std::move(reply),
                         respond = std::exchange(respond, nullptr)]() mutable {
      --queue.waiting;
      Finish(*call, std::move(reply), respond);
    });
  });
}

void Api::Finish(const HttpCall& call, Reply reply, const Respond& respond) {
  if (auto* response = std::get_if<HttpResponse>(&reply)) return respond(std::move(*response));
  // The committer's thread keeps copies of the callback, which must not be the last to hold this.
  const auto waiting = std::make_shared<Respond>(respond);
  try {
    hub_.Edit(call.access, call.caller.address, std::get<v1::EditBatch>(std::move(reply)),
              [waiting](const EditOutcome& outcome) {
                std::exchange(*waiting, nullptr)(outcome.error
                                                     ? ErrorResponse(FromProto(*outcome.error))
                                                     : JsonResponse(outcome.ack));
              });
  } catch (const Error& error) {
    respond(ErrorResponse(error));
  }
}

Caller Api::CallerOf(const HttpRequest& request, HttpTarget& target) const {
  Caller caller{request.address,
                origins_.Objection(request.Header("host"), request.Header("origin"))};
  // Any other scheme is for a proxy in front.
  if (const std::string header = request.Header("authorization");
      Lowered(header.substr(0, header.find(' '))) == "bearer") {
    const size_t start = header.find_first_not_of(' ', std::string_view("bearer").size());
    if (start == std::string::npos)
      throw Error(ErrorCode::kUnauthenticated, "no token follows Bearer");
    caller.token = header.substr(start);
  }
  // An <img> cannot send a header.
  for (auto pair = target.query.begin(); pair != target.query.end();) {
    if (pair->first != "access_token") {
      ++pair;
      continue;
    }
    if (!caller.token.empty()) throw Error(ErrorCode::kInvalidArgument, "give only one token");
    caller.token = pair->second;
    pair = target.query.erase(pair);
  }
  return caller;
}

Access Api::Admit(const HttpRoute& route, const Caller& caller, const HttpTarget& target) {
  if (route.open) return {};
  const auto named = std::ranges::find(target.query, "player", &HttpPairs::value_type::first);
  Access access = hub_.gate().Admit(caller, named == target.query.end() ? "" : named->second);
  // Edits have a rate of their own, but a body takes time to read even if it is then refused.
  hub_.Request(access, route.kind, caller.address);
  return access;
}

// It is taken before the answer is made, so an answer is never older than its tag.
std::string Api::Tag(const HttpCall& call) const {
  const v1::WorldInfo& world = hub_.world().info();
  const Access& access = call.access;
  uint64_t hash = Hash(Hash(0, FARFIELD_VERSION), call.request.target);
  hash = Hash(Hash(hash, access.player), std::string_view(access.admin() ? "admin" : ""));
  if (access.region)
    hash =
        Hash(Hash(hash, FormatPosition(access.region->low)), FormatPosition(access.region->high));
  return fmt::format("\"{}-{}-{}-{:x}\"", world.world_id(), world.history_epoch(), hub_.head(),
                     hash);
}

}  // namespace farfield
