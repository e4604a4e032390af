#include "queries/matcher.h"

#include <algorithm>

#include "edits/properties.h"
#include "generate/system/stars.h"
#include "queries/scan.h"
#include "wire/systems.h"
#include "world/systems.h"

namespace farfield {
namespace {

// In stars: a test from afar, and making a system to each SystemDepth.
constexpr double kFromAfarCost = 1;
constexpr std::array<double, 3> kDepthCosts = {5, 25, 40};

Condition ConditionOf(const v1::Filter& filter, const Vocabulary& vocabulary) {
  try {
    return {filter.where(), vocabulary};
  } catch (const Error& error) {
    throw Error(error.code(), "in the filter {}: {}", Quoted(filter.where()), error.what());
  }
}

bool IsKindOfBody(std::string_view kind) {
  return kind == kCompanionKind || (kind != kStarKind && kind != NameOf(BodyRole::kBarycentre) &&
                                    std::ranges::count(kRoleNames, kind) > 0);
}

void AddDrawn(const std::vector<PropertyRule>& rules, uint64_t seed, bool sees_hidden,
              Marks& marks) {
  for (const PropertyRule& rule : rules) {
    if (!rule.hidden || sees_hidden) marks.properties.emplace_back(rule.key, rule.Draw(seed));
  }
}

Subject SubjectOf(const v1::Object& object, const Realms& realms) {
  Subject subject = Subject::Lightless(object.kind(), PositionOf(object), realms);
  subject.temperature_k = object.temperature_k();
  subject.star_count = static_cast<int>(object.star_count());
  subject.old = object.population() == "II";
  subject.written_type = object.spectral_type();
  subject.least_solar = subject.most_solar = object.luminosity_solar();
  if (const auto typical =
          object.kind() == kStarKind ? ParseSpectralType(object.spectral_type()) : std::nullopt)
    subject.nature = BodyKindOf(typical->kind);
  return subject;
}

}  // namespace

Marks Matcher::MarksOf(const auto& holder) const {
  Marks marks{.owner = holder.owner()};
  const std::vector<TraitRule>& traits = game_.tables().traits;
  for (size_t trait = 0; trait < traits.size(); ++trait) {
    const auto flag = holder.properties().find(traits[trait].name);
    marks.traits[trait] = traits[trait].hidden
                              ? flag != holder.properties().end() && IsBackend(flag->second)
                              : std::ranges::count(holder.traits(), traits[trait].name) > 0;
  }
  for (const auto& [key, held] : holder.properties()) {
    const v1::Property* shown = sees_hidden_ ? &held : ShownTo("", {}, "", held);
    if (!shown) continue;
    marks.properties.emplace_back(key, shown->has_integer()  ? PropertyValue(shown->integer())
                                       : shown->has_number() ? PropertyValue(shown->number())
                                       : shown->has_text()
                                           ? PropertyValue(shown->text())
                                           : PropertyValue(shown->has_data() || shown->flag()));
  }
  return marks;
}

// A star's system as it now is, in the terms of a Subject.
class Matcher::StoredSystem {
 public:
  StoredSystem(const Matcher& matcher, const v1::Object& star)
      : message(ScanStar(matcher.world_, star)),
        named(FromProto(message)),
        subject(SubjectOf(star, matcher.game_.realms())) {
    matcher.budget_.Spend(2 * kSystemCost);
    for (const Body& body : named.system.bodies) {
      bodies.push_back(FindBody(message, star.id() + BodySuffix(named.system, body)));
      marks.push_back(matcher.MarksOf(*bodies.back()));
    }
    for (const v1::Body& object : message.objects())
      satellites.push_back({object.kind(), matcher.MarksOf(object)});
    subject.satellites = satellites;
    subject.system = &named.system;
    subject.marks_of_bodies = marks;
    subject.Become(0);
  }

