#pragma once

// Each flag of `serve` may also come from a variable or from the [server] table of the --config
// file: --http-port is FARFIELD_HTTP_PORT and http_port. The commands that look after a served
// world take the flags that they share with `serve` from there too.

#include <map>
#include <string>

#include "flags/command.h"

namespace farfield {

// The flags on the command line, each with its last value.
using GivenFlags = std::map<std::string, std::string>;

bool IsOperatorSetting(const Command& serve, const Flag& flag);

// Sets each such flag of `command` that was not given, from its variable or else from the file.
// Throws an Error that names the source of a wrong value, or a required flag that has none.
void ApplyOperatorSettings(const Command& serve, const Command& command, const GivenFlags& given);

}  // namespace farfield
