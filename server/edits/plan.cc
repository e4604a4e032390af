#include "edits/plan.h"

#include <set>

#include "core/error.h"
#include "edits/bodies.h"
#include "edits/limits.h"
#include "edits/placing.h"
#include "edits/quotas.h"
#include "edits/restore.h"
#include "edits/validate.h"
#include "edits/write_plan.h"
#include "generate/system/system.h"
#include "wire/systems.h"

namespace farfield {
namespace {

class Planner {
 public:
  Planner(const Generated& generated, Sql& db, const Actor& actor, const LoggedBatch& logged,
          Effort& effort)
      : generated_(generated), db_(db), actor_(actor), logged_(logged), effort_(effort) {}

  BatchPlan Plan() && {
    const v1::EditBatch& batch = logged_.batch;
    for (const v1::Requirement& required : batch.require()) Check(required);
    for (int index = 0; index < batch.edits_size(); ++index)
      Blaming(batch, index, [&] { Apply(index); });
    for (const auto& entry : placer_.Crowded())
      Blaming(batch, entry.second, [&] { placer_.CheckRoom(entry.first); });
    PlanWrites(generated_.Info(), db_, actor_, logged_, effort_, permissions_, targets_, surfaces_,
               plan_);
    return std::move(plan_);
  }

 private:
  // One that is destroyed, or whose star, planet or settlement is, counts as absent.
  const v1::Object* FindRequired(const std::string& id) {
    const std::optional<SurfaceId> on = SplitSurfaceId(id);
    if (on && !(permissions_.Sees(targets_.Now(on->planet)) && surfaces_.Look(on->planet)))
      return nullptr;
    const std::optional<v1::Object>& object = targets_.Now(id);
    if (!permissions_.Sees(object) || object->gone()) return nullptr;
    const bool lost =
        on ? targets_.Peek(on->settlement).gone() || targets_.Peek(on->planet).gone() : false;
    return lost || ((on || IsBody(*object)) && targets_.Peek(SplitBodyId(id).star).gone())
               ? nullptr
               : &*object;
  }

  void Check(const v1::Requirement& required) {
    const v1::Object* object = FindRequired(required.target());
    const auto refuse = [&](const std::string& how) {
      throw Error(ErrorCode::kConflict, "a requirement fails: {} {}", Quoted(required.target()),
                  how);
    };
    if (required.absent() == (object != nullptr)) refuse(object ? "exists" : "does not exist");
    if (required.has_revision() && object->revision() != required.revision())
      refuse(fmt::format("is at revision {}, not {}", object->revision(), required.revision()));
    if (required.has_owner() && object->owner() != required.owner())
      refuse(fmt::format("has the owner {}, not {}", Quoted(object->owner()),
                         Quoted(required.owner())));
    if (required.has_inside() && object->inside() != required.inside())
      refuse(
          fmt::format("is inside {}, not {}", Quoted(object->inside()), Quoted(required.inside())));
  }

  void Apply(int index) {
    const v1::Edit& edit = logged_.batch.edits(index);
    effort_.Spend(1);
    if (edit.has_revise_surfaces()) return surfaces_.Revise(edit);
    if (edit.has_revise_galaxy()) return ReviseGalaxy(edit.revise_galaxy());
    const std::optional<SurfaceId> on = SplitSurfaceId(edit.target());
    if (!edit.has_create()) permissions_.HideIfOutside(on ? on->planet : edit.target());
    if (EditsTiles(edit)) return ApplyToTiles(edit, index);
    if (on) {
      surfaces_.Enter(on->planet, edit);
      surfaces_.CheckSuits(edit);
    }
    ApplyToObject(edit, index);
    if (on) surfaces_.FollowEdit(edit, index);
  }

  void ReviseGalaxy(const v1::GalaxyTables& tables) {
    if (targets_.galaxy_ledger().entries().size() + 1 >= kMaxGalaxyRevisions)
      throw Error(ErrorCode::kTooLarge, "a world has at most {} galaxy revisions",
                  kMaxGalaxyRevisions);
    plan_.writes.galaxy_revision = generated_.ReviseGalaxy(targets_.galaxy_ledger(), tables);
    plan_.resurfaced.all = true;
  }

  void ApplyToTiles(const v1::Edit& edit, int index) {
    surfaces_.Enter(edit.target(), edit);
    const Whereabouts where = surfaces_.Locate(edit.target(), TilesOf(edit));
    permissions_.CheckReach(edit.target(), where, /*whole=*/true);
    if (surfaces_.CheckOwners(*where.ground))
      permissions_.CheckClaims(where.position.value(), 0, "");
    if (edit.has_add()) plan_.sums.push_back(surfaces_.AddToTile(edit, logged_.author(), index));
    if (edit.has_set_tiles()) surfaces_.SetTiles(edit, logged_.author(), index);
    if (edit.has_restore()) surfaces_.RestoreTiles(edit, index);
    MarkActivity(where, /*is_new=*/true);
  }

  Whereabouts Locate(const v1::Object& object) {
    Whereabouts where = targets_.Locate(object);
    if (SplitSurfaceId(object.id())) where.ground->area = surfaces_.AreaOfPart(object.id());
    return where;
  }

