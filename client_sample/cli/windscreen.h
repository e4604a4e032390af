#pragma once

#include <string>
#include <vector>

#include "farfield/chunk.h"

namespace farfield::client {

// One frame of the view ahead, in coloured characters.
class Windscreen {
 public:
  // `forward` has length 1.
  Windscreen(int columns, int rows, const Vec3& forward);

  // The sighting's offset is from the ship.
  void Add(const Sighting& star);
  // The picture inside a frame: `rows` + 2 lines of `columns` + 2 characters.
  std::string Draw() const;

 private:
  // The brightest star in one character's place.
  struct Spot {
    double flux = 0;
    uint32_t temperature_k = 0;
  };

  int columns_;
  int rows_;
  Vec3 forward_;
  Vec3 right_;
  Vec3 up_;
  std::vector<Spot> spots_;
};

}  // namespace farfield::client
