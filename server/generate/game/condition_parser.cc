// Reading a filter's text.
//
//   any  = all {"or" all}
//   all  = one {"and" one}
//   one  = "not" one | "has" one | "(" any ")" | FIELD [test] | NAME
//   test = COMPARISON value | ["not"] "in" "(" value {"," value} ")"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cstdlib>

#include "core/decimal.h"
#include "core/error.h"
#include "core/kinds.h"
#include "core/text.h"
#include "generate/galaxy/spectral.h"
#include "generate/game/condition.h"

namespace farfield {

struct FilterToken {
  enum Form { kEnd, kWord, kQuoted, kSign };

  Form form;
  std::string text;
};

namespace {

constexpr int kDeepest = 24;
constexpr std::string_view kPropertyPrefix = "property.";

// Throws kInvalidArgument. Empty names are no choice.
template <typename Names>
int PlaceAmong(const Names& names, std::string_view what, std::string_view name) {
  std::vector<std::string> known;
  for (size_t i = 0; i < names.size(); ++i) {
    if (names[i].empty()) continue;
    if (Lowered(names[i]) == Lowered(name)) return static_cast<int>(i);
    known.emplace_back(names[i]);
  }
  throw Error(ErrorCode::kInvalidArgument, "there is no {} {}; {}", what, Quoted(name),
              Suggestion(name, known));
}

std::vector<FilterToken> FilterTokens(std::string_view text) {
  constexpr std::string_view kSpaces = " \t\r\n";
  constexpr std::string_view kBreaks = " \t\r\n()[],=!<>&|\"'";
  std::vector<FilterToken> tokens;
  for (size_t length = 0;; text.remove_prefix(length)) {
    text.remove_prefix(std::min(text.find_first_not_of(kSpaces), text.size()));
    if (text.empty()) break;
    if (text[0] == '"' || text[0] == '\'') {
      const size_t end = text.find(text[0], 1);
      if (end == text.npos)
        throw Error(ErrorCode::kInvalidArgument, "{} has no closing quote", Quoted(text));
      tokens.push_back({FilterToken::kQuoted, std::string(text.substr(1, end - 1))});
      length = end + 1;
    } else if (kBreaks.find(text[0]) == kBreaks.npos) {
      length = std::min(text.find_first_of(kBreaks), text.size());
      tokens.push_back({FilterToken::kWord, std::string(text.substr(0, length))});
    } else {
      const std::string_view pair = text.substr(0, 2);
      length = std::ranges::count(std::array{"<=", ">=", "!=", "==", "&&", "||"}, pair) > 0 ? 2 : 1;
      tokens.push_back({FilterToken::kSign, std::string(text.substr(0, length))});
    }
  }
  tokens.push_back({FilterToken::kEnd, ""});
  return tokens;
}

Vocabulary VocabularyUpTo(const GameTables& tables, int revision, size_t traits) {
  Vocabulary vocabulary{.revision = revision};
  for (const RealmRule& realm : tables.realms) {
    if (realm.revision <= revision) vocabulary.realms.push_back(realm.name);
  }
  for (size_t i = 0; i < traits && tables.traits[i].revision <= revision; ++i) {
    vocabulary.traits.push_back(tables.traits[i].name);
    vocabulary.traits_of_bodies[i] = tables.traits[i].picks_bodies;
  }
  return vocabulary;
}

Vocabulary VocabularyOfRule(const GameTables& tables, int revision, size_t traits) {
  Vocabulary vocabulary = VocabularyUpTo(tables, revision, traits);
  vocabulary.kinds.assign(kRoleNames.begin(), kRoleNames.end());
  vocabulary.kinds.emplace_back(kCompanionKind);
  vocabulary.kinds.insert(vocabulary.kinds.end(), kBodyKindNames.begin(), kBodyKindNames.end());
  vocabulary.facts = Subject::kAll & ~(Subject::kOwner | Subject::kProperties);
  vocabulary.limit =
      "only a search may ask about what edits change, and only a biome or a site on the ground "
      "about tiles";
  return vocabulary;
}

}  // namespace

Vocabulary Vocabulary::OfSearch(const GameTables& tables, bool sees_hidden) {
  Vocabulary vocabulary = VocabularyUpTo(tables, Realms::kNewest, tables.traits.size());
  for (size_t i = 0; i < tables.traits.size(); ++i) {
    if (tables.traits[i].hidden && !sees_hidden) vocabulary.traits[i].clear();
  }
  return vocabulary;
}

Vocabulary Vocabulary::OfTrait(const GameTables& tables, size_t trait) {
  return VocabularyOfRule(tables, tables.traits[trait].revision, trait);
}

Vocabulary Vocabulary::OfSite(const GameTables& tables, const SiteRule& site) {
  Vocabulary vocabulary = VocabularyOfRule(tables, site.revision, tables.traits.size());
  if (site.place == SitePlace::kGround) vocabulary.facts |= Subject::kTile;
  if (site.place != SitePlace::kSpace) return vocabulary;
  vocabulary.facts = Subject::kPlace;
  vocabulary.limit = "a site in space has only realm, from_spawn_ly and from_centre_ly";
  return vocabulary;
}

Vocabulary Vocabulary::OfNature(bool tiles) {
  Vocabulary vocabulary = VocabularyOfRule({}, 1, 0);
  vocabulary.facts = Subject::kKind | Subject::kTemperature | Subject::kSystem | Subject::kBody |
                     (tiles ? Subject::kTile : 0);
  vocabulary.looks_around = false;
  vocabulary.limit =
      tiles
          ? "a biome goes by its tile's fields, its planet's, age_gyr, metallicity and "
            "star_temperature_k"
          : "a kind of planet goes by a body's fields, age_gyr, metallicity and star_temperature_k";
  return vocabulary;
}

int Vocabulary::RealmNamed(std::string_view name) const {
  return PlaceAmong(realms, "realm", name);
}

int Vocabulary::TraitNamed(std::string_view name) const {
  return PlaceAmong(traits, revision == Realms::kNewest ? "trait" : "earlier trait", name);
}

// Each step gives the place of the term that it has added.
class Condition::Parser {
 public:
  Parser(std::string_view text, const Vocabulary& vocabulary, Condition& condition)
      : tokens_(FilterTokens(text)), vocabulary_(vocabulary), condition_(condition) {}

