#pragma once

// What a world stores of who gets in: its token secret and its bans. Every function must be called
// inside a transaction, and throws kStorage.

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "store/sql.h"

namespace farfield {

struct Ban {
  static constexpr int64_t kForEver = INT64_MAX;

  std::string player;
  // The player is shut out until then.
  int64_t until_ms = 0;
  // Tokens that were issued up to then are refused.
  int64_t voided_ms = 0;
};

struct AccessRecord {
  // It rises with every change, so that each node can tell when to read the rest.
  int64_t version = 0;
  // Empty once the operator has given a secret of their own.
  std::string secret;
  // The one before a rotation, which is good for a while yet.
  std::string previous_secret;
  int64_t previous_until_ms = 0;
  std::vector<Ban> bans;
};

namespace tables {

// With the bans that have changed since that version. Those that have ended are among them.
AccessRecord ReadAccess(Sql& db, int64_t after_version);
// Up to `limit` that hold at `now_ms` or have voided tokens, sorted by player.
std::vector<Ban> ListBans(Sql& db, std::string_view after_player, int64_t now_ms, size_t limit);
// One that stands for nothing if there is none.
Ban FindBan(Sql& db, const std::string& player);
void WriteBan(Sql& db, const Ban& ban);
// The present one stays good until `present_until_ms`; with 0 it is wiped.
void ReplaceSecret(Sql& db, std::string_view secret, int64_t present_until_ms);
// Takes the place of all that is there.
void WriteAccess(Sql& db, const AccessRecord& record);

}  // namespace tables
}  // namespace farfield
