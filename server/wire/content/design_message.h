#pragma once

// Between a created star's design and the protocol's. These throw kInvalidArgument, naming the
// field.

#include "farfield/v1/world.pb.h"
#include "generate/generator.h"

namespace farfield {

SystemDesign FromProto(const v1::SystemDesign& message);

// For a created star that has no design: the one that its system follows.
v1::SystemDesign DesignOfStar(const v1::Object& star);

// As AddDesignedBody. Returns what follows the star's id in the new body's.
std::string AddDesignedBody(const v1::BodyDesign& design, const SystemSettings& settings,
                            System& system);

// That of a created star.
NamedSystem DesignedSystemOf(const Generator& generator, const v1::Object& star);

}  // namespace farfield
