#include "farfield/chunk.h"

#include <cmath>
#include <set>
#include <utility>

#include "core/luminosity.h"
#include "wire/chunk_key.h"
#include "wire/convert.h"
#include "wire/sites.h"
#include "wire/surfaces.h"
#include "wire/systems.h"

namespace farfield::client {
namespace {

constexpr int kStepBits = 12;  // StarColumns counts in 4096ths of a sector

Position CornerOf(const v1::WorldInfo& world, const v1::ChunkKey& key) {
  return ChunkBounds(world, FromProto(key)).low;
}

}  // namespace

v1::Object Sighting::Describe() const {
  if (edited != nullptr) return *edited;
  const v1::WorldInfo& world = *chunk->world_;
  return StarAt(world, CornerOf(world, chunk->key()), chunk->content_.stars(), row);
}

Chunk::Chunk(std::shared_ptr<const v1::WorldInfo> world, v1::ChunkContent content)
    : world_(std::move(world)), content_(std::move(content)), replaced_(content_.stars().x_size()) {
  if (key().tier() != kSurfaceTier || !content_.has_tiles()) return;
  tiles_.emplace(content_.tiles());
  content_.clear_tiles();
}

v1::Position Chunk::corner() const {
  v1::Position corner;
  SetPosition(CornerOf(*world_, key()), corner);
  return corner;
}

void Chunk::ForEach(const v1::Position& origin, const Visitor& visit) const {
  if (TierContent() != "stars") return;
  const Position from = PositionOf(origin);
  const Vec3 base = CornerOf(*world_, key()) - from;
  const double step_ly = std::ldexp(world_->sector_ly(), -kStepBits);
  const v1::StarColumns& stars = content_.stars();
  for (int row = 0; row < stars.x_size(); ++row) {
    if (replaced_[row]) continue;
    visit({.offset_ly = {base[0] + stars.x(row) * step_ly, base[1] + stars.y(row) * step_ly,
                         base[2] + stars.z(row) * step_ly},
           .kind = kStarKind,
           .name = row < stars.name_size() ? stars.name(row) : std::string_view(),
           .spectral_type = world_->spectral_types(static_cast<int>(stars.spectral_type(row))),
           .temperature_k = stars.temperature_k(row),
           .luminosity_solar = LuminositySolar(static_cast<int>(stars.luminosity_step(row))),
           .chunk = this,
           .row = row});
  }
  for (const auto& [id, object] : edited_) {
    if (object.gone()) continue;
    visit({.offset_ly = PositionOf(object) - from,
           .kind = object.kind(),
           .name = object.name(),
           .spectral_type = object.spectral_type(),
           .temperature_k = object.temperature_k(),
           .luminosity_solar = object.luminosity_solar(),
           .edited = &object,
           .chunk = this});
  }
}

void Chunk::ForEachFeature(const v1::Position& origin, const FeatureVisitor& visit) const {
  if (TierContent() == kFeaturesContent || TierContent() == kGalaxiesContent)
    ForEachWhole(origin, visit);
}

void Chunk::ForEachSite(const v1::Position& origin, const FeatureVisitor& visit) const {
  if (TierContent() == kSitesContent) ForEachWhole(origin, visit);
}

void Chunk::ForEachWhole(const v1::Position& origin, const FeatureVisitor& visit) const {
  const Position from = PositionOf(origin);
  for (const v1::Object& object : content_.objects()) {
    if (!object.gone() && !edited_.contains(object.id())) visit(object, PositionOf(object) - from);
  }
  for (const auto& [id, object] : edited_) {
    if (!object.gone()) visit(object, PositionOf(object) - from);
  }
}

std::vector<const v1::Object*> Chunk::GroundSites() const {
  std::vector<const v1::Object*> sites;
  if (!tiles_) return sites;
  for (const v1::Object& generated : content_.objects()) {
    const auto edited = edited_.find(generated.id());
    const v1::Object& site = edited == edited_.end() ? generated : edited->second;
    if (!site.gone()) sites.push_back(&site);
  }
  return sites;
}

void Chunk::ForEachSystem(const v1::Position& origin, const SystemVisitor& visit) const {
  if (TierContent() != kSystemsContent) return;
  std::multimap<std::string_view, const v1::Object*> members;
  for (const auto& [id, object] : edited_) {
    if (!object.star().empty()) members.emplace(object.star(), &object);
  }
  const Position from = PositionOf(origin);
  const auto visit_edited = [&](const v1::System& system) {
    auto [member, end] = members.equal_range(system.id());
    if (member == end) return visit(system, PositionOf(system) - from);
    v1::System edited = system;
    for (; member != end; ++member) ApplyMember(*member->second, edited);
    visit(edited, PositionOf(system) - from);
  };
  for (const v1::System& system : content_.systems()) {
    if (!edited_.contains(system.id())) visit_edited(system);
  }
  for (const auto& [id, object] : edited_) {
    if (object.has_system()) visit_edited(object.system());
  }
}

std::vector<v1::Settlement> Chunk::Settlements() const {
  std::vector<v1::Settlement> settlements(content_.settlements().begin(),
                                          content_.settlements().end());
  for (v1::Settlement& settlement : settlements) Update(settlement);
  return settlements;
}

void Chunk::Update(v1::Settlement& settlement) const { ApplyEdits(edited_, settlement); }

std::string_view Chunk::TierContent() const {
  if (key().tier() == kSurfaceTier) return "surface";
  if (key().tier() == kContentsTier) return "contents";
  return world_->tiers(static_cast<int>(key().tier())).content();
}

void Chunk::Apply(const v1::ChunkChange& change) {
  revision_ = change.revision();
  bool ids_changed = false;
  for (const std::string& id : change.removed()) ids_changed |= edited_.erase(id) > 0;
  for (const v1::Object& object : change.objects()) {
    ids_changed |= edited_.insert_or_assign(object.id(), object).second;
  }
  if (tiles_) tiles_->Apply(change);
  if (ids_changed && !replaced_.empty()) MarkReplacedRows();
}

void Chunk::MarkReplacedRows() {
  std::set<Cell> sectors;
  for (const auto& [id, object] : edited_) {
    if (const auto sector = ParseSectorId(kStarIdPrefix, id)) sectors.insert(*sector);
  }
  const Position corner = CornerOf(*world_, key());
  const int sector_log2_ly = std::ilogb(world_->sector_ly());
  for (int row = 0; row < content_.stars().x_size(); ++row) {
    const Position position = StarPositionAt(*world_, corner, content_.stars(), row);
    replaced_[row] = sectors.contains(Cell::Of(position, sector_log2_ly));
  }
}

}  // namespace farfield::client
