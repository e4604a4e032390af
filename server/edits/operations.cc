#include "edits/operations.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/error.h"
#include "edits/bodies.h"
#include "edits/properties.h"
#include "edits/restore.h"
#include "wire/convert.h"
#include "wire/sites.h"
#include "wire/surfaces.h"
#include "wire/systems.h"

namespace farfield {
namespace {

void CheckRevision(const v1::Edit& edit, const Target& target) {
  const uint64_t revision = target.edited ? target.edited->revision() : 0;
  if (edit.has_expected_revision() && edit.expected_revision() != revision) {
    throw Error(ErrorCode::kConflict, "{} is at revision {}, not the expected {}",
                Quoted(edit.target()), revision, edit.expected_revision());
  }
}

void CheckTargetSuits(const v1::Edit& edit, const Target& target) {
  const bool exists = target.generated || target.edited;
  if (edit.has_create() && exists) {
    throw Error(ErrorCode::kConflict, "{} exists already", Quoted(edit.target()));
  }
  if (!edit.has_create() && !exists) {
    throw Error(ErrorCode::kNotFound, "no object has the id {}", Quoted(edit.target()));
  }
  if (target.edited && target.edited->gone() && !edit.has_reset()) {
    throw Error(ErrorCode::kConflict, "{} is destroyed; only a reset brings it back",
                Quoted(edit.target()));
  }
  if (edit.has_set_faction() &&
      (!SplitSurfaceId(edit.target()) || target.Now()->kind() != kDistrictKind))
    throw Error(ErrorCode::kInvalidArgument, "{} is not a district", Quoted(edit.target()));
  if (target.generated && IsBody(*target.generated)) return CheckBodySuits(edit, *target.generated);
  if (target.generated && IsSpaceSiteId(edit.target()) && edit.has_move()) {
    if (edit.move().has_position()) return;
    throw Error(ErrorCode::kInvalidArgument,
                "{} is a site in space, which can move only to a position", Quoted(edit.target()));
  }
  if ((edit.has_move() || edit.has_set_star()) && target.generated &&
      target.generated->kind() != kStarKind) {
    throw Error(ErrorCode::kInvalidArgument, "{} is a generated {}, which cannot {}",
                Quoted(edit.target()), target.generated->kind(),
                edit.has_move() ? "move" : "change how it shines");
  }
}

// From a Create or a Move.
void Place(const auto& operation, const Destination& destination, double radius_ly,
           v1::Object& object) {
  if (SetDown(destination, object)) return;
  if (radius_ly > 0 && !IsPortable(object))
    throw Error(ErrorCode::kInvalidArgument, "a {} cannot have a radius", object.kind());
  if (IsPortable(object)) ClearWhereabouts(object);
  if (operation.has_orbit())
    return PutInOrbit(operation.orbit(), destination.parent.value(), object);
  CopyPosition(operation.position(), object);
  object.set_radius_ly(radius_ly);
}

void SetStar(const v1::SetStar& star, v1::Object& object) {
  if (object.kind() != kStarKind && (star.has_spectral_type() || star.has_temperature_k() ||
                                     star.has_population() || star.has_star_count())) {
    throw Error(ErrorCode::kInvalidArgument,
                "an object of the kind {} may have a luminosity, but no other field of a star",
                Quoted(object.kind()));
  }
  if (star.has_spectral_type()) object.set_spectral_type(star.spectral_type());
  if (star.has_temperature_k()) object.set_temperature_k(star.temperature_k());
  if (star.has_luminosity_solar()) object.set_luminosity_solar(star.luminosity_solar());
  if (star.has_population()) object.set_population(star.population());
  if (star.has_star_count()) object.set_star_count(star.star_count());
}

v1::Object DesignedStar(const Generated& generated, const v1::SystemDesign& design) {
  const v1::StarDesign& primary = design.stars(0);
  v1::Object star = generated.TypicalStar(primary.spectral_type());
  if (primary.has_temperature_k())
    star.set_temperature_k(static_cast<uint32_t>(std::lround(primary.temperature_k())));
  if (primary.has_luminosity_solar()) star.set_luminosity_solar(primary.luminosity_solar());
  if (design.metallicity() <= kPopulationTwoMetallicity) star.set_population("II");
  star.set_star_count(design.stars_size() + design.generate_companions());
  *star.mutable_design() = design;
  return star;
}

v1::Object Created(const Generated& generated, const std::string& id, const v1::Create& create,
                   const Destination& destination) {
  v1::Object object;
  if (create.has_design()) {
    object = DesignedStar(generated, create.design());
  } else if (create.kind() == kStarKind) {
    object = generated.TypicalStar(create.star().spectral_type());
  }
  object.set_id(id);
  object.set_kind(create.kind());
  object.set_name(create.name());
  object.set_owner(create.owner());
  *object.mutable_guests() = create.guests();
  Place(create, destination, create.radius_ly(), object);
  SetStar(create.star(), object);
  // Only making the system shows that its design works.
  if (create.has_design()) generated.FindBody(object, "");
  return object;
}

// Backend properties outlive it, unless the object ceases to exist.
void Reset(uint64_t sequence, Target& target) {
  std::optional<v1::Object> before = std::exchange(target.edited, std::nullopt);
  if (!target.generated || !before) return;
  Properties& kept = *before->mutable_properties();
  KeepBackend(kept);
  Properties shown = target.generated->properties();
  for (auto entry = shown.begin(); entry != shown.end();)
    entry = IsBackend(entry->second) ? shown.erase(entry) : std::next(entry);
  AddMissing(shown, kept);
  v1::Object object = *target.generated;
  object.mutable_properties()->swap(kept);
  if (StableBytes(object) == StableBytes(*target.generated)) return;
  object.set_revision(sequence);
  target.edited = std::move(object);
}

void Restore(const Generated& generated, const v1::Edit& edit, uint64_t sequence,
             const Destination& destination, Target& target) {
  if (!edit.restore().has_object()) {
    if (!target.Now() && !IsCreatedId(edit.target()))
      throw Error(ErrorCode::kNotFound, "no object has the id {}", Quoted(edit.target()));
    return target.edited.reset();
  }
  target.edited = Restored(generated, edit.restore().object(), destination, target);
  target.edited->set_revision(sequence);
}

// The one place that decides which chunks show an edited object.
std::vector<Appearance> AppearancesOf(const v1::WorldInfo& world, const Target& target) {
  const v1::Object& edited = *target.edited;
  // Even a destroyed body shows whole, since its orbit still carries what went round it.
  if (IsBody(edited)) return {{SystemChunk(world, edited).value(), false}};
  if (!edited.inside().empty()) return {{ContentsChunk(edited.inside()), false}};
  std::vector<Appearance> appearances;
  if (edited.has_place()) {
    const v1::SurfacePlace& place = edited.place();
    for (const ChunkKey& chunk :
         ChunksOf(place.surface(), static_cast<int>(place.surface_width()), AreaOf(edited)))
      appearances.push_back({chunk, false});
    return appearances;
  }
  const auto add = [&](const v1::Object& object, bool gone) {
    for (const auto& chunk :
         {std::optional(HomeChunk(world, object)), SystemChunk(world, object)}) {
      if (chunk && std::ranges::count(appearances, *chunk, &Appearance::chunk) == 0)
        appearances.push_back({*chunk, gone});
    }
  };
  if (!edited.gone()) add(edited, false);
  if (target.generated) add(*target.generated, true);
  return appearances;
}

void Change(const Generated& generated, const v1::Edit& edit, const PropertyWriter& writer,
            uint64_t sequence, const Destination& destination, Target& target) {
  if (edit.has_restore()) return Restore(generated, edit, sequence, destination, target);
  CheckTargetSuits(edit, target);
  if (edit.has_reset() || (edit.has_destroy() && !target.generated)) return Reset(sequence, target);
  if (!target.edited) {
    target.edited = edit.has_create()
                        ? Created(generated, edit.target(), edit.create(), destination)
                        : *target.generated;
  }
  v1::Object& object = *target.edited;
  object.set_revision(sequence);
  switch (edit.operation_case()) {
    case v1::Edit::kCreate: {
      v1::SetProperties first;
      *first.mutable_set() = edit.create().properties();
      return SetProperties(first, writer, object.owner(), *object.mutable_properties());
    }
    case v1::Edit::kRename:
      return object.set_name(edit.rename().name());
    case v1::Edit::kSetProperties:
      return SetProperties(edit.set_properties(), writer, object.owner(),
                           *object.mutable_properties());
    case v1::Edit::kSetOwner:
      return SetOwner(edit.set_owner().owner(), writer, object);
    case v1::Edit::kDestroy:
      // Only a reset can follow, which would take these away.
      KeepBackend(*object.mutable_properties());
      return object.set_gone(true);
    case v1::Edit::kMove:
      return Place(edit.move(), destination,
                   edit.move().has_radius_ly() ? edit.move().radius_ly() : object.radius_ly(),
                   object);
    case v1::Edit::kSetGuests:
      return object.mutable_guests()->CopyFrom(edit.set_guests().guests());
    case v1::Edit::kSetStar:
      if (IsBody(object)) return SetShine(edit.set_star(), *object.mutable_body());
      // So that a created star keeps the planets that it has.
      if (!target.generated && object.kind() == kStarKind && !object.has_design()) {
        v1::SystemDesign design = DesignOfStar(object);
        *object.mutable_design() = std::move(design);
      }
      return SetStar(edit.set_star(), object);
    case v1::Edit::kSetFaction:
      return object.set_faction(edit.set_faction().faction());
    case v1::Edit::kAdd:
    case v1::Edit::kReset:
    case v1::Edit::kRestore:
    case v1::Edit::kSetTiles:
    case v1::Edit::kReviseSurfaces:
    case v1::Edit::kReviseGalaxy:
    case v1::Edit::OPERATION_NOT_SET:
      return;
  }
}

}  // namespace

void ClearWhereabouts(v1::Object& object) {
  object.clear_x();
  object.clear_y();
  object.clear_z();
  object.clear_radius_ly();
  object.clear_star();
  object.clear_body();
  object.clear_site();
  object.clear_place();
  object.clear_inside();
}

bool SetDown(const Destination& destination, v1::Object& object) {
  if (!destination.ground && destination.container.empty()) return false;
  if (!IsPortable(object)) {
    throw Error(ErrorCode::kInvalidArgument,
                "{} is a {}: only objects of a game's own kinds go on the ground or into others",
                Quoted(object.id()), object.kind());
  }
  ClearWhereabouts(object);
  object.set_inside(destination.container);
  if (destination.ground)
    std::tie(*object.mutable_site(), *object.mutable_place()) = *destination.ground;
  return true;
}

std::optional<int64_t> ApplyEdit(const Generated& generated, const v1::Edit& edit,
                                 std::string_view author, uint64_t sequence,
                                 const Destination& destination, Target& target) {
  CheckRevision(edit, target);
  const PropertyWriter writer{author, edit.sent_as()};
  Change(generated, edit, writer, sequence, destination, target);
  if (!edit.has_add()) return std::nullopt;
  return AddTo(edit.add(), writer, target.edited->owner(), *target.edited->mutable_properties());
}

Listing ListingOf(const v1::WorldInfo& world, const Target& target) {
  if (!target.edited) return {};
  const v1::Object& object = *target.edited;
  Listing listing{.star = object.star(), .appearances = AppearancesOf(world, target)};
  std::vector<std::string>& names = listing.given_names;
  if (!object.gone() && (!target.generated || target.generated->name() != object.name()))
    names.push_back(object.name());
  for (const v1::StarDesign& star : object.design().stars()) names.push_back(star.name());
  for (const v1::BodyDesign& body : object.design().bodies()) names.push_back(body.name());
  std::erase(names, "");
  listing.kind = KindOfGame(object);
  listing.indexes = IndexRows(object);
  return listing;
}

}  // namespace farfield
