#include "edits/rules.h"

#include "core/error.h"
#include "wire/convert.h"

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
  if ((edit.has_move() || edit.has_set_star()) && target.generated &&
      target.generated->kind() != kStarKind) {
    throw Error(ErrorCode::kInvalidArgument, "{} is a generated {}, which cannot {}",
                Quoted(edit.target()), target.generated->kind(),
                edit.has_move() ? "move" : "change how it shines");
  }
}

void Place(const v1::Position& position, v1::Object& object) {
  object.set_x(position.x());
  object.set_y(position.y());
  object.set_z(position.z());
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

void SetProperties(const v1::SetProperties& change, v1::Object& object) {
  auto& properties = *object.mutable_properties();
  for (const auto& [key, value] : change.set()) properties[key] = value;
  for (const std::string& key : change.clear()) properties.erase(key);
}

v1::Object Created(const Generated& generated, const std::string& id, const v1::Create& create) {
  v1::Object object;
  if (create.kind() == kStarKind) object = generated.TypicalStar(create.star().spectral_type());
  object.set_id(id);
  object.set_kind(create.kind());
  object.set_name(create.name());
  object.set_owner(create.owner());
  *object.mutable_properties() = create.properties();
  Place(create.position(), object);
  SetStar(create.star(), object);
  return object;
}

// The one place that decides which chunks show an edited object.
std::vector<Appearance> AppearancesOf(const v1::WorldInfo& world, const Target& target) {
  std::vector<Appearance> appearances;
  if (!target.edited->gone()) appearances.push_back({HomeChunk(world, *target.edited), false});
  if (target.generated) {
    const ChunkKey origin = HomeChunk(world, *target.generated);
    if (appearances.empty() || appearances[0].chunk != origin) {
      appearances.push_back({origin, true});
    }
  }
  return appearances;
}

}  // namespace

void ApplyEdit(const Generated& generated, const v1::Edit& edit, uint64_t sequence,
               Target& target) {
  CheckRevision(edit, target);
  CheckTargetSuits(edit, target);
  if (edit.has_reset() || (edit.has_destroy() && !target.generated)) {
    target.edited.reset();
    return;
  }
  if (!target.edited) {
    target.edited =
        edit.has_create() ? Created(generated, edit.target(), edit.create()) : *target.generated;
  }
  v1::Object& object = *target.edited;
  object.set_revision(sequence);
  switch (edit.operation_case()) {
    case v1::Edit::kRename:
      return object.set_name(edit.rename().name());
    case v1::Edit::kSetProperties:
      return SetProperties(edit.set_properties(), object);
    case v1::Edit::kSetOwner:
      return object.set_owner(edit.set_owner().owner());
    case v1::Edit::kDestroy:
      // Only a reset can follow, so nothing could read or clear these again.
      object.clear_properties();
      return object.set_gone(true);
    case v1::Edit::kMove:
      return Place(edit.move().position(), object);
    case v1::Edit::kSetStar:
      return SetStar(edit.set_star(), object);
    case v1::Edit::kCreate:
    case v1::Edit::kReset:
    case v1::Edit::OPERATION_NOT_SET:
      return;
  }
}

Listing ListingOf(const v1::WorldInfo& world, const Target& target) {
  if (!target.edited) return {};
  const bool named_by_edit = !target.generated || target.generated->name() != target.edited->name();
  return {.given_name = named_by_edit && !target.edited->gone() ? target.edited->name() : "",
          .appearances = AppearancesOf(world, target)};
}

}  // namespace farfield
