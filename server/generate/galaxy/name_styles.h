#pragma once

#include <optional>
#include <string>
#include <vector>

#include "generate/galaxy/realms.h"
#include "generate/names/style.h"

namespace farfield {

// Between the words of a name, for AddressNames.
struct NameJoints {
  static const NameJoints& Get();

  NamePiece none, space, of, in, galaxy;
};

// Which style of names each place has. Only the realms of a world's first revision have their own.
class NameStyles {
 public:
  // `realms` is made from `rules_of_realms`, and must outlive it. Throws kInvalidArgument.
  NameStyles(const NameRules& rules, const NameSettings& settings,
             const std::vector<RealmRule>& rules_of_realms, const Realms& realms);

  const NameRules& rules() const { return rules_; }
  const std::shared_ptr<const RudeWords>& rude_words() const { return rude_; }
  const NameStyle& At(const Position& position) const;
  // The first is that of the world at large.
  const std::vector<NameStyle>& all() const { return styles_; }
  NamePiece PieceOf(std::string_view text) const { return piece_of_(text); }
  // Whether two names differ in no more than case and spaces.
  bool Same(std::string_view name, std::string_view other) const;
  std::string Fold(std::string_view name) const;

  // For AddressNames, and back. Nothing if it is no cell.
  Address AddressOf(const Cell& cell, const Cell& spawn) const;
  std::optional<Cell> CellOf(const Address& address, const Cell& spawn) const;

 private:
  const NameRules& rules_;
  const Realms& realms_;
  PieceMaker piece_of_;
  std::shared_ptr<const RudeWords> rude_;
  std::vector<NameStyle> styles_;
  // By realm.
  std::vector<size_t> style_of_;
};

}  // namespace farfield
