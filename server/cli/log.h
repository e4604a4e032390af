#pragma once

// `farfield log`, and the commands under it.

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

// From "90s", "30m", "12h" or "7d". Throws kInvalidArgument.
int64_t ParseAgeMs(const std::string& text);

// --since. It takes an age, an RFC 3339 time, or milliseconds since 1970 as the log gives them.
Flag SinceFlag(std::string help, std::optional<int64_t>& time_ms);

}  // namespace farfield
