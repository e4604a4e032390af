#pragma once

#include "farfield/v1/surface.pb.h"
#include "generate/planet/planet.h"

namespace farfield {

// One of a planet's settlements as it was generated. `planet_id` goes before its id.
v1::Settlement DescribeSettlement(const surface::Planet& planet, std::string_view planet_id,
                                  size_t index, bool brief);

}  // namespace farfield
