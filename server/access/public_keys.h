#pragma once

// The keys that an issuer signs tokens with: RS256, ES256 or EdDSA.

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace farfield {

struct PublicKey {
  // From a JWKS, one JWK, or public keys and certificates in PEM. Keys for other algorithms or
  // uses are left out. Throws kInvalidArgument if that leaves none.
  static std::vector<PublicKey> ParseAll(const std::string& text);

  // Of a whole JWT, which can neither bring a key of its own nor have one fetched.
  bool Signed(std::string_view token) const;

  // Empty if it has none.
  std::string id;
  // The only one that it is tried with.
  std::string algorithm;
  // As Access::signer.
  uint64_t signer = 0;
  // The library's form of it.
  std::shared_ptr<void> jwk;
};

}  // namespace farfield
