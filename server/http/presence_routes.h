#pragma once

#include "draw/space/slab.h"
#include "http/route.h"

namespace farfield {

HttpRoute LocateRoute();

// The map layer that only a running server has.
inline constexpr std::string_view kPlayersLayer = "players";
// Where entities are, in and near the slab. Throws unless the client may locate them.
std::vector<Position> PlayersIn(const HttpCall& call, const Slab& slab);

}  // namespace farfield
