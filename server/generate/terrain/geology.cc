#include "generate/terrain/geology.h"

#include <algorithm>

#include "core/random.h"

namespace farfield::surface {
namespace {

Direction Normalised(double x, double y, double z) {
  const double length = std::sqrt(x * x + y * y + z * z);
  return {static_cast<float>(x / length), static_cast<float>(y / length),
          static_cast<float>(z / length)};
}

Direction Cross(const Direction& a, const Direction& b) {
  return Normalised(a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2],
                    a[0] * b[1] - a[1] * b[0]);
}

// Evenly over the sphere, up to this sine of the latitude.
Direction AnyDirection(Random& random, double most_z = 1) {
  const double z = random.Between(-most_z, most_z);
  const double east = random.Between(0, 2 * kPi);
  return Normalised(std::sqrt(1 - z * z) * Cos(east), std::sqrt(1 - z * z) * Sin(east), z);
}

Scar ScarAt(Scar::Kind kind, const Direction& centre, double radius, double strength,
            double freshness, Random& random) {
  const Direction along = Cross(centre, AnyDirection(random));
  return {kind,
          centre,
          along,
          Cross(centre, along),
          static_cast<float>(radius),
          static_cast<float>(strength),
          static_cast<float>(freshness),
          static_cast<uint32_t>(random.Bits())};
}

// Each kind has a stream of its own. Most are small, and the youngest are the fresh ones.
void AddScars(uint64_t seed, Scar::Kind kind, double count, double least, double most,
              double fresh_share, std::vector<Scar>& scars) {
  Random random(Hash(Hash(seed, "scars"), static_cast<int>(kind)));
  for (int left = static_cast<int>(count + random.Unit()); left > 0; --left) {
    const Direction centre = AnyDirection(random);
    const double size = random.Unit();
    const double strength = random.Between(0.6, 1.2);
    const double freshness = random.Between(0.6, 1.1);
    const bool fresh = left <= count * fresh_share + random.Unit() - 0.3;
    scars.push_back(ScarAt(kind, centre, least * Pow(most / least, size * size), strength,
                           fresh ? freshness : 0, random));
  }
}

void AddWonder(Wonder wonder, const Direction& centre, Random& random, std::vector<Scar>& scars) {
  const auto add = [&](Scar::Kind kind, double radius, double strength, double freshness = 0) {
    scars.push_back(ScarAt(kind, centre, radius, strength, freshness, random));
  };
  switch (wonder) {
    case Wonder::kEye:
      add(Scar::kBasin, 0.62, 1.5, 1);
      return add(Scar::kVolcano, 0.24, 1.2);
    case Wonder::kVolcano:
      add(Scar::kStain, 0.55, 1.4);
      return add(Scar::kVolcano, 0.42, 1.9);
    case Wonder::kCanyon:
      return add(Scar::kCanyon, 1.9, 1.7);
    case Wonder::kRidge:
      return add(Scar::kRidge, 4, 1.3);
    case Wonder::kTwoFaces:
      return add(Scar::kStain, 1.3, 1.4);
    case Wonder::kChain: {
      const Direction way = Cross(centre, AnyDirection(random));
      for (int link = -5; link <= 5; ++link) {
        const double out = link * 0.25;
        const Direction at = Normalised(centre[0] + way[0] * out, centre[1] + way[1] * out,
                                        centre[2] + way[2] * out);
        scars.push_back(
            ScarAt(Scar::kBasin, at, 0.105 - 0.013 * std::abs(link), 1.4, 0.45, random));
      }
      return;
    }
    case Wonder::kNone:
      return;
  }
}

}  // namespace

Geology::Geology(uint64_t planet_seed, const Character& character, float highest)
    : seed(static_cast<uint32_t>(Hash(planet_seed, "crust"))),
      forms(character.forms),
      mountain_height(highest) {
  Random random(Hash(planet_seed, "plates"));
  // Many impacts stir the ground, and leave it even.
  stain_strength =
      static_cast<float>(random.Between(0.2, 0.7) * (1 - 0.35 * std::min(forms.craters, 1.F)));
  stain_level = static_cast<float>(random.Between(-0.1, 0.1));
  Random stains(Hash(planet_seed, "stains"));
  const auto sometimes = [&](double chance) {
    const double strength = stains.Between(0.5, 0.9);
    const bool dark = stains.Chance(0.5);
    return stains.Chance(chance) ? static_cast<float>(dark ? -strength : strength) : 0;
  };
  polar_stain = sometimes(0.4);
  belt_stain = sometimes(0.25);
  side_stain = sometimes(0.25);
  stained_side = AnyDirection(stains);
  Random dusk(Hash(planet_seed, "dusk"));
  dusk_wander = static_cast<float>(dusk.Between(0.1, 0.55));
  dusk_steepness = static_cast<float>(dusk.Between(0.6, 2));
  for (int left = forms.plates > 0 ? 9 + random.Below(9) : 0; left > 0; --left) {
    const Direction centre = AnyDirection(random);
    const Direction drift = Cross(centre, AnyDirection(random));
    plates.push_back({centre, drift, static_cast<float>(random.Between(-1, 1))});
  }
  AddScars(planet_seed, Scar::kBasin, 5 * forms.basins, 0.2, 0.6, 0.12 * forms.craters, scars);
  AddScars(planet_seed, Scar::kCanyon, 5 * forms.canyons, 0.35, 1.1, 0, scars);
  AddScars(planet_seed, Scar::kVolcano, 45 * forms.volcanoes, 0.045, 0.17,
           character.sea == Sea::kWater ? 0 : 0.15, scars);
  AddScars(planet_seed, Scar::kCrater, 190 * forms.craters * forms.craters, 0.045, 0.2, 0.03,
           scars);
  if (character.wonder == Wonder::kNone) return;
  Random marvel(Hash(planet_seed, "wonder"));
  wonder = AnyDirection(marvel, 0.45);
  // One on the night side would never be seen.
  if (character.has_day_side) wonder = Normalised((*wonder)[0] + 1.3, (*wonder)[1], (*wonder)[2]);
  const size_t first = scars.size();
  AddWonder(character.wonder, *wonder, marvel, scars);
  for (size_t n = first; n < scars.size(); ++n) scars[n].defies_sea = character.sea != Sea::kNone;
}

}  // namespace farfield::surface
