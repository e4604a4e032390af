#pragma once

// What the HTTP port serves. To add to it, add an HttpRoute in routes.cc: its parameters, errors,
// ETag, CORS, HEAD and OPTIONS, its line on the front page and its OpenAPI entry all follow from
// that.

#include <google/protobuf/message.h>

#include <functional>
#include <memory>
#include <string>
#include <variant>
#include <vector>

#include "access/visibility.h"
#include "core/meter.h"
#include "farfield/v1/edits.pb.h"
#include "http/http_error.h"
#include "stream/runtime.h"
#include "world/scope.h"

namespace farfield {

class Hub;

using MessageType = const google::protobuf::Descriptor*;

// How the server is doing. Only for the hub's thread.
struct Vitals {
  std::function<std::string()> metrics;
  // Why it should get no new clients, if there is a reason.
  std::function<std::optional<Error>()> unready;
};

// A request whose parameters have been read.
struct HttpCall {
  // `Message` must be one that the route takes.
  template <typename Message>
  const Message& Get() const {
    for (const auto& message : parameters) {
      if (const auto* found = dynamic_cast<const Message*>(message.get())) return *found;
    }
    return Message::default_instance();
  }

  // With only the properties that the client may see.
  HttpResponse Json(google::protobuf::Message&& answer) const {
    // JSON's text grows by doubling, from a copy in protobuf.
    constexpr size_t kTimesLarger = 10;
    Redact(access, answer);
    Meter::Expect(kTimesLarger * answer.ByteSizeLong());
    return JsonResponse(answer);
  }

  const World& world;
  const Vitals& vitals;
  // Only for the hub's thread, which its runtime reaches.
  Hub& hub;
  // For what is stored besides edits.
  Committer& committer;
  Caller caller;
  // Its role is kNone on a route that is open to all.
  Access access;
  // Look at nothing outside it.
  Scope scope;
  HttpRequest request;
  std::vector<std::unique_ptr<google::protobuf::Message>> parameters;
};

// A batch is stored, and then answered with its EditAck.
using Reply = std::variant<HttpResponse, v1::EditBatch>;

// In place of a Lane: the network thread, which is only for what takes no time.
inline constexpr std::optional<Lane> kAtOnce;

struct HttpRoute {
  // Its operationId.
  std::string name;
  // Which of kRequestKinds it is. Otherwise any client that may read can use it.
  std::string kind;
  // Even one that may not read can, and no rate limit counts it.
  bool open = false;
  // For an open one, whose answer says more to an admin.
  bool heeds_token = false;
  std::string method = "GET";
  // A segment may be a parameter in braces, with an ending: "/v1/things/{id}.png".
  std::string path;
  std::string summary;
  // A target that works in any world, for the front page.
  std::string example;

  // Each field of these is a parameter, unless it is `hidden`.
  std::vector<MessageType> takes;
  std::vector<std::string> hidden;
  std::vector<std::string> required;
  MessageType body = nullptr;
  // A message as JSON, or else a media type, or else a switch to the stream.
  MessageType gives = nullptr;
  std::string media_type;
  // Whether the answer follows from the target, the client's access and the world alone, and so
  // gets an ETag.
  bool tagged = true;
  // For the few targets of a tagged route that show what is passing.
  std::function<bool(const HttpCall&)> is_live;

  // Where its handler runs.
  std::optional<Lane> lane = Lane::kQuery;
  // It may throw an Error.
  std::function<Reply(const HttpCall&)> handle;
};

const std::vector<HttpRoute>& Routes();
// Some of those.
std::vector<HttpRoute> ServiceRoutes();
std::vector<HttpRoute> SurfaceRoutes();
std::vector<HttpRoute> GlobeRoutes();
std::vector<HttpRoute> BanRoutes();
HttpRoute CatalogueRoute();

}  // namespace farfield
