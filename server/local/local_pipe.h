#pragma once

#include <memory>

#include "access/seats.h"
#include "farfield/pipe.h"
#include "stream/hub.h"

namespace farfield {

// A client's end of a new Session, which runs on the hub's thread until the pipe is destroyed. Any
// thread may call this. Nothing times out, so a game may pause for as long as it likes.
std::unique_ptr<client::Pipe> OpenLocalPipe(Hub& hub, Seats& seats, Caller caller);

}  // namespace farfield
