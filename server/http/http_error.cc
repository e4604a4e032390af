#include "http/http_error.h"

#include "farfield/v1/http.pb.h"
#include "text/json.h"
#include "wire/convert.h"

namespace farfield {
namespace {

int StatusOf(v1::ErrorCode code) {
  switch (code) {
    case v1::ERROR_CODE_MALFORMED:
    case v1::ERROR_CODE_INVALID_ARGUMENT:
    case v1::ERROR_CODE_OUT_OF_RANGE:
    case v1::ERROR_CODE_PROTOCOL:
      return 400;
    case v1::ERROR_CODE_UNAUTHENTICATED:
      return 401;
    case v1::ERROR_CODE_FORBIDDEN:
      return 403;
    case v1::ERROR_CODE_NOT_FOUND:
      return 404;
    case v1::ERROR_CODE_TIMEOUT:
      return 408;
    case v1::ERROR_CODE_CONFLICT:
      return 409;
    case v1::ERROR_CODE_COMPACTED:
      return 410;
    case v1::ERROR_CODE_TOO_LARGE:
      return 422;  // 413 is about the request's own size
    case v1::ERROR_CODE_RATE_LIMITED:
      return 429;
    case v1::ERROR_CODE_UNSUPPORTED:
      return 501;
    case v1::ERROR_CODE_BUSY:
    case v1::ERROR_CODE_STORAGE:
      return 503;
    default:
      return 500;
  }
}

}  // namespace

HttpResponse JsonResponse(const google::protobuf::Message& message) {
  return {.content_type = kJsonType, .body = ToJsonWithLists(message) + '\n'};
}

HttpResponse ErrorResponse(const std::exception& error, int status) {
  v1::ErrorAnswer answer;
  *answer.mutable_error() = ToProto(error);
  HttpResponse response = JsonResponse(answer);
  response.status = status != 0 ? status : StatusOf(answer.error().code());
  response.refusal = answer.error().code();
  // Any page may learn why it was refused.
  response.headers = {{"Cache-Control", "no-store"},
                      {"Access-Control-Allow-Origin", "*"},
                      {"Access-Control-Expose-Headers", "Retry-After"},
                      {"X-Content-Type-Options", "nosniff"}};
  if (response.status == 503) response.headers.emplace_back("Retry-After", "1");
  if (response.status == 401) response.headers.emplace_back("WWW-Authenticate", "Bearer");
  if (const uint32_t wait_ms = answer.error().retry_after_ms(); wait_ms > 0)
    response.headers.emplace_back("Retry-After", std::to_string((wait_ms + 999) / 1000));
  return response;
}

}  // namespace farfield