  void Run() {
    if (next().form == FilterToken::kEnd) return;
    Any(0);
    if (next().form != FilterToken::kEnd) throw Expected(R"("and" or "or")");
  }

 private:
  const FilterToken& next() const { return tokens_[at_]; }

  bool Take(std::initializer_list<std::string_view> words) {
    const bool is =
        next().form != FilterToken::kQuoted && std::ranges::count(words, Lowered(next().text)) > 0;
    at_ += is ? 1 : 0;
    return is;
  }

  Error Expected(std::string_view what) const {
    return {ErrorCode::kInvalidArgument, "{} should come {}, not {}", what,
            at_ == 0 ? "first" : "after " + Quoted(tokens_[at_ - 1].text),
            next().form == FilterToken::kEnd ? "the end" : Quoted(next().text)};
  }

  int Add(Term term) {
    condition_.terms_.push_back(std::move(term));
    return static_cast<int>(condition_.terms_.size()) - 1;
  }

  void NoteRead(int facts, std::string_view name) {
    const bool looks_around =
        name == "has" || name == "ground" || name == "biome" || name == "planet_kind";
    if ((facts & ~vocabulary_.facts) != 0 || (looks_around && !vocabulary_.looks_around))
      throw Error(ErrorCode::kInvalidArgument, "{} cannot be used here: {}", name,
                  vocabulary_.limit);
    condition_.reads_ |= facts;
    if (inside_has_ && facts == Subject::kTile)
      throw Error(ErrorCode::kInvalidArgument, R"({} is of a tile, so it cannot be inside "has")",
                  name);
    if (!inside_has_) condition_.own_reads_ |= facts;
  }

  int NoteTrait(int trait) {
    condition_.traits_.set(trait);
    if (vocabulary_.traits_of_bodies[trait] && !inside_has_)
      condition_.own_reads_ |= Subject::kKind;
    return trait;
  }

  int Any(int depth) {
    int left = All(depth);
    while (Take({"or", "||"})) left = Add({Operation::kOr, left, All(depth)});
    return left;
  }

  int All(int depth) {
    int left = One(depth);
    while (Take({"and", "&&"})) left = Add({Operation::kAnd, left, One(depth)});
    return left;
  }

  int One(int depth) {
    if (depth == kDeepest)
      throw Error(ErrorCode::kInvalidArgument, "it is nested over {} deep", kDeepest);
    if (Take({"not", "!"})) return Add({Operation::kNot, One(depth + 1)});
    if (Take({"has"})) {
      NoteRead(Subject::kSystem, "has");
      if (std::exchange(inside_has_, true))
        throw Error(ErrorCode::kInvalidArgument, R"(one "has" cannot be inside another)");
      const int inner = One(depth + 1);
      inside_has_ = false;
      return Add({Operation::kHas, inner});
    }
    if (Take({"("})) {
      const int inner = Any(depth + 1);
      if (!Take({")"})) throw Expected(R"x("and", "or" or ")")x");
      return inner;
    }
    if (next().form != FilterToken::kWord) throw Expected("a field, such as kind,");
    return Named(tokens_[at_++].text);
  }

  int Named(const std::string& typed) {
    const std::string name = Lowered(typed);
    const bool is_property = name.starts_with(kPropertyPrefix) && name != kPropertyPrefix;
    const auto fields = FilterFields();
    const auto field =
        std::ranges::find(fields, is_property ? "property" : name, &FilterField::name);
    const auto named = std::ranges::find(SystemFilters(), name, &SystemFilter::name);
    const size_t start = at_;
    const bool is_compared = Take({"=", "==", "!=", "<", "<=", ">", ">=", "in", "not"});
    at_ = start;
    if (named != SystemFilters().end() && (field == fields.end() || !is_compared)) {
      NoteRead(Subject::kBody, name);
      return Add({.operation = Operation::kNamed, .named = &*named});
    }
    if (field == fields.end() || name == "property") throw Unknown(typed);
    NoteRead(field->needs, field->name);
    Term term{.field = &*field, .key = is_property ? typed.substr(kPropertyPrefix.size()) : ""};
    if (is_compared) return Compared(std::move(term));
    if (!is_property && field->form != FilterField::kFlag)
      throw Expected("a comparison, such as =,");
    term.numbers = {1};
    return Add(std::move(term));
  }

