#pragma once

#include <cstdint>

#include "core/coordinates.h"
#include "generate/scatter/scatter.h"

namespace farfield {

// The places that are no farther from a centre than `outer_ly`, and farther than `inner_ly`.
struct Shell {
  Position centre;
  double outer_ly = 0;
  // Below 0 for a whole ball.
  double inner_ly = -1;

  bool Contains(const Position& position) const { return Spans(Length(position - centre)); }
  bool Holds(const Box& box) const {
    return Spans(box.DistanceLy(centre)) && Spans(box.FarthestLy(centre));
  }
  // A box within `box` that has all of the shell that `box` has. It may be empty.
  Box Clip(const Box& box) const;

 private:
  bool Spans(double ly) const { return ly > inner_ly && ly <= outer_ly; }
};

// Keeps, in their order, the points within `reach` steps of the shell, and perhaps a few just past
// that. With no reach, it keeps exactly those that the shell contains.
void KeepNear(const Shell& shell, int32_t reach, Points& points);

}  // namespace farfield
