#include "edits/permissions.h"

#include <algorithm>

#include <fmt/format.h>
#include "core/error.h"
#include "edits/limits.h"
#include "edits/validate.h"
#include "generate/system/system.h"
#include "store/sql.h"
#include "wire/convert.h"
#include "wire/sites.h"

namespace farfield {
namespace {

void CheckListed(const std::optional<Words>& listed, std::string_view what, std::string_view word) {
  if (listed && !listed->contains(word))
    throw Error(ErrorCode::kForbidden, "the token's {} do not include {}", what, Quoted(word));
}

void CheckOperation(const Actor& actor, const v1::Edit& edit) {
  const EditLimits& limits = actor.limits;
  if (limits.operations) {
    CheckListed(limits.operations, "operations",
                v1::Edit::descriptor()->FindFieldByNumber(edit.operation_case())->name());
    if (const std::string& owner = edit.create().owner();
        !owner.empty() && !actor.admin && !actor.Is(owner))
      CheckListed(limits.operations, "operations, to create for another,", "set_owner");
  }
  if (edit.has_restore() || IsRevision(edit) || edit.add().has_undoes()) {
    if (actor.admin && !limits.kinds && !limits.keys && !limits.reach) return;
    throw Error(ErrorCode::kForbidden, "only an admin{} may {}",
                actor.admin ? " with no kinds, keys or reach" : "",
                IsRevision(edit) ? "revise the " + edit.target() : "restore a target");
  }
  if (edit.has_create()) CheckListed(limits.kinds, "kinds", edit.create().kind());
  const auto check_key = [&](const std::string& key, v1::Visibility visibility) {
    CheckListed(limits.keys, "keys", key);
    if (visibility == v1::VISIBILITY_BACKEND && !actor.admin)
      throw Error(ErrorCode::kForbidden, "only an admin may make {} a backend property",
                  Quoted(key));
  };
  if (edit.has_add()) check_key(edit.add().key(), edit.add().visibility());
  for (const auto& [key, value] : edit.create().properties()) check_key(key, value.visibility());
  for (const v1::SetProperties* change : {&edit.set_properties(), &edit.set_tiles().properties()}) {
    for (const auto& [key, value] : change->set()) check_key(key, value.visibility());
    for (const std::string& key : change->clear()) check_key(key, v1::VISIBILITY_UNSPECIFIED);
  }
}

// Whether the edit takes the object away from where it is, and so all that is on it or round it.
bool Displaces(const v1::Edit& edit, const Target& target) {
  if (edit.has_destroy() || edit.has_move()) return true;
  if (!edit.has_reset() || !target.edited || target.edited->gone()) return false;
  if (!target.generated) return true;
  const v1::Object& now = *target.edited;
  const v1::Object& then = *target.generated;
  return now.x() != then.x() || now.y() != then.y() || now.z() != then.z() ||
         StableBytes(now.body()) != StableBytes(then.body());
}

}  // namespace

void Permissions::TakeOnPlayer(Actor& actor, v1::EditBatch& batch) {
  constexpr int kMostGroups = 64;
  if (!batch.as_player() && batch.groups().empty()) return;
  if (!actor.admin)
    throw Error(ErrorCode::kForbidden, "only an admin may send as_player or groups");
  if (!batch.as_player() || batch.player().empty())
    throw Error(ErrorCode::kInvalidArgument, "as_player needs a player, and groups need as_player");
  if (batch.groups_size() > kMostGroups)
    throw Error(ErrorCode::kTooLarge, "a batch may name at most {} groups", kMostGroups);
  actor.as_player = batch.player();
  actor.groups.clear();
  for (const std::string& group : batch.groups())
    actor.groups.insert(group.starts_with(kGroupPrefix) ? group
                                                        : std::string(kGroupPrefix) + group);
  batch.clear_as_player();
  batch.clear_groups();
}

void Permissions::CheckAuthor(const Actor& actor, const v1::EditBatch& batch) {
  if (!actor.admin && !batch.player().empty() && batch.player() != actor.player)
    throw Error(ErrorCode::kForbidden, "only an admin may edit for another player");
}

void Permissions::CheckBatch(const Actor& actor, const v1::EditBatch& batch) {
  if (actor.region && IsRevision(batch.edits(0)))
    throw Error(ErrorCode::kForbidden, "revising the {} reaches outside the token's region",
                batch.edits(0).target());
  for (int index = 0; index < batch.edits_size(); ++index) {
    Blaming(batch, index, [&] { CheckOperation(actor, batch.edits(index)); });
  }
}

bool Permissions::Sees(const std::optional<v1::Object>& object) const {
  if (!object || !actor_.region) return object.has_value();
  const std::optional<Position> position = targets_.Locate(*object).position;
  return position && actor_.region->Contains(*position);
}

void Permissions::HideIfOutside(std::string_view id) const {
  if (actor_.region && !Sees(targets_.Now(id)))
    throw Error(ErrorCode::kNotFound, "no object has the id {}", Quoted(id));
}

void Permissions::CheckRegion(std::string_view id, const Whereabouts& where) const {
  if (!actor_.region || !where.position) return;
  if (HoldsSphere(*actor_.region, *where.position, where.radius_ly)) return;
  throw Error(ErrorCode::kForbidden,
              "{} is, or would be, outside the token's region, which runs from {} to {}",
              Quoted(id), FormatPosition(actor_.region->low), FormatPosition(actor_.region->high));
}

void Permissions::CheckReach(std::string_view id, const Whereabouts& where, bool whole) const {
  if (!has_reach()) return;
  const auto& [ly, tiles] = *actor_.limits.reach;
  const Standpoint& from = actor_.standpoint;
  if (!from.position && from.planet.empty()) {
    throw Error(ErrorCode::kForbidden, "the token has a reach{}",
                from.of_avatar ? " and a speed, so its edits need a published avatar"
                               : ", so its edits need a view on the same connection");
  }
  if (const auto& ground = where.ground) {
    if (ground->planet != from.planet) {
      throw Error(ErrorCode::kForbidden, "the token has a reach, and the view has not landed on {}",
                  Quoted(ground->planet));
    }
    const auto [nearest, farthest] =
        DistancesTo(ground->area, MakeTile(from.x, from.y), ground->surface_width);
    if ((whole ? farthest : nearest) <= tiles) return;
    throw Error(ErrorCode::kForbidden,
                "that is {:.1f} tiles from the view, and the token's reach is {}",
                whole ? farthest : nearest, tiles);
  }
  // One who has landed is at that planet's star, whatever else their view shows.
  const std::optional<Position> at =
      from.planet.empty() ? from.position : targets_.PositionOfStar(SplitBodyId(from.planet).star);
  if (at && where.position && Length(*where.position - *at) + where.radius_ly <= ly) return;
  throw Error(ErrorCode::kForbidden,
              "{} is, or would be, beyond the token's reach of {} ly from the view", Quoted(id),
              ly);
}

const v1::Object* Permissions::Owned(std::string_view id) const {
  for (int depth = 0; depth <= kMaxNesting;) {
    const v1::Object& object = targets_.Peek(id);
    if (!object.owner().empty()) return &object;
    if (!object.inside().empty()) {
      id = object.inside();
      ++depth;
    } else if (const size_t dot = id.rfind('.'); dot != std::string_view::npos) {
      id = id.substr(0, dot);
    } else {
      break;
    }
  }
  return nullptr;
}

void Permissions::CheckOwner(std::string_view id) const {
  const v1::Object* owned = above_owners() ? nullptr : Owned(id);
  if (!owned || actor_.Is(owned->owner())) return;
  throw Error(ErrorCode::kForbidden, "{} belongs to {}; only its owner or an admin may change {}",
              Quoted(owned->id()), Quoted(owned->owner()), owned->id() == id ? "it" : Quoted(id));
}

bool Permissions::CheckLeave(std::string_view id) const {
  const v1::Object* owned = above_owners() ? nullptr : Owned(id);
  if (!owned) return false;
  if (actor_.Is(owned->owner()) ||
      std::ranges::any_of(owned->guests(),
                          [&](const std::string& guest) { return actor_.Is(guest); }))
    return true;
  throw Error(ErrorCode::kForbidden,
              "{} belongs to {}; only its owner, its guests or an admin may paint, build or put "
              "things there",
              Quoted(owned->id()), Quoted(owned->owner()));
}

void Permissions::CheckClaims(const Position& centre, double radius_ly,
                              std::string_view except) const {
  if (above_owners()) return;
  std::multimap<double, std::string> by_radius;
  for (const std::string& id : targets_.Meeting(ExtentsOf(centre, radius_ly), Extent::kOwned)) {
    const v1::Object& claim = targets_.Peek(id);
    if (id != except && Length(PositionOf(claim) - centre) < claim.radius_ly() + radius_ly)
      by_radius.emplace(claim.radius_ly(), id);
  }
  for (const auto& [claimed_ly, id] : by_radius) {
    CheckLeave(id);
    // Inside one claim, the larger ones round it have no say.
    if (Length(PositionOf(targets_.Peek(id)) - centre) + radius_ly <= claimed_ly) return;
  }
}

void Permissions::CheckKind(std::string_view kind) const {
  CheckListed(actor_.limits.kinds, "kinds", kind);
}

void Permissions::CheckWipe(const Properties& properties) const {
  if (!actor_.limits.keys) return;
  for (const auto& [key, held] : properties) {
    if (actor_.limits.keys->contains(key) || (IsBackend(held) && held.shadowed().empty())) continue;
    throw Error(ErrorCode::kForbidden,
                "that would clear a property that is not among the token's keys");
  }
}

void Permissions::CheckEdit(const v1::Edit& edit, const Target& target,
                            const v1::Spawn& spawn) const {
  if (edit.has_create()) return;
  CheckKind(target.Now()->kind());
  if (edit.has_reset() || edit.has_destroy()) CheckWipe(target.Now()->properties());
  if (above_owners()) return;
  // A container's owner may put out whatever is in it.
  if (const std::string& container = target.Now()->inside();
      edit.has_move() && !container.empty()) {
    if (const v1::Object* owned = Owned(container); owned && actor_.Is(owned->owner())) return;
  }
  CheckOwner(edit.target());
  if (IsPortable(*target.Now()) || !Displaces(edit, target)) return;
  for (const std::string& id : targets_.Within(edit.target())) {
    const v1::Object& part = targets_.Peek(id);
    if (part.gone() || part.owner().empty() || actor_.Is(part.owner())) continue;
    throw Error(ErrorCode::kForbidden, "{} would take with it {}, which belongs to {}",
                Quoted(edit.target()), Quoted(id), Quoted(part.owner()));
  }
  // Its star, its planet, and the planet of a spawn that is on a moon.
  if (edit.target() == spawn.star() || (spawn.planet() + '.').starts_with(edit.target() + '.')) {
    throw Error(ErrorCode::kForbidden,
                "new players start at {}, so only an admin may destroy or move it",
                Quoted(edit.target()));
  }
}

void Permissions::CheckLoss(std::string_view id, bool lost) const {
  if (lost && !actor_.admin)
    throw Error(ErrorCode::kForbidden, "only an admin may remove {}", Quoted(id));
}

void Permissions::CheckStoredBytes(int64_t before, int64_t after) const {
  if (actor_.admin || actor_.max_stored_bytes == 0 || after <= before ||
      static_cast<uint64_t>(after) <= actor_.max_stored_bytes)
    return;
  throw Error(ErrorCode::kTooLarge,
              "the edits of {} would keep {} bytes stored, and the limit for a player is {}; reset "
              "or clear something first",
              Quoted(actor_.player), after, actor_.max_stored_bytes);
}

}  // namespace farfield
