#pragma once

// What traits give a generated star or body. An edited one stores those along with its edits, and
// takes in those of later revisions whenever it is read.

#include <cstdint>
#include <vector>

#include "farfield/v1/world.pb.h"

namespace farfield {

struct Gifts {
  struct OfTrait {
    uint32_t revision;
    // It has only a trait and properties.
    v1::Object given;
  };

  // The newest that added a trait; 0 if none has.
  uint32_t revision = 0;
  std::vector<OfTrait> traits;
};

// Whether it is the id of a generated star, or of one of its bodies.
bool MayHaveTraits(std::string_view id);

// Those that came after its Object.galaxy_revision. A value that it has already stays.
void TakeGifts(const Gifts& gifts, v1::Object& object);

}  // namespace farfield
