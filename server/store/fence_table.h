#pragma once

// The edit ids whose resends were refused. A fence is known by the time at which it ends.

#include "store/sql.h"

namespace farfield::tables {

// 0 if the id has none. It may have ended.
int64_t FindFence(Sql& db, std::string_view sender, std::string_view edit_id);
// In place of any that the id has.
void WriteFence(Sql& db, std::string_view sender, std::string_view edit_id, std::string_view payer,
                int64_t until_ms);

// Each of these drops a few at most, which is more than one write adds.
void DropEndedFences(Sql& db, int64_t now_ms);
void DropOldestFences(Sql& db, std::string_view payer, int kept);

}  // namespace farfield::tables
