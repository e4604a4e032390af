// Trying a filter on a subject.

#include "generate/game/condition.h"

#include <algorithm>

namespace farfield {
namespace {

Truth AnswerOf(bool is) { return is ? Truth::kYes : Truth::kNo; }

}  // namespace

Condition::Condition(std::string_view text, const Vocabulary& vocabulary)
    : revision_(vocabulary.revision) {
  Parse(text, vocabulary);
}

Truth Condition::Test(const Term& term, const Subject& subject) const {
  switch (term.operation) {
    case Operation::kAnd: {
      const Truth left = Test(terms_[term.left], subject);
      return left == Truth::kNo ? left : std::min(left, Test(terms_[term.right], subject));
    }
    case Operation::kOr: {
      const Truth left = Test(terms_[term.left], subject);
      return left == Truth::kYes ? left : std::max(left, Test(terms_[term.right], subject));
    }
    case Operation::kNot:
      return static_cast<Truth>(2 - static_cast<int>(Test(terms_[term.left], subject)));
    case Operation::kHas:
      return TestBodies(terms_[term.left], subject);
    case Operation::kNamed:
      if ((subject.known & Subject::kBody) == 0) return Truth::kMaybe;
      return AnswerOf(subject.body && term.named->matches(*subject.body));
    case Operation::kField:
      break;
  }
  return (subject.known & term.field->needs) == 0 ? TestUnknown(term, subject)
                                                  : TestField(term, subject);
}

Truth Condition::TestBodies(const Term& term, const Subject& subject) const {
  if ((subject.known & Subject::kSystem) == 0) return Truth::kMaybe;
  Truth answer = Truth::kNo;
  if (!subject.system) return answer;
  Subject other = subject;
  for (const Body& body : subject.system->bodies) {
    if (body.gone || body.role == BodyRole::kBarycentre) continue;
    other.Become(subject.system->IndexOf(body));
    if ((answer = std::max(answer, Test(term, other))) == Truth::kYes) return answer;
  }
  for (const Satellite& satellite : subject.satellites) {
    other.Become(satellite);
    answer = std::max(answer, Test(term, other));
  }
  return answer;
}

bool Condition::Compare(const Term& term, double value) {
  switch (term.comparison) {
    case Comparison::kEqual:
      return std::ranges::find(term.numbers, value) != term.numbers.end();
    case Comparison::kLess:
      return value < term.numbers[0];
    case Comparison::kLessOrEqual:
      return value <= term.numbers[0];
    case Comparison::kGreater:
      return value > term.numbers[0];
    case Comparison::kGreaterOrEqual:
      break;
  }
  return value >= term.numbers[0];
}

Truth Condition::TestUnknown(const Term& term, const Subject& subject) {
  if (term.field->form == FilterField::kRealm && subject.within) {
    const auto may_be_in = [&](double realm) {
      return realm == Realms::kNone ||
             subject.realms->MayReach(static_cast<int>(realm), *subject.within);
    };
    return std::ranges::any_of(term.numbers, may_be_in) ? Truth::kMaybe : Truth::kNo;
  }
  if (!term.field->bounds) return Truth::kMaybe;
  const auto [least, most] = term.field->bounds(subject);
  if (term.comparison == Comparison::kEqual) {
    const auto between = [low = least, high = most](double value) {
      return value >= low && value <= high;
    };
    return std::ranges::any_of(term.numbers, between) ? Truth::kMaybe : Truth::kNo;
  }
  return Compare(term, least) == Compare(term, most) ? AnswerOf(Compare(term, least))
                                                     : Truth::kMaybe;
}

// With nothing to compare it with, it is true of any value but false.
bool Condition::TestProperty(const Term& term, const Marks& marks) {
  const auto found = std::ranges::find_if(
      marks.properties, [&](const auto& property) { return property.first == term.key; });
  if (found == marks.properties.end()) return false;
  const PropertyValue& value = found->second;
  if (term.words.empty()) return value != PropertyValue(false);
  if (const auto* whole = std::get_if<int64_t>(&value))
    return Compare(term, static_cast<double>(*whole));
  if (const auto* number = std::get_if<double>(&value)) return Compare(term, *number);
  const auto* text = std::get_if<std::string>(&value);
  return term.comparison == Comparison::kEqual &&
         std::ranges::count(term.words, text                    ? *text
                                        : std::get<bool>(value) ? "true"
                                                                : "false") > 0;
}

Truth Condition::TestField(const Term& term, const Subject& subject) const {
  const auto lists = [&](std::string_view word) {
    return std::ranges::find(term.words, word) != term.words.end();
  };
  switch (term.field->form) {
    case FilterField::kKind:
      return AnswerOf((subject.nature && term.by_index[static_cast<size_t>(*subject.nature)]) ||
                      lists(subject.kind));
    case FilterField::kType:
      if (subject.type >= 0) return AnswerOf(term.by_index[subject.type]);
      return AnswerOf(std::ranges::any_of(
          term.types, [&](const TypePattern& type) { return type.Matches(subject.written_type); }));
    case FilterField::kRealm:
      return AnswerOf(Compare(term, subject.Realm(revision_)));
    case FilterField::kTrait:
      return AnswerOf(subject.marks && std::ranges::any_of(term.numbers, [&](double trait) {
                        return subject.marks->traits[static_cast<size_t>(trait)];
                      }));
    case FilterField::kOwner:
      return AnswerOf(lists(subject.marks ? subject.marks->owner : ""));
    case FilterField::kProperty:
      return AnswerOf(subject.marks && TestProperty(term, *subject.marks));
    case FilterField::kNumber:
    case FilterField::kFlag:
    case FilterField::kWord:
    case FilterField::kBiome:
      break;
  }
  return AnswerOf(Compare(term, term.field->of(subject)));
}

}  // namespace farfield
