#include "access/credentials.h"

#include <absl/time/time.h>
#include <spdlog/spdlog.h>

#include <algorithm>

#include "store/random_hex.h"
#include "store/tables.h"

namespace farfield {
namespace {

// The local token lasts as long as the server does, and its holder renews or connects again.
constexpr int64_t kLocalSessionMs = int64_t{7} * 24 * 60 * 60 * 1000;
constexpr size_t kMostRemembered = 2048;

void CheckBan(const Ban& ban, const Access& access, int64_t now_ms) {
  if (ban.until_ms == Ban::kForEver)
    throw Error(ErrorCode::kForbidden, "{} is banned", Quoted(ban.player));
  if (ban.until_ms > now_ms) {
    throw Error(ErrorCode::kForbidden, "{} is banned until {}", Quoted(ban.player),
                absl::FormatTime("%Y-%m-%dT%H:%M:%SZ", absl::FromUnixMillis(ban.until_ms),
                                 absl::UTCTimeZone()));
  }
  if (ban.voided_ms == 0 || access.issued_ms > ban.voided_ms) return;
  throw Error(ErrorCode::kUnauthenticated,
              "the token is refused: this player's have been voided, and {}",
              access.issued_ms == 0 ? "it has no iat to show that it is newer"
                                    : "it was issued before that");
}

}  // namespace

Credentials::Credentials(TokenOptions options, const v1::WorldInfo& world,
                         const AccessRecord& stored)
    : options_(std::move(options)), world_id_(world.world_id()), dimensions_(world.dimensions()) {
  if (!options_.issuer.issuer.empty())
    issuer_keys_.emplace(options_.issuer.issuer, options_.issuer_keys);
  Update(stored);
}

void Credentials::Update(const AccessRecord& stored) {
  const std::lock_guard lock(mutex_);
  secrets_.clear();
  const auto add = [&](const std::string& text, int64_t until_ms) {
    if (!text.empty()) secrets_.push_back({text, SignerOf(text), until_ms});
  };
  add(options_.secret.value_or(stored.secret), INT64_MAX);
  add(options_.previous_secret.value_or(""), INT64_MAX);
  if (!options_.secret) add(stored.previous_secret, stored.previous_until_ms);
  for (const Ban& ban : stored.bans) bans_[ban.player] = ban;
}

Access Credentials::Verify(std::string_view token, int64_t now_ms) {
  if (IsSameSecret(token, options_.local_token))
    return {.role = Role::kAdmin, .expires_ms = now_ms + kLocalSessionMs};
  const std::lock_guard lock(mutex_);
  Access access;
  if (const TokenHeader header = HeaderOf(token); issuer_keys_ && header.algorithm != "HS256") {
    access = VerifyIssued(token, header, now_ms);
  } else {
    std::vector<std::string> secrets;
    for (const Secret& secret : secrets_) secrets.push_back(secret.text);
    access = VerifyToken(token, secrets, world_id_, now_ms);
  }
  CheckStanding(access, now_ms);
  if (access.region) RefusingToken([&] { CheckDepth(*access.region, dimensions_); });
  return access;
}

Access Credentials::VerifyIssued(std::string_view token, const TokenHeader& header,
                                 int64_t now_ms) {
  if (header.algorithm != "RS256" && header.algorithm != "ES256" && header.algorithm != "EdDSA") {
    throw Error(ErrorCode::kUnauthenticated,
                "the token is refused: its alg must be HS256, RS256, ES256 or EdDSA");
  }
  auto known = signed_.find(std::string(token));
  if (known == signed_.end()) {
    const uint64_t signer = issuer_keys_->CheckSignature(token, header);
    if (signed_.size() >= kMostRemembered) signed_.clear();
    known = signed_.emplace(token, signer).first;
  }
  Access access = ReadIssuedToken(token, options_.issuer, world_id_, now_ms);
  access.signer = known->second;
  return access;
}

void Credentials::Recheck(const Access& access, int64_t now_ms) const {
  const std::lock_guard lock(mutex_);
  CheckStanding(access, now_ms);
}

void Credentials::CheckStanding(const Access& access, int64_t now_ms) const {
  if (access.signer == 0) return;
  const auto holds = [&](const Secret& secret) {
    return secret.signer == access.signer && now_ms < secret.until_ms;
  };
  if (std::ranges::none_of(secrets_, holds) && !(issuer_keys_ && issuer_keys_->Has(access.signer)))
    throw Error(ErrorCode::kUnauthenticated,
                "the token is refused: what signed it has been retired");
  if (const auto ban = bans_.find(access.player); ban != bans_.end())
    CheckBan(ban->second, access, now_ms);
}

void SettleSecret(Sql& db, const TokenOptions& options) {
  const std::string stored = tables::ReadWorld(db).token_secret;
  if (!options.secret && stored.empty()) {
    tables::ReplaceSecret(db, RandomHex(kMinSecretBytes), 0);
    spdlog::warn(
        "the stored token secret was retired and no other is given, so a new one is drawn: "
        "no token from before is good");
  } else if (options.secret && !stored.empty() && options.secret != stored) {
    tables::ReplaceSecret(db, "", 0);
    spdlog::info("the stored token secret is retired, since another is given");
  }
}

}  // namespace farfield
