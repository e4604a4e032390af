#pragma once

#include <memory>

#include "net/stream_connection.h"

namespace farfield {

// Each message follows its length. `from_proxy` lets the stream start with a PROXY header.
std::unique_ptr<StreamTransport> TcpTransport(Socket socket, bool from_proxy);

}  // namespace farfield
