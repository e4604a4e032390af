#pragma once

// Stars drawn straight from the population tables, with no galaxy round them.

#include "core/random.h"
#include "generate/galaxy/populations.h"
#include "generate/galaxy/rules.h"
#include "generate/galaxy/settings.h"
#include "generate/galaxy/spectral.h"
#include "generate/system/generate.h"

namespace farfield {

inline const PopulationTables& Populations() {
  static const PopulationTables kTables(GalaxyRulesOf(kGalaxyVersion).census);
  return kTables;
}

// As often as each is found near the Sun.
inline Star LocalStar(Random& random) {
  const std::vector<Cohort>& cohorts = Populations().cohorts;
  double luck = random.Unit();
  int cohort = static_cast<int>(cohorts.size()) - 1;
  for (; cohort > 0; --cohort) {
    luck -=
        cohorts[cohort].share * GalaxyRulesOf(kGalaxyVersion).local_mix[cohorts[cohort].population];
    if (luck < 0) break;
  }
  return Populations().Draw(cohort, random);
}

// Supergiants and quadruples as often as anything else.
inline Star AnyStar(Random& random) {
  Star star =
      Populations().Draw(random.Below(static_cast<int>(Populations().cohorts.size())), random);
  star.star_count = 1 + random.Below(4);
  return star;
}

// A single star of the main sequence.
inline Star DwarfOfMass(double mass_solar, Population population = kDisc) {
  const MainSequenceStar typical = MainSequenceAt(&MainSequenceStar::mass_solar, mass_solar);
  return {.type = SpectralType(StarKind::kDwarf, typical.temperature_k),
          .temperature_k = static_cast<uint32_t>(typical.temperature_k),
          .luminosity_step = FirstLuminosityStep(Exp10(typical.log_luminosity)),
          .population = population};
}

inline SystemSettings NewestSystems() { return {.rules = &SystemRulesOf(kSystemsVersion)}; }

inline Cell NthSector(int64_t n) { return {{n, -n, 3}}; }

}  // namespace farfield
