#pragma once

#include "net/listener.h"
#include "stream/hub.h"

namespace farfield {

// Carries a Session over a socket until either side closes it.
void ServeStream(Hub& hub, Socket socket, Listener::Seat seat);

}  // namespace farfield
