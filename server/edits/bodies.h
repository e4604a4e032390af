#pragma once

// The rules of edits inside planetary systems. docs/systems.md states them.

#include <optional>

#include "edits/targets.h"
#include "wire/content/design_message.h"

namespace farfield {

// Throws kInvalidArgument if `body`, as it was generated, cannot take the edit.
void CheckBodySuits(const v1::Edit& edit, const v1::Object& body);

// `parent` is a body, or a primary as Generated::FindBody gives it. Throws kInvalidArgument, or
// kConflict if the parent is destroyed.
void PutInOrbit(const v1::Orbit& orbit, const v1::Object& parent, v1::Object& object);

// Sets a star's type, temperature and light. Its kind and radius follow, and its mass stays, so
// that no orbit changes.
void SetShine(const v1::SetStar& shine, v1::Body& star);

// Whether this edit of a star may change what is stored of its system's members.
inline bool CarriesSystem(const v1::Edit& edit) {
  return edit.has_rename() || edit.has_move() || edit.has_destroy() || edit.has_reset() ||
         edit.has_restore();
}

// Brings an edited body or an orbiting object into line with its star, which is nothing if it has
// ceased to exist. Returns whether that changed it.
bool FollowStar(Targets& targets, const std::optional<v1::Object>& star, uint64_t sequence,
                Target& member);

}  // namespace farfield
