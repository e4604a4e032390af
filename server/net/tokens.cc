#include "net/tokens.h"

#include <openssl/crypto.h>

#include <algorithm>
#include <jwt/jwt.hpp>

#include "core/error.h"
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

void CheckPlayer(const std::string& player) {
  if (player.empty() || player.size() > kMaxPlayerBytes || !IsUtf8(player))
    Refuse("a player's id must be from 1 to {} bytes of UTF-8", kMaxPlayerBytes);
  if (player.starts_with(kAnonymousPrefix))
    Refuse("a player's id may not start with \"{}\"", kAnonymousPrefix);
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

Json SignedClaims(std::string_view token, const std::vector<std::string>& secrets) {
  if (token.size() > kMaxTokenBytes) Refuse("it is past the limit of {} bytes", kMaxTokenBytes);
  constexpr std::string_view kLetters =
      "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_.";
  if (std::ranges::count(token, '.') != 2 || token.find_first_not_of(kLetters) != token.npos)
    Refuse("it is not a JWT, which is three parts in base64url with dots between them");
  const size_t first = token.find('.');
  const size_t second = token.rfind('.');
  if (std::ranges::none_of(secrets, [&](const std::string& secret) {
        return IsSigned(token.substr(0, second), token.substr(second + 1), secret);
      })) {
    Refuse("it is not signed with HS256 and this world's secret");
  }
  Json header = ObjectIn(token.substr(0, first));
  if (header["alg"] != "HS256") Refuse("its alg must be HS256");
  if (header.contains("crit")) Refuse("its crit asks for extensions that this server lacks");
  return ObjectIn(token.substr(first + 1, second - first - 1));
}

std::string TextOf(const Json& value, std::string_view claim) {
  if (!value.is_string()) Refuse("its {} must be text", claim);
  return value.get<std::string>();
}

int64_t MillisecondsOf(const Json& value, std::string_view claim) {
  if (!value.is_number() || value.get<double>() < 0 || value.get<double>() > kLatestSeconds)
    Refuse("its {} must be a number of seconds since 1970", claim);
  return static_cast<int64_t>(value.get<double>() * 1000);
}

Access AccessOf(Json claims, std::string_view world_id, int64_t now_ms) {
  const Json& subject = claims["sub"];
  Access access{.player = subject.is_number_integer() ? subject.dump() : TextOf(subject, "sub"),
                .role = ParseRole(TextOf(claims["role"], "role"), Role::kRead),
                .expires_ms = MillisecondsOf(claims["exp"], "exp")};
  CheckPlayer(access.player);
  if (access.expires_ms <= now_ms)
    Refuse("it expired {} s ago", (now_ms - access.expires_ms) / 1000);
  // A backend's clock may be a little ahead, and some libraries always set this to the present.
  constexpr int64_t kLeewayMs = 60'000;
  if (!claims["nbf"].is_null() && MillisecondsOf(claims["nbf"], "nbf") > now_ms + kLeewayMs)
    Refuse("its nbf has not come yet");
  // A Json that is not a list iterates over itself.
  if (const Json& audience = claims["aud"];
      !audience.is_null() && std::count(audience.begin(), audience.end(), "farfield") == 0) {
    Refuse(R"(its aud does not name "farfield")");
  }
  if (!claims["world"].is_null() && TextOf(claims["world"], "world") != world_id)
    Refuse("it is for another world, and this is {}", world_id);
  if (const Json& requests = claims["requests"]; !requests.is_null()) {
    if (!requests.is_array()) Refuse("its requests must be a list");
    access.requests.emplace();
    // A kind that only a later version knows allows nothing here.
    for (const Json& kind : requests) access.requests->insert(TextOf(kind, "requests"));
  }
  if (Json& region = claims["region"]; !region.is_null()) {
    if (!region.is_object()) Refuse(R"(its region must be {{"from": "X,Y,Z", "to": "X,Y,Z"}})");
    access.region =
        ParseRegion(TextOf(region["from"], "region.from"), TextOf(region["to"], "region.to"));
  }
  return access;
}

}  // namespace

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
  if (!world_id.empty()) token.add_claim("world", world_id);
  if (access.requests) token.add_claim("requests", Json(*access.requests));
  if (access.region) {
    token.add_claim("region", Json{{"from", FormatPosition(access.region->low)},
                                   {"to", FormatPosition(access.region->high)}});
  }
  return token.signature();
}

Access VerifyToken(std::string_view token, const std::vector<std::string>& secrets,
                   std::string_view world_id, int64_t now_ms) {
  try {
    return AccessOf(SignedClaims(token, secrets), world_id, now_ms);
  } catch (const Error& error) {
    throw Error(ErrorCode::kUnauthenticated, "the token is refused: {}", error.what());
  }
}

}  // namespace farfield
