#include "edits/gifts.h"

#include <algorithm>

#include "core/kinds.h"
#include "edits/properties.h"
#include "wire/surfaces.h"

namespace farfield {

bool MayHaveTraits(std::string_view id) {
  return id.starts_with(kStarIdPrefix) && !IsSiteId(id) && !SplitSurfaceId(id);
}

void TakeGifts(const Gifts& gifts, v1::Object& object) {
  if (object.galaxy_revision() >= gifts.revision) return;
  for (const auto& [revision, given] : gifts.traits) {
    if (revision <= object.galaxy_revision()) continue;
    for (const std::string& trait : given.traits()) {
      if (std::ranges::count(object.traits(), trait) == 0) object.add_traits(trait);
    }
    AddMissing(given.properties(), *object.mutable_properties());
  }
  if (object.gone()) KeepBackend(*object.mutable_properties());
  object.set_galaxy_revision(gifts.revision);
}

}  // namespace farfield
