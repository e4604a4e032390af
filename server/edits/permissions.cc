#include "edits/permissions.h"

#include <algorithm>

#include "core/error.h"
#include "edits/validate.h"
#include "store/sql.h"
#include "wire/convert.h"

namespace farfield {
namespace {

void CheckOperation(const v1::Edit& edit) {
  if (edit.has_restore() || edit.has_revise_surfaces()) {
    throw Error(ErrorCode::kForbidden, "only an admin may {}",
                edit.has_restore() ? "restore a target" : "revise the surfaces");
  }
  for (const Properties* set : {&edit.set_properties().set(), &edit.create().properties(),
                                &edit.set_tiles().properties().set()}) {
    for (const auto& [key, value] : *set) {
      if (!IsBackend(value)) continue;
      throw Error(ErrorCode::kForbidden, "only an admin may make {} a backend property",
                  Quoted(key));
    }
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

void Permissions::CheckBatch(const Actor& actor, const v1::EditBatch& batch) {
  if (actor.region && batch.edits(0).has_revise_surfaces())
    throw Error(ErrorCode::kForbidden, "revising the surfaces reaches outside the token's region");
  if (actor.admin) return;
  if (!batch.player().empty() && batch.player() != actor.player)
    throw Error(ErrorCode::kForbidden, "only an admin may edit for another player");
  for (int index = 0; index < batch.edits_size(); ++index) {
    try {
      CheckOperation(batch.edits(index));
    } catch (const Error& error) {
      throw BlameEdit(batch, index, error);
    }
  }
}

void Permissions::CheckRegion(const std::optional<v1::Object>& located) const {
  if (!actor_.region || !located || actor_.region->Contains(PositionOf(*located))) return;
  throw Error(ErrorCode::kForbidden,
              "{} is, or would be, outside the token's region, which runs from {} to {}",
              Quoted(located->id()), FormatPosition(actor_.region->low),
              FormatPosition(actor_.region->high));
}

void Permissions::CheckOwner(std::string_view id) const {
  if (actor_.admin) return;
  for (std::string_view whole = id;; whole = whole.substr(0, whole.rfind('.'))) {
    if (const std::string owner = view_.owner(whole); !owner.empty()) {
      if (owner == actor_.player) return;
      throw Error(ErrorCode::kForbidden,
                  "{} belongs to {}; only its owner or an admin may change {}", Quoted(whole),
                  Quoted(owner), whole == id ? "it" : Quoted(id));
    }
    if (whole.find('.') == std::string_view::npos) return;
  }
}

void Permissions::CheckEdit(const v1::Edit& edit, const Target& target,
                            const v1::Spawn& spawn) const {
  if (actor_.admin || edit.has_create()) return;
  CheckOwner(edit.target());
  if (!Displaces(edit, target)) return;
  for (const v1::Object& part : view_.within(edit.target())) {
    if (part.gone() || part.owner().empty() || part.owner() == actor_.player) continue;
    throw Error(ErrorCode::kForbidden, "{} would take with it {}, which belongs to {}",
                Quoted(edit.target()), Quoted(part.id()), Quoted(part.owner()));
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
