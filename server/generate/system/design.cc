#include "generate/system/design.h"

#include <algorithm>

#include "core/error.h"
#include "generate/system/hierarchy.h"
#include "generate/system/stars.h"

namespace farfield {

SystemDesign DesignOfLight(std::string spectral_type, double temperature_k, double luminosity_solar,
                           bool population_two, uint32_t star_count) {
  // Players may make stars that are stranger than the generator's physics can take.
  const StarSpec primary{std::move(spectral_type), std::clamp(temperature_k, 100.0, 1e6),
                         std::clamp(luminosity_solar, 1e-9, 1e9)};
  SystemDesign design{
      .stars = {{.spec = primary}}, .generate_companions = star_count - 1, .generate_bodies = true};
  if (population_two) design.metallicity = 2 * kPopulationTwoMetallicity;
  return design;
}

System DesignedStars(uint64_t seed, const SystemDesign& design, const SystemSettings& settings) {
  std::vector<StarSpec> stars;
  for (const StarDesign& star : design.stars) stars.push_back(star.spec);
  System system = BareSystem(*settings.rules, seed, stars, design.age_gyr, design.metallicity);
  if (stars[0].separation_au != 0 || stars[0].eccentricity != 0)
    throw Error(ErrorCode::kInvalidArgument,
                "the first star takes no separation_au or eccentricity");
  if (design.generate_companions == 0) return system;
  if (design.generate_companions > 3 || stars.size() > 1) {
    throw Error(ErrorCode::kInvalidArgument,
                "generate_companions is at most 3, and is only for a design with one star");
  }
  AddCompanions(1 + static_cast<int>(design.generate_companions), settings, system);
  ArrangeStars(*settings.rules, system);
  return system;
}

int AddDesignedBody(const BodyDesign& design, const SystemSettings& settings, System& system) {
  const Body* parent = FindBody(system, design.parent);
  if (!parent) {
    throw Error(ErrorCode::kInvalidArgument,
                R"(the parent {} is not an earlier body's suffix, such as "" or ".p1")",
                Quoted(design.parent));
  }
  return AddBody(system.IndexOf(*parent), design.spec, settings, system);
}

DesignedSystem MakeDesign(uint64_t seed, std::string_view star_name, const SystemDesign& design,
                          const SystemSettings& settings) {
  DesignedSystem made{{DesignedStars(seed, design, settings)}};
  System& system = made.named.system;
  if (design.generate_bodies && !design.bodies.empty())
    throw Error(ErrorCode::kInvalidArgument, "a design has bodies or generate_bodies, not both");
  if (design.generate_bodies) PopulateSystem(settings, SystemDepth::kEverything, system);
  // Each after its body's suffix.
  std::vector<std::pair<std::string, std::string>> given;
  for (size_t i = 1; i < design.stars.size(); ++i)
    given.emplace_back(BodySuffix(system, system.bodies[i]), design.stars[i].name);
  for (size_t i = 0; i < design.bodies.size(); ++i) {
    try {
      const int index = AddDesignedBody(design.bodies[i], settings, system);
      given.emplace_back(BodySuffix(system, system.bodies[index]), design.bodies[i].name);
      made.roles.push_back(system.bodies[index].role);
    } catch (const Error& error) {
      throw Error(error.code(), "design.bodies[{}]: {}", i, error.what());
    }
  }
  made.named.names = BodyNames(system, star_name);
  for (auto& [suffix, name] : given) {
    if (!name.empty())
      made.named.names[system.IndexOf(*FindBody(system, suffix))] = std::move(name);
  }
  return made;
}

}  // namespace farfield
