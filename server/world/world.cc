#include "world/world.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "edits/limits.h"
#include "generate/system/system.h"
#include "settings/surface_table.h"
#include "store/random_hex.h"
#include "wire/convert.h"
#include "wire/surfaces.h"
#include "wire/systems.h"
#include "world/edited_systems.h"
#include "world/namesakes.h"
#include "world/surface.h"

namespace farfield {
namespace {

// That of a world which is not stored.
class EmptyLedger : public SurfaceLedger {
 public:
  std::vector<uint64_t> RevisionDigests() const override { return {}; }
  v1::SurfaceSettings ReadRevision(uint32_t revision) const override {
    throw Error(ErrorCode::kNotFound, "there is no surface revision {}", revision);
  }
  std::optional<SurfaceRecord> FindPin(std::string_view /*planet*/) const override {
    return std::nullopt;
  }
};

}  // namespace

std::string RandomId() { return RandomHex(8); }

World::World(WorldSettings settings) : generated_(std::move(settings)) {}

World::World(std::shared_ptr<const EditReader> edits, const SettingsRequest& request)
    : edits_(std::move(edits)),
      generated_(RestoreSettings(edits_->World().settings, request), edits_->World()) {
  FollowRevisions();
  if (request.file && !request.revises_galaxy) {
    const RevisedTables asked = RequestedTables(generated_.settings(), generator().game().tables(),
                                                *NewestSurfaceSettings(), request);
    if (!asked.additions.empty()) {
      throw Error(
          ErrorCode::kConflict,
          "the settings have {}, which this world lacks. Leave that out, or add it with: farfield "
          "revise-galaxy --data DIR --config FILE",
          fmt::join(asked.additions, ", "));
    }
  }
  const std::shared_ptr<const SurfaceSettings> newest = NewestSurfaceSettings();
  const std::vector<std::string> changes = Differences(*newest, RequestedSurface(*newest, request));
  if (changes.empty() || request.revises_surfaces) return;
  throw Error(ErrorCode::kConflict,
              "the settings would change {} in this world. Leave that out, or adopt it for the "
              "planets that have no edits with: farfield revise-surfaces --data DIR --config FILE",
              fmt::join(changes, ", "));
}

v1::WorldInfo World::Describe() const {
  v1::WorldInfo described = info();
  described.set_surface_revision(ledger().RevisionDigests().size() + 1);
  *described.mutable_palettes() = *generated_.Surfaces().NewestPalettes(ledger());
  DescribeTables(generator(), described);
  return described;
}

void World::FollowRevisions() const {
  if (edits_) edits_->Inspect([&](Sql& db) { generated_.revisions().Show(GalaxyLedger(db)); });
}

const SurfaceLedger& World::ledger() const {
  static const EmptyLedger kEmpty;
  if (edits_) return *edits_;
  return kEmpty;
}

std::shared_ptr<const SurfaceSettings> World::NewestSurfaceSettings() const {
  return generated_.Surfaces().SettingsOf(ledger(), 0);
}

std::optional<v1::Object> World::Find(std::string_view id) const {
  if (SplitSurfaceId(id)) {
    std::optional<v1::Object> part = FindOnSurface(*this, id);
    if (part) generated_.Complete(*part);
    return part;
  }
  if (std::optional<v1::Object> body = FindBodyWithId(*this, id)) return body;
  std::optional<v1::Object> edited = edits_ ? edits_->FindObject(id) : std::nullopt;
  if (!edited) return generated_.Shown(id);
  if (edited->x().empty()) CopyPosition(HostOf(*edited), *edited);
  generated_.Complete(*edited);
  return edited;
}

v1::Object World::HostOf(v1::Object object) const {
  // Edits that come between these reads may leave it with none.
  for (int depth = 0; !object.inside().empty() && depth < kMaxNesting; ++depth)
    object = edits_->FindObject(object.inside()).value_or(v1::Object());
  if (!object.has_site()) return object;
  const std::string star(SplitBodyId(object.site().planet()).star);
  return Find(star).value_or(v1::Object());
}

ObjectSource World::Find(const v1::Lookup& lookup, const ObjectTest& counts) const {
  if (lookup.has_id()) {
    std::optional<v1::Object> object = Find(lookup.id());
    if (!object || (counts && !counts(*object)))
      throw Error(ErrorCode::kNotFound, "nothing has the id {}", Quoted(lookup.id()));
    return [object]() mutable { return std::exchange(object, std::nullopt); };
  }
  if (lookup.name().empty())
    throw Error(ErrorCode::kInvalidArgument, "a look-up needs an id or a name");
  const auto namesakes = std::make_shared<Namesakes>(*this, lookup.name(), counts);
  std::optional<v1::Object> first = namesakes->Next();
  if (!first) throw Error(ErrorCode::kNotFound, "nothing has the name {}", Quoted(lookup.name()));
  return [namesakes, first]() mutable {
    return first ? std::exchange(first, std::nullopt) : namesakes->Next();
  };
}

v1::Object World::Resolve(const std::string& id_or_name, const ObjectTest& counts) const {
  if (std::optional<v1::Object> object = Find(id_or_name); object && (!counts || counts(*object)))
    return *object;
  v1::Lookup lookup;
  lookup.set_name(id_or_name);
  const ObjectSource found = Find(lookup, counts);
  v1::Object first = found().value();
  if (found()) {
    throw Error(ErrorCode::kConflict, "several things are named {}: give an id, such as {}",
                Quoted(id_or_name), first.id());
  }
  return first;
}

std::vector<ChunkKey> World::EditedChunks(std::string_view content, const Box& box,
                                          double min_luminosity_solar) const {
  std::vector<ChunkKey> keys;
  if (box.Empty() || head() == 0) return keys;
  const Position last{box.high[0] - 1, box.high[1] - 1, box.high[2] - 1};
  for (int tier = info().tiers_size() - 1; tier >= 0; --tier) {
    if (info().tiers(tier).content() != content) continue;
    const int width_log2_ly = std::ilogb(info().tiers(tier).chunk_ly());
    std::ranges::copy(
        edits_->EditedChunks(tier, Cell::Of(box.low, width_log2_ly), Cell::Of(last, width_log2_ly)),
        std::back_inserter(keys));
    if (content == kStarsContent &&
        info().tiers(tier).min_luminosity_solar() <= min_luminosity_solar)
      break;
  }
  return keys;
}

WorldRecord NewIdentity() { return {RandomId(), RandomId(), "", RandomHex(32)}; }

WorldRecord NewWorldRecord(const SettingsRequest& request) {
  WorldRecord record = NewIdentity();
  record.settings = StoreSettings(ResolveSettings(request));
  return record;
}

}  // namespace farfield
