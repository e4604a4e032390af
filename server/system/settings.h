#pragma once

namespace farfield {

// Each abundance multiplies a chance or a count, and 1 follows the real sky.
struct SystemSettings {
  double planet_abundance = 1;
  double giant_abundance = 1;
  double moon_abundance = 1;
  // Of neutron stars and black holes, among companions.
  double remnant_abundance = 1;
  // That life has begun where it has had water and time. Nobody knows the real figure.
  double life_chance = 0.6;

  // Throws kInvalidArgument, naming the setting.
  void Validate() const;
  bool operator==(const SystemSettings&) const = default;
};

}  // namespace farfield
