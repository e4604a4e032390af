#pragma once

#include <functional>
#include <memory>
#include <string>

#include "presence/relay.h"

namespace farfield {

// Called on another thread. While too many of these are alive, further messages are dropped.
using HearRelayed = std::function<void(std::shared_ptr<const v1::Relayed>)>;

// It connects, and connects again, on a thread of its own. `urls` has commas between those of one
// cluster. Throws kInvalidArgument if they are not NATS's.
std::unique_ptr<presence::Bus> NatsBus(const std::string& urls, HearRelayed hear);

}  // namespace farfield
