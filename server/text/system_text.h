#pragma once

#include <span>
#include <string>

#include "farfield/v1/system.pb.h"
#include "generate/system/named_system.h"

namespace farfield {

// A line for each body, under the body that it orbits. `names` are in the order of System::bodies,
// as BodyNames gives them.
std::string SystemTree(const System& system, std::string_view star_id,
                       std::span<const std::string> names, std::span<const Orbiter> orbiters = {});

// The same values as ToJsonWithLists gives, several times faster.
std::string SystemJson(const v1::System& system);

enum class SystemFormat { kJson, kTree };
// Ends with a newline. The JSON is one line, and has every list, even an empty one.
std::string SystemText(const v1::System& system, SystemFormat format);

// The words that the tree and the picture share.

// About three significant digits, with no exponent where one can be spared.
std::string NumberText(double value);
// In minutes, hours, days or years.
std::string DurationText(double days);
// A body's name without the star's before it.
std::string_view ShortName(std::span<const std::string> names, int index);
// "gas giant",  "K0III giant".
std::string KindText(const System& system, const Body& body);
// "Triple star · 5 planets · 7 moons · 4.6 billion years old · [Fe/H] +0.02"
std::string SystemSummary(const System& system);
// Those that orbit `body`: the halves of a pair first, and the rest outwards, with comets last.
std::vector<const Body*> ChildrenOf(const System& system, const Body& body);

}  // namespace farfield
