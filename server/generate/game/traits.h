#pragma once

#include <vector>

#include "generate/galaxy/star_field.h"
#include "generate/game/chooser.h"

namespace farfield {

// A trait that one body has.
struct Gift {
  // Indexes System::bodies.
  int body;
  const TraitRule* trait;
  // For its properties.
  uint64_t seed;
};

// What a chunk of stars tells of their traits: by trait, the rows that have it.
using TraitRows = std::vector<std::vector<uint32_t>>;

// Which generated stars and bodies have which traits. Any thread may use it.
class Traits {
 public:
  // Both must outlive it. Throws kInvalidArgument.
  Traits(const StarField& stars, const GameTables& tables, const Realms& realms);

  const Dice& dice() const { return dice_; }
  const Chooser& ChooserOf(size_t trait) const { return rules_[trait].chooser; }
  // Whether a star has it can be told without making the star's system.
  bool IsSeenFromAfar(size_t trait) const { return rules_[trait].from_afar; }

  // `subject` is a star that knows its system. Gives the marks of each body, with only their
  // traits, and leaves the subject with those.
  void MarkBodies(Subject& subject, std::vector<Marks>& marks) const;
  // The traits of a star itself; nothing if that takes its system.
  std::optional<TraitSet> OfStar(Subject subject) const;
  // Appends one for each trait of a body.
  void AddGifts(const Position& star, int body, const TraitSet& traits,
                std::vector<Gift>& gifts) const;

  // For stars in a box, whose realms are known unless there are none. It leaves out hidden traits,
  // and those that cannot be seen from afar.
  void MarkRows(const Box& box, LuminosityRange range, const StarBatch& stars,
                const Column<int32_t>& realms, TraitRows& rows) const;

 private:
  struct Rule {
    Chooser chooser;
    bool from_afar;
  };
  // The rules that a star may match, or surely does, by one fact about it: a bit for each.
  struct Sieve {
    uint32_t may = 0, must = 0;
  };
  // Up to 32 of the rules that are seen from afar.
  struct Group {
    std::vector<size_t> traits;
    std::vector<Odds> odds;
    std::vector<Sieve> by_type, by_light, by_company;
  };
  static constexpr int kLightStepBits = 5;

  void AddToGroup(size_t trait);
  std::vector<int> RulesToRoll(const Group& group, const Box& box, LuminosityRange range) const;

  const GameTables& tables_;
  const Realms& realms_;
  Dice dice_;
  std::vector<Rule> rules_;
  std::vector<Group> groups_;
  // Some rule in a group names another.
  bool groups_read_traits_ = false;
};

}  // namespace farfield
