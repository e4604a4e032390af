#pragma once

// Where water goes, worked out once for a whole planet on a coarse, jittered hexagonal grid.

#include <vector>

#include "generate/terrain/biome.h"
#include "generate/terrain/fields.h"

namespace farfield::surface {

// A river from one node to a neighbour. Its ends' x may differ by a turn of the planet.
struct Reach {
  Point from;
  Point to;
  // Where the main stream comes from before it and goes after it; or its own ends.
  Point before;
  Point after;
  // In multiples of the least flow that makes a river.
  float flow_in;
  float flow_out;
  // It ends in the sea.
  bool is_mouth = false;
};

// A node that lies under a lake.
struct Pool {
  Point centre;
  int lake;
  // The land round it is flooded up to here.
  float brim;
};

struct Drainage {
  // Upstream ones first. Each ends where another starts, or in the open sea.
  std::vector<Reach> reaches;
  std::vector<Pool> pools;
  int lakes = 0;
};

Drainage Drain(uint64_t seed, const Fields& fields, const Biome& biome, const Settings& settings);

}  // namespace farfield::surface
