#include "galaxy/catalogue.h"

#include <fmt/core.h>

#include "core/hash.h"
#include "core/names.h"
#include "core/text.h"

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

Catalogue::Catalogue(const StarField& stars)
    : stars_(stars),
      star_seed_(Hash(stars.universe().seed(), "star names")),
      galaxy_seed_(Hash(stars.universe().seed(), "galaxy names")) {}

Cell Catalogue::SectorOf(const Star& star) const {
  return Cell::Of(star.position, stars_.scatter().sector_log2_ly());
}

std::string Catalogue::StarName(const Cell& sector) const {
  return NameOfSector(star_seed_, sector);
}

std::optional<Star> Catalogue::StarNamed(std::string_view name) const {
  const std::optional<Cell> sector = SectorOfName(star_seed_, name);
  return sector ? stars_.InSector(*sector) : std::nullopt;
}

std::string Catalogue::Id(const Galaxy& galaxy) { return SectorId(kGalaxyPrefix, galaxy.sector); }

std::string Catalogue::Id(const Galaxy& galaxy, const Feature& feature) {
  return Id(galaxy) +
         SectorId(std::string{'.', kFeatureWords[static_cast<size_t>(feature.kind)].letter},
                  feature.sector);
}

std::string Catalogue::Name(const Galaxy& galaxy) const {
  return NameOfSector(galaxy_seed_, galaxy.sector) + " Galaxy";
}

std::string Catalogue::Name(const Galaxy& galaxy, const Feature& feature) const {
  const auto kind = static_cast<size_t>(feature.kind);
  return fmt::format("{} {}{}", NameOfSector(NameSeed(galaxy, kind), feature.sector),
                     kFeatureWords[kind].title,
                     galaxy.home() ? "" : " of " + NameOfSector(galaxy_seed_, galaxy.sector));
}

std::optional<Structure> Catalogue::StructureWithId(std::string_view id) const {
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

std::optional<Structure> Catalogue::StructureNamed(std::string_view name) const {
  const std::string lowered = Lowered(name.substr(0, name.find_last_not_of(' ') + 1));
  std::string_view rest = lowered;
  if (const auto words = Before(rest, "Galaxy")) {
    const std::optional<Galaxy> galaxy = FindGalaxy(SectorOfName(galaxy_seed_, *words));
    return galaxy ? std::optional(Structure{*galaxy}) : std::nullopt;
  }
  constexpr std::string_view kOf = " of ";
  const size_t of = rest.find(kOf);
  const std::optional<Galaxy> galaxy = FindGalaxy(
      of == std::string_view::npos ? Cell{}
                                   : SectorOfName(galaxy_seed_, rest.substr(of + kOf.size())));
  rest = rest.substr(0, of);
  for (size_t kind = 0; galaxy && kind < kFeatureWords.size(); ++kind) {
    if (const auto words = Before(rest, kFeatureWords[kind].title)) {
      return FindFeature(*galaxy, kind, SectorOfName(NameSeed(*galaxy, kind), *words));
    }
  }
  return std::nullopt;
}

std::optional<Galaxy> Catalogue::FindGalaxy(const std::optional<Cell>& sector) const {
  if (!sector) return std::nullopt;
  std::optional<Galaxy> galaxy = stars_.universe().FindGalaxy(*sector);
  return galaxy && stars_.bounds().Contains(galaxy->centre) ? galaxy : std::nullopt;
}

std::optional<Structure> Catalogue::FindFeature(const Galaxy& galaxy, size_t kind,
                                                const std::optional<Cell>& sector) const {
  if (!sector) return std::nullopt;
  const auto feature =
      stars_.universe().FindFeature(galaxy, static_cast<FeatureKind>(kind), *sector);
  return feature ? std::optional(Structure{galaxy, feature}) : std::nullopt;
}

}  // namespace farfield
