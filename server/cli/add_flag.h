#pragma once

// Only for the main.cc of each program, since the parser is slow to compile.

#include <CLI/CLI.hpp>

#include "cli/command.h"

namespace farfield {

inline void AddFlag(CLI::App& parser, const Flag& flag) {
  const auto set = [flag](const std::vector<std::string>& values) {
    try {
      for (const std::string& value : values) flag.set(value);
    } catch (const Error& error) {
      throw Error(error.code(), "{}: {}", flag.name, error.what());
    }
    return true;
  };
  if (flag.value.empty()) {
    parser.add_flag_callback(
        flag.name, [flag] { flag.set(""); }, flag.help);
    return;
  }
  parser.add_option(flag.name == "--centre" ? "--centre,--center" : flag.name, set, flag.help)
      ->type_name(flag.value)
      ->required(flag.required)
      ->multi_option_policy(flag.repeats ? CLI::MultiOptionPolicy::TakeAll
                                         : CLI::MultiOptionPolicy::Throw);
}

}  // namespace farfield
