#pragma once

// From a request's target to the messages that its route takes.

#include <optional>
#include <string_view>

#include "http/route.h"

namespace farfield {

// Decoded.
struct HttpTarget {
  std::vector<std::string> segments;
  HttpPairs query;
};

// Throws kMalformed.
HttpTarget ParseTarget(std::string_view text);

// The parameters in the path, or nothing if the path is not this route's.
std::optional<HttpPairs> MatchPath(const HttpRoute& route, const HttpTarget& target);

struct HttpParameter {
  const google::protobuf::FieldDescriptor* field;
  bool in_path;
  bool required;
};
std::vector<HttpParameter> ParametersOf(const HttpRoute& route);

// One message for each of HttpRoute::takes. A Position is "X,Y,Z", and a list is joined by commas
// or given as the same parameter again. Throws an Error that names the parameter if it is unknown,
// missing, given twice or of the wrong form.
std::vector<std::unique_ptr<google::protobuf::Message>> ReadParameters(const HttpRoute& route,
                                                                       const HttpPairs& in_path,
                                                                       const HttpPairs& in_query);

}  // namespace farfield
