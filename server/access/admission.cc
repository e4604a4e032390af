#include "access/admission.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "core/now.h"
#include "edits/limits.h"

namespace farfield {

namespace {

std::string Claimed(std::string_view prefix, const std::string& player) {
  if (prefix.size() + player.size() > kMaxPlayerBytes) {
    throw Error(ErrorCode::kTooLarge, "a player's name may take at most {} bytes",
                kMaxPlayerBytes - prefix.size());
  }
  return std::string(prefix) + player;
}

}  // namespace

void Admission::CheckHidesSomething(const Access& access) const {
  if (anonymous_ == Role::kNone) return;
  const Access stranger{.role = Role::kRead};
  const auto withheld = std::ranges::find_if(kRequestKinds, [&](std::string_view kind) {
    return stranger.Allows(kind) && !access.Allows(kind);
  });
  if (!access.region && withheld == kRequestKinds.end()) return;
  throw Error(ErrorCode::kUnauthenticated,
              "the token is refused: its {} would hide nothing, since a client with no token may "
              "read everything; start the server with --anonymous none",
              access.region ? "region" : fmt::format("requests, which lack \"{}\",", *withheld));
}

void Admission::Recheck(const Access& access, int64_t now_ms) const {
  if (access.anonymous()) return;
  if (now_ms >= access.expires_ms)
    throw Error(ErrorCode::kUnauthenticated, "the token has expired");
  tokens_->Recheck(access, now_ms);
}

Access Admission::Admit(const Caller& caller, const std::string& player) const {
  if (!caller.token.empty()) {
    if (!tokens_) throw Error(ErrorCode::kUnauthenticated, "this server takes no tokens");
    Access access = tokens_->Verify(caller.token, NowMs());
    CheckHidesSomething(access);
    if (access.player.empty()) access.player = Claimed("", player);
    return access;
  }
  Access access{.role = anonymous_};
  if (!caller.objection.empty() && anonymous_ > Role::kRead) {
    access.role = Role::kRead;
    access.objection = caller.objection;
  }
  access.Require("");
  // Anyone can claim any name, so it must not be one that a token gives.
  access.player = Claimed(access.admin() ? "" : kAnonymousPrefix, player);
  return access;
}

}  // namespace farfield
