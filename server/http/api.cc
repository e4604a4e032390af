#include "http/api.h"

#include "access/metered.h"
#include "core/hash.h"
#include "core/text.h"
#include "http/http_error.h"
#include "http/parameters.h"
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
  } catch (const std::exception& error) {
    return ErrorResponse(FromProto(ErrorFor(call.access, ToProto(error))));
  }
}

class HttpSender final : public EditSender {
 public:
  HttpSender(Runtime& runtime, AccountPtr account, Role role, HttpService::Respond respond,
             Sending how)
      : EditSender(std::move(how)),
        runtime_(runtime),
        account_(std::move(account)),
        role_(role),
        respond_(std::move(respond)) {}

  // It is never refused for want of memory, since the batch has been stored.
  void Answer(EditOutcome outcome) override {
    constexpr int kQuickTargets = 256;
    if (outcome.error)
      return respond_(ErrorResponse(FromProto(ErrorFor({.role = role_}, *outcome.error))));
    if (outcome.ack.targets_size() <= kQuickTargets) return respond_(JsonResponse(outcome.ack));
    runtime_.Work(Lane::kEdit, account_,
                  [&runtime = runtime_, account = account_, ack = std::move(outcome.ack),
                   respond = std::exchange(respond_, nullptr)]() mutable {
                    HttpResponse response = JsonResponse(ack);
                    response.hold = std::make_shared<Hold>(account);
                    response.hold->Force(response.body.capacity());
                    runtime.Post([response = std::move(response),
                                  respond = std::exchange(respond, nullptr)]() mutable {
                      respond(std::move(response));
                    });
                  });
  }

 private:
  Runtime& runtime_;
  const AccountPtr account_;
  const Role role_;
  HttpService::Respond respond_;
};

}  // namespace

struct Api::Job {
  // For the body, then for the handler's work, and then for its reply.
  Hold hold;
  const HttpRoute& route;
  HttpCall call;
  Reply reply;
  size_t batch_bytes = 0;
  // With all of its body.
  std::chrono::steady_clock::time_point arrived;

  // On a worker.
  void Work(Clock::time_point give_up) {
    // A map that is dragged about asks for many tiles, and hangs up on most.
    const bool unwanted = route.lane == Lane::kMap && call.request.abandoned();
    const Metered metered(hold, "the request");
    reply = unwanted || Clock::now() > give_up
                ? ErrorResponse(Error(ErrorCode::kBusy, "{}",
                                      unwanted ? "the client hung up before its turn came"
                                               : "no worker was free in time"))
                : Run(route, call);
    std::string().swap(call.request.body);
    if (const auto* batch = std::get_if<v1::EditBatch>(&reply)) batch_bytes = batch->ByteSizeLong();
  }
};

Api::Api(Hub& hub, const HttpLimits& limits, OriginRule origins, Vitals vitals,
         Committer& committer)
    : hub_(hub),
      limits_(limits),
      origins_(std::move(origins)),
      vitals_(std::move(vitals)),
      committer_(committer) {}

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
    if (methods.find(route.method) == std::string::npos)
      methods += route.method == "GET" ? "GET, HEAD, " : route.method + ", ";
    if (route.method != method) continue;

    Caller caller = CallerOf(request, target);
    const Access access = Admit(route, caller, target);
    HttpCall call{hub_.world(),
                  vitals_,
                  hub_,
                  committer_,
                  std::move(caller),
                  access,
                  hub_.ScopeOf(access),
                  std::move(request),
                  ReadParameters(route, *in_path, target.query)};
    const bool tagged = route.tagged && method == "GET" && !(route.is_live && route.is_live(call));
    const std::string tag = tagged ? Tag(call) : "";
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
  // These take no seat, so that a health check is answered however full the server is.
  if (!route.lane) return respond(std::get<HttpResponse>(Run(route, call)));
  const AccountPtr account = hub_.AccountOf(call.access, call.caller.address);
  const auto waiting = waiting_for_.find({account.get(), *route.lane});
  if (waiting != waiting_for_.end() && waiting->second >= limits_.queued_requests) {
    throw Error(ErrorCode::kBusy, "{} has {} {} under way, which is the limit", account->name(),
                waiting->second, kLaneNames[static_cast<size_t>(*route.lane)]);
  }
  call.request.seat->Take(account);
  const size_t unread_bytes = route.method == "GET" ? 0 : call.request.unread_bytes;
  const auto job = std::make_shared<Job>(Job{Hold(account), route, std::move(call)});
  job->hold.SetLasting(job->call.request.body.size() + unread_bytes, "the body");
  if (unread_bytes == 0) return Queue(job, std::move(respond));
  job->call.request.read_body([this, job, respond = std::move(respond)](std::string body) {
    job->call.request.body = std::move(body);
    Queue(job, respond);
  });
}

