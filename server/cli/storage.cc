#include "cli/commands.h"

namespace farfield {

std::vector<Command> StorageCommands() { return {}; }

}  // namespace farfield
