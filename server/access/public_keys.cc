#include "access/public_keys.h"

#include <rhonabwy.h>

#include <nlohmann/json.hpp>
#include <optional>

#include "access/tokens.h"
#include "core/error.h"

namespace farfield {
namespace {

using Json = nlohmann::json;

constexpr size_t kMostKeys = 32;
constexpr unsigned kLeastRsaBits = 2048;

std::shared_ptr<jwk_t> NewJwk() {
  jwk_t* jwk = nullptr;
  if (r_jwk_init(&jwk) != RHN_OK) throw std::bad_alloc();
  return {jwk, r_jwk_free};
}

Json JwkOfPem(const std::string& pem) {
  const int type =
      pem.starts_with("-----BEGIN CERTIFICATE") ? R_X509_TYPE_CERTIFICATE : R_X509_TYPE_PUBKEY;
  const std::shared_ptr<jwk_t> jwk = NewJwk();
  if (r_jwk_import_from_pem_der(jwk.get(), type, R_FORMAT_PEM,
                                reinterpret_cast<const unsigned char*>(pem.data()),
                                pem.size()) != RHN_OK) {
    throw Error(ErrorCode::kInvalidArgument,
                "{} is not a sound PUBLIC KEY or CERTIFICATE; openssl pkey -pubout makes one of a "
                "private key, and openssl rsa -RSAPublicKey_in -pubout of an RSA PUBLIC KEY",
                Quoted(pem.substr(0, pem.find_first_of("\r\n"))));
  }
  const std::unique_ptr<char, void (*)(void*)> text(r_jwk_export_to_json_str(jwk.get(), 0), r_free);
  Json json = Json::parse(text.get());
  // The library's own id for it is not the one that tokens name.
  json.erase("kid");
  return json;
}

Json JwksOfPem(const std::string& text) {
  constexpr std::string_view kBegin = "-----BEGIN";
  Json keys = Json::array();
  for (size_t at = text.find(kBegin); at != text.npos && keys.size() <= kMostKeys;) {
    const size_t next = text.find(kBegin, at + 1);
    keys.push_back(JwkOfPem(text.substr(at, next - at)));
    at = next;
  }
  if (keys.empty())
    throw Error(ErrorCode::kInvalidArgument, "it is neither a JWKS, a JWK nor PEM, in UTF-8");
  return {{"keys", keys}};
}

std::string AlgorithmOf(Json& jwk) {
  if (jwk["kty"] == "RSA") return "RS256";
  if (jwk["kty"] == "EC" && jwk["crv"] == "P-256") return "ES256";
  return jwk["kty"] == "OKP" && jwk["crv"] == "Ed25519" ? "EdDSA" : "";
}

std::optional<PublicKey> KeyOf(Json given) {
  if (!given.is_object()) return std::nullopt;
  const std::string algorithm = AlgorithmOf(given);
  if (algorithm.empty() || (!given["alg"].is_null() && given["alg"] != algorithm) ||
      (!given["use"].is_null() && given["use"] != "sig"))
    return std::nullopt;
  Json numbers;
  for (const char* member : {"kty", "crv", "n", "e", "x", "y"}) {
    if (given[member].is_string()) numbers[member] = given[member];
  }
  const std::string text = numbers.dump();
  const std::shared_ptr<jwk_t> jwk = NewJwk();
  unsigned bits = 0;
  if (r_jwk_import_from_json_str(jwk.get(), text.c_str()) != RHN_OK ||
      (r_jwk_key_type(jwk.get(), &bits, R_FLAG_IGNORE_REMOTE) & R_KEY_TYPE_PUBLIC) == 0 ||
      (algorithm == "RS256" && bits < kLeastRsaBits))
    return std::nullopt;
  return PublicKey{given["kid"].is_string() ? given["kid"].get<std::string>() : "", algorithm,
                   SignerOf(text), jwk};
}

}  // namespace

std::vector<PublicKey> PublicKey::ParseAll(const std::string& text) {
  Json json = Json::parse(text, nullptr, false);
  if (!json.is_object()) json = JwksOfPem(text);
  std::vector<PublicKey> keys;
  for (const Json& given : json.contains("keys") ? json["keys"] : Json::array({json})) {
    if (std::optional<PublicKey> key = KeyOf(given)) keys.push_back(std::move(*key));
  }
  if (keys.empty() || keys.size() > kMostKeys) {
    throw Error(
        ErrorCode::kInvalidArgument,
        "it must hold from 1 to {} keys for RS256 (of {} bits or more), ES256 or EdDSA, and has {}",
        kMostKeys, kLeastRsaBits, keys.size());
  }
  return keys;
}

bool PublicKey::Signed(std::string_view token) const {
  jws_t* parsed = nullptr;
  if (r_jws_init(&parsed) != RHN_OK) throw std::bad_alloc();
  const std::unique_ptr<jws_t, void (*)(jws_t*)> jws(parsed, r_jws_free);
  return r_jws_advanced_parsen(parsed, token.data(), token.size(), R_PARSE_NONE,
                               R_FLAG_IGNORE_REMOTE) == RHN_OK &&
         r_jws_get_alg(parsed) == r_str_to_jwa_alg(algorithm.c_str()) &&
         r_jws_verify_signature(parsed, static_cast<jwk_t*>(jwk.get()), R_FLAG_IGNORE_REMOTE) ==
             RHN_OK;
}

}  // namespace farfield
