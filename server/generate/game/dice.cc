#include "generate/game/chooser.h"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "generate/game/dice.cc"
#include <hwy/foreach_target.h>

#include "core/simd-inl.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {

void CastDice(const StarBatch& stars, const std::array<uint32_t, 3>& origin, uint64_t seed,
              uint32_t* dice) {
  const Words first_key = All(static_cast<uint32_t>(seed));
  const Words second_key = All(static_cast<uint32_t>(seed >> 32));
  for (size_t i = 0; i < stars.count; i += kLanes) {
    Words die = Mix(Load(&stars.steps[0][i]) + All(origin[0]), first_key);
    die = Mix(die + Load(&stars.steps[1][i]) + All(origin[1]), second_key);
    Store(Mix(die + Load(&stars.steps[2][i]) + All(origin[2]), first_key), dice + i);
  }
}

void RollAll(std::span<const Odds> odds, std::span<const int> bits, const uint32_t* dice,
             size_t count, uint32_t* wins) {
  for (size_t i = 0; i < count; i += kLanes) Store(All(0U), wins + i);
  for (const int bit : bits) {
    const Words key = All(odds[bit].key);
    const Words multiplier = All(odds[bit].multiplier);
    const Ints most = All(odds[bit].most);
    const Words won = All(1U << bit);
    for (size_t i = 0; i < count; i += kLanes) {
      const Ints roll = AsInts(hn::ShiftRight<1>((Load(dice + i) ^ key) * multiplier));
      Store(Load(wins + i) | Select(Less(most, roll), All(0U), won), wins + i);
    }
  }
}

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace farfield {

HWY_EXPORT(CastDice);
HWY_EXPORT(RollAll);

Dice::Dice(uint64_t world_seed, int step_log2_ly)
    : seed_(Hash(world_seed, "dice")), shift_(kTickBits + step_log2_ly) {}

uint32_t Dice::Of(const Position& star) const {
  uint32_t die = 0;
  for (int axis = 0; axis < 3; ++axis) {
    die = Mix(die + static_cast<uint32_t>(star[axis] >> shift_),
              static_cast<uint32_t>(seed_ >> axis % 2 * 32));
  }
  return die;
}

void Dice::OfEach(const StarBatch& stars, Column<uint32_t>& dice) const {
  std::array<uint32_t, 3> origin;
  for (int axis = 0; axis < 3; ++axis)
    origin[axis] = static_cast<uint32_t>(stars.origin[axis] >> shift_);
  HWY_DYNAMIC_DISPATCH(CastDice)(stars, origin, seed_, dice.Reserve(stars.count));
}

void RollAll(std::span<const Odds> odds, std::span<const int> bits, const Column<uint32_t>& dice,
             size_t count, Column<uint32_t>& wins) {
  HWY_DYNAMIC_DISPATCH(RollAll)(odds, bits, dice.data(), count, wins.Reserve(count));
}

}  // namespace farfield
#endif
