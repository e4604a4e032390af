#include "generate/surfaces.h"

#include <algorithm>
#include <bit>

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
  return static_cast<int64_t>(Hash(Hash(body.seed, planet), revision, digest,
                                   static_cast<int>(body.kind), bits(body.radius_earth),
                                   bits(body.temperature_k), bits(body.water_share),
                                   bits(body.pressure_bar), body.life) >>
                              1);
}

int SurfaceWidthOf(const SurfaceBasis& basis, const surface::Settings& settings) {
  return surface::WidthOf(BodyOf(basis), settings);
}

std::shared_ptr<const surface::Planet> MakeSurface(const SurfaceBasis& basis,
                                                   const surface::Settings& settings, int version,
                                                   const surface::SettlementNaming& naming) {
  return std::make_shared<const surface::Planet>(BodyOf(basis), settings,
                                                 surface::Rules::Of(version), naming);
}

}  // namespace farfield
