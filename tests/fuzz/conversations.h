#pragma once

// A small world behind a hub, and what clients say to it.

#include "tests/fuzz/targets.h"
#include "tests/stream/rig.h"

namespace farfield {

// Generating has tests of its own, and would take nearly all of the time. So this world is all but
// empty, and its planets are the smallest there are.
inline constexpr std::string_view kFuzzedWorld =
    "galaxy = { shape = 'uniform', dimensions = 2, density_per_ly3 = 1e-5 }\n"
    "surface = { earth_width = 1024, max_width = 1024 }";

// Its limits keep each request short. A client with no token is an admin; the token "player" is a
// player's, and any other is that of one who has a reach, a speed and a list of keys.
Rig& SharedRig();

// Each is the frames that one client sends. Together they have every message and every edit.
Texts Conversations();
// The same, one by one and with no frames.
Texts Messages();

// Returns the server's messages.
Texts Converse(std::string_view frames);

std::string Framed(const Texts& messages);

}  // namespace farfield
