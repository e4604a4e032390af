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
  static const PopulationTables kTables(GalaxyRulesOf(1).census);
  return kTables;
}

inline Star StarOfCohort(int cohort, Random& random) {
  const PopulationTables& tables = Populations();
  constexpr int kModels = 1 << PopulationTables::kModelBits;
  const int model = cohort * kModels + random.Below(kModels);
  const int light = tables.light[model];
  Star star{
      .type = light >> 14 & 511,
      .temperature_k = static_cast<uint32_t>(tables.heat[model] & 0xfffff),
      .luminosity_step = (light & 0x3fff) + random.Below(PopulationTables::kLuminosityJitter + 1),
      .population = tables.cohorts[cohort].population};
  if (random.Below(256) < light >> 23) {
    const double luck = random.Unit();
    star.star_count = luck < 0.75 ? 2 : luck < 0.93 ? 3 : 4;
  }
  return star;
}

// As often as each is found near the Sun.
inline Star LocalStar(Random& random) {
  const std::vector<Cohort>& cohorts = Populations().cohorts;
  double luck = random.Unit();
  int cohort = static_cast<int>(cohorts.size()) - 1;
  for (; cohort > 0; --cohort) {
    luck -= cohorts[cohort].share * GalaxyRulesOf(1).local_mix[cohorts[cohort].population];
    if (luck < 0) break;
  }
  return StarOfCohort(cohort, random);
}

// Supergiants and quadruples as often as anything else.
inline Star AnyStar(Random& random) {
  Star star = StarOfCohort(random.Below(static_cast<int>(Populations().cohorts.size())), random);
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

inline Cell NthSector(int64_t n) { return {{n, -n, 3}}; }

}  // namespace farfield
