#include "generate/game/fields.h"

#include <algorithm>
#include <functional>

#include "core/kinds.h"
#include "generate/galaxy/features.h"
#include "generate/terrain/samples.h"
#include "generate/terrain/tiles.h"

namespace farfield {
namespace {

using Form = FilterField::Form;
using Bounds = std::pair<double, double>;

constexpr std::array<std::string_view, 2> kPopulationWords = {"i", "ii"};

template <auto kRead>
constexpr FilterField OfBody(std::string_view name, Form form = Form::kNumber,
                             std::span<const std::string_view> words = {}) {
  return {name, form, Subject::kBody,
          [](const Subject& subject) {
            return subject.body ? static_cast<double>(std::invoke(kRead, *subject.body)) : NAN;
          },
          words};
}

template <double System::*kField>
constexpr FilterField OfSystem(std::string_view name) {
  return {name, Form::kNumber, Subject::kSystem, [](const Subject& subject) -> double {
            return subject.system ? subject.system->*kField : NAN;
          }};
}

template <double Orbit::*kField>
double OfOrbit(const Body& body) {
  return body.parent < 0 ? NAN : body.orbit.*kField;
}
template <size_t kIndex>
double Richness(const Body& body) {
  return body.resources[kIndex];
}
template <size_t kIndex>
constexpr FilterField OfResource() {
  return OfBody<Richness<kIndex>>(kResourceNames[kIndex]);
}
bool HasRings(const Body& body) { return !body.rings_km.Empty(); }
int AirOf(const Body& body) { return static_cast<int>(body.atmosphere); }
int LifeOf(const Body& body) { return static_cast<int>(body.life); }

template <bool kFromSpawn>
constexpr FilterField Distance(std::string_view name) {
  return {name,
          Form::kNumber,
          Subject::kPlace,
          [](const Subject& subject) {
            return Length(subject.position - (kFromSpawn ? subject.realms->spawn() : Position()));
          },
          {},
          [](const Subject& subject) {
            if (!subject.within) return Bounds(0, INFINITY);
            const Position from = kFromSpawn ? subject.realms->spawn() : Position();
            return Bounds(subject.within->DistanceLy(from), subject.within->FarthestLy(from));
          }};
}

constexpr FilterField OfTile(surface::TileField field, Form form = Form::kNumber,
                             std::span<const std::string_view> words = {}) {
  return {surface::kTileFieldNames[static_cast<size_t>(field)], form, Subject::kTile, nullptr,
          words};
}

constexpr auto kFilterFields = std::to_array<FilterField>({
    {"kind", Form::kKind, Subject::kKind},
    {"realm", Form::kRealm, Subject::kPlace},
    Distance<true>("from_spawn_ly"),
    Distance<false>("from_centre_ly"),
    {"trait", Form::kTrait, Subject::kTraits},
    {"owner", Form::kOwner, Subject::kOwner},
    {"property", Form::kProperty, Subject::kProperties},
    {"spectral_type", Form::kType, Subject::kType},
    {"luminosity_solar",
     Form::kNumber,
     Subject::kLight,
     [](const Subject& subject) { return subject.least_solar; },
     {},
     [](const Subject& subject) { return Bounds(subject.least_solar, subject.most_solar); }},
    {"population", Form::kWord, Subject::kCompany,
     [](const Subject& subject) -> double {
       return subject.star_count == 0 ? NAN : subject.old ? 1 : 0;
     },
     kPopulationWords},
    {"star_count", Form::kNumber, Subject::kCompany,
     [](const Subject& subject) -> double { return subject.star_count; }},
    {"temperature_k", Form::kNumber, Subject::kTemperature,
     [](const Subject& subject) -> double {
       return subject.temperature_k > 0 ? subject.temperature_k : NAN;
     }},
    OfSystem<&System::metallicity>("metallicity"),
    OfSystem<&System::age_gyr>("age_gyr"),
    {"star_temperature_k", Form::kNumber, Subject::kSystem,
     [](const Subject& subject) -> double {
       if (!subject.system) return NAN;
       const std::vector<Body>& bodies = subject.system->bodies;
       const Body* host = subject.body ? subject.body : bodies.data();
       while (host->role > BodyRole::kBarycentre && host->parent >= 0) host = &bodies[host->parent];
       return host->temperature_k;
     }},
    OfBody<&Body::mass_earth>("mass_earth"),
    OfBody<&Body::radius_earth>("radius_earth"),
    OfBody<&Body::GravityEarth>("gravity_earth"),
    OfBody<&Body::flux_earth>("flux_earth"),
    OfBody<&Body::pressure_bar>("pressure_bar"),
    OfBody<&Body::water_share>("water_share"),
    OfBody<&Body::habitability>("habitability"),
    OfBody<&Body::spin_hours>("spin_hours"),
    OfBody<OfOrbit<&Orbit::semi_major_axis_au>>("semi_major_axis_au"),
    OfBody<OfOrbit<&Orbit::period_days>>("period_days"),
    OfBody<OfOrbit<&Orbit::eccentricity>>("eccentricity"),
    OfBody<&Body::tidally_locked>("tidally_locked", Form::kFlag),
    OfBody<HasRings>("rings", Form::kFlag),
    OfBody<AirOf>("atmosphere", Form::kWord, kAtmosphereNames),
    OfBody<LifeOf>("life", Form::kWord, kLifeNames),
    OfResource<0>(),
    OfResource<1>(),
    OfResource<2>(),
    OfResource<3>(),
    OfResource<4>(),
    OfResource<5>(),
    OfTile(surface::TileField::kHeight),
    OfTile(surface::TileField::kRelief),
    OfTile(surface::TileField::kCelsius),
    OfTile(surface::TileField::kRain),
    OfTile(surface::TileField::kPatch),
    OfTile(surface::TileField::kGrain),
    OfTile(surface::TileField::kMineral),
    OfTile(surface::TileField::kVolcanic),
    OfTile(surface::TileField::kEjecta),
    OfTile(surface::TileField::kCrack),
    OfTile(surface::TileField::kDunes),
    OfTile(surface::TileField::kDaylight),
    OfTile(surface::TileField::kRiver),
    OfTile(surface::TileField::kGround, Form::kWord, surface::kGroundNames),
    OfTile(surface::TileField::kBiome, Form::kBiome),
    {"planet_kind", Form::kBiome, Subject::kTile},
});

}  // namespace

std::span<const FilterField> FilterFields() { return kFilterFields; }

const std::vector<std::string>& BuiltInKinds() {
  static const std::vector<std::string> kKinds = [] {
    std::vector<std::string> kinds(kRoleNames.begin(), kRoleNames.end());
    kinds.emplace_back(kCompanionKind);
    kinds.emplace_back(kGalaxyKind);
    const auto add = [&](std::string_view kind) {
      if (std::ranges::count(kinds, kind) == 0) kinds.emplace_back(kind);
    };
    for (const FeatureWords& words : kFeatureWords) add(words.kind);
    std::ranges::for_each(kBodyKindNames, add);
    return kinds;
  }();
  return kKinds;
}

}  // namespace farfield
