#pragma once

// What the subcommands' flags have in common.

#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <limits>
#include <memory>
#include <string>
#include <utility>

#include "client_sample/cli/commands.h"
#include "flags/add_flag.h"

namespace farfield::client {

inline constexpr const char* kTokenVariable = "FARFIELD_TOKEN";

// CLI11's own range checks let NaN through, and it reads "010" as 8 and "-1" as 2^64 - 1.
template <typename Number>
CLI::Validator NotNegative(const std::string& kind) {
  const auto check = [kind](std::string& text) -> std::string {
    const std::optional<Number> value = NumberIn<Number>(text);
    if (!value || !(*value >= 0 && *value <= std::numeric_limits<Number>::max())) {
      return "expected " + kind + ", 0 or more";
    }
    if constexpr (std::is_integral_v<Number>) text = std::to_string(*value);
    return "";
  };
  return {check, ""};
}

template <typename Value>
CLI::Option* AddAmount(CLI::App& command, const std::string& name, Value& value,
                       const std::string& help) {
  return command.add_option(name, value, help)->transform(NotNegative<double>("a number"));
}

template <typename Value>
CLI::Option* AddCount(CLI::App& command, const std::string& name, Value& value,
                      const std::string& help) {
  return command.add_option(name, value, help)->transform(NotNegative<uint64_t>("a whole number"));
}

template <typename Number, typename Value>
CLI::Option* AddWhole(CLI::App& command, const std::string& name, Value& value,
                      const std::string& help) {
  const auto check = [](std::string& text) -> std::string {
    const std::optional<Number> number = NumberIn<Number>(text);
    if (!number) {
      return fmt::format("expected a whole number from {} to {}",
                         std::numeric_limits<Number>::min(), std::numeric_limits<Number>::max());
    }
    text = std::to_string(*number);
    return "";
  };
  return command.add_option(name, value, help)->type_name("N")->transform({check, ""});
}

// For what a script's unset variable would otherwise leave out in silence.
inline std::string NotEmpty(const std::string& text) { return text.empty() ? "it is empty" : ""; }

// Adds a subcommand with the flags that all share. The returned flags live as long as `app`.
template <typename Flags>
std::pair<CLI::App&, Flags&> AddCommand(CLI::App& app, const std::string& name,
                                        const std::string& summary, const std::string& examples,
                                        void (*run)(const ServerFlags&, const Flags&)) {
  const auto server = std::make_shared<ServerFlags>();
  const auto flags = std::make_shared<Flags>();
  CLI::App& command = *app.add_subcommand(name, summary);
  command.footer("Example:\n" + examples);
  command.callback([=, &command] {
    // An empty token must not give way to the admin's that a local server offers.
    if (command.count("--token") > 0 || std::getenv(kTokenVariable))
      server->no_token |= server->token.empty() && server->token_file.empty();
    run(*server, *flags);
  });
  command.add_option("--server", server->address, "The server's stream port")
      ->type_name("HOST:PORT")
      ->capture_default_str();
  command.add_option("--player", server->player, "Who you are: the author of your edits");
  command.add_option("--token", server->token, "From the game's backend, or farfield token")
      ->envname(kTokenVariable);
  command
      .add_option("--token-file", server->token_file, "Or a file that is kept up to date with one")
      ->type_name("FILE")
      ->check(NotEmpty);
  command.add_flag("--no-token", server->no_token,
                   "Send none, not even the one that a server of your own offers");
  command.add_flag("--generate", server->generate,
                   "Generate here what is in view, if the server allows, and download only edits");
  AddAmount(command, "--retry-seconds", server->retry_seconds,
            "How long to try to win back a lost connection")
      ->capture_default_str();
  return {command, *flags};
}

void AddEdit(CLI::App& app);

}  // namespace farfield::client
