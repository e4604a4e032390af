#pragma once

#include <string>

#include "farfield/v1/query.pb.h"
#include "world/world.h"

namespace farfield {

// For people: which of the filter's kinds a search can never find as the world now is, and what
// they may have meant. Empty if there is none. It is no error, since a game may ask for a kind of
// its own before it has made any.
std::string NoticeOfKinds(const World& world, const v1::Filter& filter);

}  // namespace farfield
