#include "edits/write_plan.h"

#include <algorithm>
#include <map>

#include "edits/limits.h"
#include "edits/quotas.h"
#include "edits/validate.h"
#include "generate/system/system.h"
#include "store/tables.h"

namespace farfield {
namespace {

using farfield::Cost;
using farfield::SystemBytes;
using farfield::Weight;

size_t Weight(const Target& target) { return target.edited ? Weight(*target.edited) : 0; }

int64_t Cost(const Target& target) {
  return target.edited ? static_cast<int64_t>(Cost(*target.edited)) : 0;
}

size_t SystemBytes(const Target& target) { return target.edited ? SystemBytes(*target.edited) : 0; }

size_t CountBackend(const Target& target) {
  return target.Now() ? farfield::CountBackend(target.Now()->properties()) : 0;
}

class WritePlanner {
 public:
  WritePlanner(const v1::WorldInfo& world, Sql& db, const Actor& actor, const LoggedBatch& logged,
               Effort& effort, const Permissions& permissions, BatchPlan& plan)
      : world_(world),
        db_(db),
        actor_(actor),
        logged_(logged),
        effort_(effort),
        permissions_(permissions),
        plan_(plan) {}

  void Plan(Targets& targets, SurfacePlanner& surfaces) {
    for (const auto& [id, touched] : targets.touched()) MarkOwners(targets, touched);
    for (auto& entry : targets.touched()) {
      if (entry.second.last_edit < 0) continue;
      Blaming(logged_.batch, entry.second.last_edit,
              [&] { FinishTarget(entry.first, entry.second); });
    }
    surfaces.Finish([&](const SurfacePlanner::TileChange& change) {
      TouchedChunk& chunk = Touch(change.chunk, change.last_edit);
      *chunk.change.add_tiles() = change.tile;
      chunk.bytes_added += change.bytes;
      chunk.bytes_removed += change.bytes_before;
      chunk.checksum_change += change.checksum_change;
      chunk.shares[change.cost_before.author] -= static_cast<int64_t>(change.cost_before.state);
      chunk.shares[kThisAuthor] += static_cast<int64_t>(Cost(change.tile));
    });
    payer_ = tables::FindAuthor(db_, logged_.payer.empty() ? logged_.author() : logged_.payer);
    for (auto& entry : chunks_) {
      Blaming(logged_.batch, entry.second.last_edit,
              [&] { FinishChunk(entry.first, entry.second); });
    }
    FinishCharges();
    plan_.changes.set_author(logged_.author());
  }

 private:
  struct TouchedChunk {
    v1::ChunkChange change;
    size_t bytes_added = 0;
    size_t bytes_removed = 0;
    int64_t checksum_change = 0;
    Shares shares;
    int last_edit = 0;
  };

  // Also for one that the batch has only read, whose star it may have moved.
  void MarkOwners(Targets& targets, const TouchedTarget& touched) {
    const auto marks_of = [&](const std::optional<v1::Object>& object, bool before) {
      if (!object || object->owner().empty()) return std::vector<Mark>();
      const std::string_view star = SplitBodyId(object->site().planet()).star;
      return OwnersMarks(*object,
                         star.empty() ? std::nullopt : targets.PositionOfStar(star, before));
    };
    std::vector<Mark> before = marks_of(touched.outline_before, true);
    for (Mark& mark : marks_of(touched.target.edited, false)) {
      if (std::erase(before, mark) > 0) continue;
      plan_.writes.tally_bytes += TallyBytes(mark);
      plan_.writes.marks.push_back(std::move(mark));
    }
    for (const Mark& mark : before) plan_.writes.marks.push_back(mark.Negated());
  }