void Api::Queue(const std::shared_ptr<Job>& job, Respond respond) {
  const Lane lane = *job->route.lane;
  const AccountPtr account = job->hold.account();
  job->arrived = std::chrono::steady_clock::now();
  ++waiting_[static_cast<size_t>(lane)];
  ++waiting_for_[{account.get(), lane}];
  hub_.runtime().Work(
      lane, account,
      [this, lane, account, job, respond = std::move(respond),
       give_up = Clock::now() + limits_.timeout]() mutable {
        job->Work(give_up);
        // `respond` holds the connection, which must end on the hub's thread.
        hub_.runtime().Post([this, lane, account, job, respond = std::exchange(respond, nullptr)] {
          --waiting_[static_cast<size_t>(lane)];
          if (--waiting_for_[{account.get(), lane}] == 0) waiting_for_.erase({account.get(), lane});
          hub_.runtime().Turn(account, [this, job, respond] { Finish(job, respond); });
        });
      });
}

void Api::Finish(const std::shared_ptr<Job>& job, const Respond& respond) {
  if (auto* response = std::get_if<HttpResponse>(&job->reply)) {
    response->hold = std::make_shared<Hold>(std::move(job->hold));
    response->hold->Force(response->body.capacity());
    return respond(std::move(*response));
  }
  const AccountPtr account = job->hold.account();
  try {
    hub_.edits().Add(
        job->call.access, job->call.caller.address, std::get<v1::EditBatch>(job->reply),
        job->batch_bytes, job->hold,
        std::make_unique<HttpSender>(hub_.runtime(), account, job->call.access.role, respond,
                                     Sending{job->arrived, job->call.request.abandoned}));
  } catch (const Error& error) {
    hub_.Discard(account, job);
    respond(ErrorResponse(error));
  }
}

Caller Api::CallerOf(const HttpRequest& request, HttpTarget& target) const {
  Caller caller{request.address,
                origins_.Objection(request.Header("host"), request.Header("origin"))};

  if (std::ranges::count(request.headers, "authorization", &HttpPairs::value_type::first) > 0) {
    const std::string header = request.Header("authorization");
    if (Lowered(header.substr(0, header.find(' '))) != "bearer") {
      throw Error(ErrorCode::kUnauthenticated, "the header must be Authorization: Bearer TOKEN");
    }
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
    if (pair->second.empty()) throw Error(ErrorCode::kUnauthenticated, "access_token is empty");
    caller.token = pair->second;
    pair = target.query.erase(pair);
  }
  return caller;
}

Access Api::Admit(const HttpRoute& route, const Caller& caller, const HttpTarget& target) {
  if (route.open)
    return route.heeds_token && !caller.token.empty() ? hub_.admission().Admit(caller, "")
                                                      : Access();
  const auto named = std::ranges::find(target.query, "player", &HttpPairs::value_type::first);
  Access access = hub_.admission().Admit(caller, named == target.query.end() ? "" : named->second);
  // Edits have a rate of their own, but a body takes time to read even if it is then refused.
  hub_.Request(access, route.kind, caller.address);
  if (route.kind == "edit") hub_.edits().Check(access, caller.address);
  return access;
}

// It is taken before the answer is made, so an answer is never older than its tag.
std::string Api::Tag(const HttpCall& call) const {
  const v1::WorldInfo& world = hub_.world().info();
  const Access& access = call.access;
  // The time tells this history from one that it was put back from.
  uint64_t hash =
      Hash(Hash(hub_.announcer().mark().time_ms, FARFIELD_VERSION), call.request.target);
  hash = Hash(Hash(hash, access.player), std::string_view(access.admin() ? "admin" : ""));
  for (const std::string& group : access.groups) hash = Hash(hash, group);
  if (access.region)
    hash =
        Hash(Hash(hash, FormatPosition(access.region->low)), FormatPosition(access.region->high));
  return fmt::format("\"{}-{}-{}-{:x}\"", world.world_id(), world.history_epoch(), hub_.head(),
                     hash);
}

}  // namespace farfield
