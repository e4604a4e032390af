#include "store/random_hex.h"

#include <fmt/format.h>
#include <unistd.h>

#include <cerrno>
#include <system_error>
#include <vector>

namespace farfield {

std::string RandomHex(size_t bytes) {
  std::vector<unsigned char> random(bytes);
  if (getentropy(random.data(), bytes) != 0)
    throw std::system_error(errno, std::generic_category(), "cannot draw random bytes");
  return fmt::format("{:02x}", fmt::join(random, ""));
}

}  // namespace farfield
