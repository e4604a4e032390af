#include "edits/kept_facts.h"

#include "edits/operations.h"
#include "generate/system/system.h"
#include "store/sql.h"

namespace farfield {
namespace {

std::string Encoded(const std::optional<v1::Object>& object) {
  return object ? object->SerializeAsString() : "";
}

std::optional<v1::Object> Decoded(const std::string& bytes) {
  std::optional<v1::Object> object;
  if (!bytes.empty()) object.emplace().ParseFromString(bytes);
  return object;
}

}  // namespace

void KeptFacts::CheckUnsealed() const {
  if (!sealed_) return;
  missed_ = true;
  throw Error(ErrorCode::kBusy, "the batch's targets keep changing; try again");
}

std::optional<v1::Object> KeptFacts::Find(std::string_view id) const {
  if (IsCreatedId(SplitBodyId(id).star)) return std::nullopt;
  if (const auto found = objects_.find(id); found != objects_.end()) return Decoded(found->second);
  CheckUnsealed();
  std::optional<v1::Object> object = generated_.Find(id);
  objects_.emplace(id, Encoded(object));
  return object;
}

std::optional<Position> KeptFacts::PositionOfStar(std::string_view id) const {
  if (IsCreatedId(id)) return std::nullopt;
  if (const auto found = positions_.find(id); found != positions_.end()) return found->second;
  CheckUnsealed();
  return positions_.emplace(id, generated_.PositionOfStar(id)).first->second;
}

std::vector<std::string> KeptFacts::BuildingsIn(const SurfaceLedger& ledger,
                                                const SurfaceRecord& surface,
                                                const v1::Area& area) const {
  std::pair key(surface.id, area.SerializeAsString());
  if (const auto found = buildings_.find(key); found != buildings_.end()) return found->second;
  CheckUnsealed();
  return buildings_.emplace(key, generated_.Surfaces().BuildingsIn(ledger, surface, area))
      .first->second;
}

std::optional<v1::Object> KeptFacts::FindBody(const v1::Object& star,
                                              std::string_view suffix) const {
  // No body depends on these.
  v1::Object plain = star;
  plain.clear_revision();
  plain.clear_properties();
  std::pair key(StableBytes(plain), std::string(suffix));
  if (const auto found = bodies_.find(key); found != bodies_.end()) return Decoded(found->second);
  std::optional<v1::Object> body = generated_.FindBody(star, suffix);
  bodies_.emplace(std::move(key), Encoded(body));
  return body;
}

std::optional<v1::Object> KeptFacts::FindSite(const GalaxyLedger& ledger, std::string_view id,
                                              const v1::Object& star) const {
  // One in orbit is as little work as its system is.
  if (!IsSpaceSiteId(id)) return generated_.FindSite(ledger, id, star);
  std::pair key(ledger.digest(), std::string(id));
  if (const auto found = sites_.find(key); found != sites_.end()) return Decoded(found->second);
  CheckUnsealed();
  return Decoded(sites_.emplace(key, Encoded(generated_.FindSite(ledger, id, star))).first->second);
}

std::optional<v1::Settlement> KeptFacts::FindGroundSite(const GalaxyLedger& galaxy,
                                                        const SurfaceLedger& ledger,
                                                        const SurfaceRecord& surface,
                                                        std::string_view id) const {
  std::tuple key(galaxy.digest(), surface.id, std::string(id));
  if (const auto found = ground_sites_.find(key); found != ground_sites_.end())
    return found->second;
  CheckUnsealed();
  return ground_sites_.emplace(key, generated_.FindGroundSite(galaxy, ledger, surface, id))
      .first->second;
}

Gifts KeptFacts::GiftsTo(const GalaxyLedger& ledger, std::string_view id) const {
  std::pair key(ledger.digest(), std::string(id));
  if (const auto found = gifts_.find(key); found != gifts_.end()) return found->second;
  return gifts_.emplace(key, generated_.GiftsTo(ledger, id)).first->second;
}

GalaxyRevision KeptFacts::ReviseGalaxy(const GalaxyLedger& ledger,
                                       const v1::GalaxyTables& tables) const {
  if (const auto found = revisions_.find(ledger.digest()); found != revisions_.end())
    return found->second;
  CheckUnsealed();
  return revisions_.emplace(ledger.digest(), generated_.ReviseGalaxy(ledger, tables)).first->second;
}

std::optional<v1::Settlement> KeptFacts::FindSettlement(const SurfaceLedger& ledger,
                                                        const SurfaceRecord& surface,
                                                        std::string_view id) const {
  std::pair key(surface.id, std::string(id));
  if (const auto found = settlements_.find(key); found != settlements_.end()) return found->second;
  CheckUnsealed();
  return settlements_.emplace(key, generated_.Surfaces().FindSettlement(ledger, surface, id))
      .first->second;
}

}  // namespace farfield
