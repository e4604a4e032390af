#include "edits/validate.h"

#include <algorithm>
#include <cmath>

#include <fmt/format.h>
#include "core/text.h"
#include "edits/limits.h"
#include "edits/properties.h"
#include "edits/restore.h"
#include "generate/system/authored.h"
#include "text/spectral_grammar.h"
#include "wire/convert.h"
#include "wire/sites.h"
#include "wire/surfaces.h"
#include "wire/systems.h"

namespace farfield {
namespace {

// The ids that the server picks are "o" and a number, so these never collide with them.
constexpr std::string_view kChosenIdPrefix = "o-";
constexpr std::string_view kChosenIdCharacters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-_";

void CheckLabel(std::string_view what, std::string_view text, size_t max_bytes) {
  if (text.empty()) throw Error(ErrorCode::kInvalidArgument, "the {} is empty", what);
  CheckOptionalLabel(what, text, max_bytes);
}

void NormalizeValue(const std::string& key, v1::Property& value) {
  if (value.value_case() == v1::Property::VALUE_NOT_SET) {
    throw Error(ErrorCode::kInvalidArgument, "the property {} has no value", Quoted(key));
  }
  if (!v1::Visibility_IsValid(value.visibility())) {
    throw Error(ErrorCode::kInvalidArgument,
                "the property {} has a visibility that this server does not know", Quoted(key));
  }
  if (!std::isfinite(value.number())) {
    throw Error(ErrorCode::kInvalidArgument, "the property {} is {}, not a finite number",
                Quoted(key), value.number());
  }
  if (const size_t bytes = value.text().size() + value.data().size(); bytes > kMaxValueBytes) {
    throw Error(ErrorCode::kTooLarge, "the property {} is {} bytes long, and the limit is {}",
                Quoted(key), bytes, kMaxValueBytes);
  }
  if (!IsUtf8(value.text())) {
    throw Error(ErrorCode::kInvalidArgument, "the text of the property {} is not UTF-8",
                Quoted(key));
  }
  if (value.has_keeper() && value.visibility() != v1::VISIBILITY_OWNER) {
    throw Error(ErrorCode::kInvalidArgument,
                "the property {} has a keeper, which needs VISIBILITY_OWNER", Quoted(key));
  }
  CheckOptionalLabel("keeper", value.keeper(), kMaxPlayerBytes);
}

void NormalizeProperties(Properties& properties, bool restores = false) {
  for (auto& [key, held] : properties) {
    CheckLabel("property key", key, kMaxKeyBytes);
    NormalizeValue(key, held);
    if (!restores) held.clear_shadowed();
    if (held.shadowed().empty()) continue;
    for (v1::Property& value : *held.mutable_shadowed()) {
      NormalizeValue(key, value);
      value.clear_shadowed();
    }
    Restack(held);
  }
}

void NormalizeSetProperties(v1::SetProperties& change) {
  NormalizeProperties(*change.mutable_set());
  for (const std::string& key : change.clear()) {
    CheckLabel("property key", key, kMaxKeyBytes);
    if (change.set().contains(key)) {
      throw Error(ErrorCode::kInvalidArgument, "the property {} is both set and cleared",
                  Quoted(key));
    }
  }
}

void CheckOneTo(std::string_view what, uint32_t value, uint32_t max) {
  if (value < 1 || value > max) {
    throw Error(ErrorCode::kInvalidArgument, "{} is {}, and must be from 1 to {}", what, value,
                max);
  }
}

void NormalizeStar(const Generated& generated, v1::SetStar& star) {
  if (star.has_spectral_type()) {
    star.set_spectral_type(generated.TypicalStar(star.spectral_type()).spectral_type());
  }
  if (star.has_temperature_k()) CheckOneTo("temperature_k", star.temperature_k(), kMaxTemperatureK);
  if (star.has_star_count()) CheckOneTo("star_count", star.star_count(), kMaxStarCount);
  if (!std::isfinite(star.luminosity_solar()) || star.luminosity_solar() < 0) {
    throw Error(ErrorCode::kInvalidArgument,
                "luminosity_solar is {}, and must be finite and not negative",
                star.luminosity_solar());
  }
  if (star.has_population() && star.population() != "I" && star.population() != "II") {
    throw Error(ErrorCode::kInvalidArgument, R"(the population is {}, and must be "I" or "II")",
                Quoted(star.population()));
  }
}

void NormalizePosition(const v1::WorldInfo& world, v1::Position& text) {
  if (text.x().empty() || text.y().empty()) {
    throw Error(ErrorCode::kInvalidArgument, "the position needs an x and a y");
  }
  const Position position = PositionOf(text);
  CheckInWorld(world, position);
  // Boxes are half-open, so no query could ever find an object on the upper edge.
  if (std::ranges::max(position.axes) == ParseLy(world.limit_ly())) {
    throw Error(ErrorCode::kOutOfRange, "{} ly is on the edge of the world; objects lie below it",
                world.limit_ly());
  }
  if (world.dimensions() == 2 && position[2] != 0) {
    throw Error(ErrorCode::kInvalidArgument, "z is {}, and must be 0 in a flat world",
                FormatLy(position[2]));
  }
  SetPosition(position, text);
}

void NormalizeSite(const v1::WorldInfo& world, v1::Site& site) {
  if (site.planet() == "spawn") site.set_planet(world.spawn().planet());
  CheckOptionalLabel("site's planet", site.planet(), kMaxIdBytes);
  if (std::max(site.width(), site.height()) > kMaxSiteTiles) {
    throw Error(ErrorCode::kTooLarge, "a site is at most {} tiles each way, and this is {} x {}",
                kMaxSiteTiles, site.width(), site.height());
  }
  if (!site.facing().empty() && std::ranges::count(kFacings, site.facing()) == 0) {
    throw Error(ErrorCode::kInvalidArgument, "the facing {} is not one of {}",
                Quoted(site.facing()), fmt::join(kFacings, ", "));
  }
}

void CheckRadius(double radius_ly) {
  if (radius_ly >= 0 && radius_ly <= kMaxClaimLy) return;
  throw Error(radius_ly > 0 ? ErrorCode::kTooLarge : ErrorCode::kInvalidArgument,
              "radius_ly is {}, and must be from 0 to {}", radius_ly, kMaxClaimLy);
}

void CheckGuests(const google::protobuf::RepeatedPtrField<std::string>& guests) {
  if (guests.size() > kMaxGuests) {
    throw Error(ErrorCode::kTooLarge,
                "there are {} guests, and the limit is {}; name a group instead", guests.size(),
                kMaxGuests);
  }
  for (const std::string& guest : guests) CheckLabel("guest", guest, kMaxPlayerBytes);
}

// Of a Create or a Move.
void NormalizePlace(const v1::WorldInfo& world, auto& operation) {
  if (operation.has_position() + operation.has_orbit() + operation.has_site() +
          !operation.inside().empty() !=
      1)
    throw Error(ErrorCode::kInvalidArgument, "give one of a position, an orbit, a site and inside");
  CheckRadius(operation.radius_ly());
  if (operation.has_position()) return NormalizePosition(world, *operation.mutable_position());
  if (operation.radius_ly() > 0)
    throw Error(ErrorCode::kInvalidArgument, "a radius needs a position");
  if (operation.has_site()) return NormalizeSite(world, *operation.mutable_site());
  if (!operation.has_orbit()) return CheckLabel("container", operation.inside(), kMaxIdBytes);
  CheckLabel("orbit's parent", operation.orbit().parent(), kMaxIdBytes);
  CheckElements(ElementsOf(operation.orbit()));
}

void CheckElevation(std::string_view what, int value) {
  if (value >= -kMaxElevation && value <= kMaxElevation) return;
  throw Error(ErrorCode::kInvalidArgument, "{} is {}, and must be from {} to {}", what, value,
              -kMaxElevation, kMaxElevation);
}

void NormalizeAdd(v1::Add& add) {
  CheckLabel("property key", add.key(), kMaxKeyBytes);
  CheckOptionalLabel("player", add.undoes().player(), kMaxPlayerBytes);
  CheckOptionalLabel("keeper", add.undoes().keeper(), kMaxPlayerBytes);
  if (!v1::Visibility_IsValid(add.visibility()))
    throw Error(ErrorCode::kInvalidArgument,
                "the add has a visibility that this server does not know");
  if (add.has_min() && add.has_max() && add.min() > add.max())
    throw Error(ErrorCode::kInvalidArgument, "min is {}, which is above max, {}", add.min(),
                add.max());
  add.clear_sum();
}

void CheckRequirement(const v1::Requirement& required) {
  CheckLabel("required target", required.target(), kMaxIdBytes);
  CheckOptionalLabel("required owner", required.owner(), kMaxPlayerBytes);
  CheckOptionalLabel("required container", required.inside(), kMaxIdBytes);
  if (required.absent() &&
      (required.has_revision() || required.has_owner() || required.has_inside())) {
    throw Error(ErrorCode::kInvalidArgument,
                "{} is required to be absent, and so can have nothing else",
                Quoted(required.target()));
  }
}

// The rest of it is checked by making the system.
void CheckDesign(const v1::SystemDesign& design, bool suits) {
  if (!suits) {
    throw Error(ErrorCode::kInvalidArgument,
                "a design is for the kind \"star\", and takes the place of the field \"star\"");
  }
  CheckOneTo("the number of stars", design.stars_size(), kMaxStarCount);
  for (const v1::StarDesign& star : design.stars())
    CheckOptionalLabel("star's name", star.name(), kMaxNameBytes);
  for (const v1::BodyDesign& body : design.bodies())
    CheckOptionalLabel("body's name", body.name(), kMaxNameBytes);
}

void CheckChosenId(std::string_view id) {
  if (!id.starts_with(kChosenIdPrefix) || id == kChosenIdPrefix ||
      id.find_first_not_of(kChosenIdCharacters) != std::string_view::npos) {
    throw Error(ErrorCode::kInvalidArgument,
                R"({} cannot be a new object's id: leave it empty, or give "o-" and then letters, )"
                R"(digits, "-" and "_")",
                Quoted(id));
  }
}

void NormalizeCreate(const Generated& generated, v1::Create& create) {
  CheckLabel("kind", create.kind(), kMaxKindBytes);
  if (create.kind().find(',') != std::string::npos) {
    throw Error(ErrorCode::kInvalidArgument,
                "the kind {} has a comma, which filters take as \"or\"", Quoted(create.kind()));
  }
  CheckOptionalLabel("name", create.name(), kMaxNameBytes);
  CheckOptionalLabel("owner", create.owner(), kMaxPlayerBytes);
  CheckGuests(create.guests());
  NormalizeProperties(*create.mutable_properties());
  NormalizePlace(generated.Info(), create);
  if (create.has_design())
    return CheckDesign(create.design(), create.kind() == kStarKind && !create.has_star());
  if (create.kind() == kStarKind && !create.star().has_spectral_type()) {
    throw Error(ErrorCode::kInvalidArgument, "a new star needs a spectral type, such as G2V");
  }
  if (create.has_star()) NormalizeStar(generated, *create.mutable_star());
}

void NormalizeTiles(v1::SetTiles& change) {
  CheckOptionalLabel("ground", change.ground(), kMaxKindBytes);
  CheckOptionalLabel("cover", change.cover(), kMaxKindBytes);
  NormalizeSetProperties(*change.mutable_properties());
  if (change.properties().ByteSizeLong() == 0) change.clear_properties();
  CheckElevation("elevation", change.elevation());
  CheckElevation("raise", change.raise());
  if (change.ground().empty() && change.cover().empty() && !change.has_properties() &&
      !change.has_elevation() && change.raise() == 0 && !change.reset_elevation() &&
      !change.reset() && !change.reset_ground() && !change.reset_cover()) {
    throw Error(
        ErrorCode::kInvalidArgument,
        "say what to do with the tiles: ground, cover, elevation, raise, properties or reset");
  }
  if (change.width() == 1) change.clear_width();
  if (change.height() == 1) change.clear_height();
}

void NormalizeRestore(const Generated& generated, const std::string& id, v1::Restore& restore) {
  for (v1::Restore::Row& row : *restore.mutable_rows()) {
    if (restore.has_object() || row.tiles().empty())
      throw Error(ErrorCode::kInvalidArgument, "restore either an object, or rows that have tiles");
    for (v1::EditedTile& tile : *row.mutable_tiles()) {
      tile.clear_index();
      CheckElevation("elevation", tile.elevation());
      CheckElevation("raised", tile.raised());
      NormalizeProperties(*tile.mutable_properties(), /*restores=*/true);
    }
  }
  if (!restore.has_object()) return;
  v1::Object& object = *restore.mutable_object();
  object.set_id(id);
  object.clear_revision();
  CheckLabel("kind", object.kind(), kMaxKindBytes);
  CheckOptionalLabel("name", object.name(), kMaxNameBytes);
  CheckOptionalLabel("owner", object.owner(), kMaxPlayerBytes);
  CheckOptionalLabel("faction", object.faction(), kMaxIdBytes);
  NormalizeProperties(*object.mutable_properties(), /*restores=*/true);
  CheckGuests(object.guests());
  if (object.has_body()) CheckElements(ElementsOf(object.body()));
  if (object.has_design()) CheckDesign(object.design(), object.kind() == kStarKind);
  if (!IsCreatedId(id) && !MovesFreely(object)) return;
  v1::SetStar shine = ShineOf(object);
  NormalizeStar(generated, shine);
  CheckRadius(object.radius_ly());
  CheckOptionalLabel("container", object.inside(), kMaxIdBytes);
  if (object.has_body() + object.has_site() + !object.inside().empty() > 1)
    throw Error(ErrorCode::kInvalidArgument,
                "an object has at most one of a body, a site and inside");
  if (object.has_site()) return NormalizeSite(generated.Info(), *object.mutable_site());
  if (!object.inside().empty()) return;
  v1::Position position;
  CopyPosition(object, position);
  NormalizePosition(generated.Info(), position);
  CopyPosition(position, object);
}

// What is no type at all is left for validation to refuse.
void SpellOutType(auto& star) {
  if (const std::optional<SpectralReading> reading = ReadSpectralType(star.spectral_type()))
    star.set_spectral_type(reading->type);
}

void CheckRevising(const v1::EditBatch& batch) {
  for (const v1::Edit& edit : batch.edits()) {
    const std::string_view target = edit.has_revise_galaxy() ? kGalaxyTarget : kSurfacesTarget;
    if (IsRevision(edit) &&
        (edit.target() != target || batch.edits_size() > 1 || edit.has_expected_revision())) {
      throw Error(
          ErrorCode::kInvalidArgument,
          "revise_{0} must be alone in its batch, with the target \"{0}\" and no expected_revision",
          target);
    }
  }
}

void NormalizeEdit(const Generated& generated, v1::Edit& edit) {
  if (edit.create().kind() == kStarKind)
    CheckOptionalLabel("star's id", edit.target(), kMaxIdBytes - kMaxSuffixBytes);
  if (!edit.has_create() || !edit.target().empty()) {
    CheckLabel("target", edit.target(), kMaxIdBytes);
    if (edit.has_create()) CheckChosenId(edit.target());
  }
  switch (edit.operation_case()) {
    case v1::Edit::kRename:
      return CheckLabel("name", edit.rename().name(), kMaxNameBytes);
    case v1::Edit::kSetProperties:
      return NormalizeSetProperties(*edit.mutable_set_properties());
    case v1::Edit::kSetOwner:
      return CheckOptionalLabel("owner", edit.set_owner().owner(), kMaxPlayerBytes);
    case v1::Edit::kCreate:
      return NormalizeCreate(generated, *edit.mutable_create());
    case v1::Edit::kMove:
      return NormalizePlace(generated.Info(), *edit.mutable_move());
    case v1::Edit::kSetStar:
      return NormalizeStar(generated, *edit.mutable_set_star());
    case v1::Edit::kSetTiles:
      return NormalizeTiles(*edit.mutable_set_tiles());
    case v1::Edit::kSetFaction:
      return CheckOptionalLabel("faction", edit.set_faction().faction(), kMaxIdBytes);
    case v1::Edit::kAdd:
      return NormalizeAdd(*edit.mutable_add());
    case v1::Edit::kSetGuests:
      return CheckGuests(edit.set_guests().guests());
    case v1::Edit::kRestore:
      return NormalizeRestore(generated, edit.target(), *edit.mutable_restore());
    case v1::Edit::kReviseSurfaces:
    case v1::Edit::kReviseGalaxy:
    case v1::Edit::kDestroy:
    case v1::Edit::kReset:
      return;
    case v1::Edit::OPERATION_NOT_SET:
      throw Error(ErrorCode::kInvalidArgument, "the edit has no operation");
  }
}

}  // namespace

void CheckOptionalLabel(std::string_view what, std::string_view text, size_t max_bytes) {
  if (text.size() > max_bytes) {
    throw Error(ErrorCode::kTooLarge, "the {} is {} bytes long, and the limit is {}", what,
                text.size(), max_bytes);
  }
  if (!IsUtf8(text)) {
    throw Error(ErrorCode::kInvalidArgument, "the {} {} is not UTF-8", what, Quoted(text));
  }
  if (HasControlCharacter(text)) {
    throw Error(ErrorCode::kInvalidArgument, "the {} {} has a control character", what,
                Quoted(text));
  }
}

void ValidateAndNormalize(const Generated& generated, std::string_view author,
                          v1::EditBatch& batch) {
  CheckOptionalLabel("author", author, kMaxPlayerBytes);
  CheckOptionalLabel("player", batch.player(), kMaxPlayerBytes);
  CheckLabel("edit id", batch.edit_id(), kMaxEditIdBytes);
  if (batch.edits().empty()) throw Error(ErrorCode::kInvalidArgument, "the batch has no edits");
  if (const int count = batch.edits_size() + batch.require_size(); count > kMaxBatchEdits) {
    throw Error(ErrorCode::kTooLarge, "the batch has {} edits, and the limit is {}", count,
                kMaxBatchEdits);
  }
  const size_t bytes = batch.ByteSizeLong();
  if (bytes > kMaxBatchBytes) {
    throw Error(ErrorCode::kTooLarge, "the batch is {} bytes long, and the limit is {}", bytes,
                kMaxBatchBytes);
  }
  // Such a field may be a condition, without which the batch would do something else.
  batch.DiscardUnknownFields();
  if (batch.ByteSizeLong() != bytes)
    throw Error(ErrorCode::kUnsupported, "the batch has a field that this server does not know");
  CheckRevising(batch);
  std::ranges::for_each(batch.require(), CheckRequirement);
  for (int index = 0; index < batch.edits_size(); ++index) {
    Blaming(batch, index, [&] { NormalizeEdit(generated, *batch.mutable_edits(index)); });
  }
}

void SpellOut(const Actor& actor, v1::EditBatch& batch) {
  const v1::SentAs sent_as = !actor.admin             ? v1::SENT_AS_PLAYER
                             : batch.player().empty() ? v1::SENT_AS_UNSPECIFIED
                                                      : v1::SENT_AS_ADMIN_FOR_PLAYER;
  for (v1::Edit& edit : *batch.mutable_edits()) {
    const bool matters = edit.has_set_properties() || edit.has_set_owner() || edit.has_add() ||
                         !edit.create().properties().empty() || edit.set_tiles().has_properties();
    edit.set_sent_as(matters ? sent_as : v1::SENT_AS_UNSPECIFIED);
    if (edit.set_star().has_spectral_type()) SpellOutType(*edit.mutable_set_star());
    if (!edit.has_create()) continue;
    v1::Create& create = *edit.mutable_create();
    if (create.star().has_spectral_type()) SpellOutType(*create.mutable_star());
    for (int i = 0; i < create.design().stars_size(); ++i)
      SpellOutType(*create.mutable_design()->mutable_stars(i));
  }
}

Error BlameEdit(const v1::EditBatch& batch, int index, const Error& error) {
  if (batch.edits_size() == 1) return error;
  return {error.code(), "edits[{}]: {}", index, error.what()};
}

}  // namespace farfield
