#pragma once

// What a search can ask of a system.

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "generate/system/generate.h"

namespace farfield {

struct SystemFilter {
  std::string_view name;
  std::string_view description;
  // Enough to find every match.
  SystemDepth depth;
  bool (*matches)(const Body&);
  // False if the star alone rules out a match.
  bool (*may_hold)(const Star&) = [](const Star&) { return true; };
};

std::span<const SystemFilter> SystemFilters();

// Letter case does not matter, and a space or a hyphen does for "_". Throws kInvalidArgument with
// the list of names.
const SystemFilter& SystemFilterNamed(std::string_view name);

// Null if no body matches.
const Body* FirstMatch(const System& system, const SystemFilter& filter);

// The id suffix of the first match in a generated system, making no more of it than it must.
std::optional<std::string> FindMatch(uint64_t world_seed, const Cell& sector, const Star& star,
                                     const SystemSettings& settings, const SystemFilter& filter);

// The id suffix of a planet to start a game on: an "earthlike" one round a single G dwarf. Other
// stars are turned down without making anything. None has one if life or planets are set to 0.
std::optional<std::string> FindHomePlanet(uint64_t world_seed, const Cell& sector, const Star& star,
                                          const SystemSettings& settings = {});

}  // namespace farfield
