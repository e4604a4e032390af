#pragma once

// The [names] table, and a realm's own. docs/own-galaxy.md describes each value.

#include <string>

#include "generate/names/style.h"
#include "settings/toml_table.h"

namespace farfield {

// For NameSettings::piece_of, in any script.
NamePiece PieceOfAnyScript(std::string_view text);

// Replaces all that `names` holds.
void ReadNamesOfWorld(const TomlValue& toml, NameSettings& names);
// They go on top of the world's.
NameTexts ReadNamesOfRealm(const TomlValue& toml, const NameSettings& world);

// As an inline table.
std::string NamesToml(const NameTexts& texts, const std::vector<std::string>& blocked = {});

}  // namespace farfield
