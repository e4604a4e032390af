#pragma once

// `farfield log`, and the commands under it.

#include <chrono>
#include <cstdint>
#include <string>

#include "flags/command.h"

namespace farfield {

Command LogCommand();
Command LogVerifyCommand();
Command LogExportCommand();
Command LogImportCommand();
Command LogCompactCommand();
Command LogRollbackCommand();

// From "90s", "30m" or "30min", "12h" or "7d". Throws kInvalidArgument.
int64_t ParseAgeMs(const std::string& text);
// The same for how much history to keep, but it refuses "6m", which may be meant as months.
std::chrono::milliseconds ParseKeep(const std::string& text);

// --since. It takes an age, an RFC 3339 time, or milliseconds since 1970 as the log gives them.
Flag SinceFlag(std::string help, std::optional<int64_t>& time_ms);

}  // namespace farfield
