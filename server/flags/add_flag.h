#pragma once

// Only for the main.cc of each program, since the parser is slow to compile.

#include <CLI/CLI.hpp>
#include <set>
#include <span>

#include "flags/command.h"

namespace farfield {

inline void AddFlag(CLI::App& parser, const Flag& flag) {
  const auto set = [flag](const std::vector<std::string>& values) {
    try {
      for (const std::string& value : values) flag.set(value);
      if (flag.typed) flag.typed();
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

// Throws if a flag has taken one of `flag_words` as its value.
inline void CheckValues(const CLI::App& parser, const std::set<std::string>& flag_words) {
  for (const CLI::Option* option : parser.get_options()) {
    for (const std::string& value : option->results()) {
      if (!flag_words.contains(value)) continue;
      throw Error(ErrorCode::kInvalidArgument, "{} has no value: {} follows it", option->get_name(),
                  Quoted(value));
    }
  }
  for (const CLI::App* below : parser.get_subcommands({})) CheckValues(*below, flag_words);
}

// Runs the command. An unset shell variable leaves "--seed=" or "--seed", and CLI11 alone would
// then take the next flag as the seed.
inline int ParseAndRun(CLI::App& app, std::span<char*> arguments) {
  std::vector<std::string> words;
  std::set<std::string> flag_words;
  for (const std::string word : arguments.subspan(1)) {
    const bool flag = word.starts_with("--");
    const bool empty = flag && word.find('=') == word.size() - 1;
    words.push_back(empty ? word.substr(0, word.size() - 1) : word);
    if (flag) flag_words.insert(words.back());
    if (empty) words.emplace_back();
  }
  app.parse_complete_callback([&app, flag_words] { CheckValues(app, flag_words); });
  try {
    app.parse(std::vector(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    return app.exit(error);
  }
  return 0;
}

}  // namespace farfield
