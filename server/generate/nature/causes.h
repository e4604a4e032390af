#pragma once

#include "generate/game/subject.h"
#include "generate/nature/tables.h"

namespace farfield::surface {

// All that a planet's Character follows from.
struct Causes {
  // A system of two: a star of this temperature, and the body.
  System AsSystem() const;

  farfield::Body body;
  double star_temperature_k = kSunTemperatureK;
  double age_gyr = 4.5;
  double metallicity = 0;
};

// `own` is tried before the built-in tables. Its filters must have been checked.
Character CharacterOf(const Causes& causes, const Settings& settings, const NatureTables& own);

}  // namespace farfield::surface
