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

#include "farfield/v1/edits.pb.h"
#include "net/http.h"
#include "world/world.h"

namespace farfield {

inline constexpr const char* kJsonType = "application/json";

using MessageType = const google::protobuf::Descriptor*;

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

  const World& world;
  // For StartQuery.
  double max_stars;
  HttpRequest request;
  std::vector<std::unique_ptr<google::protobuf::Message>> parameters;
};

// Asks for a batch to be stored. The answer is its EditAck.
struct Commit {
  std::string author;
  v1::EditBatch batch;
};
using Reply = std::variant<HttpResponse, Commit>;

// Where a handler runs. Each kind of work has its own threads and queue, so none waits for another.
// kAtOnce is the network thread: only for what takes no time.
enum class Lane { kAtOnce, kQuery, kMap, kEdit };

struct HttpRoute {
  // Its operationId.
  std::string name;
  // "GET", or "POST", which only those who may edit can use.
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
  // Whether the answer follows from the target and the world alone, and so gets an ETag.
  bool tagged = true;

  Lane lane = Lane::kQuery;
  // It may throw an Error.
  std::function<Reply(const HttpCall&)> handle;
};

const std::vector<HttpRoute>& Routes();
// Some of those.
std::vector<HttpRoute> SurfaceRoutes();

// As ToJsonWithLists.
HttpResponse JsonResponse(const google::protobuf::Message& message);

}  // namespace farfield
