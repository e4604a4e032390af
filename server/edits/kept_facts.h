#pragma once

#include <map>
#include <optional>
#include <string>
#include <utility>

#include "edits/generated.h"

namespace farfield {

// Remembers what one batch asks of the generators, so that it can be planned again, under the
// store's lock, with nothing to generate. For one thread at a time.
class KeptFacts final : public Generated, private GeneratedSurfaces {
 public:
  // `generated` must outlive it.
  explicit KeptFacts(const Generated& generated) : generated_(generated) {}

  // While it is sealed, a star, a structure or a settlement that it lacks is `missed`, and throws
  // kBusy. A system is still made if need be: that is little work once its star is known, and one
  // that the batch creates is not known until the batch has its sequence numbers.
  void Seal(bool sealed) {
    sealed_ = sealed;
    missed_ = false;
  }
  bool missed() const { return missed_; }

  const v1::WorldInfo& Info() const override { return generated_.Info(); }
  const GeneratedSurfaces& Surfaces() const override { return *this; }
  std::optional<v1::Object> Find(std::string_view id) const override;
  std::optional<Position> PositionOfStar(std::string_view id) const override;
  std::optional<v1::Object> FindBody(const v1::Object& star,
                                     std::string_view suffix) const override;
  v1::Object TypicalStar(std::string_view spectral_type) const override {
    return generated_.TypicalStar(spectral_type);
  }
  std::optional<v1::Object> FindSite(const GalaxyLedger& ledger, std::string_view id,
                                     const v1::Object& star) const override;
  std::optional<v1::Settlement> FindGroundSite(const GalaxyLedger& galaxy,
                                               const SurfaceLedger& ledger,
                                               const SurfaceRecord& surface,
                                               std::string_view id) const override;
  Gifts GiftsTo(const GalaxyLedger& ledger, std::string_view id) const override;
  GalaxyRevision ReviseGalaxy(const GalaxyLedger& ledger,
                              const v1::GalaxyTables& tables) const override;

 private:
  SurfaceRecord Choose(const SurfaceLedger& ledger, const v1::Object& body, const v1::Object& star,
                       uint32_t revision) const override {
    return generated_.Surfaces().Choose(ledger, body, star, revision);
  }
  int WidthOf(const SurfaceLedger& ledger, const SurfaceRecord& surface) const override {
    return generated_.Surfaces().WidthOf(ledger, surface);
  }
  std::optional<v1::Settlement> FindSettlement(const SurfaceLedger& ledger,
                                               const SurfaceRecord& surface,
                                               std::string_view id) const override;
  std::vector<std::string> BuildingsIn(const SurfaceLedger& ledger, const SurfaceRecord& surface,
                                       const v1::Area& area) const override;
  std::shared_ptr<const v1::Palettes> NewestPalettes(const SurfaceLedger& ledger) const override {
    return generated_.Surfaces().NewestPalettes(ledger);
  }
  SurfaceRevision Revise(const SurfaceLedger& ledger,
                         const v1::SurfaceSettings& changes) const override {
    return generated_.Surfaces().Revise(ledger, changes);
  }

  void CheckUnsealed() const;

  const Generated& generated_;
  bool sealed_ = false;
  mutable bool missed_ = false;
  // Objects are kept encoded, which takes a fifth of the room. Empty is for none.
  mutable std::map<std::string, std::string, std::less<>> objects_;
  // By the star as it was given, and the suffix.
  mutable std::map<std::pair<std::string, std::string>, std::string> bodies_;
  mutable std::map<std::pair<int64_t, std::string>, std::optional<v1::Settlement>> settlements_;
  // By the galaxy's digest too.
  mutable std::map<std::tuple<uint64_t, int64_t, std::string>, std::optional<v1::Settlement>>
      ground_sites_;
  // By the surface, and the area as it is encoded.
  mutable std::map<std::pair<int64_t, std::string>, std::vector<std::string>> buildings_;
  mutable std::map<std::string, std::optional<Position>, std::less<>> positions_;
  // By the ledger's digest, and for the first two the id.
  mutable std::map<std::pair<uint64_t, std::string>, std::string> sites_;
  mutable std::map<std::pair<uint64_t, std::string>, Gifts> gifts_;
  mutable std::map<uint64_t, GalaxyRevision> revisions_;
};

}  // namespace farfield
