#pragma once

// Access as a JWT that is signed with HS256. docs/access.md lists the claims.

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "stream/access.h"

namespace farfield {

// It leaves room in a Hello for the other fields.
inline constexpr size_t kMaxTokenBytes = 3072;
inline constexpr size_t kMinSecretBytes = 32;

// Throws kInvalidArgument for a player or an expiry that VerifyToken would refuse.
std::string SignToken(const Access& access, std::string_view secret, const std::string& world_id);

// Takes a token that is signed with any of `secrets`, and is valid at `now_ms`. Otherwise throws
// kUnauthenticated, with a message that never quotes the token.
Access VerifyToken(std::string_view token, const std::vector<std::string>& secrets,
                   std::string_view world_id, int64_t now_ms);

// In a time that does not depend on where they differ.
bool IsSameSecret(std::string_view given, std::string_view secret);

}  // namespace farfield
