#pragma once

#include <unistd.h>

#include <iostream>
#include <optional>
#include <string>

#include "cli/command.h"
#include "formats/files.h"

namespace farfield {

// The file that --out names, or else standard output.
struct Output {
  std::optional<std::string> file;

  Flag OutFlag() { return TextFlag("--out", "FILE", "In place of standard output", file); }

  // Call it before the work of making a picture.
  void RefuseTerminal() const {
    if (!file && isatty(STDOUT_FILENO) != 0)
      throw Error(ErrorCode::kInvalidArgument, "a terminal cannot show a PNG: give --out FILE");
  }

  void Write(std::string_view content) const {
    if (file) return WriteFile(*file, content);
    if (!(std::cout << content).flush())
      throw Error(ErrorCode::kStorage, "cannot write to standard output: is the disk full?");
  }
};

}  // namespace farfield
