#include "world/surface_maker.h"

#include <algorithm>
#include <bit>

#include "core/hash.h"
#include "formats/tile_set.h"
#include "surface/planet.h"
#include "system/body.h"
#include "wire/surfaces.h"
#include "wire/systems.h"
#include "world/city_message.h"
#include "world/surface_table.h"

namespace farfield {
namespace {

constexpr size_t kRevisionCacheBytes = size_t{32} << 20;

size_t BytesOf(const SurfaceSettings& settings) {
  size_t bytes = sizeof settings;
  for (const auto& [key, content] : settings.files) bytes += content.size();
  // The catalogue is kept as its file, and again as values.
  bytes += 2 * settings.files.at(std::string(kLandmarksKey)).size();
  if (settings.tile_set) bytes += settings.tile_set->sheet().pixels.size() * sizeof(Rgba);
  return bytes;
}

// A terran planet is a rocky one with seas, and its water share says so.
std::optional<surface::BodyKind> KindOf(const v1::Body& body) {
  using Made = surface::BodyKind;
  constexpr auto kKinds = std::to_array<std::pair<BodyKind, Made>>({
      {BodyKind::kRocky, Made::kRocky},
      {BodyKind::kTerran, Made::kRocky},
      {BodyKind::kDesert, Made::kDesert},
      {BodyKind::kOcean, Made::kOcean},
      {BodyKind::kIce, Made::kIce},
      {BodyKind::kLava, Made::kLava},
  });
  for (const auto& [kind, made] : kKinds) {
    if (NameOf(kind) == body.kind()) return made;
  }
  return std::nullopt;
}

surface::Body BodyOf(const v1::Body& body) {
  return {.seed = body.seed(),
          .kind = KindOf(body).value(),
          .radius_earth = body.radius_earth(),
          .temperature_k = body.temperature_k(),
          .water_share = body.water_share(),
          .pressure_bar = body.pressure_bar(),
          .life = body.life() == NameOf(Life::kComplex)};
}

v1::Body Essentials(const v1::Body& whole) {
  v1::Body body;
  body.set_seed(whole.seed());
  body.set_kind(whole.kind());
  // A living world, such as the spawn's, has at least an Earth's room for its settlements.
  const bool living = whole.life() == NameOf(Life::kComplex);
  body.set_radius_earth(std::max(whole.radius_earth(), living ? 1.0 : 0.0));
  body.set_temperature_k(whole.temperature_k());
  body.set_water_share(whole.water_share());
  body.set_pressure_bar(whole.pressure_bar());
  body.set_life(whole.life());
  return body;
}

int64_t IdOf(const SurfaceRecord& record, uint64_t digest) {
  const surface::Body body = BodyOf(record.body);
  const auto bits = [](double value) { return std::bit_cast<uint64_t>(value); };
  return static_cast<int64_t>(Hash(Hash(body.seed, std::string_view(record.planet)),
                                   record.revision, digest, static_cast<int>(body.kind),
                                   bits(body.radius_earth), bits(body.temperature_k),
                                   bits(body.water_share), bits(body.pressure_bar), body.life) >>
                              1);
}

}  // namespace

SurfaceMaker::SurfaceMaker(const SurfaceSettings& first_revision)
    : first_revision_(std::make_shared<SurfaceSettings>(first_revision)),
      revisions_(kRevisionCacheBytes, BytesOf) {}

std::shared_ptr<const SurfaceSettings> SurfaceMaker::SettingsOf(const SurfaceLedger& ledger,
                                                                uint32_t revision) const {
  if (revision == 1) return first_revision_;
  const std::vector<uint64_t> digests = ledger.RevisionDigests();
  if (revision == 0) return SettingsOf(ledger, digests.size() + 1);
  return revisions_.Get(digests.at(revision - 2),
                        [&] { return RestoreRevision(ledger, revision); });
}

PlanetPtr SurfaceMaker::PlanetOf(const SurfaceLedger& ledger, const SurfaceRecord& surface) const {
  return planets_.Get(surface.id, [&] {
    return std::make_shared<const surface::Planet>(BodyOf(surface.body),
                                                   SettingsOf(ledger, surface.revision)->generator);
  });
}

SurfaceRecord SurfaceMaker::Choose(const SurfaceLedger& ledger, const v1::Object& body,
                                   uint32_t revision) const {
  if (!IsBody(body) || !KindOf(body.body())) {
    throw Error(ErrorCode::kNotFound,
                "{} has no surface: its kind is {}, and only solid planets and moons have one",
                Quoted(body.id()), Quoted(IsBody(body) ? body.body().kind() : body.kind()));
  }
  if (std::optional<SurfaceRecord> pin = ledger.FindPin(body.id())) return std::move(*pin);
  const std::vector<uint64_t> digests = ledger.RevisionDigests();
  if (revision > digests.size() + 1) {
    throw Error(ErrorCode::kNotFound, "there is no surface revision {}: the newest is {}", revision,
                digests.size() + 1);
  }
  if (revision == 0) revision = digests.size() + 1;
  // An edit must not bring back a surface that has been turned off since.
  if (!SettingsOf(ledger, revision)->enabled || !SettingsOf(ledger, 0)->enabled) {
    throw Error(ErrorCode::kNotFound, "{} has no surface: this world has surface.enabled = false",
                Quoted(body.id()));
  }
  SurfaceRecord record{body.id(), revision, Essentials(body.body())};
  record.id = IdOf(record, revision == 1 ? 0 : digests[revision - 2]);
  return record;
}

int SurfaceMaker::WidthOf(const SurfaceLedger& ledger, const SurfaceRecord& surface) const {
  return surface::WidthOf(BodyOf(surface.body), SettingsOf(ledger, surface.revision)->generator);
}

std::optional<v1::Settlement> SurfaceMaker::FindSettlement(const SurfaceLedger& ledger,
                                                           const SurfaceRecord& surface,
                                                           std::string_view id) const {
  const PlanetPtr planet = PlanetOf(ledger, surface);
  const std::optional<size_t> index = planet->FindSettlement(id.substr(surface.planet.size() + 1));
  if (!index) return std::nullopt;
  return DescribeSettlement(*planet, surface.planet, *index, /*brief=*/false);
}

v1::Palettes SurfaceMaker::NewestPalettes(const SurfaceLedger& ledger) const {
  return PalettesOf(*SettingsOf(ledger, 0));
}

SurfaceRevision SurfaceMaker::Revise(const SurfaceLedger& ledger,
                                     const v1::SurfaceSettings& changes) const {
  const SurfaceSettings settings = Changed(*SettingsOf(ledger, 0), changes);
  // The log must give the same cities when the built-in catalogue has changed.
  if (const auto file = changes.files().find(std::string(kLandmarksKey));
      file != changes.files().end() && UsesBuiltInCatalogue(file->second)) {
    throw Error(ErrorCode::kInvalidArgument,
                "{} must list every landmark, and not extend or stand for the built-in ones; "
                "farfield revise-surfaces writes them out",
                kLandmarksKey);
  }
  SurfaceRevision revision{ToProto(settings)};
  revision.digest = Hash(0, std::string_view(revision.settings.toml()));
  for (const auto& [key, content] : settings.files)
    revision.digest = Hash(Hash(revision.digest, std::string_view(key)), std::string_view(content));
  return revision;
}

SurfaceSettings RestoreRevision(const SurfaceLedger& ledger, uint32_t revision) {
  const v1::SurfaceSettings stored = ledger.ReadRevision(revision);
  try {
    return Changed({}, stored);
  } catch (const Error& error) {
    throw Error(ErrorCode::kUnsupported,
                "a newer version of Farfield made surface revision {} ({})", revision,
                error.what());
  }
}

v1::Settlement DescribeSettlement(const surface::Planet& planet, std::string_view planet_id,
                                  size_t index, bool brief) {
  const surface::Site& site = planet.settlements()[index];
  const surface::Rect area = surface::AreaOf(site);
  v1::Settlement settlement;
  settlement.set_id(fmt::format("{}.{}", planet_id, site.id));
  settlement.set_name(site.name);
  settlement.set_kind(std::string(surface::kSettlementKindNames[static_cast<size_t>(site.kind)]));
  settlement.set_x(site.centre.x);
  settlement.set_y(site.centre.y);
  *settlement.mutable_area() = MakeArea(area.x, area.y, area.width, area.height);
  if (brief) return settlement;
  for (const surface::Building& building : planet.LayoutOf(index).buildings) {
    v1::SettlementPart& part = *settlement.add_buildings();
    part.set_id(fmt::format("{}.{}", settlement.id(), building.id));
    part.set_type(std::string(building.kind));
    for (const surface::Point& tile : building.tiles) *part.add_tiles() = MakeTile(tile.x, tile.y);
  }
  if (site.large) DescribeCity(planet.LayoutOf(index), planet.width(), settlement);
  return settlement;
}

}  // namespace farfield
