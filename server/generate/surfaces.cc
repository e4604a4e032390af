#include "generate/surfaces.h"

#include <algorithm>
#include <bit>
#include <set>

#include "core/hash.h"

namespace farfield {
namespace {

// A terran planet is a rocky one with seas, and its water share says so.
std::optional<surface::BodyKind> GroundOf(BodyKind kind) {
  using Made = surface::BodyKind;
  constexpr auto kKinds = std::to_array<std::pair<BodyKind, Made>>({
      {BodyKind::kRocky, Made::kRocky},
      {BodyKind::kTerran, Made::kRocky},
      {BodyKind::kDesert, Made::kDesert},
      {BodyKind::kOcean, Made::kOcean},
      {BodyKind::kIce, Made::kIce},
      {BodyKind::kLava, Made::kLava},
  });
  for (const auto& [solid, made] : kKinds) {
    if (solid == kind) return made;
  }
  return std::nullopt;
}

surface::Body BodyOf(const SurfaceBasis& basis) {
  return {.seed = basis.seed,
          .kind = GroundOf(basis.kind).value(),
          .radius_earth = basis.radius_earth,
          .temperature_k = basis.temperature_k,
          .water_share = basis.water_share,
          .pressure_bar = basis.pressure_bar,
          .life = basis.life == Life::kComplex};
}

}  // namespace

std::optional<SurfaceBasis> SurfaceBasisOf(const Body& body) {
  if (!GroundOf(body.kind)) return std::nullopt;
  // A living world, such as the spawn's, has at least an Earth's room for its settlements.
  const double least_earth = body.life == Life::kComplex ? 1 : 0;
  return SurfaceBasis{
      body.seed,          body.kind,        std::max(body.radius_earth, least_earth),
      body.temperature_k, body.water_share, body.pressure_bar,
      body.life};
}

int64_t SurfaceIdOf(std::string_view planet, const SurfaceBasis& basis, uint32_t revision,
                    uint64_t digest) {
  const surface::Body body = BodyOf(basis);
  const auto bits = [](double value) { return std::bit_cast<uint64_t>(value); };
  uint64_t seed = Hash(body.seed, planet);
  if (const std::optional<surface::Causes>& causes = basis.causes) {
    const Body& whole = causes->body;
    seed = Hash(seed, bits(causes->star_temperature_k), bits(causes->age_gyr),
                bits(causes->metallicity), bits(whole.mass_earth), bits(whole.flux_earth),
                bits(whole.spin_hours), whole.tidally_locked, bits(whole.orbit.semi_major_axis_au),
                bits(whole.orbit.eccentricity), static_cast<int>(whole.kind),
                static_cast<int>(whole.atmosphere), static_cast<int>(whole.life));
    for (const uint8_t richness : whole.resources) seed = Hash(seed, richness);
  }
  return static_cast<int64_t>(Hash(seed, revision, digest, static_cast<int>(body.kind),
                                   bits(body.radius_earth), bits(body.temperature_k),
                                   bits(body.water_share), bits(body.pressure_bar), body.life) >>
                              1);
}

int SurfaceWidthOf(const SurfaceBasis& basis, const surface::Settings& settings) {
  return surface::WidthOf(BodyOf(basis), settings);
}

surface::Causes CausesOf(const System& system, const Body& body) {
  const Body* host = &body;
  while (host->role > BodyRole::kBarycentre) host = &system.bodies[host->parent];
  return {body, host->temperature_k, system.age_gyr, system.metallicity};
}

surface::Causes CausesOf(const SurfaceBasis& basis) {
  return basis.causes.value_or(surface::Causes{{.role = BodyRole::kPlanet,
                                                .kind = basis.kind,
                                                .seed = basis.seed,
                                                .radius_earth = basis.radius_earth,
                                                .temperature_k = basis.temperature_k,
                                                .pressure_bar = basis.pressure_bar,
                                                .water_share = basis.water_share,
                                                .life = basis.life}});
}

std::shared_ptr<const surface::Character> CharacterOf(const SurfaceBasis& basis,
                                                      const SurfaceRecipe& recipe) {
  if (!surface::TerrainRulesOf(recipe.version).from_causes) return nullptr;
  surface::Validate(BodyOf(basis));
  surface::Validate(recipe.settings);
  return std::make_shared<const surface::Character>(
      surface::CharacterOf(CausesOf(basis), recipe.settings, recipe.nature));
}

std::shared_ptr<const surface::Planet> MakeWildSurface(const SurfaceBasis& basis,
                                                       const SurfaceRecipe& recipe) {
  surface::Rules rules = surface::Rules::Of(recipe.version);
  rules.character = CharacterOf(basis, recipe);
  return surface::Planet::Wild(BodyOf(basis), recipe.settings, rules);
}

std::shared_ptr<const surface::Planet> MakeSurface(const SurfaceBasis& basis,
                                                   const SurfaceRecipe& recipe,
                                                   const surface::SettlementNaming& naming,
                                                   const surface::Planet* wild) {
  if (!wild) return MakeSurface(basis, recipe, naming, MakeWildSurface(basis, recipe).get());
  return std::make_shared<const surface::Planet>(*wild, BodyOf(basis),
                                                 surface::Rules::Of(recipe.version), naming);
}

std::vector<size_t> SettlementsIn(const surface::Planet& planet, const surface::Rect& area) {
  const int width = planet.width();
  const int height = planet.height();
  const surface::Rect map =
      surface::Rect{surface::Wrap(area.x, width), std::clamp(area.y, -area.height, height),
                    std::min(area.width, width), area.height}
          .Intersect({0, 0, 2 * width, height});
  std::set<size_t> found;
  if (map.Empty()) return {};
  for (const auto [id, east] : planet.works().site_index().Find(map)) {
    if (!surface::AreaOf(planet.settlements()[id]).Moved(east).Intersect(map).Empty())
      found.insert(id);
  }
  return {found.begin(), found.end()};
}

double MetresPerHeight(double radius_earth) { return std::min(40.0, radius_earth * 1000); }

std::optional<surface::Giant> GiantOf(const Body& body) {
  if (!IsGaseous(body.kind)) return std::nullopt;
  const double bands = body.kind == BodyKind::kGasGiant   ? 1
                       : body.kind == BodyKind::kIceGiant ? 0.35
                                                          : 0.15;
  return surface::Giant(body.seed, body.temperature_k, bands);
}

}  // namespace farfield
