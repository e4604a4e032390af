#pragma once

// Access as a JWT. docs/access.md lists the claims.

#include <cstddef>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "access/access.h"
#include "core/error.h"

namespace farfield {

// It leaves room in a Hello for the other fields.
inline constexpr size_t kMaxTokenBytes = 3072;
inline constexpr size_t kMinSecretBytes = 32;

// Throws kInvalidArgument unless a token could name this player.
void CheckPlayer(const std::string& player);

// With HS256. Throws kInvalidArgument for a player or an expiry that VerifyToken would refuse.
std::string SignToken(const Access& access, std::string_view secret, const std::string& world_id);

// The rest throw kUnauthenticated, with a message that never quotes the token.

// What a token says of how it is signed, which nothing has vouched for yet.
struct TokenHeader {
  std::string algorithm;
  std::string key_id;
};
TokenHeader HeaderOf(std::string_view token);

// Takes a token that is signed with HS256 and any of `secrets`, and is valid at `now_ms`.
Access VerifyToken(std::string_view token, const std::vector<std::string>& secrets,
                   std::string_view world_id, int64_t now_ms);
// As Access::signer.
uint64_t SignerOf(std::string_view secret);

// How to read the tokens of a studio's own sign-in.
struct IssuerClaims {
  std::string issuer;
  std::string audience = "farfield";
  // Each is a claim's name, or names joined by dots for one that is inside another.
  std::string player = "sub";
  std::string role = "role";
  std::string groups = "groups";
  // By the issuer's word for it. If there are none, those words are our own.
  std::map<std::string, Role> roles;
  // For a token that has none of those words.
  Role least_role = Role::kRead;

  bool operator==(const IssuerClaims&) const = default;
};
// The token's signature must have been checked.
Access ReadIssuedToken(std::string_view token, const IssuerClaims& rules, std::string_view world_id,
                       int64_t now_ms);

// In a time that does not depend on where they differ.
bool IsSameSecret(std::string_view given, std::string_view secret);

// Runs a check of a token, and throws its fault as kUnauthenticated.
template <typename Step>
auto RefusingToken(const Step& step) {
  try {
    return step();
  } catch (const Error& error) {
    throw Error(ErrorCode::kUnauthenticated, "the token is refused: {}", error.what());
  }
}

}  // namespace farfield
