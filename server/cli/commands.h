#pragma once

#include <string_view>
#include <vector>

#include "core/error.h"
#include "flags/command.h"

namespace farfield {

Command ServeCommand();
Command TokenCommand();
Command BanCommand();
Command RotateSecretCommand();
Command HealthCommand();
Command InfoCommand();
Command RecipeCommand();
Command StarsCommand();
Command FindCommand();
Command SystemCommand();
Command ImportCommand();
Command ImportMapCommand();
Command SurfaceCommand();
Command GlobeCommand();
Command SettlementsCommand();
Command ReviseSurfacesCommand();
Command ReviseGalaxyCommand();
Command MapCommand();
Command PlaceCommand();
// Those that look after a stored world.
std::vector<Command> StorageCommands();
// Those of flags/questions.h.
std::vector<Command> QueryCommands();

// For a command to throw when it cannot do what its flags ask.
inline Error Refusal(std::string_view why) { return {ErrorCode::kInvalidArgument, "{}", why}; }

}  // namespace farfield
