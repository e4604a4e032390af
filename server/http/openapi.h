#pragma once

#include <string>
#include <vector>

#include "http/route.h"

namespace farfield {

// An OpenAPI 3.0 document in JSON, from the routes and the comments in the .proto files.
std::string OpenApi(const std::vector<HttpRoute>& routes);

}  // namespace farfield
