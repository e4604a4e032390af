#pragma once

#include <cstdint>
#include <string>

namespace farfield {

// Gets `path` from a server that listens on `bind`, and returns the body. Throws, with the cause,
// unless the status is 200 and comes within a few seconds.
std::string Probe(const std::string& bind, uint16_t port, const std::string& path);

}  // namespace farfield
