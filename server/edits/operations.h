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

// Whether its target is a planet or moon, whose tiles it changes.
inline bool EditsTiles(const v1::Edit& edit) {
  return edit.has_set_tiles() || edit.add().has_tile() || !edit.restore().rows().empty();
}

// Whether it can hold other objects, be held, and stand on the ground.
inline bool IsPortable(const v1::Object& object) { return !KindOfGame(object).empty(); }

// Whether it is a star or a site in space, which may go to any position.
inline bool MovesFreely(const v1::Object& object) {
  return object.kind() == kStarKind || IsSpaceSiteId(object.id());
}

inline bool IsRevision(const v1::Edit& edit) {
  return edit.has_revise_surfaces() || edit.has_revise_galaxy();
}

// Where an edit puts its target. At most one is set, and none is for open space.
struct Destination {
  // The body that it goes round.
  std::optional<v1::Object> parent;
  // With every field.
  std::optional<std::pair<v1::Site, v1::SurfacePlace>> ground;
  std::string container;
};

// Takes an object out of wherever it is.
void ClearWhereabouts(v1::Object& object);
// If the destination is on the ground or in a container, puts the object there and returns true.
bool SetDown(const Destination& destination, v1::Object& object);

// `edit` must have passed ValidateAndNormalize, and have its target filled in. Gives the sum of an
// add. Throws kNotFound, kConflict, or kInvalidArgument for an operation that does not suit the
// object's kind.
std::optional<int64_t> ApplyEdit(const Generated& generated, const v1::Edit& edit,
                                 std::string_view author, uint64_t sequence,
                                 const Destination& destination, Target& target);

Listing ListingOf(const v1::WorldInfo& world, const Target& target);

}  // namespace farfield
