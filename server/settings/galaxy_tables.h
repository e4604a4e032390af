#pragma once

// A game's [[realm]], [[trait]] and [[site]] tables, one revision at a time.

#include <map>
#include <string>
#include <vector>

#include "farfield/v1/world.pb.h"
#include "generate/generator.h"
#include "settings/toml_table.h"

namespace farfield {

inline constexpr std::array<std::string_view, 3> kRuleTables = {"realm", "trait", "site"};

struct RevisedTables {
  // All that the world then has.
  GameTables tables;
  // What is new, with every value, so that new defaults never move it. Empty if nothing is.
  v1::GalaxyTables added;
  // For people, such as: site "wreck".
  std::vector<std::string> additions;
};

// Adds those of a file's tables that `before` lacks, as this revision. `world` gives its other
// settings. Errors name the file, line and key: kConflict for a table that would change what is
// there.
RevisedTables Revised(const GeneratorSettings& world, GameTables before, int revision,
                      const toml::table& file);
// The same, with its pictures in the message.
RevisedTables Revised(const GeneratorSettings& world, GameTables before, int revision,
                      const v1::GalaxyTables& message);

// Every rule, with every value.
std::string TablesToml(GameTables tables);

}  // namespace farfield
