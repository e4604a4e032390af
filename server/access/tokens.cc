#include "access/tokens.h"

#include <absl/strings/ascii.h>
#include <absl/strings/str_split.h>
#include <openssl/crypto.h>

#include <algorithm>
#include <cmath>
#include <jwt/jwt.hpp>

#include "core/error.h"
#include "core/hash.h"
#include "core/now.h"
#include "edits/limits.h"
#include "wire/convert.h"

namespace farfield {
namespace {

using Json = nlohmann::json;

// In the year 5138. A later time was meant as milliseconds, and would never come.
constexpr double kLatestSeconds = 1e11;

template <typename... Args>
[[noreturn]] void Refuse(fmt::format_string<Args...> format, Args&&... args) {
  throw Error(ErrorCode::kInvalidArgument, format, std::forward<Args>(args)...);
}

// jwt::decode parses a token before it checks the signature, and compares that in a time that
// depends on the first wrong byte. So only its parts are used, in a safer order.
bool IsSigned(std::string_view text, std::string_view signature, std::string_view secret) {
  const jwt::sign_result_t mac = jwt::HMACSign<jwt::algo::HS256>::sign(
      {secret.data(), secret.size()}, {text.data(), text.size()});
  std::string expected = jwt::base64_encode(mac.first.data(), mac.first.size());
  expected.resize(jwt::base64_uri_encode(expected.data(), expected.size()));
  return !mac.second && IsSameSecret(signature, expected);
}

Json ObjectIn(std::string_view part) {
  Json json = Json::parse(jwt::base64_uri_decode(part.data(), part.size()), nullptr, false);
  if (!json.is_object()) Refuse("a part of it is not a JSON object");
  return json;
}

Json ClaimsIn(std::string_view token) {
  const size_t first = token.find('.');
  return ObjectIn(token.substr(first + 1, token.rfind('.') - first - 1));
}

std::string TextOf(const Json& value, std::string_view claim) {
  if (!value.is_string()) Refuse("its {} must be text", claim);
  return value.get<std::string>();
}

int64_t MillisecondsOf(const Json& value, std::string_view claim) {
  if (!value.is_number() || value.get<double>() < 0 || value.get<double>() > kLatestSeconds)
    Refuse("its {} must be a number of seconds since 1970", claim);
  return std::llround(value.get<double>() * 1000);
}

std::string PlayerOf(const Json& value, std::string_view claim) {
  return value.is_number_integer() ? value.dump() : TextOf(value, claim);
}

// A Json that is not a list iterates over itself.
bool Names(const Json& audience, const std::string& name) {
  return std::count(audience.begin(), audience.end(), name) > 0;
}

// Null if there is none. A claim's own name may have dots, as a URL does.
const Json& ClaimAt(const Json& claims, std::string_view path) {
  static const Json kNone;
  if (const auto found = claims.find(path); found != claims.end()) return *found;
  const size_t dot = path.find('.');
  const auto outer = claims.find(path.substr(0, dot));
  return dot == path.npos || outer == claims.end() ? kNone : ClaimAt(*outer, path.substr(dot + 1));
}

// The highest that it names: in a list, or with spaces between, as OAuth has its scopes.
Role RoleIn(const Json& claim, const IssuerClaims& rules) {
  static const std::map<std::string, Role> kOwn = {
      {"read", Role::kRead}, {"edit", Role::kEdit}, {"admin", Role::kAdmin}};
  std::vector<std::string> words;
  if (claim.is_string()) words = absl::StrSplit(claim.get<std::string>(), ' ');
  for (const Json& word : claim) words.push_back(word.is_string() ? word.get<std::string>() : "");
  std::optional<Role> highest;
  for (const auto& [word, role] : rules.roles.empty() ? kOwn : rules.roles) {
    if (std::ranges::count(words, word) > 0) highest = std::max(highest.value_or(role), role);
  }
  return highest.value_or(rules.least_role);
}

// A word that only a later version knows allows nothing here.
std::optional<Words> WordsOf(const Json& list, std::string_view claim) {
  if (list.is_null()) return std::nullopt;
  if (!list.is_array()) Refuse("its {} must be a list", claim);
  Words words;
  for (const Json& word : list) words.insert(TextOf(word, claim));
  return words;
}

std::optional<EditLimits::Reach> ReachOf(const Json& claim) {
  if (claim.is_null()) return std::nullopt;
  const auto part = [&](const char* unit) {
    const Json value = claim.is_object() ? claim.value(unit, Json(0)) : claim;
    if (!value.is_number() || value < 0 ||
        (claim.is_object() && claim.size() != claim.count("ly") + claim.count("tiles")))
      Refuse(
          R"(its reach must be {{"ly": N, "tiles": N}}, or one number for both, and not negative)");
    return value.get<double>();
  };
  return EditLimits::Reach{part("ly"),
                           static_cast<uint32_t>(std::min<double>(part("tiles"), UINT32_MAX))};
}

constexpr std::array kSpeedUnits = {std::pair("ly", &SpeedLimit::ly),
                                    std::pair("metres", &SpeedLimit::metres),
                                    std::pair("tiles", &SpeedLimit::tiles)};

// A misspelt unit would lift the limit, so it is refused.
std::optional<SpeedLimit> SpeedOf(const Json& claim) {
  if (claim.is_null()) return std::nullopt;
  SpeedLimit speed;
  size_t given = 0;
  for (const auto& [unit, limit] : kSpeedUnits) {
    if (!claim.is_object() || !claim.contains(unit) || !claim[unit].is_number() || claim[unit] < 0)
      continue;
    speed.*limit = claim[unit].get<double>();
    ++given;
  }
  if (!claim.is_object() || given != claim.size())
    Refuse(
        R"(its speed must have only some of {{"ly": N, "metres": N, "tiles": N}}, none negative)");
  return speed;
}

// With what every token may say, whoever signed it.
Access AccessOf(std::string player, Role role, Json& claims, std::string_view world_id,
                int64_t now_ms) {
  Access access{.player = std::move(player),
                .role = role,
                .expires_ms = MillisecondsOf(claims["exp"], "exp")};
  for (const char* claim : {"nbf", "iat"}) {
    if (claims[claim].is_number() && claims[claim] <= kLatestSeconds && claims[claim] >= 0)
      access.issued_ms = MillisecondsOf(claims[claim], claim);
  }
  if (claims["iat_ms"].is_number_unsigned() && claims["iat_ms"] < 1000)
    access.issued_ms += claims["iat_ms"].get<int64_t>();
  CheckPlayer(access.player);
  if (access.expires_ms <= now_ms)
    Refuse("it expired {} s ago", (now_ms - access.expires_ms) / 1000);
  // A backend's clock may be a little ahead, and some libraries always set this to the present.
  constexpr int64_t kLeewayMs = 60'000;
  if (!claims["nbf"].is_null() && MillisecondsOf(claims["nbf"], "nbf") > now_ms + kLeewayMs)
    Refuse("its nbf has not come yet");
  if (!claims["world"].is_null() && TextOf(claims["world"], "world") != world_id)
    Refuse("it is for another world, and this is {}", world_id);
  access.requests = WordsOf(claims["requests"], "requests");
  access.limits = {WordsOf(claims["operations"], "operations"), WordsOf(claims["kinds"], "kinds"),
                   WordsOf(claims["keys"], "keys"), ReachOf(claims["reach"])};
  access.presence = WordsOf(claims["presence"], "presence");
  access.speed = SpeedOf(claims["speed"]);
  // A group that is left out grants nothing, so another use of this claim need not be refused.
  for (const Json& group : claims["groups"].is_object() ? Json() : claims["groups"]) {
    if (group.is_string() || group.is_number_integer())
      access.groups.insert(GroupNamed(PlayerOf(group, "groups")));
  }
  if (Json& region = claims["region"]; !region.is_null()) {
    if (!region.is_object()) Refuse(R"(its region must be {{"from": "X,Y,Z", "to": "X,Y,Z"}})");
    access.region =
        ParseRegion(TextOf(region["from"], "region.from"), TextOf(region["to"], "region.to"));
  }
  return access;
}

}  // namespace

void CheckPlayer(const std::string& player) {
  if (player.empty() || player.size() > kMaxPlayerBytes || !IsUtf8(player))
    Refuse("a player's id must be from 1 to {} bytes of UTF-8", kMaxPlayerBytes);
  for (const std::string_view prefix : {kAnonymousPrefix, kGroupPrefix}) {
    if (player.starts_with(prefix)) Refuse("a player's id may not start with \"{}\"", prefix);
  }
}

bool IsSameSecret(std::string_view given, std::string_view secret) {
  return given.size() == secret.size() &&
         CRYPTO_memcmp(given.data(), secret.data(), secret.size()) == 0;
}

std::string SignToken(const Access& access, std::string_view secret, const std::string& world_id) {
  CheckPlayer(access.player);
  if (access.expires_ms <= 0) Refuse("a token needs an expiry");
  jwt::jwt_object token{jwt::params::algorithm("HS256"),
                        jwt::params::secret(jwt::string_view(secret.data(), secret.size()))};
  token.add_claim("sub", access.player)
      .add_claim("role", std::string(kAccessRoleNames[static_cast<size_t>(access.role)]))
      .add_claim("exp", (access.expires_ms + 999) / 1000);
  // One that is made just after its player's were voided must be good, but some libraries take an
  // iat with a fraction to be in the future.
  const int64_t now_ms = NowMs();
  token.add_claim("iat", now_ms / 1000).add_claim("iat_ms", now_ms % 1000);
  if (!world_id.empty()) token.add_claim("world", world_id);
  if (access.requests) token.add_claim("requests", Json(*access.requests));
  const auto& [operations, kinds, keys, reach] = access.limits;
  if (operations) token.add_claim("operations", Json(*operations));
  if (kinds) token.add_claim("kinds", Json(*kinds));
  if (keys) token.add_claim("keys", Json(*keys));
  if (reach) token.add_claim("reach", Json{{"ly", reach->ly}, {"tiles", reach->tiles}});
  if (access.presence) token.add_claim("presence", Json(*access.presence));
  if (access.speed) {
    Json speed = Json::object();
    for (const auto& [unit, limit] : kSpeedUnits) {
      if (std::isfinite((*access.speed).*limit)) speed[unit] = (*access.speed).*limit;
    }
    token.add_claim("speed", speed);
  }
  Json groups;
  for (const std::string& group : access.groups)
    groups.push_back(group.substr(kGroupPrefix.size()));
  if (!groups.is_null()) token.add_claim("groups", groups);
  if (access.region) {
    token.add_claim("region", Json{{"from", FormatPosition(access.region->low)},
                                   {"to", FormatPosition(access.region->high)}});
  }
  std::string text = token.signature();
  if (text.size() > kMaxTokenBytes)
    Refuse("the token would pass the limit of {} bytes", kMaxTokenBytes);
  return text;
}

TokenHeader HeaderOf(std::string_view token) {
  return RefusingToken([&] {
    if (token.size() > kMaxTokenBytes) Refuse("it is past the limit of {} bytes", kMaxTokenBytes);
    constexpr std::string_view kLetters =
        "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.";
    if (std::ranges::count(token, '.') != 2 || token.find_first_not_of(kLetters) != token.npos)
      Refuse("it is not a JWT, which is three parts in base64url with dots between them");
    Json header = ObjectIn(token.substr(0, token.find('.')));
    if (header.contains("crit")) Refuse("its crit asks for extensions that this server lacks");
    return TokenHeader{TextOf(header["alg"], "alg"),
                       header["kid"].is_string() ? header["kid"].get<std::string>() : ""};
  });
}

uint64_t SignerOf(std::string_view secret) { return Hash(0, secret) | 1; }

Access VerifyToken(std::string_view token, const std::vector<std::string>& secrets,
                   std::string_view world_id, int64_t now_ms) {
  const TokenHeader header = HeaderOf(token);
  return RefusingToken([&] {
    const size_t dot = token.rfind('.');
    const auto secret = std::ranges::find_if(secrets, [&](const std::string& each) {
      return IsSigned(token.substr(0, dot), token.substr(dot + 1), each);
    });
    if (secret == secrets.end()) Refuse("it is not signed with HS256 and this world's secret");
    if (header.algorithm != "HS256") Refuse("its alg must be HS256");
    Json claims = ClaimsIn(token);
    if (!claims["aud"].is_null() && !Names(claims["aud"], "farfield"))
      Refuse(R"(its aud does not name "farfield")");
    std::string player = PlayerOf(claims["sub"], "sub");
    const Role role = ParseRole(TextOf(claims["role"], "role"), Role::kRead);
    Access access = AccessOf(std::move(player), role, claims, world_id, now_ms);
    access.signer = SignerOf(*secret);
    return access;
  });
}

Access ReadIssuedToken(std::string_view token, const IssuerClaims& rules, std::string_view world_id,
                       int64_t now_ms) {
  return RefusingToken([&] {
    Json claims = ClaimsIn(token);
    if (claims["iss"] != rules.issuer) Refuse("its iss is not {}", Quoted(rules.issuer));
    if (!Names(claims["aud"], rules.audience))
      Refuse("its aud does not name {}", Quoted(rules.audience));
    std::string player = PlayerOf(ClaimAt(claims, rules.player), rules.player);
    const Role role = RoleIn(ClaimAt(claims, rules.role), rules);
    if (role == Role::kNone) Refuse("its {} gives no role here", rules.role);
    // An issuer may have other uses for these words, such as a region of "eu-west".
    if (!claims["region"].is_object()) claims.erase("region");
    for (const char* list : {"requests", "operations", "kinds", "keys", "presence"}) {
      if (!claims[list].is_array()) claims.erase(list);
    }
    if (!claims["reach"].is_object() && !claims["reach"].is_number()) claims.erase("reach");
    if (!claims["speed"].is_object()) claims.erase("speed");
    Json groups = ClaimAt(claims, rules.groups);
    claims["groups"] = std::move(groups);
    const std::string world = claims["world"].is_string() ? claims["world"].get<std::string>() : "";
    if (world.size() != world_id.size() || !std::ranges::all_of(world, absl::ascii_isxdigit))
      claims.erase("world");
    return AccessOf(std::move(player), role, claims, world_id, now_ms);
  });
}

}  // namespace farfield
