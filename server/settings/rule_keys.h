#pragma once

// The keys of one [[realm]], [[trait]] or [[site]]. docs/own-galaxy.md describes each.

#include "generate/game/tables.h"
#include "generate/names/style.h"
#include "settings/setting_table.h"

namespace farfield {

// Each starts with its table's name, such as "site.kind".
std::vector<Setting> KeysOf(RealmRule& realm, const NameSettings& names);
std::vector<Setting> KeysOf(TraitRule& trait);
// Those of the place that it has.
std::vector<Setting> KeysOf(SiteRule& site);

// These fill in what the table leaves out, and refuse what is wrong whatever else the world has.
RealmRule ReadRealm(const TomlValue& toml, const NameSettings& names);
TraitRule ReadTrait(const TomlValue& toml);
SiteRule ReadSite(const TomlValue& toml, int dimensions);

// For each [[name]] of a file.
void ForEachTable(const toml::table& file, const std::string& name,
                  const std::function<void(const TomlValue&)>& visit);
// Refuses a table that lacks the key.
void Require(const TomlValue& toml, std::string_view key, std::string_view example);
// As 0xRRGGBB.
uint32_t ReadColour(const TomlValue& toml);
// Of small letters, digits and "_".
std::string ReadPlainName(const TomlValue& toml);
// The value of a key in such a table, or the table itself if it has none.
TomlValue KeyIn(const TomlValue& table, std::string_view key);

}  // namespace farfield
