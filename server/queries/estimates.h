#pragma once

#include "farfield/v1/world.pb.h"
#include "generate/generator.h"

namespace farfield {

// Fills in each Estimate of an info that has the generator's tables. They come from samples, and
// are good to a few tens of per cent; worse for what is rare, or keeps to clusters and nebulae.
void AddEstimates(const Generator& generator, v1::WorldInfo& info);

}  // namespace farfield
