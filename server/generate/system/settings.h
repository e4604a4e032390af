#pragma once

#include <array>
#include <string_view>

namespace farfield {

// The newest that this build has.
inline constexpr int kSystemsVersion = 2;
struct SystemRules;
const SystemRules& SystemRulesOf(int version);

// Each abundance multiplies a chance or a count, and 1 follows the real sky.
struct SystemSettings {
  double planet_abundance = 1;
  double giant_abundance = 1;
  double moon_abundance = 1;
  // Of neutron stars and black holes, among companions.
  double remnant_abundance = 1;
  // That life has begun where it has had water and time. Nobody knows the real figure.
  double life_chance = 0.6;
  // They must outlive all that is made with them.
  const SystemRules* rules = &SystemRulesOf(1);

  // Throws kInvalidArgument, naming the setting.
  void Validate() const;
  bool operator==(const SystemSettings&) const = default;
};

// Each runs from 0.
struct SystemSettingRange {
  std::string_view name;
  double SystemSettings::*field;
  double most;
};
inline constexpr auto kSystemSettingRanges = std::to_array<SystemSettingRange>({
    {"planet_abundance", &SystemSettings::planet_abundance, 10},
    {"giant_abundance", &SystemSettings::giant_abundance, 100},
    {"moon_abundance", &SystemSettings::moon_abundance, 10},
    {"remnant_abundance", &SystemSettings::remnant_abundance, 1000},
    {"life_chance", &SystemSettings::life_chance, 1},
});

}  // namespace farfield
