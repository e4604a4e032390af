#pragma once

// The states that objects and tiles have had, as a rollback reads them. Use them inside a snapshot.

#include "edits/gifts.h"
#include "history/undoing_rules.h"
#include "store/sql.h"
#include "wire/surfaces.h"

namespace farfield {

// Their stored forms.
std::string ContentOf(v1::Object object);
// Whether it is razed follows its building, and is nobody's change to the tile.
std::string ContentOf(v1::EditedTile tile);

class ObjectStates final : public TargetStates {
 public:
  // What it is with no edits: now, and once its star has been rolled back.
  struct Unedited {
    std::optional<v1::Object> now;
    std::optional<v1::Object> afterwards;
  };

  // `unedited` can take a while, and is called once at most.
  // Every state is read with its `gifts`, so that taking those in counts as nobody's change.
  ObjectStates(Sql& db, std::string id, std::function<Unedited()> unedited, Gifts gifts)
      : db_(db),
        id_(std::move(id)),
        find_unedited_(std::move(unedited)),
        gifts_(std::move(gifts)) {}

  std::string Before(uint64_t sequence) const override;
  std::optional<Fields> Split(const std::string& state) const override;
  std::string Join(const Fields& fields) const override;
  bool AreOneThing(const Fields& a, const Fields& b) const override;

 private:
  const Unedited& unedited() const;

  Sql& db_;
  const std::string id_;
  const std::function<Unedited()> find_unedited_;
  const Gifts gifts_;
  mutable std::optional<Unedited> unedited_;
};

class TileStates final : public TargetStates {
 public:
  TileStates(Sql& db, const TileAddress& address) : db_(db), address_(address) {}

  std::string Before(uint64_t sequence) const override;
  std::optional<Fields> Split(const std::string& state) const override;
  std::string Join(const Fields& fields) const override;
  bool OfTile() const override { return true; }

 private:
  Sql& db_;
  const TileAddress address_;
};

// Throws kStorage if the bytes are no such message.
template <typename State>
State Parsed(const Sql& db, const std::string& bytes) {
  State state;
  if (!state.ParseFromString(bytes)) throw db.Damaged("a stored record cannot be parsed");
  return state;
}

}  // namespace farfield
