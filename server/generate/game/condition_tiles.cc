// Turning a filter into one for tiles.

#include <algorithm>

#include "generate/game/condition.h"

namespace farfield {

int Condition::AddTo(surface::TileFilter& filter, const Term& term, const Subject& subject,
                     const surface::Character* character) const {
  using Step = surface::TileFilter::Operation;
  const auto part = [&](int index) { return AddTo(filter, terms_[index], subject, character); };
  if (term.operation == Operation::kNot) return filter.Add({Step::kNot, part(term.left)});
  if (term.operation <= Operation::kOr) {
    const int left = part(term.left);
    return filter.Add(
        {term.operation == Operation::kAnd ? Step::kAnd : Step::kOr, left, part(term.right)});
  }
  if (term.operation != Operation::kField || term.field->needs != Subject::kTile)
    return filter.Add({Test(term, subject) == Truth::kYes ? Step::kAlways : Step::kNever});

  if (term.field->name == "planet_kind")
    return filter.Add({character && std::ranges::count(term.words, character->kind) > 0
                           ? Step::kAlways
                           : Step::kNever});

  const auto field = static_cast<surface::TileField>(
      std::ranges::find(surface::kTileFieldNames, term.field->name) -
      surface::kTileFieldNames.begin());
  const auto compare = [&](Step how, double value) {
    return filter.Add({.operation = how,
                       .field = field,
                       .value = static_cast<float>(std::clamp(value, -1e30, 1e30))});
  };
  if (term.comparison != Comparison::kEqual) {
    const bool by_less =
        term.comparison == Comparison::kLess || term.comparison == Comparison::kGreaterOrEqual;
    const bool strict =
        term.comparison == Comparison::kLess || term.comparison == Comparison::kGreater;
    const int step = compare(by_less ? Step::kLess : Step::kMore, term.numbers[0]);
    return strict ? step : filter.Add({Step::kNot, step});
  }
  std::vector<double> values = term.numbers;
  for (size_t biome = 0;
       field == surface::TileField::kBiome && character && biome < character->biomes.size();
       ++biome) {
    if (std::ranges::count(term.words, character->biomes[biome].name) > 0)
      values.push_back(static_cast<double>(biome));
  }
  int any = filter.Add({Step::kNever});
  for (const double value : values)
    any = filter.Add({Step::kOr, any, compare(Step::kEqual, value)});
  return any;
}

surface::TileFilter Condition::OnTiles(const Subject& subject,
                                       const surface::Character* character) const {
  surface::TileFilter filter;
  if (!terms_.empty()) AddTo(filter, terms_.back(), subject, character);
  return filter;
}

std::vector<std::string> Condition::WordsFor(std::string_view field) const {
  std::vector<std::string> names;
  for (const Term& term : terms_) {
    if (term.field && term.field->name == field)
      names.insert(names.end(), term.words.begin(), term.words.end());
  }
  return names;
}

}  // namespace farfield
