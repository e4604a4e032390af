#pragma once

#include <absl/container/flat_hash_map.h>

#include <mutex>
#include <optional>
#include <string>

#include "access/admission.h"
#include "access/issuer_keys.h"
#include "access/tokens.h"
#include "store/access_tables.h"

namespace farfield {

struct TokenOptions {
  // The operator's own, in place of the stored one; and one more that is taken besides.
  std::optional<std::string> secret;
  std::optional<std::string> previous_secret;
  // Whoever gives this as its token is an admin, under the name that it claims.
  std::string local_token;
  // If it names an issuer, that one's tokens are taken too.
  IssuerClaims issuer;
  KeySource issuer_keys;
};

// All that a server knows of which tokens are good. Any thread may use it.
class Credentials final : public TokenChecker {
 public:
  Credentials(TokenOptions options, const v1::WorldInfo& world, const AccessRecord& stored);

  // `stored` need have only the bans that changed.
  void Update(const AccessRecord& stored);

  Access Verify(std::string_view token, int64_t now_ms) override;
  void Recheck(const Access& access, int64_t now_ms) const override;

 private:
  struct Secret {
    std::string text;
    uint64_t signer;
    int64_t until_ms;
  };

  void CheckStanding(const Access& access, int64_t now_ms) const;
  Access VerifyIssued(std::string_view token, const TokenHeader& header, int64_t now_ms);

  const TokenOptions options_;
  const std::string world_id_;
  const uint32_t dimensions_;
  // For the rest.
  mutable std::mutex mutex_;
  std::vector<Secret> secrets_;
  absl::flat_hash_map<std::string, Ban> bans_;
  std::optional<IssuerKeys> issuer_keys_;
  // By token: its signer. HTTP brings the same one with each request, and a signature takes a
  // while.
  absl::flat_hash_map<std::string, uint64_t> signed_;
};

// For a server that starts. A secret of the operator's own retires the stored one for good, and
// without one, a retired secret is followed by a new one.
void SettleSecret(Sql& db, const TokenOptions& options);

}  // namespace farfield
