#include "stream/gate.h"

#include <algorithm>

#include "core/error.h"
#include "edits/limits.h"

namespace farfield {

Access Gate::Admit(const Caller& caller, const std::string& player) const {
  if (!caller.token.empty()) {
    if (!verify_) throw Error(ErrorCode::kUnauthenticated, "this server takes no tokens");
    return verify_(caller.token);
  }
  Access access{.role = anonymous_};
  if (!caller.objection.empty() && anonymous_ > Role::kRead) {
    access.role = Role::kRead;
    access.objection = caller.objection;
  }
  access.Require("");
  // Anyone can claim any name, so it must not be one that a token gives.
  const std::string_view prefix = access.admin() ? "" : kAnonymousPrefix;
  if (prefix.size() + player.size() > kMaxPlayerBytes) {
    throw Error(ErrorCode::kTooLarge, "a player's name may take at most {} bytes",
                kMaxPlayerBytes - prefix.size());
  }
  access.player = std::string(prefix) + player;
  return access;
}

}  // namespace farfield
