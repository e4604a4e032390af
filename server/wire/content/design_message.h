#pragma once

// From a created star's design to its system.

#include "farfield/v1/system.pb.h"
#include "system/generate.h"

namespace farfield {

// The design's stars and barycentres. These throw kInvalidArgument, naming the field.
System DesignedStars(uint64_t seed, const v1::SystemDesign& design, const SystemSettings& settings);
// Returns what follows the star's id in the new body's.
std::string AddDesignedBody(const v1::BodyDesign& design, const SystemSettings& settings,
                            System& system);

struct DesignedSystem {
  System system;
  // The names that the design gives, each after its body's suffix.
  std::vector<std::pair<std::string, std::string>> names;
};
DesignedSystem MakeDesign(uint64_t seed, const v1::SystemDesign& design,
                          const SystemSettings& settings);

}  // namespace farfield
