// Include it after hwy/foreach_target.h.

#if defined(FARFIELD_SCATTER_CONTEST_INL_H) == defined(HWY_TARGET_TOGGLE)
#ifdef FARFIELD_SCATTER_CONTEST_INL_H
#undef FARFIELD_SCATTER_CONTEST_INL_H
#else
#define FARFIELD_SCATTER_CONTEST_INL_H
#endif

#include "core/simd-inl.h"
#include "generate/scatter/interference.h"

HWY_BEFORE_NAMESPACE();
namespace farfield::HWY_NAMESPACE {

// PairRule, for vectors. Ranks come as their bits, which sort alike.
template <bool kFourthPower>
class Contest {
 public:
  explicit Contest(const PairRule& rule)
      : minimum_squared_(rule.minimum * rule.minimum),
        reach_squared_(rule.reach * rule.reach),
        half_falloff_(rule.falloff / 2),
        certain_(kFourthPower ? 0x1p31F * minimum_squared_ * minimum_squared_ : 0x1p31F) {}

  // The rival is x, y and z steps away.
  HWY_INLINE Mask Beaten(Ints x, Ints y, Ints z, Ints rank, Words key, Ints rival) const {
    const Floats dx = ToFloats(x);
    const Floats dy = ToFloats(y);
    const Floats dz = ToFloats(z);
    const Floats squared = dx * dx + dy * dy + dz * dz;
    const Words bits = (AsWords(rival) * All(PairRule::kRivalKey)) ^ key;
    const Floats roll = ToFloats(AsInts(hn::ShiftRight<1>(bits)));
    const Floats odds = kFourthPower ? squared * squared
                                     : Exp2(Log2(squared * (1 / minimum_squared_)) * half_falloff_);
    // A tie culls both, unless it is the candidate itself, at no distance.
    const Mask outranks = Less(rival, rank + hn::Min(AsInts(squared), All(1)));
    return hn::And(hn::And(outranks, Less(squared, All(reach_squared_))),
                   Less(roll * odds, All(certain_)));
  }

 private:
  float minimum_squared_;
  float reach_squared_;
  float half_falloff_;
  float certain_;
};

}  // namespace farfield::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
