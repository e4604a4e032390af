#pragma once

#include <string>
#include <vector>

#include "generate/names/spelling.h"
#include "generate/settlements/survey.h"

namespace farfield::surface {

enum class SettlementKind : uint8_t { kHamlet, kVillage, kTown, kCity };
inline constexpr auto kSettlementKindNames =
    std::to_array<std::string_view>({"hamlet", "village", "town", "city"});

// Where a settlement is and how large, which is known without laying it out.
struct Site {
  // Such as "t1204_388", after its centre. A planet's id goes before it to make a full id.
  std::string id;
  // No other on the planet has it.
  std::string name;
  SettlementKind kind;
  // A street tile on firm ground, where the roads meet.
  Point centre;
  // About how far its streets reach.
  int radius;
  // One of the planet's few largest, which are its cities.
  bool large;
  // No other site's room comes within this of its centre.
  int room;
  // For its layout.
  uint64_t seed;
};

// Every site has firm ground here and all round it, so no settlement is without a house.
inline Rect FirstPlot(Point centre) { return {centre.x - 1, centre.y - 3, 3, 3}; }

// What a world's names say of a planet's settlements. Either may be null.
struct SettlementNaming {
  const RudeWords* rude_words = nullptr;
  // The game's own.
  const Spelling* spelling = nullptr;
};

// The largest first.
std::vector<Site> ChooseSites(uint64_t seed, const Terrain& terrain, const Survey& survey,
                              const Settings& settings, const SettlementNaming& naming);

}  // namespace farfield::surface
