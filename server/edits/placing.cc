#include "edits/placing.h"

#include <algorithm>

#include "edits/limits.h"
#include "edits/properties.h"
#include "wire/sites.h"
#include "wire/systems.h"

namespace farfield {
namespace {

struct GivenPlace {
  // Each is empty or null if it is not given.
  const std::string& parent;
  const v1::Site* site;
  const std::string& container;
};

GivenPlace PlaceIn(const v1::Edit& edit) {
  const auto of = [](const auto& operation, const std::string& parent) {
    return GivenPlace{parent, operation.has_site() ? &operation.site() : nullptr,
                      operation.inside()};
  };
  if (edit.has_restore() && IsCreatedId(edit.target()))
    return of(edit.restore().object(), edit.restore().object().body().parent());
  return edit.has_create() ? of(edit.create(), edit.create().orbit().parent())
                           : of(edit.move(), edit.move().orbit().parent());
}

std::vector<Extent> ExtentsOn(const Whereabouts::Ground& ground) {
  return ExtentsOf(ground.surface, ground.surface_width, ground.area);
}

}  // namespace

Destination Placer::Find(const v1::Edit& edit, const std::optional<v1::Object>& now) {
  const auto [parent, site, container] = PlaceIn(edit);
  if (site)
    return {.ground = Ground(edit, *site, now && edit.has_move() ? now->site() : v1::Site())};
  if (!container.empty()) {
    CheckContainer(edit.target(), container, !now);
    return {.container = container};
  }
  if (parent.empty()) return {};
  const bool arrives = !now || now->body().parent() != parent;
  if (arrives) permissions_.HideIfOutside(parent);
  // Otherwise anyone could pin a star in place, by leaving something of their own beside it.
  const bool is_nobodys = arrives && !permissions_.CheckLeave(parent);
  Destination destination{Parent(parent)};
  if (is_nobodys) permissions_.CheckClaims(PositionOf(*destination.parent), 0, edit.target());
  return destination;
}

const v1::Object& Placer::LivingStar(std::string_view id) {
  const std::optional<v1::Object>& star = targets_.Now(id);
  if (star->gone()) {
    throw Error(ErrorCode::kConflict,
                "the star {} is destroyed, and its system with it; only a reset brings it back",
                Quoted(id));
  }
  return *star;
}

std::optional<v1::Object> Placer::Parent(const std::string& id) {
  const std::optional<v1::Object>& parent = targets_.Now(id);
  if (!parent) throw Error(ErrorCode::kNotFound, "no body has the id {}", Quoted(id));
  targets_.SpendOnSystem(parent);
  if (parent->kind() == kStarKind) return generated_.FindBody(LivingStar(id), "");
  if (!IsBody(*parent) || IsSiteId(id)) {
    throw Error(ErrorCode::kInvalidArgument,
                "{} is not a star or one of its bodies, so nothing can orbit it", Quoted(id));
  }
  LivingStar(parent->star());
  return parent;
}

std::pair<v1::Site, v1::SurfacePlace> Placer::Ground(const v1::Edit& edit, const v1::Site& given,
                                                     const v1::Site& before) {
  v1::Site site;
  site.set_width(1);
  site.set_height(1);
  site.set_facing("south");
  site.MergeFrom(before);
  site.MergeFrom(given);
  if (!site.takes_no_room()) site.clear_takes_no_room();
  if (site.planet().empty())
    throw Error(ErrorCode::kInvalidArgument, "the site needs a planet: its id, or \"spawn\"");
  permissions_.HideIfOutside(site.planet());
  surfaces_.Enter(site.planet(), edit);
  const auto [star, ground, radius_ly] =
      surfaces_.Locate(site.planet(), MakeArea(site.x(), site.y(), static_cast<int>(site.width()),
                                               static_cast<int>(site.height())));
  // A claim that moves needs no leave for the ground that it has already.
  const bool keeps = before.takes_no_room() && site.takes_no_room() &&
                     before.planet() == site.planet() &&
                     !targets_.Peek(edit.target()).owner().empty();
  const v1::Area held = keeps ? AreaOf(targets_.Peek(edit.target())) : v1::Area();
  if (surfaces_.CheckOwners(*ground, held))
    permissions_.CheckClaims(star.value(), 0, edit.target());
  site.set_x(ground->area.x());
  site.set_y(ground->area.y());
  v1::SurfacePlace place;
  place.set_surface(ground->surface);
  place.set_surface_width(ground->surface_width);
  return {std::move(site), std::move(place)};
}

void Placer::CheckContainer(const std::string& id, const std::string& container, bool is_new) {
  permissions_.HideIfOutside(container);
  const v1::Object* outer = &targets_.Peek(container);
  if (!IsPortable(*outer)) {
    if (IsCreatedId(container) && outer->id().empty())
      throw Error(ErrorCode::kNotFound, "no object has the id {}", Quoted(container));
    throw Error(ErrorCode::kInvalidArgument,
                "{} can hold nothing: a container is a created object that is no star",
                Quoted(container));
  }
  if (!permissions_.CheckLeave(container)) CheckTaking(*outer);
  int room = kMaxNesting - 1;
  for (; outer->id() != id && !outer->inside().empty() && room >= 0; --room)
    outer = &targets_.Peek(outer->inside());
  if (outer->id() == id) throw Error(ErrorCode::kConflict, "{} would be inside itself", Quoted(id));
  if (room < 0 || (!is_new && Depth(id, room) > room)) {
    throw Error(ErrorCode::kTooLarge, "that would nest containers more than {} deep", kMaxNesting);
  }
}

int Placer::Depth(const std::string& id, int most) {
  int depth = 0;
  for (const std::string& inner : targets_.Contents(id)) {
    depth = std::max(depth, 1 + (most == 0 ? 0 : Depth(inner, most - 1)));
    if (depth > most) break;
  }
  return depth;
}

void Placer::CheckTaking(const v1::Object& object) {
  if (permissions_.above_owners() || permissions_.Owned(object.id())) return;
  if (!object.inside().empty()) return CheckTaking(targets_.Peek(object.inside()));
  auto [position, ground, radius_ly] = targets_.Locate(object);
  if (ground && object.has_site()) {
    surfaces_.Look(ground->planet);
    if (!surfaces_.CheckOwners(*ground)) return;
  } else if (ground) {
    // Others may own buildings in a settlement, as they may in one that has an owner.
    ground->area = surfaces_.AreaOfPart(object.id());
    for (const std::string& id : targets_.Meeting(ExtentsOn(*ground), Extent::kOwned)) {
      if (targets_.Peek(id).site().takes_no_room()) permissions_.CheckLeave(id);
    }
  }
  permissions_.CheckClaims(position.value(), IsPortable(object) ? object.radius_ly() : 0,
                           object.id());
}

void Placer::CheckInSpace(const v1::Object& object) const {
  permissions_.CheckClaims(PositionOf(object), object.owner().empty() ? 0 : object.radius_ly(),
                           object.id());
}

std::vector<std::string> Placer::Doomed(const std::string& container) {
  std::vector<std::string> ids = targets_.Contents(container);
  for (size_t i = 0; i < ids.size(); ++i) {
    permissions_.CheckOwner(ids[i]);
    permissions_.CheckKind(targets_.Peek(ids[i]).kind());
    permissions_.CheckWipe(targets_.Now(ids[i])->properties());
    std::ranges::move(targets_.Contents(ids[i]), std::back_inserter(ids));
  }
  return ids;
}

std::vector<std::string> Placer::Spill(const v1::Object& container, uint64_t sequence) {
  std::vector<std::string> ids = targets_.Contents(container.id());
  for (const std::string& id : ids) {
    v1::Object& object = *targets_.Load(id).target.edited;
    object.set_revision(sequence);
    if (object.owner().empty() && !container.owner().empty())
      SetOwner(container.owner(), {container.owner(), v1::SENT_AS_PLAYER}, object);
    object.set_inside(container.inside());
    CopyPosition(container, object);
    object.set_star(container.star());
    if (container.has_body()) (*object.mutable_body() = container.body()).set_kind(object.kind());
    if (!container.has_site()) continue;
    *object.mutable_place() = container.place();
    v1::Site& site = *object.mutable_site() = container.site();
    site.set_x(EastOf({}, site.x() + site.width() / 2,
                      static_cast<int>(container.place().surface_width())));
    site.set_y(site.y() + static_cast<int>(site.height() / 2));
    site.set_width(1);
    site.set_height(1);
    site.set_takes_no_room(true);
  }
  return ids;
}

std::map<std::string, int> Placer::Crowded() {
  std::map<std::string, int> ids;
  for (const auto& [ground, index] : rebuilt_) {
    for (const std::string& id : targets_.Meeting(ExtentsOn(ground), Extent::kTakesRoom))
      ids[id] = index;
  }
  for (const auto& [id, touched] : targets_.touched()) {
    const std::optional<v1::Object>& object = touched.target.edited;
    if (!object || !object->has_site() || object->site().takes_no_room()) continue;
    const std::optional<v1::Object>& before = touched.outline_before;
    if (!before || before->place().surface() != object->place().surface() ||
        StableBytes(before->site()) != StableBytes(object->site()))
      ids[id] = touched.last_edit;
  }
  return ids;
}

void Placer::CheckRoom(const std::string& id) {
  const Whereabouts::Ground ground = targets_.Locate(targets_.Peek(id)).ground.value();
  std::set<std::string> others = targets_.Meeting(ExtentsOn(ground), Extent::kTakesRoom);
  others.erase(id);
  if (others.empty()) {
    for (std::string& building : surfaces_.StandingIn(ground)) others.insert(std::move(building));
  }
  if (others.empty()) return;
  throw Error(ErrorCode::kConflict, "{} at {},{} would overlap {}, and both take room", Quoted(id),
              ground.area.x(), ground.area.y(), Quoted(*others.begin()));
}

}  // namespace farfield
