#pragma once

#include "generate/settlements/layout.h"

namespace farfield::surface {

// A wide street that meets water at a slant would have a staggered bridge. This digs out the bank
// under the street, so that each bridge is one rectangle. `land` is that of the layout's area.
void SquareBridges(const Land& land, Layout& layout);

}  // namespace farfield::surface
