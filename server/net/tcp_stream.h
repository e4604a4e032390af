#pragma once

#include <memory>

#include "net/stream_connection.h"

namespace farfield {

// Each message follows its length.
std::unique_ptr<StreamTransport> TcpTransport(Socket socket);

}  // namespace farfield
