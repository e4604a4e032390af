#pragma once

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
// Those of cli/questions.h.
std::vector<Command> QueryCommands();

}  // namespace farfield
