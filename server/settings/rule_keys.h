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

// The value of a key in such a table, or the table itself if it has none.
TomlValue KeyIn(const TomlValue& table, std::string_view key);

}  // namespace farfield
