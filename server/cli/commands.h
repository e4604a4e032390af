#pragma once

#include "cli/command.h"

namespace farfield {

Command ServeCommand();
Command InfoCommand();
Command StarsCommand();
Command FindCommand();
Command MapCommand();

}  // namespace farfield
