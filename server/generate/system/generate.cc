#include "generate/system/generate.h"

#include "core/error.h"
#include "core/luminosity.h"
#include "generate/system/hierarchy.h"
#include "generate/system/planets.h"
#include "generate/system/stars.h"

namespace farfield {

void SystemSettings::Validate() const {
  for (const auto& [name, field, most] : kSystemSettingRanges) {
    if (const double value = this->*field; !(value >= 0 && value <= most)) {
      throw Error(ErrorCode::kInvalidArgument, "{} must be from 0 to {}, not {}", name, most,
                  value);
    }
  }
}

void PopulateSystem(const SystemSettings& settings, SystemDepth depth, System& system) {
  if (depth == SystemDepth::kStars) return;
  // Four stars and three barycentres.
  std::array<PlanetDisc, 7> all_discs;
  size_t count = 0;
  for (const Body& body : system.bodies) {
    if (body.role == BodyRole::kBrownDwarf) continue;
    const OrbitHost& host = all_discs.at(count).host = HostOf(system, body);
    // No disc is wide enough to make planets round a wide pair.
    const bool too_wide = body.role == BodyRole::kBarycentre && host.stable_au.inner > 30;
    if (!host.stable_au.Empty() && !host.exploded && !too_wide) ++count;
  }
  const std::span<PlanetDisc> discs = std::span(all_discs).first(count);
  for (PlanetDisc& disc : discs) AddPlanets(disc, settings, system);
  if (depth == SystemDepth::kPlanets) return;
  for (const PlanetDisc& disc : discs) AddMoons(disc, settings, system);
  for (const PlanetDisc& disc : discs) AddBelts(disc, settings, system);
  for (const PlanetDisc& disc : discs) AddComets(disc, settings, system);
}

System GenerateSystem(uint64_t world_seed, const Cell& sector, const Star& star,
                      const SystemSettings& settings, SystemDepth depth) {
  const uint64_t seed = Hash(Hash(world_seed, "systems"), sector[0], sector[1], sector[2]);
  Starlight light{KindOfType(star.type), star.type, static_cast<double>(star.temperature_k),
                  LuminositySolar(star.luminosity_step)};
  if (light.kind == StarKind::kBrownDwarf)
    light.mass_solar = ParseSpectralType(SpectralTypes()[star.type])->mass_solar;
  System system = LoneStar(*settings.rules, seed, light, star.population);
  AddCompanions(star.star_count, settings, system);
  ArrangeStars(*settings.rules, system);
  PopulateSystem(settings, depth, system);
  return system;
}

}  // namespace farfield
