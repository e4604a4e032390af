#pragma once

#include <optional>
#include <string>
#include <vector>

#include "flags/command.h"
#include "store/store.h"

namespace farfield {

// --NAME and --NAME-file, of which at most one may be given. Space round the secret and a byte
// order mark are no part of it, and a short one is refused. No error quotes it.
std::vector<Flag> SecretFlags(const std::string& name, const std::string& help,
                              std::optional<std::string>& secret);

// `own`, or else the world's. Throws kInvalidArgument if that has been retired.
std::string SigningSecret(const EditReader& world, const std::optional<std::string>& own);

// Those for the secret that takes the place of the world's own.
inline std::vector<Flag> TokenSecretFlags(std::optional<std::string>& secret) {
  return SecretFlags("--token-secret", "What tokens are signed with, in place of the world's own",
                     secret);
}

}  // namespace farfield
