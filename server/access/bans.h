#pragma once

// What an admin does about a player, by HTTP or from the command line. Call these inside a
// transaction.

#include "farfield/v1/http.pb.h"
#include "store/sql.h"

namespace farfield {

// Gives what then stands against the player. Throws kInvalidArgument.
v1::Ban ApplyBan(Sql& db, const v1::BanRequest& request, int64_t now_ms);
// By player.
v1::BansAnswer PageOfBans(Sql& db, const v1::Paging& paging, int64_t now_ms);

}  // namespace farfield
