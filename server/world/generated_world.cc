#include "world/generated_world.h"

#include "wire/content/settlement_message.h"
#include "world/systems.h"

namespace farfield {
namespace {

Gifts GiftsOf(const Generator& generator, std::string_view id) {
  const GameTables& tables = generator.game().tables();
  const auto [star_id, suffix] = SplitBodyId(id);
  const std::optional<Star> star =
      tables.traits.empty() ? std::nullopt : generator.StarWithId(star_id);
  if (!star) return {};
  Gifts gifts{static_cast<uint32_t>(tables.traits.back().revision)};
  const System system = generator.SystemOf(*star, SystemDepth::kEverything);
  const Body* body = FindBody(system, suffix);
  for (const Gift& gift : generator.game().ExtrasOf(*star, system).gifts) {
    if (!body || gift.body != system.IndexOf(*body)) continue;
    v1::Object& given =
        gifts.traits.emplace_back(Gifts::OfTrait{static_cast<uint32_t>(gift.trait->revision)})
            .given;
    SetGift(gift, given);
  }
  return gifts;
}

}  // namespace

GeneratedWorld::GeneratedWorld(WorldSettings settings, const WorldRecord& record)
    : settings_(std::move(settings)) {
  info_.set_world_id(record.world_id);
  info_.set_history_epoch(record.history_epoch);
  info_.mutable_clock()->set_epoch_ms(settings_.clock_epoch_ms);
  info_.mutable_clock()->set_rate(settings_.clock_rate);
}

std::optional<v1::Object> GeneratedWorld::Find(std::string_view id) const {
  return ToProto(generator().FindPlain(id));
}

std::optional<Position> GeneratedWorld::PositionOfStar(std::string_view id) const {
  return *star_positions_.Get(std::string(id), [&] { return Generated::PositionOfStar(id); });
}

std::optional<v1::Object> GeneratedWorld::FindBody(const v1::Object& star,
                                                   std::string_view suffix) const {
  return DescribeBody(*this, star, suffix);
}

std::optional<v1::Object> GeneratedWorld::FindSite(const GalaxyLedger& ledger, std::string_view id,
                                                   const v1::Object& star) const {
  const Generator& newest = revisions_.NewestIn(ledger);
  if (!IsSpaceSiteId(id)) return DescribeSiteInOrbit(newest, star, id);
  std::optional<v1::Object> site = ToProto(newest.Find(id));
  if (site) site->clear_realm();
  return site;
}

std::optional<v1::Settlement> GeneratedWorld::FindGroundSite(const GalaxyLedger& galaxy,
                                                             const SurfaceLedger& ledger,
                                                             const SurfaceRecord& surface,
                                                             std::string_view id) const {
  const PlanetPtr planet = surfaces_.PlanetOf(ledger, surface);
  const GroundSites sites(revisions_.NewestIn(galaxy), surface.planet,
                          SurfaceBasisOf(surface.body).value(), planet->terrain().character());
  const std::optional<GroundSite> site =
      sites.WithSuffix(*planet, id.substr(surface.planet.size() + 1));
  return site ? std::optional(DescribeGroundSite(*site, surface.planet, Hidden::kIncluded))
              : std::nullopt;
}

Gifts GeneratedWorld::GiftsTo(const GalaxyLedger& ledger, std::string_view id) const {
  return GiftsOf(revisions_.NewestIn(ledger), id);
}

std::optional<v1::Object> GeneratedWorld::ShownIn(const v1::Object& star,
                                                  std::string_view id) const {
  std::optional<v1::Object> member = IsSiteId(id) ? DescribeSiteInOrbit(generator(), star, id)
                                                  : FindBody(star, SplitBodyId(id).suffix);
  if (!member) return member;
  Complete(*member);
  member->clear_galaxy_revision();
  return member;
}

void GeneratedWorld::Complete(v1::Object& stored) const {
  const Generator& shown = generator();
  const GameTables& tables = shown.game().tables();
  if (!tables.traits.empty() &&
      std::cmp_less(stored.galaxy_revision(), tables.traits.back().revision) &&
      !stored.kind().empty() && MayHaveTraits(stored.id()))
    TakeGifts(GiftsOf(shown, stored.id()), stored);
  if (!tables.realms.empty() && !stored.x().empty())
    stored.set_realm(std::string(shown.game().RealmAt(PositionOf(stored))));
}

v1::Object GeneratedWorld::TypicalStar(std::string_view spectral_type) const {
  return ToProto(Generator::TypicalStar(spectral_type));
}

std::optional<v1::Object> GeneratedWorld::FindNamed(std::string_view name) const {
  return ToProto(generator().FindNamed(name));
}

}  // namespace farfield