  void FinishTarget(std::string_view id, TouchedTarget& touched) {
    Meter::Check();
    std::optional<v1::Object>& state = touched.target.edited;
    const size_t bytes = Weight(touched.target);
    const int64_t cost = Cost(touched.target);
    if (state && IsTooLarge(cost, state->properties())) {
      // Its size would tell of hidden properties.
      throw Error(ErrorCode::kTooLarge, "{} would pass the limit for an object, of {} bytes",
                  Quoted(id), kMaxObjectBytes);
    }
    permissions_.CheckLoss(id, CountBackend(touched.target) < touched.backend_before);
    const int64_t author = touched.named ? kThisAuthor : touched.cost_before.author;
    plan_.writes.charges[touched.cost_before.author] -= touched.cost_before.state;
    plan_.writes.charges[author] += cost;
    Listing listing = ListingOf(world_, touched.target);
    for (const Appearance& old : touched.listing_before.appearances) {
      TouchedChunk& chunk = Touch(old.chunk, touched.last_edit);
      const auto [weight, share] = WeightIn(old, id, touched.bytes_before,
                                            touched.cost_before.state, touched.system_bytes_before);
      chunk.bytes_removed += weight;
      chunk.checksum_change -= touched.checksum_before;
      chunk.shares[touched.cost_before.author] -= share;
      if (std::ranges::count(listing.appearances, old.chunk, &Appearance::chunk) == 0) {
        chunk.change.add_removed(std::string(id));
      }
    }
    const int64_t checksum = state ? tables::ChecksumOf(*state) : 0;
    for (const Appearance& appearance : listing.appearances) {
      TouchedChunk& chunk = Touch(appearance.chunk, touched.last_edit);
      *chunk.change.add_objects() = appearance.gone ? Tombstone(id, state->revision()) : *state;
      const auto [weight, share] =
          WeightIn(appearance, id, bytes, cost, SystemBytes(touched.target));
      chunk.bytes_added += weight;
      chunk.checksum_change += checksum;
      chunk.shares[author] += share;
    }
    plan_.writes.objects.push_back({.id = std::string(id),
                                    .state = std::move(state),
                                    .author = author,
                                    .bytes_before = touched.bytes_before,
                                    .before = std::move(touched.listing_before),
                                    .after = std::move(listing)});
  }

  // What an object adds to a chunk that it shows in, and to its author's share of that.
  std::pair<size_t, int64_t> WeightIn(const Appearance& appearance, std::string_view id,
                                      size_t weight, int64_t cost, size_t system_bytes) const {
    if (appearance.gone) {
      const size_t tombstone = Weight(Tombstone(id, 0));
      return {tombstone, tombstone};
    }
    const size_t system = SystemWeight(world_, appearance.chunk, system_bytes);
    return {weight + system, cost + static_cast<int64_t>(system)};
  }

  TouchedChunk& Touch(const ChunkKey& key, int index) {
    TouchedChunk& chunk = chunks_[key];
    chunk.last_edit = std::max(chunk.last_edit, index);
    return chunk;
  }

  void FinishChunk(const ChunkKey& key, TouchedChunk& chunk) {
    effort_.Spend(1);
    const uint64_t before = tables::ChunkBytes(db_, key);
    const uint64_t gross = before + chunk.bytes_added;
    // A replay that starts after a compaction does not know what its chunks held.
    const uint64_t bytes = gross - std::min<uint64_t>(gross, chunk.bytes_removed);
    if (bytes > kMaxOverlayBytes && chunk.bytes_added > chunk.bytes_removed) {
      throw Error(ErrorCode::kTooLarge,
                  "the edits in chunk {},{},{} of tier {} would pass the limit for a chunk, of {} "
                  "bytes",
                  key.cell[0], key.cell[1], key.cell[2], key.tier, kMaxOverlayBytes);
    }
    const uint64_t revision = logged_.first_sequence + chunk.last_edit;
    PlanShares(world_, db_, actor_, payer_.number, before, chunk.shares, effort_,
               plan_.writes.chunks.emplace_back(
                   ChunkWrite{key, revision, bytes, before == 0, chunk.checksum_change}));
    *chunk.change.mutable_key() = ToProto(key);
    chunk.change.set_revision(revision);
    *plan_.changes.add_chunks() = std::move(chunk.change);
  }

  void FinishCharges() {
    std::map<int64_t, int64_t>& charges = plan_.writes.charges;
    plan_.writes.is_first = payer_.number == kThisAuthor;
    if (!plan_.writes.is_first) charges[kThisAuthor] += std::exchange(charges[payer_.number], 0);
    permissions_.CheckStoredBytes(payer_.stored_bytes, payer_.stored_bytes + charges[kThisAuthor]);
    plan_.disk_bytes = DiskBytes(logged_, plan_.writes);
    if (actor_.admin || actor_.max_daily_bytes == 0) return;
    plan_.writes.allowance_whole_at_ms = SpendAllowance(
        actor_, tables::AllowanceWholeAt(db_, payer_.number), logged_.time_ms, plan_.disk_bytes);
  }

  const v1::WorldInfo& world_;
  Sql& db_;
  const Actor& actor_;
  const LoggedBatch& logged_;
  Effort& effort_;
  const Permissions& permissions_;
  BatchPlan& plan_;
  Author payer_;
  std::map<ChunkKey, TouchedChunk> chunks_;
};

}  // namespace

void PlanWrites(const v1::WorldInfo& world, Sql& db, const Actor& actor, const LoggedBatch& logged,
                Effort& effort, const Permissions& permissions, Targets& targets,
                SurfacePlanner& surfaces, BatchPlan& plan) {
  WritePlanner(world, db, actor, logged, effort, permissions, plan).Plan(targets, surfaces);
}

}  // namespace farfield
