#include "history/past_states.h"

#include "edits/properties.h"
#include "edits/restore.h"
#include "store/tables.h"
#include "wire/systems.h"

namespace farfield {

std::string ContentOf(v1::Object object) {
  object.clear_id();
  object.clear_revision();
  return StableBytes(object);
}

std::string ContentOf(v1::EditedTile tile) {
  tile.clear_index();
  tile.clear_revision();
  tile.clear_razed();
  return StableBytes(tile);
}

const ObjectStates::Unedited& ObjectStates::unedited() const {
  if (unedited_) return *unedited_;
  unedited_ = find_unedited_();
  if (unedited_->now) TakeGifts(gifts_, *unedited_->now);
  if (unedited_->afterwards) TakeGifts(gifts_, *unedited_->afterwards);
  return *unedited_;
}

std::string ObjectStates::Before(uint64_t sequence) const {
  const auto row =
      db_.Query("SELECT state FROM past_objects WHERE sequence = ? AND id = ?", sequence, id_);
  return row->Next() ? row->Text(0) : "";
}

std::optional<Fields> ObjectStates::Split(const std::string& state) const {
  if (state.empty() && !unedited().now) return std::nullopt;
  auto object = Parsed<v1::Object>(db_, state.empty() ? ContentOf(*unedited().now) : state);
  TakeGifts(gifts_, object);
  return FieldsOf(std::move(object));
}

std::string ObjectStates::Join(const Fields& fields) const {
  auto object = Parsed<v1::Object>(db_, Joined(fields));
  *object.mutable_properties() = ByKey(object.properties());
  const auto& [now, afterwards] = unedited();
  if (!now || !afterwards) return ContentOf(object);
  // A body's place, and a name that nobody gave, follow its star.
  if (object.name() == now->name()) object.set_name(afterwards->name());
  if (!object.star().empty()) CopyPosition(*afterwards, object);
  return ContentOf(object) == ContentOf(*afterwards) ? "" : ContentOf(object);
}

bool ObjectStates::AreOneThing(const Fields& a, const Fields& b) const {
  if (a.at(kNature) == b.at(kNature)) return true;
  // A created star gains a design when its light is first changed.
  return HaveOneSystem(Parsed<v1::Object>(db_, Joined(a)), Parsed<v1::Object>(db_, Joined(b)));
}

std::string TileStates::Before(uint64_t sequence) const {
  const auto row = db_.Query(
      "SELECT place, revision, state FROM past_tiles WHERE sequence = ? "
      "AND pin IN (SELECT pin FROM pins WHERE surface = ?) AND place = ?",
      sequence, address_.chunk.cell[2], tables::PlaceOf(address_.chunk, address_.index));
  return row->Next() ? ContentOf(tables::TileOf(*row)) : "";
}

std::optional<Fields> TileStates::Split(const std::string& state) const {
  return FieldsOf(Parsed<v1::EditedTile>(db_, state));
}

std::string TileStates::Join(const Fields& fields) const {
  auto tile = Parsed<v1::EditedTile>(db_, Joined(fields));
  *tile.mutable_properties() = ByKey(tile.properties());
  return ContentOf(tile);
}

}  // namespace farfield
