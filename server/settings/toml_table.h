#pragma once

// Reading TOML that people wrote, with errors that name the file, line and key.

#include <toml++/toml.h>

#include <span>
#include <string>
#include <string_view>

#include "core/error.h"

namespace farfield {

// `file` is for messages. Throws kInvalidArgument.
toml::table ParseToml(std::string_view text, const std::string& file);

// A value in a file. Its readers throw kInvalidArgument if it is not what they read.
struct TomlValue {
  const toml::node& node;
  // With its tables, such as "galaxy.shape".
  std::string key;

  Error Refusal(std::string_view why) const;

  double Number(double least, double most) const;
  int Whole(int least, int most) const;
  bool Flag() const;
  std::string Text() const;
  // Text for people to read: not empty, on one line, and with no space at either end.
  std::string Label(size_t max_bytes) const;
  // The index of one of `words`, in either letter case.
  size_t Word(std::span<const std::string_view> words) const;
  const toml::table& Table() const;

  // For a key that is none of `known`: names the one that was probably meant, or else lists them.
  Error Unknown(std::span<const std::string> known) const;
};

}  // namespace farfield
