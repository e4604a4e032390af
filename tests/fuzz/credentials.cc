// Tokens, and the keys that sign them.

#include <absl/strings/escaping.h>

#include <jwt/jwt.hpp>

#include "access/public_keys.h"
#include "access/tokens.h"
#include "tests/fuzz/targets.h"

namespace farfield {
namespace {

const std::string kSecret(kMinSecretBytes, 's');

constexpr const char* kPem = R"(-----BEGIN PUBLIC KEY-----
MFkwEwYHKoZIzj0CAQYIKoZIzj0DAQcDQgAEDESNXO7mHNleX1X29VGzMSSWIYDo
mXeLI/lDZDz4AEe94wXFL9+tkYQGOKp2F7kGx3jZylpD1E27fPVNNDLcBQ==
-----END PUBLIC KEY-----
)";
// With that key.
constexpr const char* kIssuedToken =
    "eyJhbGciOiJFUzI1NiIsImtpZCI6ImEiLCJ0eXAiOiJKV1QifQ.eyJzdWIiOiJyZWQifQ.HYMbO3DPxfJ1A2YEl9s-"
    "1_TI4-KXUdGAWz6slUbOGESU9Kzrf5X9poK-rCUBkbB7AgVdduXbjaPT9r2S4xg1eA";

Texts SignedTokens() {
  return {SignToken({.player = "red", .role = Role::kEdit, .expires_ms = 9000}, kSecret, "w")};
}

// Claims are read only once their signature holds.
void ReadClaims(std::string_view claims) {
  const std::string signed_part = absl::WebSafeBase64Escape(R"({"alg":"HS256"})") + '.' +
                                  absl::WebSafeBase64Escape(std::string(claims));
  const std::string signature = jwt::HMACSign<jwt::algo::HS256>::sign(kSecret, signed_part).first;
  VerifyToken(signed_part + '.' + absl::WebSafeBase64Escape(signature), {kSecret}, "w", 1000);
}

Texts Claims() {
  return {R"({"sub":"red","role":"edit","exp":9,"nbf":1,"aud":["farfield"],"requests":["view"],
             "region":{"from":"0,0,0","to":"9,9,9"}})",
          R"({"sub":7,"role":"read","exp":9,"iat":0,"iat_ms":5,"world":"w","groups":["guild"],
             "operations":["add"],"kinds":["base"],"keys":["ore"],"reach":{"ly":1,"tiles":2},
             "presence":["watch"],"speed":{"ly":1,"metres":2e3,"tiles":0.5}})"};
}

void ReadIssuersClaims(std::string_view claims) {
  ReadIssuedToken("e30." + absl::WebSafeBase64Escape(std::string(claims)) + ".e30",
                  {.issuer = "studio", .role = "realm.roles"}, "w", 1000);
}

Texts IssuersClaims() {
  return {R"({"iss":"studio","aud":"farfield","sub":7,"exp":9,"iat":1.5,"region":"eu-west",
             "realm":{"roles":["read","edit"]},"groups":["guild"],"reach":3,"speed":{"ly":1},
             "presence":["watch"]})"};
}

void CheckSignature(std::string_view token) {
  static const PublicKey kKey = PublicKey::ParseAll(kPem).at(0);
  HeaderOf(token);
  if (!kKey.Signed(token)) throw Error(ErrorCode::kUnauthenticated, "it is not signed");
}

Texts KeyFiles() {
  const std::string modulus = absl::WebSafeBase64Escape(std::string(256, '\xc5'));
  return {R"({"keys":[{"kty":"OKP","crv":"Ed25519","kid":"a","use":"sig",
             "x":"WGZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmZmY"}]})",
          R"({"kty":"EC","crv":"P-256","x":"DESNXO7mHNleX1X29VGzMSSWIYDomXeLI_lDZDz4AEc",
             "y":"veMFxS_frZGEBjiqdhe5Bsd42cpaQ9RNu3z1TTQy3AU"})",
          R"({"keys":[{"kty":"RSA","alg":"RS256","e":"AQAB","n":")" + modulus + R"("}]})", kPem};
}

}  // namespace

std::vector<FuzzTarget> CredentialTargets() {
  return {
      {"token", SignedTokens,
       [](std::string_view text) { VerifyToken(text, {kSecret}, "w", 1000); }},
      {"claims", Claims, ReadClaims},
      {"issued", IssuersClaims, ReadIssuersClaims},
      {"signature", [] { return Texts{kIssuedToken}; }, CheckSignature},
      {"keys", KeyFiles, [](std::string_view text) { PublicKey::ParseAll(std::string(text)); }}};
}

}  // namespace farfield
