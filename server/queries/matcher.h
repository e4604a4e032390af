#pragma once

#include <set>
#include <string>
#include <vector>

#include "generate/game/condition.h"
#include "queries/light_filter.h"
#include "search/budget.h"
#include "world/scope.h"

namespace farfield {

// A v1::Filter, checked and ready to be tried on many things. For one thread.
//
// A *member* is a body or a site in orbit, other than the primary.
class Matcher {
 public:
  // The world and the budget must outlive it. Throws kInvalidArgument or kTooLarge.
  Matcher(const World& world, const v1::Filter& filter, const Scope& scope, Budget& budget);

  // Never empty.
  const std::set<std::string>& kinds() const { return kinds_; }
  // Its luminosities are those of the generated stars that may match, or have a member that does.
  const LightFilter& light() const { return *light_; }
  bool wants_members() const { return wants_members_; }
  // Whether edits to its members can change whether a system matches.
  bool minds_members() const {
    return wants_members_ || !has_.empty() || !traits_.empty() ||
           (where_.reads() & (Subject::kSystem | Subject::kBody)) != 0;
  }
  // Whether anything of this kind that has no light, no traits and no edits can match in a box.
  bool MayMatchLightless(std::string_view kind, const Box* box = nullptr) const;
  // False if no generated star in the box can, or any of its members.
  bool MayMatchStarsIn(const Box& box) const;

  // For a generated star that light() matches: whether it or a member would match with no edits.
  bool MatchesGenerated(const Star& star);
  // These three are for things as they now are. The first adds to Object.matches.
  bool Matches(v1::Object& object);
  std::vector<v1::Object> MembersThatMatch(const v1::Object& star);
  bool MatchesSystem(v1::Object star);

 private:
  class StoredSystem;

  void ChooseKinds(const v1::Filter& filter);
  // By what is known of a star: whether it or a member may match.
  bool MayMatchAround(Subject star) const;
  bool InRealms(const Subject& subject) const;
  bool Passes(const Subject& subject) const;
  // `star` knows all. The first gives the bodies that `has` and `traits` ask for.
  std::optional<std::vector<int>> MatchStar(Subject& star) const;
  bool MatchesBody(Subject& star, int index) const;
  bool MatchesSite(Subject star, const Satellite& site) const;
  bool MatchesWhole(const Star& star, Subject subject);
  Marks MarksOf(const auto& holder) const;

  const World& world_;
  const Generator& generator_;
  const Game& game_;
  Budget& budget_;
  const bool sees_hidden_;
  const Vocabulary vocabulary_;
  const Condition where_;
  std::vector<int> traits_, realms_;
  std::vector<const SystemFilter*> has_;
  std::set<std::string> kinds_;
  bool wants_stars_ = false;
  bool wants_members_ = false;
  // Of the rules whose sites are wanted; it is empty if bodies are wanted too.
  std::vector<const Chooser*> only_orbiters_;
  std::optional<LightFilter> light_;
};

}  // namespace farfield
