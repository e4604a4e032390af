#include "generate/galaxy/object_names.h"

#include <fmt/core.h>

#include "core/hash.h"
#include "core/text.h"
#include "generate/galaxy/rules.h"

namespace farfield {
namespace {

constexpr std::string_view kGalaxyPrefix = "g";

uint64_t NameSeed(const Galaxy& galaxy, size_t kind) {
  return Hash(Hash(galaxy.seed, "names"), kind);
}

// What comes before `ending`, if the name ends so.
std::optional<std::string_view> Before(std::string_view name, std::string_view ending) {
  if (!name.ends_with(' ' + Lowered(ending))) return std::nullopt;
  return name.substr(0, name.size() - ending.size());
}

}  // namespace

ObjectNames::ObjectNames(const StarField& stars)
    : stars_(stars),
      sounds_(stars.galaxy_field().rules().sounds),
      star_seed_(Hash(stars.galaxy_field().seed(), "star names")),
      galaxy_seed_(Hash(stars.galaxy_field().seed(), "galaxy names")) {}

Cell ObjectNames::SectorOf(const Star& star) const {
  return Cell::Of(star.position, stars_.scatter().sector_log2_ly());
}

std::string ObjectNames::StarName(const Cell& sector) const {
  return NameOfSector(sounds_, star_seed_, sector);
}

std::optional<Star> ObjectNames::StarNamed(std::string_view name) const {
  const std::optional<Cell> sector = SectorOfName(sounds_, star_seed_, name);
  return sector ? stars_.InSector(*sector) : std::nullopt;
}

std::string ObjectNames::Id(const Galaxy& galaxy) { return SectorId(kGalaxyPrefix, galaxy.sector); }

std::string ObjectNames::Id(const Galaxy& galaxy, const Feature& feature) {
  return Id(galaxy) +
         SectorId(std::string{'.', kFeatureWords[static_cast<size_t>(feature.kind)].letter},
                  feature.sector);
}

std::string ObjectNames::Name(const Galaxy& galaxy) const {
  return NameOfSector(sounds_, galaxy_seed_, galaxy.sector) + " Galaxy";
}

std::string ObjectNames::Name(const Galaxy& galaxy, const Feature& feature) const {
  const auto kind = static_cast<size_t>(feature.kind);
  return fmt::format(
      "{} {}{}", NameOfSector(sounds_, NameSeed(galaxy, kind), feature.sector),
      kFeatureWords[kind].title,
      galaxy.home() ? "" : " of " + NameOfSector(sounds_, galaxy_seed_, galaxy.sector));
}

std::optional<Structure> ObjectNames::StructureWithId(std::string_view id) const {
  const size_t dot = id.find('.');
  const std::optional<Galaxy> galaxy = FindGalaxy(ParseSectorId(kGalaxyPrefix, id.substr(0, dot)));
  if (!galaxy) return std::nullopt;
  if (dot == std::string_view::npos) return Structure{*galaxy};
  for (size_t kind = 0; kind < kFeatureWords.size(); ++kind) {
    const std::string prefix{'.', kFeatureWords[kind].letter};
    if (auto found = FindFeature(*galaxy, kind, ParseSectorId(prefix, id.substr(dot))))
      return found;
  }
  return std::nullopt;
}

std::optional<Structure> ObjectNames::StructureNamed(std::string_view name) const {
  const std::string lowered = Lowered(name.substr(0, name.find_last_not_of(' ') + 1));
  std::string_view rest = lowered;
  if (const auto words = Before(rest, "Galaxy")) {
    const std::optional<Galaxy> galaxy = FindGalaxy(SectorOfName(sounds_, galaxy_seed_, *words));
    return galaxy ? std::optional(Structure{*galaxy}) : std::nullopt;
  }
  constexpr std::string_view kOf = " of ";
  const size_t of = rest.find(kOf);
  const std::optional<Galaxy> galaxy =
      FindGalaxy(of == std::string_view::npos
                     ? Cell{}
                     : SectorOfName(sounds_, galaxy_seed_, rest.substr(of + kOf.size())));
  rest = rest.substr(0, of);
  for (size_t kind = 0; galaxy && kind < kFeatureWords.size(); ++kind) {
    if (const auto words = Before(rest, kFeatureWords[kind].title)) {
      return FindFeature(*galaxy, kind, SectorOfName(sounds_, NameSeed(*galaxy, kind), *words));
    }
  }
  return std::nullopt;
}

std::optional<Galaxy> ObjectNames::FindGalaxy(const std::optional<Cell>& sector) const {
  if (!sector) return std::nullopt;
  std::optional<Galaxy> galaxy = stars_.galaxy_field().FindGalaxy(*sector);
  return galaxy && stars_.bounds().Contains(galaxy->centre) ? galaxy : std::nullopt;
}

std::optional<Structure> ObjectNames::FindFeature(const Galaxy& galaxy, size_t kind,
                                                  const std::optional<Cell>& sector) const {
  if (!sector) return std::nullopt;
  const auto feature =
      stars_.galaxy_field().FindFeature(galaxy, static_cast<FeatureKind>(kind), *sector);
  return feature ? std::optional(Structure{galaxy, feature}) : std::nullopt;
}

}  // namespace farfield
