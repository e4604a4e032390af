#pragma once

#include <vector>

#include "access/credentials.h"
#include "flags/command.h"

namespace farfield {

// Those of `serve` for a studio's own sign-in.
std::vector<Flag> IssuerFlags(TokenOptions& tokens);
// Throws kInvalidArgument if they do not go together.
void CheckIssuerFlags(const TokenOptions& tokens);

}  // namespace farfield