  void ApplyToObject(const v1::Edit& edit, int index) {
    const std::string& id = edit.target();
    TouchedTarget& touched = targets_.LoadToEdit(id);
    Target& target = touched.target;
    const bool was_edited = target.edited.has_value();
    // The edit changes the object in place.
    const std::optional<v1::Object> before =
        target.edited ? Outline(*target.edited) : target.generated;
    Whereabouts where;
    if (before && !edit.has_create()) {
      where = Locate(*before);
      permissions_.CheckReach(id, where, /*whole=*/false);
      permissions_.CheckEdit(edit, target, generated_.Info().spawn());
      if (IsBody(*before) && !edit.has_restore() && !edit.add().has_undoes())
        placer_.LivingStar(before->star());
      if (!edit.set_owner().owner().empty() || edit.has_move() || edit.has_destroy() ||
          edit.has_reset())
        placer_.CheckTaking(*before);
    }
    // They are read first, while the star still gives them their old names and places.
    const bool carries = before && before->kind() == kStarKind && CarriesSystem(edit);
    const std::vector<std::string> members =
        carries ? targets_.Members(id) : std::vector<std::string>();
    std::vector<TouchedTarget*> loaded;
    loaded.reserve(members.size());
    for (const std::string& member : members) loaded.push_back(&targets_.touched().at(member));
    const bool ends_system = carries && !target.generated && !edit.has_rename() &&
                             !edit.has_move() &&
                             !HaveOneSystem(*target.Now(), edit.restore().object());
    const std::vector<std::string> doomed =
        edit.destroy().with_contents() ? placer_.Doomed(id) : std::vector<std::string>();

    const uint64_t sequence = logged_.first_sequence + index;
    if (const auto sum = ApplyEdit(generated_, edit, logged_.author(), sequence,
                                   placer_.Find(edit, before), target))
      plan_.sums.push_back(*sum);
    touched.named = true;
    targets_.Changed(id, index);
    const std::optional<v1::Object>& after = target.Now();

    const std::optional<v1::Object> none;
    for (size_t i = 0; i < members.size(); ++i) {
      if (IsBody(*loaded[i]->target.edited)) targets_.SpendOnSystem(after);
      if (FollowStar(targets_, ends_system ? none : after, sequence, loaded[i]->target))
        loaded[i]->last_edit = index;
    }
    if (ends_system) {
      EraseSurfaces(*before, index);
    } else if (carries && PositionOf(*before) != PositionOf(*after)) {
      // They stay as they are, but their owners' marks on the map of space move.
      for (const std::string& standing : targets_.OnGround(id)) targets_.Load(standing);
    }
    for (const std::string& inner : doomed) {
      targets_.Load(inner).target.edited.reset();
      targets_.Changed(inner, index);
    }
    if (before && IsPortable(*before) && !(after && IsPortable(*after))) {
      for (const std::string& inner : placer_.Spill(*before, sequence))
        targets_.Changed(inner, index);
    }

    const bool places = edit.has_create() || edit.has_move();
    if (after && (places || edit.has_reset() || edit.has_restore())) {
      where = Locate(*after);
      if (places && IsPortable(*after)) where.radius_ly = after->radius_ly();
      permissions_.CheckRegion(id, where);
      if (places) permissions_.CheckReach(id, where, /*whole=*/after->has_site());
      const bool returns =
          edit.has_reset() && MovesFreely(*after) && PositionOf(*before) != PositionOf(*after);
      if (edit.create().has_position() || edit.move().has_position() || returns)
        placer_.CheckInSpace(*after);
      if (SplitSurfaceId(id) && !IsGroundSiteId(id) && before->gone())
        placer_.Rebuilt(*where.ground, index);
    }
    MarkActivity(where, places || !was_edited || !before->inside().empty());
  }

  // Otherwise they would show on the planets of the next star to get this id.
  void EraseSurfaces(const v1::Object& star, int index) {
    for (const std::string& id : targets_.OnGround(star.id())) {
      v1::Object& object = *targets_.Load(id).target.edited;
      ClearWhereabouts(object);
      CopyPosition(star, object);
      object.set_revision(logged_.first_sequence + index);
      targets_.Changed(id, index);
    }
    surfaces_.Erase(star.id(), index);
    for (const std::string& id : targets_.Within(star.id())) {
      if (!SplitSurfaceId(id)) continue;
      targets_.Load(id).target.edited.reset();
      targets_.Changed(id, index);
    }
  }

  // With `is_new`, no edit may have been made there before.
  void MarkActivity(const Whereabouts& where, bool is_new) {
    std::vector<Mark>& marks = plan_.writes.marks;
    if (where.position) marks.push_back(Mark::At(*where.position));
    if (const auto& ground = where.ground)
      marks.push_back(Mark::At(ground->surface, ground->surface_width, ground->area));
    // A planet's pin pays for its star's cells.
    if (is_new && (where.position || where.ground) && paid_for_.insert(marks.back()).second)
      plan_.writes.tally_bytes += TallyBytes(marks.back());
  }

  const Generated& generated_;
  Sql& db_;
  const Actor& actor_;
  const LoggedBatch& logged_;
  Effort& effort_;
  BatchPlan plan_;
  std::set<Mark> paid_for_;
  Targets targets_{generated_, db_, effort_, surfaces_};
  const Permissions permissions_{actor_, targets_};
  SurfacePlanner surfaces_{
      generated_, db_, targets_, permissions_, plan_, effort_, logged_.first_sequence};
  Placer placer_{generated_, targets_, permissions_, surfaces_};
};

}  // namespace

BatchPlan PlanBatch(const Generated& generated, Sql& db, const Actor& actor,
                    const LoggedBatch& logged, Effort& effort) {
  return Planner(generated, db, actor, logged, effort).Plan();
}

}  // namespace farfield
