#pragma once

// A filter and a chance, which together pick stars and bodies for a trait or for sites in orbit.

#include <cstdint>
#include <string_view>

#include "core/hash.h"
#include "generate/game/condition.h"
#include "generate/game/secret.h"

namespace farfield {

// What every rule's roll for a star or a body is made from. It comes from the world's seed.
class Dice {
 public:
  explicit Dice(uint64_t world_seed, int step_log2_ly);

  uint32_t Of(const Position& star) const;
  static uint32_t OfBody(uint32_t star, int index) {
    return index == 0 ? star : Mix(star + static_cast<uint32_t>(index) * 0x9e3779b9U, kMixFirst);
  }
  // The same as Of, for each.
  void OfEach(const StarBatch& stars, Column<uint32_t>& dice) const;

 private:
  uint64_t seed_;
  int shift_;
};

struct Odds {
  bool Wins(uint32_t die) const {
    return static_cast<int32_t>((die ^ key) * multiplier >> 1) <= most;
  }

  uint32_t key, multiplier;
  // Of 31 bits; -1 for never.
  int32_t most;
};

// Sets the bit of each that wins with a die, where `bits` has that bit's number.
void RollAll(std::span<const Odds> odds, std::span<const int> bits, const Column<uint32_t>& dice,
             size_t count, Column<uint32_t>& wins);

class Chooser {
 public:
  // `seed` is the rule's own. Throws kInvalidArgument.
  Chooser(uint64_t seed, std::string_view where, double chance, const Vocabulary& vocabulary,
          const std::optional<Secret>& secret = std::nullopt);

  uint64_t seed() const { return seed_; }
  const Condition& where() const { return where_; }
  bool Wins(uint32_t die) const {
    return secret_ ? UnitInterval(secret_->Draw(seed_ + die)) < chance_ : odds_.Wins(die);
  }
  // Every die that wins does so by these. With a secret, others do too.
  const Odds& odds() const { return odds_; }
  double chance() const { return chance_; }
  // False if its kind alone rules a body out.
  bool MayPick(const Body& body, int index) const {
    return index == 0
               ? picks_primaries_
               : (kinds_[static_cast<size_t>(body.role)] >> static_cast<int>(body.kind) & 1) != 0;
  }
  bool picks_primaries() const { return picks_primaries_; }
  bool picks_any() const { return picks_primaries_ || kinds_ != decltype(kinds_){}; }

 private:
  uint64_t seed_;
  Condition where_;
  double chance_;
  std::optional<Secret> secret_;
  Odds odds_;
  bool picks_primaries_ = false;
  // By BodyRole, a bit for each BodyKind.
  std::array<uint32_t, kRoleNames.size()> kinds_{};
};

// Whether a body with this role can be of this kind.
bool Suits(BodyRole role, BodyKind kind);

}  // namespace farfield
