#pragma once

#include <memory>

#include "core/memo.h"
#include "edits/generated.h"
#include "generate/generator.h"
#include "settings/surface_settings.h"
#include "world/planet_cache.h"

namespace farfield {

// The surfaces of a GeneratedWorld, with no edits. Any thread may use it.
class SurfaceMaker : public GeneratedSurfaces {
 public:
  // The most that making a planet of this many tiles across takes at once, under any settings.
  static constexpr size_t MakingBytes(size_t width) {
    return (size_t{8} << 20) + width * width / 5;
  }

  // `generator` names settlements, and must outlive it.
  SurfaceMaker(const SurfaceSettings& first_revision, const Generator& generator);

  // 0 is the newest. Throws kUnsupported for one that a newer version of Farfield made.
  std::shared_ptr<const SurfaceSettings> SettingsOf(const SurfaceLedger& ledger,
                                                    uint32_t revision) const;
  // Unless it is in the cache, this takes about a tenth of a second.
  PlanetPtr PlanetOf(const SurfaceLedger& ledger, const SurfaceRecord& surface) const;
  // The same land, perhaps with no settlements or roads, for which it never waits.
  PlanetPtr WildPlanetOf(const SurfaceLedger& ledger, const SurfaceRecord& surface) const;
  // It makes no planet. Null for a version that has none.
  std::shared_ptr<const surface::Character> CharacterOf(const SurfaceLedger& ledger,
                                                        const SurfaceRecord& surface) const;
  PlanetCache& planets() const { return planets_; }

  SurfaceRecord Choose(const SurfaceLedger& ledger, const v1::Object& body, const v1::Object& star,
                       uint32_t revision) const override;
  int WidthOf(const SurfaceLedger& ledger, const SurfaceRecord& surface) const override;
  std::optional<v1::Settlement> FindSettlement(const SurfaceLedger& ledger,
                                               const SurfaceRecord& surface,
                                               std::string_view id) const override;
  std::vector<std::string> BuildingsIn(const SurfaceLedger& ledger, const SurfaceRecord& surface,
                                       const v1::Area& area) const override;
  std::shared_ptr<const v1::Palettes> NewestPalettes(const SurfaceLedger& ledger) const override;
  SurfaceRevision Revise(const SurfaceLedger& ledger,
                         const v1::SurfaceSettings& changes) const override;

 private:
  // From the cache. If it is not there, whoever asks must first have room to make it.
  PlanetPtr Cached(int64_t id, const SurfaceLedger& ledger, const SurfaceRecord& surface,
                   const std::function<PlanetPtr()>& make) const;
  // For a pin.
  v1::Body WithHost(const v1::Object& body, const v1::Object& star) const;

  const Generator& generator_;
  std::shared_ptr<const SurfaceSettings> first_revision_;
  // By digest.
  mutable Memo<uint64_t, SurfaceSettings> revisions_;
  // By the digest of the newest revision.
  mutable Memo<uint64_t, v1::Palettes> palettes_;
  mutable PlanetCache planets_;
};

// One after the first. Throws kUnsupported if a newer version made it.
SurfaceSettings RestoreRevision(const SurfaceLedger& ledger, uint32_t revision);

}  // namespace farfield
