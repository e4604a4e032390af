#pragma once

#include <string>

#include "core/coordinates.h"
#include "farfield/v1/edits.pb.h"

namespace farfield {

// A star as a file gives it.
struct NewStar {
  enum class Axes {
    kWorld,
    // The world's x and y, from a file that has no z.
    kPlane,
    // From the Sun: x to the galaxy's centre, and z to its north pole.
    kGalactic,
  };

  // Its file and its line or row, for errors.
  std::string source;
  // Empty for one that is made from the name.
  std::string id;
  Position offset;
  Axes axes = Axes::kWorld;
  // All but the position.
  v1::Create create;
};

// A row that gives no star.
struct LeftOut {
  std::string source;
  std::string why;
  // Otherwise the file itself says that it has no star to give there.
  bool faulty = true;
};

// To a millionth of a light year, so that it is short when it is written. Throws as ParseLy does.
Ticks RoundedLy(double ly);

// The same name always gives the same id, so that a file can be imported again over itself.
std::string IdFromName(const std::string& name);

}  // namespace farfield
