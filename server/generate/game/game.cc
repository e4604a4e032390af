#include "generate/game/game.h"

#include <fmt/core.h>

#include "core/kinds.h"
#include "core/random.h"
#include "generate/system/mechanics.h"

namespace farfield {
namespace {

std::string IdPrefix(const SiteField& field) {
  return fmt::format("{}{}_{}_", kSiteIdLetter, field.tier(), field.rule().kind);
}

// Clear of the body, and of any rings and moons. Round a star it is about where planets are.
double DrawAxisAu(const Body& body, Random& random) {
  if (body.role == BodyRole::kBelt) return random.Between(body.belt_au.inner, body.belt_au.outer);
  if (body.role == BodyRole::kComet) return body.RadiusAu() * random.Between(3, 20);
  if (body.role > BodyRole::kBarycentre) {
    const bool cramped = body.role == BodyRole::kMoon || !body.rings_km.Empty();
    return body.RadiusAu() * random.Between(1.06, cramped ? 1.18 : 2);
  }
  const double wanted_au =
      std::sqrt(std::max(body.luminosity_solar, 1e-4)) * random.LogBetween(0.3, 5);
  const double room_au = body.parent < 0 ? wanted_au : 0.1 * body.orbit.PeriapsisAu();
  return std::max(std::min(wanted_au, room_au), 2 * body.RadiusAu());
}

void AddOrbiters(const SiteRule& rule, uint64_t seed, const System& system, int index,
                 std::vector<OrbitingSite>& sites) {
  const Body& body = system.bodies[index];
  const int parent = body.role == BodyRole::kBelt ? body.parent : index;
  const auto [least, most] = rule.count;
  const int count =
      static_cast<int>(least) + Random(seed).Below(static_cast<int>(most - least) + 1);
  for (int number = 1; number <= count; ++number) {
    Random random(Hash(Hash(seed, "site"), number));
    const uint64_t own_seed = random.Bits();
    const double axis_au = DrawAxisAu(body, random);
    const double inclination = std::abs(random.Bell()) * (parent == index ? 15 : 3) * kDegree;
    sites.push_back({&rule, index, parent, number, count, own_seed,
                     DrawOrbit(axis_au, 0, inclination, system.bodies[parent].mass_earth, random)});
  }
}

}  // namespace

std::string OrbitingSite::Suffix(const System& system) const {
  return fmt::format("{}.{}_{}_{}", BodySuffix(system, system.bodies[body]), kSiteIdLetter,
                     rule->kind, number);
}

std::string OrbitingSite::Name(std::string_view body_name) const {
  return count == 1 ? fmt::format("{} {}", body_name, rule->title)
                    : fmt::format("{} {} {}", body_name, rule->title, number);
}

Game::Game(const StarField& stars, const NameStyles& styles, const Position& spawn,
           GameTables tables)
    : styles_(styles),
      tables_(std::move(tables)),
      realms_(stars.galaxy_field().seed(), tables_.realms, spawn,
              stars.scatter().rules().dimensions),
      traits_(stars, tables_, realms_),
      has_hidden_(tables_.HasHidden()) {
  for (const SiteRule& rule : tables_.sites) {
    titles_.push_back(styles.PieceOf(' ' + rule.title));
    if (rule.place == SitePlace::kSpace) {
      site_fields_.emplace_back(stars, tables_, realms_, rule);
      continue;
    }
    const bool orbits = rule.place == SitePlace::kOrbit;
    const uint64_t seed =
        Hash(Hash(stars.galaxy_field().seed(), orbits ? "sites in orbit" : "sites on the ground"),
             std::string_view(rule.kind));
    (orbits ? orbiters_ : grounded_)
        .emplace_back(&rule,
                      Chooser(seed, rule.where, rule.chance, Vocabulary::OfSite(tables_, rule)));
  }
}

std::string_view Game::RealmAt(const Position& position) const {
  const int realm = realms_.At(position);
  return realm == Realms::kNone ? std::string_view() : tables_.realms[realm].name;
}

SystemExtras Game::ExtrasOf(Subject& subject, std::vector<Marks>& marks) const {
  const System& system = *subject.system;
  const int bodies = static_cast<int>(system.bodies.size());
  SystemExtras extras;
  traits_.MarkBodies(subject, marks);
  for (int index = 0; index < bodies; ++index)
    traits_.AddGifts(subject.position, index, marks[index].traits, extras.gifts);
  const uint32_t die = traits_.dice().Of(subject.position);
  for (const auto& [rule, chooser] : orbiters_) {
    for (int index = 0; index < (chooser.where().picks_bodies() ? bodies : 1); ++index) {
      if (!chooser.MayPick(system.bodies[index], index) || !chooser.Wins(Dice::OfBody(die, index)))
        continue;
      subject.Become(index);
      if (chooser.where().Test(subject) == Truth::kYes)
        AddOrbiters(*rule, Hash(chooser.seed(), system.seed, index), system, index, extras.sites);
    }
  }
  subject.Become(0);
  return extras;
}

SystemExtras Game::ExtrasOf(const Star& star, const System& system) const {
  if (!adds_to_systems()) return {};
  thread_local std::vector<Marks> marks;
  Subject subject = Subject::Of(star, realms_);
  subject.system = &system;
  return ExtrasOf(subject, marks);
}

std::string Game::Id(const SpaceSite& site) {
  return SectorId(IdPrefix(*site.field), site.field->SectorOf(site.position));
}

uint64_t Game::SeedOf(const SpaceSite& site) {
  const Cell sector = site.field->SectorOf(site.position);
  return Hash(Hash(site.field->seed(), "properties"), sector[0], sector[1], sector[2]);
}

AddressNames Game::SiteNames(const SiteField& field, const NameStyle& style) const {
  const NameJoints& joints = NameJoints::Get();
  return {style.For(NameUse::kSites),
          style.For(NameUse::kRegions),
          styles_.rules().star_bits,
          Hash(field.seed(), "names"),
          titles_[&field.rule() - tables_.sites.data()],
          joints.of,
          joints.none};
}

std::string Game::Name(const SpaceSite& site) const {
  const SiteField& field = *site.field;
  return SiteNames(field, styles_.At(site.position))
      .Name(styles_.AddressOf(field.SectorOf(site.position), field.SectorOf(realms_.spawn())));
}

std::optional<SpaceSite> Game::SiteWithId(std::string_view id) const {
  for (const SiteField& field : site_fields_) {
    const std::optional<Cell> sector = ParseSectorId(IdPrefix(field), id);
    if (const auto position = sector ? field.InSector(*sector) : std::nullopt)
      return SpaceSite{&field, *position};
  }
  return std::nullopt;
}

std::optional<SpaceSite> Game::SiteNamed(std::string_view name) const {
  const std::string folded = styles_.Fold(name);
  for (const SiteField& field : site_fields_) {
    for (const NameStyle& style : styles_.all()) {
      for (const Address& address : SiteNames(field, style).Read(folded)) {
        const std::optional<Cell> sector = styles_.CellOf(address, field.SectorOf(realms_.spawn()));
        const std::optional<Position> position = sector ? field.InSector(*sector) : std::nullopt;
        if (position && styles_.Same(Name({&field, *position}), folded))
          return SpaceSite{&field, *position};
      }
    }
  }
  return std::nullopt;
}

}  // namespace farfield
