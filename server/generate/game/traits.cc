#include "generate/game/traits.h"

#include <bit>

#include "core/kinds.h"
#include "generate/system/stars.h"

namespace farfield {

Traits::Traits(const StarField& stars, const GameTables& tables, const Realms& realms)
    : tables_(tables),
      realms_(realms),
      dice_(stars.galaxy_field().seed(), stars.scatter().step_log2_ly()) {
  TraitSet from_afar;
  for (size_t trait = 0; trait < tables.traits.size(); ++trait) {
    const TraitRule& rule = tables.traits[trait];
    Chooser chooser(Hash(Hash(stars.galaxy_field().seed(), "traits"), std::string_view(rule.name)),
                    rule.where, rule.chance, Vocabulary::OfTrait(tables, trait), rule.secret);
    from_afar[trait] = !chooser.picks_primaries() ||
                       ((chooser.where().reads() & ~(Subject::kFromAfar | Subject::kTraits)) == 0 &&
                        (chooser.where().traits() & ~from_afar).none());
    rules_.push_back({std::move(chooser), from_afar[trait]});
    if (from_afar[trait] && rules_.back().chooser.picks_primaries()) AddToGroup(trait);
  }
}

void Traits::AddToGroup(size_t trait) {
  if (groups_.empty() || groups_.back().traits.size() == 32) {
    groups_.push_back({.by_type = std::vector<Sieve>(SpectralTypes().size()),
                       .by_light = std::vector<Sieve>((kLuminositySteps >> kLightStepBits) + 1),
                       .by_company = std::vector<Sieve>(4 * kPopulations)});
  }
  Group& group = groups_.back();
  const Chooser& chooser = ChooserOf(trait);
  const uint32_t bit = 1U << group.traits.size();
  group.traits.push_back(trait);
  group.odds.push_back(chooser.odds());
  groups_read_traits_ |= chooser.where().traits().any();
  const auto fill = [&](std::vector<Sieve>& sieves, const auto& subject_of) {
    for (int index = 0; index < std::ssize(sieves); ++index) {
      const Truth answer = chooser.where().Test(subject_of(index));
      sieves[index].may |= answer != Truth::kNo ? bit : 0;
      sieves[index].must |= answer == Truth::kYes ? bit : 0;
    }
  };
  fill(group.by_type, [](int type) {
    return Subject{.known = Subject::kKind | Subject::kType,
                   .kind = kStarKind,
                   .nature = BodyKindOf(KindOfType(type)),
                   .type = type};
  });
  fill(group.by_light, [](int part) {
    const int end = std::min((part + 1) << kLightStepBits, kLuminositySteps);
    return Subject{.least_solar = LuminositySolar(part << kLightStepBits),
                   .most_solar = LuminositySolar(end - 1)};
  });
  fill(group.by_company, [](int traits) {
    return Subject{
        .known = Subject::kCompany, .star_count = traits % 4 + 1, .old = traits / 4 == kOld};
  });
}

void Traits::MarkBodies(Subject& subject, std::vector<Marks>& marks) const {
  const std::vector<Body>& bodies = subject.system->bodies;
  marks.assign(bodies.size(), {});
  subject.marks_of_bodies = marks;
  subject.known |= Subject::kTraits;
  const uint32_t die = dice_.Of(subject.position);
  for (size_t trait = 0; trait < rules_.size(); ++trait) {
    const Chooser& chooser = ChooserOf(trait);
    const int count = chooser.where().picks_bodies() ? static_cast<int>(bodies.size()) : 1;
    for (int index = 0; index < count; ++index) {
      if (!chooser.MayPick(bodies[index], index) || !chooser.Wins(Dice::OfBody(die, index)))
        continue;
      subject.Become(index);
      if (chooser.where().Test(subject) == Truth::kYes) marks[index].traits.set(trait);
    }
  }
  subject.Become(0);
}

std::optional<TraitSet> Traits::OfStar(Subject subject) const {
  Marks marks;
  subject.marks = &marks;
  subject.known |= Subject::kTraits;
  const uint32_t die = dice_.Of(subject.position);
  for (size_t trait = 0; trait < rules_.size(); ++trait) {
    const Chooser& chooser = ChooserOf(trait);
    if (!chooser.picks_primaries() || !chooser.Wins(die)) continue;
    const Truth answer = chooser.where().Test(subject);
    if (answer == Truth::kMaybe) return std::nullopt;
    marks.traits[trait] = answer == Truth::kYes;
  }
  return marks.traits;
}

void Traits::AddGifts(const Position& star, int body, const TraitSet& traits,
                      std::vector<Gift>& gifts) const {
  for (size_t trait = 0, left = traits.count(); left > 0; ++trait) {
    if (!traits[trait]) continue;
    --left;
    const auto word = [&](int axis) { return static_cast<uint64_t>(star[axis] >> 16); };
    gifts.push_back({body, &tables_.traits[trait],
                     Hash(ChooserOf(trait).seed(), word(0), word(1), word(2), body)});
  }
}

std::vector<int> Traits::RulesToRoll(const Group& group, const Box& box,
                                     LuminosityRange range) const {
  uint32_t may = 0;
  for (int part = range.low >> kLightStepBits; part <= (range.high - 1) >> kLightStepBits; ++part)
    may |= group.by_light[part].may;
  const Subject somewhere{.realms = &realms_, .within = &box};
  std::vector<int> bits;
  bits.reserve(group.traits.size());
  for (; may != 0; may &= may - 1) {
    const size_t trait = group.traits[std::countr_zero(may)];
    // A hidden one marks no row, and matters only to the filters of others.
    if (tables_.traits[trait].hidden && !groups_read_traits_) continue;
    const Condition& where = ChooserOf(trait).where();
    if ((where.reads() & Subject::kPlace) == 0 || where.Test(somewhere) != Truth::kNo)
      bits.push_back(std::countr_zero(may));
  }
  return bits;
}

void Traits::MarkRows(const Box& box, LuminosityRange range, const StarBatch& stars,
                      const Column<int32_t>& realms, TraitRows& rows) const {
  rows.resize(rules_.size());
  for (std::vector<uint32_t>& some : rows) some.clear();
  if (groups_.empty() || stars.count == 0) return;
  thread_local Column<uint32_t> dice;
  thread_local Column<uint32_t> wins;
  thread_local Column<uint32_t> winners;
  dice_.OfEach(stars, dice);
  std::vector<Marks> marks(groups_read_traits_ ? stars.count : 0);
  const auto matches = [&](size_t trait, size_t row) {
    Subject subject = Subject::Of(stars[row], realms_);
    subject.known |= Subject::kTraits;
    subject.marks = marks.empty() ? nullptr : &marks[row];
    subject.realm = realms_.empty() ? Realms::kNone : realms[row];
    subject.realm_revision = realms_.revision();
    return ChooserOf(trait).where().Test(subject) == Truth::kYes;
  };
  for (const Group& group : groups_) {
    RollAll(group.odds, RulesToRoll(group, box, range), dice, stars.count, wins);
    const auto sieves = [&](size_t row) {
      return std::array{group.by_type[stars.type[row]],
                        group.by_light[stars.luminosity_step[row] >> kLightStepBits],
                        group.by_company[stars.traits[row]]};
    };
    // With no branch, since which stars win cannot be foreseen.
    size_t count = 0;
    winners.Reserve(stars.count);
    for (size_t row = 0; row < stars.count; ++row) {
      const auto [type, light, company] = sieves(row);
      winners[count] = static_cast<uint32_t>(row);
      count += (wins[row] &= type.may & light.may & company.may) != 0 ? 1 : 0;
    }
    for (const uint32_t row : std::span(winners.data(), count)) {
      const auto [type, light, company] = sieves(row);
      for (uint32_t left = wins[row]; left != 0; left &= left - 1) {
        const int bit = std::countr_zero(left);
        const size_t trait = group.traits[bit];
        if (!ChooserOf(trait).Wins(dice[row])) continue;
        if (((type.must | light.must | company.must) >> bit & 1) == 0 && !matches(trait, row))
          continue;
        if (!marks.empty()) marks[row].traits.set(trait);
        if (!tables_.traits[trait].hidden) rows[trait].push_back(row);
      }
    }
  }
}

}  // namespace farfield
