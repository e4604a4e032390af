#include "generate/system/filters.h"

#include <algorithm>

#include "core/error.h"
#include "generate/galaxy/spectral.h"

namespace farfield {
namespace {

bool IsPlanet(const Body& body) { return body.role == BodyRole::kPlanet; }

template <BodyKind kKind>
bool Is(const Body& body) {
  return body.kind == kKind;
}
template <BodyKind kKind>
bool IsPlanetOfKind(const Body& body) {
  return IsPlanet(body) && body.kind == kKind;
}

bool IsEarthlike(const Body& body) {
  const auto within = [](double value, double low, double high) {
    return value >= low && value <= high;
  };
  return IsPlanetOfKind<BodyKind::kTerran>(body) && body.life == Life::kComplex &&
         body.Habitable() && within(body.GravityEarth(), 0.7, 1.4) &&
         within(body.temperature_k, 278, 300) && within(body.pressure_bar, 0.5, 3) &&
         within(body.water_share, 0.35, 0.85) && body.spin_hours < 72 && body.tilt < 45 * kDegree;
}

bool HasCompanion(const Star& star) { return star.star_count > 1; }
// Complex life takes over a billion years.
bool IsOldDwarf(const Star& star) {
  return star.population >= kDisc && KindOfType(star.type) == StarKind::kDwarf;
}

constexpr SystemFilter kEarthlike = {
    "earthlike", "a living planet with land, seas and air like the Earth's", SystemDepth::kPlanets,
    IsEarthlike, [](const Star& star) { return IsOldDwarf(star) || HasCompanion(star); }};

constexpr auto kFilters = std::to_array<SystemFilter>({
    {"habitable_planet", "a planet on which people could live", SystemDepth::kPlanets,
     [](const Body& body) { return IsPlanet(body) && body.Habitable(); }},
    {"habitable_moon", "a moon on which people could live", SystemDepth::kEverything,
     [](const Body& body) { return body.role == BodyRole::kMoon && body.Habitable(); }},
    kEarthlike,
    {"life", "life of any sort", SystemDepth::kEverything,
     [](const Body& body) { return body.life != Life::kNone; }},
    {"ocean_planet", "a planet with almost no land", SystemDepth::kPlanets,
     IsPlanetOfKind<BodyKind::kOcean>},
    {"desert_planet", "a dry planet with air", SystemDepth::kPlanets,
     IsPlanetOfKind<BodyKind::kDesert>},
    {"ice_planet", "a frozen planet", SystemDepth::kPlanets, IsPlanetOfKind<BodyKind::kIce>},
    {"lava_planet", "a molten planet", SystemDepth::kPlanets, IsPlanetOfKind<BodyKind::kLava>},
    {"gas_giant", "a gas giant", SystemDepth::kPlanets, Is<BodyKind::kGasGiant>},
    {"ringed_giant", "a gas or ice giant with rings", SystemDepth::kPlanets,
     [](const Body& body) {
       return (body.kind == BodyKind::kGasGiant || body.kind == BodyKind::kIceGiant) &&
              !body.rings_km.Empty();
     }},
    {"hot_jupiter", "a gas giant with a year of under ten days", SystemDepth::kPlanets,
     [](const Body& body) {
       return body.kind == BodyKind::kGasGiant && body.orbit.period_days < 10;
     }},
    {"asteroid_belt", "a belt of rock and metal", SystemDepth::kEverything,
     Is<BodyKind::kAsteroidBelt>},
    {"rare_metals", "a body with a richness of 90 or more in rare metals", SystemDepth::kEverything,
     [](const Body& body) { return body.resources[1] >= 90; }},
    {"brown_dwarf", "a brown dwarf", SystemDepth::kStars, Is<BodyKind::kBrownDwarf>},
    {"white_dwarf", "a white dwarf", SystemDepth::kStars, Is<BodyKind::kWhiteDwarf>},
    {"neutron_star", "a neutron star", SystemDepth::kStars, Is<BodyKind::kNeutronStar>,
     HasCompanion},
    {"black_hole", "a black hole", SystemDepth::kStars, Is<BodyKind::kBlackHole>, HasCompanion},
});
static_assert(kResourceNames[1] == "rare_metals");

}  // namespace

std::span<const SystemFilter> SystemFilters() { return kFilters; }

const SystemFilter& SystemFilterNamed(std::string_view name) {
  const auto plain = [](char c) {
    return c == ' ' || c == '-' ? '_' : c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  };
  std::string names;
  for (const SystemFilter& filter : kFilters) {
    if (std::ranges::equal(name, filter.name, {}, plain)) return filter;
    names += fmt::format("{}{}", names.empty() ? "" : ", ", filter.name);
  }
  throw Error(ErrorCode::kInvalidArgument, "cannot search for {}: choose from {}", Quoted(name),
              names);
}

const Body* FirstMatch(const System& system, const SystemFilter& filter) {
  const auto found = std::ranges::find_if(system.bodies, filter.matches);
  return found == system.bodies.end() ? nullptr : &*found;
}

std::optional<std::string> FindMatch(uint64_t world_seed, const Cell& sector, const Star& star,
                                     const SystemSettings& settings, const SystemFilter& filter) {
  if (!filter.may_hold(star)) return std::nullopt;
  const System system = GenerateSystem(world_seed, sector, star, settings, filter.depth);
  const Body* match = FirstMatch(system, filter);
  return match ? std::optional(BodySuffix(system, *match)) : std::nullopt;
}

std::optional<std::string> FindHomePlanet(uint64_t world_seed, const Cell& sector, const Star& star,
                                          const SystemSettings& settings) {
  if (HasCompanion(star) || SpectralTypes()[star.type][0] != 'G') return std::nullopt;
  return FindMatch(world_seed, sector, star, settings, kEarthlike);
}

}  // namespace farfield
