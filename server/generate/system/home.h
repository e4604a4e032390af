#pragma once

#include <optional>
#include <string>

#include "generate/galaxy/star_field.h"
#include "generate/system/settings.h"

namespace farfield {

// Where players start.
struct Home {
  Position position;
  // Of its star, if the world has one to start at.
  std::optional<Cell> sector;
  // The suffix of its planet's id, or empty.
  std::string planet;
};

// Near the home galaxy's spawn site, the star with the planet that is most like the Earth.
Home FindHome(const StarField& stars, const SystemSettings& settings);

}  // namespace farfield
