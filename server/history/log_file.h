#pragma once

// The log as a file of JSON lines: a heading with the world's settings, and then a LogRecord for
// each edit. docs/storage.md describes it.

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <string_view>

#include "edits/generated.h"
#include "store/store.h"

namespace farfield {

// The edits after `after`, as they are at one moment. Throws kCompacted if some are no longer kept,
// and kInvalidArgument unless `after` ends a batch.
void ExportLog(const EditReader& world, uint64_t after,
               const std::function<void(std::string_view text)>& write);

struct LogHeading {
  // As WorldRecord::settings.
  std::string settings;
  // The file's edits run from just after the one to the other.
  uint64_t after = 0;
  uint64_t last = 0;
};

// Reads all of the file, and throws, naming the line and the cause, unless it is a whole export.
LogHeading CheckLogFile(const std::filesystem::path& file);

struct LogImport {
  uint64_t added_edits = 0;
  // Those that the world had already.
  uint64_t present_edits = 0;
};

// Continues the world's log with the file's, in many transactions. If one fails the earlier ones
// stay, and importing again takes up from there. Throws kConflict if the world has other settings
// or other edits.
LogImport ImportLog(const std::filesystem::path& file, EditStore& store,
                    const Generated& generated);

}  // namespace farfield
