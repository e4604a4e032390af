#include "generate/game/chooser.h"

#include "core/kinds.h"

namespace farfield {

bool Suits(BodyRole role, BodyKind kind) {
  switch (role) {
    case BodyRole::kStar:
      return kind <= BodyKind::kBrownDwarf;
    case BodyRole::kBrownDwarf:
      return kind == BodyKind::kBrownDwarf;
    case BodyRole::kPlanet:
    case BodyRole::kMoon:
      return HasSurface(kind) || IsGaseous(kind);
    case BodyRole::kBelt:
      return kind == BodyKind::kAsteroidBelt || kind == BodyKind::kIcyBelt;
    case BodyRole::kComet:
      return kind == BodyKind::kComet;
    case BodyRole::kBarycentre:
      break;
  }
  return false;
}

Chooser::Chooser(uint64_t seed, std::string_view where, double chance, const Vocabulary& vocabulary,
                 const std::optional<Secret>& secret)
    : seed_(seed),
      where_(where, vocabulary),
      chance_(chance),
      secret_(secret),
      odds_{static_cast<uint32_t>(seed), static_cast<uint32_t>(seed >> 32) | 1,
            static_cast<int32_t>(static_cast<int64_t>((secret ? 1 : chance) * 0x1p31) - 1)} {
  for (size_t index = 0; index < kBodyKindNames.size(); ++index) {
    const auto kind = static_cast<BodyKind>(index);
    const auto may_be = [&](std::string_view word) {
      return where_.Test({.known = Subject::kKind, .kind = word, .nature = kind}) != Truth::kNo;
    };
    picks_primaries_ |= Suits(BodyRole::kStar, kind) && may_be(kStarKind);
    for (size_t role = 0; where_.picks_bodies() && role < kRoleNames.size(); ++role) {
      if (Suits(static_cast<BodyRole>(role), kind) &&
          may_be(role == 0 ? kCompanionKind : kRoleNames[role]))
        kinds_[role] |= 1U << index;
    }
  }
}

}  // namespace farfield
