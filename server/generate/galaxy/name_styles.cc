#include "generate/galaxy/name_styles.h"

#include <algorithm>

namespace farfield {

const NameJoints& NameJoints::Get() {
  static const NameJoints kJoints = {{},
                                     NamePiece::OfAscii(" "),
                                     NamePiece::OfAscii(" of "),
                                     NamePiece::OfAscii(" in "),
                                     NamePiece::OfAscii(" Galaxy")};
  return kJoints;
}

NameStyles::NameStyles(const NameRules& rules, const NameSettings& settings,
                       const std::vector<RealmRule>& rules_of_realms, const Realms& realms)
    : rules_(rules), realms_(realms), piece_of_(settings.piece_of) {
  if (rules.avoids_rude_words) rude_ = std::make_shared<const RudeWords>(settings.blocked);
  styles_.emplace_back(rules, settings.texts, settings, rude_);
  for (const RealmRule& realm : rules_of_realms) {
    const bool has_own = realm.names != NameTexts();
    style_of_.push_back(has_own ? styles_.size() : 0);
    if (has_own) styles_.emplace_back(rules, Layered(settings.texts, realm.names), settings, rude_);
  }
}

const NameStyle& NameStyles::At(const Position& position) const {
  const int realm = styles_.size() == 1 ? Realms::kNone : realms_.At(position, /*revision=*/1);
  return styles_[realm == Realms::kNone ? 0 : style_of_[realm]];
}

std::string NameStyles::Fold(std::string_view name) const {
  std::string folded;
  for (const char byte : piece_of_(name).folded) {
    if (byte != ' ' || (!folded.empty() && folded.back() != ' ')) folded += byte;
  }
  if (folded.ends_with(' ')) folded.pop_back();
  return folded;
}

bool NameStyles::Same(std::string_view name, std::string_view other) const {
  return Fold(name) == Fold(other);
}

Address NameStyles::AddressOf(const Cell& cell, const Cell& spawn) const {
  Address address;
  for (int axis = 0; axis < 3; ++axis)
    address[axis] = Ticks{cell[axis]} - (rules_.counts_from_spawn ? spawn[axis] : 0);
  return address;
}

std::optional<Cell> NameStyles::CellOf(const Address& address, const Cell& spawn) const {
  Cell cell;
  for (int axis = 0; axis < 3; ++axis) {
    const Ticks coordinate = address[axis] + (rules_.counts_from_spawn ? spawn[axis] : 0);
    cell[axis] = static_cast<int64_t>(coordinate);
    if (cell[axis] != coordinate) return std::nullopt;
  }
  return cell;
}

}  // namespace farfield
