#include "edits/plan.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/error.h"
#include "edits/bodies.h"
#include "edits/limits.h"
#include "edits/operations.h"
#include "edits/permissions.h"
#include "edits/quotas.h"
#include "edits/restore.h"
#include "edits/surface_plan.h"
#include "edits/validate.h"
#include "generate/system/system.h"
#include "store/tables.h"
#include "wire/convert.h"
#include "wire/systems.h"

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
  return target.edited ? farfield::CountBackend(target.edited->properties()) : 0;
}

// The id of what the edit puts its target in orbit round; empty for nothing.
const std::string& ParentIn(const v1::Edit& edit) {
  if (edit.has_restore() && IsCreatedId(edit.target()))
    return edit.restore().object().body().parent();
  return edit.has_create() ? edit.create().orbit().parent() : edit.move().orbit().parent();
}

// All that Permissions::View::within needs of an object.
v1::Object Outline(const v1::Object& object) {
  v1::Object outline;
  outline.set_id(object.id());
  outline.set_owner(object.owner());
  outline.set_gone(object.gone());
  return outline;
}

class Planner {
 public:
  Planner(const Generated& generated, Sql& db, const Actor& actor, const LoggedBatch& logged,
          Effort& effort)
      : generated_(generated), db_(db), actor_(actor), logged_(logged), effort_(effort) {}

