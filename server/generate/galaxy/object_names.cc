#include "generate/galaxy/object_names.h"

#include <cmath>

#include "core/hash.h"
#include "generate/galaxy/rules.h"

namespace farfield {
namespace {

constexpr std::string_view kGalaxyPrefix = "g";
constexpr size_t kBrightStarsBytes = size_t{4} << 20;

// Such a cell holds a few bright stars near the Sun, and some hundreds in an arm.
int BrightCellLog2Ly(const GalaxySettings& galaxy) {
  int log2_ly = 10;
  while (std::ldexp(galaxy.density_per_ly3, log2_ly * galaxy.dimensions) > 1e7) --log2_ly;
  return log2_ly;
}

}  // namespace

ObjectNames::ObjectNames(const StarField& stars, const NameStyles& styles, const Position& spawn)
    : stars_(stars),
      styles_(styles),
      rules_(styles.rules()),
      spawn_(spawn),
      spawn_sector_(Cell::Of(spawn, stars.scatter().sector_log2_ly())),
      star_seed_(Hash(stars.galaxy_field().seed(), "star names")),
      galaxy_seed_(Hash(stars.galaxy_field().seed(), "galaxy names")),
      bright_step_(rules_.bright_solar > 0 ? FirstLuminosityStep(rules_.bright_solar)
                                           : kLuminositySteps),
      bright_cell_log2_ly_(BrightCellLog2Ly(stars.galaxy_field().settings())),
      bright_stars_(kBrightStarsBytes, [](const std::vector<Position>& places) {
        return places.size() * sizeof(Position);
      }) {
  for (const std::string_view title : rules_.titles)
    titles_.push_back(NamePiece::OfAscii(' ' + std::string(title)));
}

std::string ObjectNames::Id(const Galaxy& galaxy) { return SectorId(kGalaxyPrefix, galaxy.sector); }

std::string ObjectNames::Id(const Galaxy& galaxy, const Feature& feature) {
  return Id(galaxy) +
         SectorId(std::string{'.', kFeatureWords[static_cast<size_t>(feature.kind)].letter},
                  feature.sector);
}

AddressNames ObjectNames::GalaxyNames() const {
  const NameJoints& joints = NameJoints::Get();
  const Spelling& words = styles_.all()[0].For(NameUse::kProvinces);
  return {words, words, rules_.galaxy_bits, galaxy_seed_, joints.none, joints.space, joints.galaxy};
}

AddressNames ObjectNames::FeatureNames(const Galaxy& galaxy, size_t kind,
                                       const NameStyle& style) const {
  const NameJoints& joints = NameJoints::Get();
  const bool first = rules_.title_comes_first;
  const bool in_disc = static_cast<FeatureKind>(kind) < FeatureKind::kGlobularCluster;
  return {style.For(NameUse::kFeatures),
          style.For(NameUse::kProvinces),
          in_disc ? rules_.disc_feature_bits : rules_.halo_feature_bits,
          Hash(Hash(galaxy.seed, "names"), kind),
          first ? titles_[kind] : joints.none,
          first ? joints.of : joints.space,
          first ? joints.none : titles_[kind]};
}

// The one that the others' addresses count from.
Cell ObjectNames::FirstSector(const Galaxy& galaxy, size_t kind) const {
  const auto of = static_cast<FeatureKind>(kind);
  if (!galaxy.home() || of >= FeatureKind::kGlobularCluster) return {};
  const Vec3 own = galaxy.ToOwn(spawn_ - galaxy.centre);
  const Box sector = FeatureMaker(galaxy, stars_.galaxy_field().settings()).SectorBounds(of, {});
  return Cell::Of(Position() + Vec3{own[0], own[1], 0}, std::ilogb(sector.SizeLy()[0]));
}

std::string ObjectNames::Name(const Galaxy& galaxy) const {
  return GalaxyNames().Name(styles_.AddressOf(galaxy.sector, {}));
}

std::string ObjectNames::Name(const Galaxy& galaxy, const Feature& feature) const {
  const auto kind = static_cast<size_t>(feature.kind);
  std::string name = FeatureNames(galaxy, kind, styles_.At(galaxy.At(feature.centre)))
                         .Name(styles_.AddressOf(feature.sector, FirstSector(galaxy, kind)));
  if (galaxy.home()) return name;
  const NameJoints& joints = NameJoints::Get();
  const std::string whole = Name(galaxy);
  return name + (rules_.title_comes_first ? joints.in : joints.of).text +
         whole.substr(0, whole.size() - joints.galaxy.text.size());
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

std::optional<Galaxy> ObjectNames::GalaxyNamed(const std::string& folded) const {
  for (const Address& address : GalaxyNames().Read(folded)) {
    const std::optional<Galaxy> galaxy = FindGalaxy(styles_.CellOf(address, {}));
    if (galaxy && styles_.Same(Name(*galaxy), folded)) return galaxy;
  }
  return std::nullopt;
}

// `own` is the part of the `whole` name that does not name the galaxy.
std::optional<Structure> ObjectNames::FeatureNamed(const Galaxy& galaxy, std::string_view own,
                                                   std::string_view whole) const {
  for (const NameStyle& style : styles_.all()) {
    for (size_t kind = 0; kind < titles_.size(); ++kind) {
      for (const Address& address : FeatureNames(galaxy, kind, style).Read(own)) {
        const auto found =
            FindFeature(galaxy, kind, styles_.CellOf(address, FirstSector(galaxy, kind)));
        if (found && styles_.Same(Name(galaxy, *found->feature), whole)) return found;
      }
    }
  }
  return std::nullopt;
}

std::optional<Structure> ObjectNames::StructureNamed(std::string_view name) const {
  const std::optional<Galaxy>& home = stars_.galaxy_field().home();
  if (!home) return std::nullopt;
  const NameJoints& joints = NameJoints::Get();
  const std::string folded = styles_.Fold(name);
  if (const std::optional<Galaxy> galaxy = GalaxyNamed(folded)) return Structure{*galaxy};
  if (std::optional<Structure> found = FeatureNamed(*home, folded, folded)) return found;
  const std::string& joint = (rules_.title_comes_first ? joints.in : joints.of).folded;
  const size_t at = folded.rfind(joint);
  const std::optional<Galaxy> galaxy =
      at == folded.npos ? std::nullopt
                        : GalaxyNamed(folded.substr(at + joint.size()) + joints.galaxy.folded);
  return galaxy ? FeatureNamed(*galaxy, folded.substr(0, at), folded) : std::nullopt;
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
