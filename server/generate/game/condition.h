#pragma once

// The language of filters, such as: kind = asteroid_belt and metallicity > 0.1. docs/filters.md
// describes it.

#include <string>
#include <string_view>
#include <vector>

#include "generate/galaxy/type_pattern.h"
#include "generate/game/fields.h"
#include "generate/system/filters.h"
#include "generate/terrain/character.h"

namespace farfield {

// kMaybe depends on what is not known of the subject.
enum class Truth { kNo, kMaybe, kYes };

// What a filter may name.
struct Vocabulary {
  // That of a search, and those of the tables' rules.
  static Vocabulary OfSearch(const GameTables& tables, bool sees_hidden);
  static Vocabulary OfTrait(const GameTables& tables, size_t trait);
  static Vocabulary OfSite(const GameTables& tables, const SiteRule& site);

  // That of a kind of planet, and with `tiles` that of a biome.
  static Vocabulary OfNature(bool tiles);

  // These throw kInvalidArgument, saying what there is.
  int RealmNamed(std::string_view name) const;
  int TraitNamed(std::string_view name) const;

  // By their places in the tables. One that may not be named is empty.
  std::vector<std::string> realms, traits;
  // A filter that names one of these picks bodies too.
  TraitSet traits_of_bodies;
  // Empty for any.
  std::vector<std::string> kinds;
  // The facts that it may ask about, and why it may ask about no others.
  int facts = Subject::kAll;
  std::string_view limit = "that is a field of tiles, for biomes and for sites on the ground";
  // Without this, it may not use `has`, or ask about a tile's ground or biome.
  bool looks_around = true;
  // Realms are as they were at this revision.
  int revision = Realms::kNewest;
};

// Any thread may use it.
class Condition {
 public:
  static constexpr size_t kMostBytes = 1000;

  // Empty text is true of everything. Throws kInvalidArgument.
  Condition(std::string_view text, const Vocabulary& vocabulary);

  Truth Test(const Subject& subject) const {
    return terms_.empty() ? Truth::kYes : Test(terms_.back(), subject);
  }

  // What is left to ask of each tile of a planet, of which `subject` must know all that it reads.
  surface::TileFilter OnTiles(const Subject& subject,
                              const surface::Character* character = nullptr) const;
  // Those that it compares a field with, such as "biome".
  std::vector<std::string> WordsFor(std::string_view field) const;

  // Of Subject::Facts: all that it asks about, and what it asks of the subject itself, outside
  // `has`.
  int reads() const { return reads_; }
  bool picks_bodies() const { return (own_reads_ & (Subject::kKind | Subject::kBody)) != 0; }
  const TraitSet& traits() const { return traits_; }
  const std::vector<std::string>& kinds() const { return kinds_; }

 private:
  class Parser;

  enum class Operation { kAnd, kOr, kNot, kHas, kNamed, kField };
  enum class Comparison { kEqual, kLess, kLessOrEqual, kGreater, kGreaterOrEqual };
  struct Term {
    Operation operation = Operation::kField;
    // Of terms_.
    int left = 0, right = 0;
    const SystemFilter* named = nullptr;

    const FilterField* field = nullptr;
    Comparison comparison = Comparison::kEqual;
    // It is compared with each of these, and any will do. A trait or a realm is its number.
    std::vector<double> numbers;
    std::vector<std::string> words;
    std::vector<TypePattern> types;
    // By SpectralTypes() or by BodyKind: the answer for it.
    std::vector<bool> by_index;
    // Of a property.
    std::string key;
  };

  Truth Test(const Term& term, const Subject& subject) const;
  Truth TestBodies(const Term& term, const Subject& subject) const;
  Truth TestField(const Term& term, const Subject& subject) const;
  int AddTo(surface::TileFilter& filter, const Term& term, const Subject& subject,
            const surface::Character* character) const;
  static Truth TestUnknown(const Term& term, const Subject& subject);
  static bool Compare(const Term& term, double value);
  static bool TestProperty(const Term& term, const Marks& marks);

  // Each comes after its parts.
  std::vector<Term> terms_;
  int revision_;
  int reads_ = 0;
  int own_reads_ = 0;
  TraitSet traits_;
  std::vector<std::string> kinds_;

  void Parse(std::string_view text, const Vocabulary& vocabulary);
};

}  // namespace farfield
