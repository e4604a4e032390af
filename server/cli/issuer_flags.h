#pragma once

#include <vector>

#include "flags/command.h"
#include "net/credentials.h"

namespace farfield {

// Those of `serve` for a studio's own sign-in.
std::vector<Flag> IssuerFlags(TokenOptions& tokens);
// Throws kInvalidArgument if they do not go together.
void CheckIssuerFlags(const TokenOptions& tokens);

}  // namespace farfield