  BatchPlan Plan() && {
    for (int index = 0; index < logged_.batch.edits_size(); ++index) {
      Blaming(index, [&] { Apply(index); });
    }
    for (auto& entry : targets_) {
      if (entry.second.last_edit < 0) continue;
      Blaming(entry.second.last_edit, [&] { FinishTarget(entry.first, entry.second); });
    }
    surfaces_.Finish([&](const SurfacePlanner::TileChange& change) {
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
      Blaming(entry.second.last_edit, [&] { FinishChunk(entry.first, entry.second); });
    }
    FinishCharges();
    plan_.changes.set_author(logged_.author());
    return std::move(plan_);
  }

 private:
  struct TouchedTarget {
    Target target;
    Listing listing_before;
    size_t bytes_before = 0;
    size_t system_bytes_before = 0;
    size_t backend_before = 0;
    int64_t checksum_before = 0;
    Charged<int64_t> cost_before{0};
    // Otherwise it has only followed its star, and counts towards the same author as before.
    bool named = false;
    // -1 for one that the batch has only read.
    int last_edit = -1;
  };

  struct TouchedChunk {
    v1::ChunkChange change;
    size_t bytes_added = 0;
    size_t bytes_removed = 0;
    int64_t checksum_change = 0;
    Shares shares;
    int last_edit = 0;
  };

  void Blaming(int index, const auto& step) const {
    try {
      step();
    } catch (const Error& error) {
      if (error.code() == ErrorCode::kStorage) throw;
      throw BlameEdit(logged_.batch, index, error);
    }
  }

  void Apply(int index) {
    const v1::Edit& edit = logged_.batch.edits(index);
    effort_.Spend(1);
    if (edit.has_revise_surfaces()) return surfaces_.Revise(edit);
    const std::optional<SurfaceId> on = SplitSurfaceId(edit.target());
    const std::string_view located = on ? on->planet : edit.target();
    if (!edit.has_create()) HideIfOutside(located);
    if (edit.has_set_tiles() || !edit.restore().rows().empty()) {
      surfaces_.Enter(edit.target(), edit);
      return edit.has_restore() ? surfaces_.RestoreTiles(edit, index)
                                : surfaces_.SetTiles(edit, logged_.author(), index);
    }
    if (on) {
      surfaces_.Enter(on->planet, edit);
      surfaces_.CheckSuits(edit);
    }
    ApplyToObject(edit, index);
    if (on) surfaces_.FollowEdit(edit, index);
    if (actor_.region) permissions_.CheckRegion(Load(located).target.Now());
  }

  // What is outside the actor's region is just like what does not exist.
  void HideIfOutside(std::string_view id) {
    if (!actor_.region) return;
    const std::optional<v1::Object>& object = Load(id).target.Now();
    if (!object || !actor_.region->Contains(PositionOf(*object)))
      throw Error(ErrorCode::kNotFound, "no object has the id {}", Quoted(id));
  }

  void ApplyToObject(const v1::Edit& edit, int index) {
    TouchedTarget& touched = Load(edit.target());
    const std::optional<v1::Object>& object = touched.target.Now();
    if (object) permissions_.CheckEdit(edit, touched.target, generated_.Info().spawn());
    if (object && IsBody(*object) && !edit.has_restore()) LivingStar(object->star());
    // They are read first, while the star still gives them their old names and places.
    const bool carries = object && object->kind() == kStarKind && CarriesSystem(edit);
    const std::vector<TouchedTarget*> members =
        carries ? Members(edit.target()) : std::vector<TouchedTarget*>();
    const bool ends_system = carries && !touched.target.generated && !edit.has_rename() &&
                             !edit.has_move() && !HaveOneSystem(*object, edit.restore().object());

    const uint64_t sequence = logged_.first_sequence + index;
    const std::string& parent = ParentIn(edit);
    if (!parent.empty() && (!object || object->body().parent() != parent)) {
      HideIfOutside(parent);
      // Otherwise anyone could pin a star in place, by leaving something of their own beside it.
      permissions_.CheckOwner(parent);
    }
    ApplyEdit(generated_, edit, logged_.author(), sequence,
              parent.empty() ? std::nullopt : Parent(parent), touched.target);
    touched.last_edit = index;
    touched.named = true;
    if (const auto& edited = touched.target.edited; edited && !edited->star().empty())
      joined_[edited->star()].insert(edit.target());
    const std::optional<v1::Object> none;
    for (TouchedTarget* member : members) {
      if (IsBody(*member->target.edited)) SpendOnSystem(touched.target.Now());
      if (FollowStar(generated_, ends_system ? none : touched.target.Now(), sequence,
                     member->target))
        member->last_edit = index;
    }
    if (ends_system) EraseSurfaces(edit.target(), index);
  }

  // Otherwise they would show on the planets of the next star to get this id.
  void EraseSurfaces(const std::string& star, int index) {
    surfaces_.Erase(star, index);
    for (const v1::Object& part : Within(star)) {
      if (!SplitSurfaceId(part.id())) continue;
      TouchedTarget& touched = Load(part.id());
      touched.target.edited.reset();
      touched.last_edit = index;
    }
  }

  // Its owner and whether it is gone, which only edits set, so nothing need be generated.
  const v1::Object& Edited(std::string_view id) {
    if (const auto found = targets_.find(id); found != targets_.end()) {
      const std::optional<v1::Object>& edited = found->second.target.edited;
      return edited ? *edited : v1::Object::default_instance();
    }
    const auto [entry, is_new] = peeked_.try_emplace(std::string(id));
    if (const auto stored = is_new ? tables::FindObject(db_, id) : std::nullopt) {
      effort_.SpendOnBytes(stored->state.ByteSizeLong());
      entry->second.set_owner(stored->state.owner());
      entry->second.set_gone(stored->state.gone());
    }
    return entry->second;
  }

  // As Permissions::View has it.
  std::vector<v1::Object> Within(const std::string& id) {
    const std::string prefix = tables::PartsFrom(id);
    std::vector<v1::Object> found = tables::FindParts(db_, id);
    for (const v1::Object& part : found) effort_.SpendOnBytes(part.ByteSizeLong());
    std::erase_if(found, [&](const v1::Object& part) { return targets_.contains(part.id()); });
    for (auto entry = targets_.lower_bound(prefix);
         entry != targets_.end() && entry->first.starts_with(prefix); ++entry) {
      effort_.Spend(1);
      if (entry->second.target.edited) found.push_back(Outline(*entry->second.target.edited));
    }
    if (SplitSurfaceId(id)) return found;
    for (const TouchedTarget* member : Members(std::string(SplitBodyId(id).star))) {
      const v1::Object& object = *member->target.edited;
      if (GoesRound(object.body().parent(), id)) found.push_back(Outline(object));
    }
    return found;
  }

  // Whether what orbits `parent` is carried along with `id`.
  bool GoesRound(std::string parent, const std::string& id) {
    while (parent != id && !parent.starts_with(tables::PartsFrom(id))) {
      if (SplitBodyId(parent).suffix.empty()) return false;
      const std::optional<v1::Object>& body = Load(parent).target.Now();
      parent = body ? body->body().parent() : "";
    }
    return true;
  }

  const v1::Object& LivingStar(std::string_view id) {
    const std::optional<v1::Object>& star = Load(id).target.Now();
    if (star->gone()) {
      throw Error(ErrorCode::kConflict,
                  "the star {} is destroyed, and its system with it; only a reset brings it back",
                  Quoted(id));
    }
    return *star;
  }

  std::optional<v1::Object> Parent(const std::string& id) {
    const std::optional<v1::Object>& parent = Load(id).target.Now();
    if (!parent) throw Error(ErrorCode::kNotFound, "no body has the id {}", Quoted(id));
    SpendOnSystem(parent);
    if (parent->kind() == kStarKind) return generated_.FindBody(LivingStar(id), "");
    if (!IsBody(*parent)) {
      throw Error(ErrorCode::kInvalidArgument,
                  "{} is not a star or one of its bodies, so nothing can orbit it", Quoted(id));
    }
    LivingStar(parent->star());
    return parent;
  }

  // The edited bodies and created objects that are in a star's system at this point of the batch.
  std::vector<TouchedTarget*> Members(const std::string& star) {
    std::set<std::string>& ids = joined_[star];
    if (listed_.insert(star).second) ids.merge(tables::FindMemberIds(db_, star));
    std::vector<TouchedTarget*> members;
    for (const std::string& id : ids) {
      TouchedTarget& member = Load(id);
      if (member.target.edited && member.target.edited->star() == star) members.push_back(&member);
    }
    return members;
  }

  std::optional<v1::Object> FindGenerated(std::string_view id) {
    if (SplitSurfaceId(id)) return surfaces_.FindGenerated(id);
    const auto [star_id, suffix] = SplitBodyId(id);
    if (suffix.empty()) return generated_.Find(id);
    // A feature's id also has a suffix, after its galaxy's.
    const std::optional<v1::Object>& star = Load(star_id).target.Now();
    if (!star || star->kind() != kStarKind) return generated_.Find(id);
    SpendOnSystem(star);
    return generated_.FindBody(*star, suffix);
  }

  void SpendOnSystem(const std::optional<v1::Object>& star) {
    if (!star) return;
    effort_.Spend(1 + star->design().bodies_size() / 4);
    effort_.SpendOnBytes(star->ByteSizeLong());
  }

  std::optional<v1::Object> CopyOf(std::string_view id) {
    const std::optional<v1::Object>& object = Load(id).target.Now();
    if (object) effort_.SpendOnBytes(object->ByteSizeLong());
    return object;
  }

  TouchedTarget& Load(std::string_view id) {
    effort_.Spend(1);
    const auto [entry, is_new] = targets_.try_emplace(std::string(id));
    TouchedTarget& touched = entry->second;
    // A body follows its star, which the batch may have changed since.
    if (is_new || !SplitBodyId(id).suffix.empty()) touched.target.generated = FindGenerated(id);
    if (!is_new) return touched;
    if (auto stored = tables::FindObject(db_, id)) {
      touched.target.edited = std::move(stored->state);
      touched.cost_before = {Cost(touched.target), stored->author};
      touched.backend_before = CountBackend(touched.target);
      touched.checksum_before = tables::ChecksumOf(*touched.target.edited);
    }
    touched.listing_before = ListingOf(generated_.Info(), touched.target);
    touched.bytes_before = Weight(touched.target);
    touched.system_bytes_before = SystemBytes(touched.target);
    effort_.SpendOnBytes(touched.bytes_before);
    loaded_bytes_ += touched.bytes_before;
    if (loaded_bytes_ > kMaxBatchObjectBytes) {
      throw Error(ErrorCode::kTooLarge,
                  "the batch edits more than {} bytes of stored objects; split it",
                  kMaxBatchObjectBytes);
    }
    return touched;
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
    Listing listing = ListingOf(generated_.Info(), touched.target);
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
    const size_t system = SystemWeight(generated_.Info(), appearance.chunk, system_bytes);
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
    PlanShares(generated_.Info(), db_, actor_, payer_.number, before, chunk.shares, effort_,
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

  const Generated& generated_;
  Sql& db_;
  const Actor& actor_;
  const LoggedBatch& logged_;
  Effort& effort_;
  Author payer_;
  // Sorted, so that the plan is the same every time and writes walk each index once.
  std::map<std::string, TouchedTarget, std::less<>> targets_;
  std::map<std::string, v1::Object> peeked_;
  std::map<ChunkKey, TouchedChunk> chunks_;
  // By star: the ids that this batch has edited or placed in its system.
  std::map<std::string, std::set<std::string>> joined_;
  // The stars whose stored members have been added there.
  std::set<std::string> listed_;
  size_t loaded_bytes_ = 0;
  BatchPlan plan_;
  const Permissions permissions_{
      actor_,
      {.owner = [this](std::string_view id) { return Edited(id).owner(); },
       .within = [this](const std::string& id) { return Within(id); }}};
  SurfacePlanner surfaces_{generated_,
                           db_,
                           permissions_,
                           plan_,
                           effort_,
                           logged_.first_sequence,
                           [this](std::string_view id) { return CopyOf(id); },
                           [this](std::string_view id) { return Edited(id).gone(); }};
};

}  // namespace

BatchPlan PlanBatch(const Generated& generated, Sql& db, const Actor& actor,
                    const LoggedBatch& logged, Effort& effort) {
  return Planner(generated, db, actor, logged, effort).Plan();
}

}  // namespace farfield
