#include "world/surface_maker.h"

#include <algorithm>

#include "core/hash.h"
#include "core/meter.h"
#include "draw/surface/tile_set.h"
#include "generate/planet/planet.h"
#include "settings/surface_table.h"
#include "wire/content/design_message.h"
#include "wire/content/settlement_message.h"
#include "wire/content/system_message.h"
#include "wire/sites.h"
#include "wire/surfaces.h"
#include "wire/systems.h"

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

}  // namespace

SurfaceMaker::SurfaceMaker(const SurfaceSettings& first_revision, const Generator& generator)
    : generator_(generator),
      first_revision_(std::make_shared<SurfaceSettings>(first_revision)),
      revisions_(kRevisionCacheBytes, BytesOf),
      palettes_(kRevisionCacheBytes,
                [](const v1::Palettes& names) { return names.SpaceUsedLong(); }) {}

std::shared_ptr<const SurfaceSettings> SurfaceMaker::SettingsOf(const SurfaceLedger& ledger,
                                                                uint32_t revision) const {
  if (revision == 1) return first_revision_;
  const std::vector<uint64_t> digests = ledger.RevisionDigests();
  if (revision == 0) return SettingsOf(ledger, digests.size() + 1);
  return revisions_.Get(digests.at(revision - 2),
                        [&] { return RestoreRevision(ledger, revision); });
}

PlanetPtr SurfaceMaker::Cached(int64_t id, const SurfaceLedger& ledger,
                               const SurfaceRecord& surface,
                               const std::function<PlanetPtr()>& make) const {
  if (PlanetPtr planet = planets_.Find(id)) return planet;
  Meter::Expect(MakingBytes(WidthOf(ledger, surface)));
  return planets_.Get(id, make);
}

PlanetPtr SurfaceMaker::PlanetOf(const SurfaceLedger& ledger, const SurfaceRecord& surface) const {
  return Cached(surface.id, ledger, surface, [&] {
    const std::shared_ptr<const SurfaceSettings> settings = SettingsOf(ledger, surface.revision);
    return MakeSurface(SurfaceBasisOf(surface.body).value(), settings->Recipe(),
                       generator_.NamingOn(surface.planet), planets_.Find(~surface.id).get());
  });
}

// No surface's id is negative.
PlanetPtr SurfaceMaker::WildPlanetOf(const SurfaceLedger& ledger,
                                     const SurfaceRecord& surface) const {
  const SurfaceBasis basis = SurfaceBasisOf(surface.body).value();
  if (basis.life != Life::kComplex) return PlanetOf(ledger, surface);
  if (PlanetPtr whole = planets_.Find(surface.id)) return whole;
  return Cached(~surface.id, ledger, surface, [&] {
    return MakeWildSurface(basis, SettingsOf(ledger, surface.revision)->Recipe());
  });
}

std::shared_ptr<const surface::Character> SurfaceMaker::CharacterOf(
    const SurfaceLedger& ledger, const SurfaceRecord& surface) const {
  return farfield::CharacterOf(SurfaceBasisOf(surface.body).value(),
                               SettingsOf(ledger, surface.revision)->Recipe());
}

v1::Body SurfaceMaker::WithHost(const v1::Object& body, const v1::Object& star) const {
  const std::optional<Star> generated = generator_.StarWithId(star.id());
  const System system = generated ? generator_.SystemOf(*generated, SystemDepth::kEverything)
                                  : DesignedSystemOf(generator_, star).system;
  const Body* own = FindBody(system, SplitBodyId(body.id()).suffix);
  if (!own) throw Error(ErrorCode::kNotFound, "{} is no longer in its system", Quoted(body.id()));
  const surface::Causes causes = CausesOf(system, *own);
  v1::Body message = ToProto(system, *own, star.id());
  message.mutable_host()->set_temperature_k(causes.star_temperature_k);
  message.mutable_host()->set_age_gyr(causes.age_gyr);
  message.mutable_host()->set_metallicity(causes.metallicity);
  return message;
}

SurfaceRecord SurfaceMaker::Choose(const SurfaceLedger& ledger, const v1::Object& body,
                                   const v1::Object& star, uint32_t revision) const {
  const std::optional<SurfaceBasis> basis =
      IsBody(body) ? SurfaceBasisOf(body.body()) : std::nullopt;
  if (!basis) {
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
  const bool from_causes =
      surface::TerrainRulesOf(SettingsOf(ledger, revision)->version).from_causes;
  SurfaceRecord record{body.id(), revision, from_causes ? WithHost(body, star) : ToProto(*basis)};
  record.id = SurfaceIdOf(body.id(), SurfaceBasisOf(record.body).value(), revision,
                          revision == 1 ? 0 : digests[revision - 2]);
  return record;
}

int SurfaceMaker::WidthOf(const SurfaceLedger& ledger, const SurfaceRecord& surface) const {
  return SurfaceWidthOf(SurfaceBasisOf(surface.body).value(),
                        SettingsOf(ledger, surface.revision)->generator);
}

std::optional<v1::Settlement> SurfaceMaker::FindSettlement(const SurfaceLedger& ledger,
                                                           const SurfaceRecord& surface,
                                                           std::string_view id) const {
  const PlanetPtr planet = PlanetOf(ledger, surface);
  const std::optional<size_t> index = planet->FindSettlement(id.substr(surface.planet.size() + 1));
  if (!index) return std::nullopt;
  return DescribeSettlement(*planet, surface.planet, *index, /*brief=*/false);
}

std::vector<std::string> SurfaceMaker::BuildingsIn(const SurfaceLedger& ledger,
                                                   const SurfaceRecord& surface,
                                                   const v1::Area& area) const {
  const PlanetPtr planet = PlanetOf(ledger, surface);
  const surface::Rect rect{area.x(), area.y(), static_cast<int>(area.width()),
                           static_cast<int>(area.height())};
  const auto inside = [&](const surface::Point& at) {
    return Covers(area, at.x, at.y, planet->width());
  };
  std::vector<std::string> ids;
  for (const size_t index : SettlementsIn(*planet, rect)) {
    const auto add = [&](const auto& parts) {
      for (const auto& part : parts) {
        if (std::ranges::any_of(part.tiles, inside))
          ids.push_back(
              fmt::format("{}.{}.{}", surface.planet, planet->settlements()[index].id, part.id));
      }
    };
    const surface::Layout& layout = planet->LayoutOf(index);
    add(layout.buildings);
    if (layout.city) add(layout.city->landmarks);
  }
  return ids;
}

std::shared_ptr<const v1::Palettes> SurfaceMaker::NewestPalettes(
    const SurfaceLedger& ledger) const {
  const std::vector<uint64_t> digests = ledger.RevisionDigests();
  return palettes_.Get(digests.empty() ? 0 : digests.back(),
                       [&] { return PalettesOf(*SettingsOf(ledger, digests.size() + 1)); });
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

}  // namespace farfield
