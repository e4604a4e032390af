#pragma once

// The properties that a trait or a site gives, such as {ore = [100, 500], grade = ["poor",
// "rich"]}.

#include "generate/game/tables.h"
#include "settings/setting_table.h"

namespace farfield {

// For those of `rules` that are hidden, or for the others.
Setting PropertyTable(std::string key, bool hidden, std::vector<PropertyRule>& rules);

// The most room that they take on an object.
size_t MostBytes(const std::vector<PropertyRule>& rules);

}  // namespace farfield