  static Error Unknown(const std::string& typed) {
    std::vector<std::string> known;
    for (const FilterField& field : FilterFields())
      known.emplace_back(field.form == FilterField::kProperty ? "property.KEY" : field.name);
    for (const SystemFilter& filter : SystemFilters()) known.emplace_back(filter.name);
    const bool is_kind = std::ranges::count(BuiltInKinds(), typed) > 0;
    return {ErrorCode::kInvalidArgument, "there is no field {}; {}", Quoted(typed),
            is_kind ? fmt::format("did you mean kind = {}?", typed) : Suggestion(typed, known)};
  }

  int Compared(Term term) {
    constexpr std::array<std::string_view, 4> kOrders = {"<", "<=", ">", ">="};
    const auto order =
        static_cast<size_t>(std::ranges::find(kOrders, next().text) - kOrders.begin());
    const bool is_not_in = Take({"not"});
    const bool is_list = Take({"in"});
    if (is_not_in && !is_list) throw Expected(R"("in")");
    const bool negated = is_not_in || (!is_list && tokens_[at_++].text == "!=");
    if (order < kOrders.size()) {
      if (term.field->form != FilterField::kNumber && term.field->form != FilterField::kProperty)
        throw Error(ErrorCode::kInvalidArgument, "{} is no number, so it takes =, != or in",
                    term.field->name);
      term.comparison = static_cast<Comparison>(1 + order);
    }
    if (is_list && !Take({"(", "["})) throw Expected("a list in brackets, such as (G, K),");
    do {
      if (next().form != FilterToken::kWord && next().form != FilterToken::kQuoted)
        throw Expected("a value");
      AddValue(tokens_[at_++].text, term);
    } while (is_list && Take({","}));
    if (is_list && !Take({")", "]"})) throw Expected(R"x("," or ")")x");
    FillIndex(term);
    const int added = Add(std::move(term));
    return negated ? Add({Operation::kNot, added}) : added;
  }

  void AddValue(const std::string& value, Term& term) {
    const FilterField& field = *term.field;
    const std::optional<double> number = NumberIn(value);
    if (!number && (field.form == FilterField::kNumber || term.comparison != Comparison::kEqual)) {
      throw Error(ErrorCode::kInvalidArgument,
                  "{} is compared with {}, which is not a number such as 0.5", field.name,
                  Quoted(value));
    }
    term.words.push_back(value);
    switch (field.form) {
      case FilterField::kFlag:
        return term.numbers.push_back(
            PlaceAmong(std::array<std::string_view, 2>{"false", "true"}, "value", value));
      case FilterField::kWord:
        return term.numbers.push_back(PlaceAmong(field.words, field.name, value));
      case FilterField::kKind:
        if (!vocabulary_.kinds.empty())
          term.words.back() =
              vocabulary_.kinds[PlaceAmong(vocabulary_.kinds, "kind of body", value)];
        if (!inside_has_) condition_.kinds_.push_back(term.words.back());
        return;
      case FilterField::kBiome:
        term.words.back() = Lowered(value);
        return;
      case FilterField::kType:
        return term.types.push_back(TypePattern(value));
      case FilterField::kRealm:
        return term.numbers.push_back(value.empty() ? Realms::kNone
                                                    : vocabulary_.RealmNamed(value));
      case FilterField::kTrait:
        return term.numbers.push_back(NoteTrait(vocabulary_.TraitNamed(value)));
      case FilterField::kNumber:
      case FilterField::kOwner:
      case FilterField::kProperty:
        if (number) term.numbers.push_back(*number);
    }
  }

  static void FillIndex(Term& term) {
    if (term.field->form == FilterField::kKind) {
      for (const std::string_view kind : kBodyKindNames)
        term.by_index.push_back(std::ranges::count(term.words, kind) > 0);
    }
    if (term.field->form != FilterField::kType) return;
    for (const std::string& type : SpectralTypes()) {
      term.by_index.push_back(std::ranges::any_of(
          term.types, [&](const TypePattern& one) { return one.Matches(type); }));
    }
  }

  const std::vector<FilterToken> tokens_;
  const Vocabulary& vocabulary_;
  Condition& condition_;
  size_t at_ = 0;
  bool inside_has_ = false;
};

void Condition::Parse(std::string_view text, const Vocabulary& vocabulary) {
  if (text.size() > kMostBytes)
    throw Error(ErrorCode::kInvalidArgument, "a filter may have up to {} bytes", kMostBytes);
  Parser(text, vocabulary, *this).Run();
}

}  // namespace farfield