  const v1::System message;
  const NamedSystem named;
  // These two are by body.
  std::vector<const v1::Body*> bodies;
  std::vector<Marks> marks;
  std::vector<Satellite> satellites;
  Subject subject;
};

Matcher::Matcher(const World& world, const v1::Filter& filter, const Scope& scope, Budget& budget)
    : world_(world),
      generator_(world.generator()),
      game_(generator_.game()),
      budget_(budget),
      sees_hidden_(scope.sees_hidden),
      vocabulary_(Vocabulary::OfSearch(game_.tables(), sees_hidden_)),
      where_(ConditionOf(filter, vocabulary_)) {
  if (filter.has_size() > static_cast<int>(SystemFilters().size()))
    throw Error(ErrorCode::kTooLarge, "a search may ask for {} things", SystemFilters().size());
  for (const std::string& word : filter.has()) has_.push_back(&SystemFilterNamed(word));
  for (const std::string& name : filter.traits()) traits_.push_back(vocabulary_.TraitNamed(name));
  for (const std::string& name : filter.realms()) realms_.push_back(vocabulary_.RealmNamed(name));
  ChooseKinds(filter);
  light_.emplace(filter, generator_.stars().populations(),
                 [this](const Subject& star) { return MayMatchAround(star); });
}

void Matcher::ChooseKinds(const v1::Filter& filter) {
  kinds_ = {filter.kinds().begin(), filter.kinds().end()};
  if (kinds_.empty() && where_.picks_bodies()) {
    // Those that it names, and those of the bodies that it would pick as a rule's filter.
    for (const std::string& kind : where_.kinds()) {
      if (std::ranges::count(kBodyKindNames, kind) == 0 || kind == kFeatureWords.back().kind)
        kinds_.insert(kind);
    }
    for (size_t role = 0; role < kRoleNames.size(); ++role) {
      for (size_t nature = 0; nature < kBodyKindNames.size(); ++nature) {
        for (const std::string_view kind :
             {kRoleNames[role], role == 0 ? kCompanionKind : kRoleNames[role]}) {
          const Subject body{
              .known = Subject::kKind, .kind = kind, .nature = static_cast<BodyKind>(nature)};
          if (Suits(static_cast<BodyRole>(role), *body.nature) && where_.Test(body) != Truth::kNo)
            kinds_.emplace(kind);
        }
      }
    }
  }
  if (kinds_.empty()) kinds_.emplace(kStarKind);
  wants_stars_ = kinds_.contains(std::string(kStarKind));
  for (const auto& [rule, chooser] : game_.orbiters()) {
    if (kinds_.contains(rule->kind)) only_orbiters_.push_back(&chooser);
  }
  const bool wants_bodies = std::ranges::any_of(kinds_, IsKindOfBody);
  wants_members_ = has_.empty() && (wants_bodies || !only_orbiters_.empty());
  if (wants_bodies) only_orbiters_.clear();
}

bool Matcher::InRealms(const Subject& subject) const {
  if (realms_.empty()) return true;
  if ((subject.known & Subject::kPlace) != 0)
    return std::ranges::count(realms_, subject.Realm(Realms::kNewest)) > 0;
  return !subject.within || std::ranges::any_of(realms_, [&](int realm) {
    return game_.realms().MayReach(realm, *subject.within);
  });
}

bool Matcher::MayMatchAround(Subject star) const {
  const auto may_pick = [&](const Chooser& chooser) {
    if (chooser.where().picks_bodies() || (star.known & Subject::kPlace) == 0) {
      Subject body = star;
      body.known &= ~(Subject::kKind | Subject::kTemperature);
      return chooser.where().Test(body) != Truth::kNo;
    }
    return chooser.Wins(game_.traits().dice().Of(star.position)) &&
           chooser.where().Test(star) != Truth::kNo;
  };
  if (!InRealms(star) || !std::ranges::all_of(traits_, [&](int trait) {
        return may_pick(game_.traits().ChooserOf(trait));
      }))
    return false;
  Subject itself = star;
  itself.known |= Subject::kOwner;
  if (wants_stars_ && where_.Test(itself) != Truth::kNo) return true;
  if (!wants_members_) return false;
  if (!only_orbiters_.empty() && std::ranges::none_of(only_orbiters_, [&](const Chooser* chooser) {
        return may_pick(*chooser);
      }))
    return false;
  star.known &= ~(Subject::kKind | Subject::kTemperature);
  return where_.Test(star) != Truth::kNo;
}

bool Matcher::MayMatchStarsIn(const Box& box) const {
  return MayMatchAround({.realms = &game_.realms(), .within = &box});
}

bool Matcher::MayMatchLightless(std::string_view kind, const Box* box) const {
  Subject subject = Subject::Lightless(kind, {}, game_.realms());
  subject.known &= ~(Subject::kPlace | Subject::kProperties);
  subject.within = box;
  return kinds_.contains(std::string(kind)) && has_.empty() && traits_.empty() &&
         light_->Matches(v1::Object()) && InRealms(subject) && where_.Test(subject) != Truth::kNo;
}

// For anything but a star, whose traits may be its bodies'.
bool Matcher::Passes(const Subject& subject) const {
  return std::ranges::all_of(
             traits_, [&](int trait) { return subject.marks && subject.marks->traits[trait]; }) &&
         where_.Test(subject) == Truth::kYes;
}

std::optional<std::vector<int>> Matcher::MatchStar(Subject& star) const {
  star.Become(0);
  if (!wants_stars_ || where_.Test(star) != Truth::kYes) return std::nullopt;
  std::vector<int> found;
  const auto find = [&](const auto& matches) {
    for (const Body& body : star.system->bodies) {
      if (body.gone || !matches(body)) continue;
      found.push_back(star.system->IndexOf(body));
      return true;
    }
    return false;
  };
  for (const SystemFilter* wanted : has_) {
    if (!find(wanted->matches)) return std::nullopt;
  }
  for (const int trait : traits_) {
    if (!find([&](const Body& body) {
          return star.marks_of_bodies[star.system->IndexOf(body)].traits[trait];
        }))
      return std::nullopt;
  }
  return found;
}

bool Matcher::MatchesBody(Subject& star, int index) const {
  star.Become(index);
  return !star.body->gone && IsKindOfBody(star.kind) && kinds_.contains(std::string(star.kind)) &&
         Passes(star);
}

bool Matcher::MatchesSite(Subject star, const Satellite& site) const {
  star.Become(site);
  return kinds_.contains(std::string(site.kind)) && Passes(star);
}

bool Matcher::MatchesGenerated(const Star& star) {
  Subject subject = Subject::Of(star, game_.realms());
  if (where_.reads() != 0 || !traits_.empty() || !realms_.empty()) budget_.Spend(kFromAfarCost);
  if (!MayMatchAround(subject) || !std::ranges::all_of(has_, [&](const SystemFilter* wanted) {
        return wanted->may_hold(star);
      }))
    return false;
  if (wants_stars_ && has_.empty()) {
    Subject itself = subject;
    const bool reads_traits = !traits_.empty() || where_.traits().any();
    const std::optional<TraitSet> traits =
        reads_traits ? game_.traits().OfStar(subject) : TraitSet();
    const Marks marks{traits.value_or(TraitSet())};
    itself.marks = &marks;
    itself.known |= Subject::kOwner | (traits ? Subject::kTraits : 0);
    if (Passes(itself)) return true;
    if (!wants_members_ && where_.Test(itself) == Truth::kNo) return false;
  }
  return MatchesWhole(star, subject);
}

bool Matcher::MatchesWhole(const Star& star, Subject subject) {
  const bool needs_all =
      wants_members_ || !traits_.empty() || (where_.reads() & ~Subject::kFromAfar) != 0;
  SystemDepth depth = needs_all ? SystemDepth::kEverything : SystemDepth::kStars;
  for (const SystemFilter* wanted : has_) depth = std::max(depth, wanted->depth);
  budget_.Spend(kDepthCosts[static_cast<size_t>(depth)]);
  const System system = generator_.SystemOf(star, depth);
  subject.system = &system;
  std::vector<Marks> marks;
  const SystemExtras extras = needs_all ? game_.ExtrasOf(subject, marks) : SystemExtras();
  subject.known = Subject::kAll;
  const bool reads_properties = (where_.reads() & Subject::kProperties) != 0;
  for (const auto& [body, trait, seed] : extras.gifts) {
    if (!reads_properties || (trait->hidden && !sees_hidden_)) continue;
    if (trait->hidden) marks[body].properties.emplace_back(trait->name, true);
    AddDrawn(trait->properties, seed, sees_hidden_, marks[body]);
  }
  std::vector<Satellite> sites;
  for (const OrbitingSite& site : extras.sites) {
    Marks& own = sites.emplace_back(Satellite{site.rule->kind}).marks;
    if (reads_properties) AddDrawn(site.rule->properties, site.seed, sees_hidden_, own);
  }
  subject.satellites = sites;
  if (MatchStar(subject)) return true;
  for (int index = 1; wants_members_ && index < std::ssize(system.bodies); ++index) {
    if (MatchesBody(subject, index)) return true;
  }
  return wants_members_ && std::ranges::any_of(sites, [&](const Satellite& site) {
           return MatchesSite(subject, site);
         });
}

bool Matcher::Matches(v1::Object& object) {
  if (!kinds_.contains(object.kind()) || !light_->Matches(object)) return false;
  if (where_.reads() == 0 && has_.empty() && traits_.empty() && realms_.empty()) return true;
  Subject subject = SubjectOf(object, game_.realms());
  const Marks marks = MarksOf(object);
  subject.marks = &marks;
  if (!InRealms(subject)) return false;
  if (object.kind() != kStarKind) return has_.empty() && Passes(subject);
  subject.known &= ~(Subject::kSystem | Subject::kBody);
  const Truth answer = where_.Test(subject);
  if (answer == Truth::kNo || (answer == Truth::kYes && has_.empty() && traits_.empty()))
    return answer == Truth::kYes;
  StoredSystem system(*this, object);
  const std::optional<std::vector<int>> found = MatchStar(system.subject);
  for (const int index : found.value_or(std::vector<int>()))
    object.add_matches(system.bodies[index]->id());
  return found.has_value();
}

std::vector<v1::Object> Matcher::MembersThatMatch(const v1::Object& star) {
  std::vector<v1::Object> found;
  if (!wants_members_ || star.kind() != kStarKind || !light_->Matches(star) ||
      !InRealms(SubjectOf(star, game_.realms())))
    return found;
  StoredSystem system(*this, star);
  for (int index = 1; index < std::ssize(system.bodies); ++index) {
    if (MatchesBody(system.subject, index))
      found.push_back(MemberAsObject(system.message, *system.bodies[index]));
  }
  for (const v1::Body& body : system.message.objects()) {
    if (body.role() == kSiteRole && MatchesSite(system.subject, {body.kind(), MarksOf(body)}))
      found.push_back(MemberAsObject(system.message, body));
  }
  return found;
}

bool Matcher::MatchesSystem(v1::Object star) {
  return Matches(star) || !MembersThatMatch(star).empty();
}

}  // namespace farfield
