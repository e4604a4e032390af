#include <google/protobuf/stubs/common.h>
#if GOOGLE_PROTOBUF_VERSION >= 4022000
#include <absl/log/globals.h>
#else
#include <google/protobuf/stubs/logging.h>
#endif
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <CLI/CLI.hpp>
#include <iostream>

#include "cli/allocator.h"
#include "cli/commands.h"
#include "cli/operator_settings.h"
#include "flags/add_flag.h"
#include "net/log_format.h"

namespace farfield {
namespace {

// The flags that it shares with `serve` may also come from variables and the file.
void AddCommand(CLI::App& app, const Command& command, const Command& serve) {
  // A name of two words is that of a command under an earlier one.
  const size_t space = command.name.find(' ');
  CLI::App& parent =
      space == std::string::npos ? app : *app.get_subcommand(command.name.substr(0, space));
  CLI::App& parser = *parent.add_subcommand(command.name.substr(space + 1), command.summary);
  std::string footer = "Example:";
  for (const std::string& example : command.examples) footer += "\n  " + example;
  if (&serve == &command) {
    footer +=
        "\n\nA flag such as --http-port may instead be the variable FARFIELD_HTTP_PORT, or\n"
        "http_port in the [server] table of the --config file.";
  }
  const auto given = std::make_shared<GivenFlags>();
  std::vector<Flag> flags = command.flags;
  if (std::ranges::count(flags, "--config", &Flag::name) == 0) flags.push_back(ServerFileFlag());
  for (Flag& flag : flags) {
    if (IsOperatorSetting(serve, flag)) {
      flag.required = false;
      flag.set = [given, name = flag.name, set = flag.set](const std::string& text) {
        set((*given)[name] = text);
      };
    }
    AddFlag(parser, flag);
  }
  parser.footer(footer)->callback([&command, &parent, &parser, &serve, given] {
    if (!parser.get_subcommands().empty()) return;
    if (!parent.parse_order().empty())
      throw Error(ErrorCode::kInvalidArgument, "give the flags after \"{}\"", command.name);
    ApplyOperatorSettings(serve, command, *given);
    command.run();
  });
}

int Main(std::span<char*> arguments) {
  CLI::App app("A server for endless game worlds.", "farfield");
  app.set_version_flag("--version", FARFIELD_VERSION);
  app.footer("Example:\n  farfield serve --data world");
  app.get_formatter()->column_width(34);
  const Command serve = ServeCommand();
  std::vector<Command> generating = QueryCommands();
  generating.insert(generating.begin(),
                    {InfoCommand(), RecipeCommand(), StarsCommand(), FindCommand(), MapCommand()});
  generating.insert(generating.end(), {PlaceCommand(), SystemCommand(), SurfaceCommand(),
                                       GlobeCommand(), SettlementsCommand()});
  std::vector<Command> operating = StorageCommands();
  operating.insert(operating.begin(), {ImportCommand(), ImportMapCommand(), ReviseGalaxyCommand(),
                                       ReviseSurfacesCommand(), TokenCommand(), BanCommand(),
                                       RotateSecretCommand(), HealthCommand()});
  AddCommand(app, serve, serve);
  for (const Command& command : generating) AddCommand(app, command, serve);
  for (const Command& command : operating) AddCommand(app, command, serve);
  app.require_subcommand(0, 1);
  if (arguments.size() > 1) return ParseAndRun(app, arguments);
  std::cerr << app.help();
  return 1;
}

}  // namespace
}  // namespace farfield

int main(int argc, char** argv) {
  farfield::KeepFreedMemory();
  try {
    spdlog::set_default_logger(spdlog::stderr_color_mt("farfield"));
    farfield::SetLogFormat(farfield::LogFormat::kText);
    // Protobuf would log each message with broken text, and a client could fill the log so.
#if GOOGLE_PROTOBUF_VERSION >= 4022000
    absl::SetMinLogLevel(absl::LogSeverityAtLeast::kFatal);
#else
    google::protobuf::SetLogHandler(nullptr);
#endif
    return farfield::Main(std::span(argv, argc));
  } catch (const std::exception& error) {
    std::cerr << "farfield: " << error.what() << '\n';
    return 1;
  }
}
