#pragma once

#include <exception>

#include "core/error.h"
#include "net/http.h"

namespace farfield {

// {"error": {"code": …, "message": …}}, under `status` or else the status that fits the code.
HttpResponse ErrorResponse(const std::exception& error, int status = 0);

}  // namespace farfield
