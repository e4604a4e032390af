#pragma once

namespace farfield {

enum class LogFormat { kText, kJson };

// From now on each message is one line, whatever is in it. Call it before other threads start.
void SetLogFormat(LogFormat format);

}  // namespace farfield
