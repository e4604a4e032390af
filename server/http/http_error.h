#pragma once

#include <exception>

#include "core/error.h"
#include "http/http.h"

namespace google::protobuf {
class Message;
}

namespace farfield {

inline constexpr const char* kJsonType = "application/json";

// As ToJsonWithLists. A route uses HttpCall::Json instead, which leaves out hidden properties.
HttpResponse JsonResponse(const google::protobuf::Message& message);

// {"error": {"code": …, "message": …}}, under `status` or else the status that fits the code.
HttpResponse ErrorResponse(const std::exception& error, int status = 0);

}  // namespace farfield
