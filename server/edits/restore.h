#pragma once

// The Restore operation, for one object.

#include "edits/operations.h"

namespace farfield {

// The object that `wanted` describes. What no edit could have changed comes from `target` as it was
// generated, so no Restore makes an object that clients cannot take. Throws kNotFound or
// kInvalidArgument.
v1::Object Restored(const Generated& generated, const v1::Object& wanted,
                    const Destination& destination, const Target& target);

// Whether two states of a created star have the same planets.
bool HaveOneSystem(const v1::Object& a, const v1::Object& b);

// The fields of an object that SetStar sets, less those that are empty.
v1::SetStar ShineOf(const v1::Object& object);

}  // namespace farfield
