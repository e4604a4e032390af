#pragma once

#include <cstddef>
#include <string>

namespace farfield {

// Up to 256 bytes from the system's secure source, as two hexadecimal digits each.
std::string RandomHex(size_t bytes);

}  // namespace farfield
