#pragma once

#include "farfield/v1/world.pb.h"

namespace farfield {

// Turns StarColumns.packed, if it has that, into its columns. Throws kMalformed.
void UnpackColumns(v1::StarColumns& stars);

}  // namespace farfield
