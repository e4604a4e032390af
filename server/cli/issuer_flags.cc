#include "cli/issuer_flags.h"

namespace farfield {

std::vector<Flag> IssuerFlags(TokenOptions& tokens) {
  IssuerClaims& claims = tokens.issuer;
  return {
      TextFlag("--token-issuer", "URL",
               "Also take this sign-in's tokens: their iss, and where OpenID finds its keys",
               claims.issuer),
      TextFlag("--token-jwks", "URL", "Or fetch its keys from here", tokens.issuer_keys.url),
      TextFlag("--token-key-file", "FILE", "Or read them from this JWKS, or public key in PEM",
               tokens.issuer_keys.file),
      TextFlag("--token-audience", "TEXT", "What their aud must name (default farfield)",
               claims.audience),
      TextFlag("--token-player-claim", "NAME", "The claim that gives the player (default sub)",
               claims.player),
      TextFlag("--token-role-claim", "NAME",
               "The one that gives the role, such as realm_access.roles (default role)",
               claims.role),
      TextFlag("--token-groups-claim", "NAME",
               "The one that lists the player's groups (default groups)", claims.groups),
      {.name = "--token-role",
       .value = "WORD=ROLE",
       .help = "What a word in that claim means, such as moderator=admin; may be repeated",
       .set =
           [&claims](const std::string& text) {
             const size_t sign = text.rfind('=');
             if (sign == 0 || sign == std::string::npos)
               throw Error(ErrorCode::kInvalidArgument, "{} is not like moderator=admin",
                           Quoted(text));
             claims.roles[text.substr(0, sign)] = ParseRole(text.substr(sign + 1), Role::kRead);
           },
       .repeats = true},
      {"--token-default-role", "none|read|edit",
       "For their tokens that have no such word (default read)",
       [&claims](const std::string& text) {
         claims.least_role = ParseRole(text, Role::kNone);
         if (claims.least_role == Role::kAdmin)
           throw Error(ErrorCode::kInvalidArgument,
                       "that would make an admin of everyone who can sign in");
       }},
  };
}

void CheckIssuerFlags(const TokenOptions& tokens) {
  const auto& [file, url] = tokens.issuer_keys;
  if (file && url)
    throw Error(ErrorCode::kInvalidArgument, "give --token-jwks or --token-key-file, not both");
  if (tokens.issuer.issuer.empty() && (file || url || tokens.issuer != IssuerClaims())) {
    throw Error(ErrorCode::kInvalidArgument,
                "the settings for another sign-in need --token-issuer: the iss of its tokens");
  }
}

}  // namespace farfield
