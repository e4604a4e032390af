#pragma once

// Between the generator's systems and the protocol's.

#include <span>
#include <string>
#include <vector>

#include "farfield/v1/world.pb.h"
#include "generate/game/game.h"
#include "generate/surfaces.h"
#include "generate/system/named_system.h"

namespace farfield {

// Leaves out the id and the name.
v1::Body ToProto(const System& system, const Body& body, const std::string& star_id);
// `star` gives the id and the position.
v1::System ToProto(const NamedSystem& named, const v1::Object& star,
                   const SystemExtras& extras = {});

// Nothing unless it is solid. The second is what a pin stores, from which the first gives it back.
std::optional<SurfaceBasis> SurfaceBasisOf(const v1::Body& body);
// Without its causes, which take the whole body and its Body.host.
v1::Body ToProto(const SurfaceBasis& basis);
std::optional<surface::Giant> GiantOf(const v1::Body& body);

// For printing and drawing. It must have passed CheckSystem. Throws kMalformed.
NamedSystem FromProto(const v1::System& message);

}  // namespace farfield
