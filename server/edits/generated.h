#pragma once

#include <optional>
#include <string_view>

#include "farfield/v1/world.pb.h"

namespace farfield {

// What edits need to know of the world beneath them. Any thread may call these.
class Generated {
 public:
  virtual ~Generated() = default;

  virtual const v1::WorldInfo& Info() const = 0;

  // The object as it was generated, or nothing if nothing generated has this id.
  virtual std::optional<v1::Object> Find(std::string_view id) const = 0;

  // A body of the system of `star`, which is given as it is now, less the body's own edits.
  // `suffix` is what follows the star's id in the body's, and is empty for the primary. Throws
  // kInvalidArgument if the star's design is wrong.
  virtual std::optional<v1::Object> FindBody(const v1::Object& star,
                                             std::string_view suffix) const = 0;

  // A single star of population I with the spectral type, temperature and luminosity that are
  // typical of `spectral_type`. Throws kInvalidArgument if that is not a spectral type.
  virtual v1::Object TypicalStar(std::string_view spectral_type) const = 0;
};

}  // namespace farfield
