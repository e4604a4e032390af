#pragma once

// What each operation does to one object, and where the result shows.

#include <cstdint>
#include <optional>

#include "edits/generated.h"
#include "store/writes.h"

namespace farfield {

// All that is known under one id. With neither part, no such object exists.
struct Target {
  // For a body, it follows the name and position that its star has now.
  std::optional<v1::Object> generated;
  // The whole object as edits have left it.
  std::optional<v1::Object> edited;

  const std::optional<v1::Object>& Now() const { return edited ? edited : generated; }
};

inline std::string PickedId(uint64_t sequence) { return 'o' + std::to_string(sequence); }

// `edit` must have passed ValidateAndNormalize, and have its target filled in. `parent` is the body
// that its orbit goes round, if it has one. Throws kNotFound, kConflict, or kInvalidArgument for an
// operation that does not suit the object's kind.
void ApplyEdit(const Generated& generated, const v1::Edit& edit, std::string_view author,
               uint64_t sequence, const std::optional<v1::Object>& parent, Target& target);

Listing ListingOf(const v1::WorldInfo& world, const Target& target);

}  // namespace farfield
