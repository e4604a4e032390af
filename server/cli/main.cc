#include <google/protobuf/stubs/logging.h>
#include <spdlog/sinks/stdout_color_sinks.h>
#include <spdlog/spdlog.h>

#include <CLI/CLI.hpp>
#include <iostream>

#include "cli/add_flag.h"
#include "cli/commands.h"

namespace farfield {
namespace {

int Main(int argc, char** argv) {
  CLI::App app("A server for endless game worlds.", "farfield");
  app.set_version_flag("--version", FARFIELD_VERSION);
  app.footer("Example:\n  farfield serve --data world");
  app.get_formatter()->column_width(34);
  std::vector<Command> commands = QueryCommands();
  commands.insert(commands.begin(),
                  {ServeCommand(), InfoCommand(), StarsCommand(), FindCommand(), MapCommand()});
  commands.insert(commands.end(),
                  {PlaceCommand(), SystemCommand(), ImportCommand(), ImportMapCommand()});
  commands.insert(commands.end(),
                  {SurfaceCommand(), SettlementsCommand(), ReviseSurfacesCommand()});
  std::ranges::move(StorageCommands(), std::back_inserter(commands));
  for (const Command& command : commands) {
    CLI::App& parser = *app.add_subcommand(command.name, command.summary);
    std::string footer = "Example:";
    for (const std::string& example : command.examples) footer += "\n  " + example;
    parser.footer(footer)->callback(command.run);
    for (const Flag& flag : command.flags) AddFlag(parser, flag);
  }
  app.require_subcommand(0, 1);
  CLI11_PARSE(app, argc, argv);
  if (!app.get_subcommands().empty()) return 0;
  std::cerr << app.help();
  return 1;
}

}  // namespace
}  // namespace farfield

int main(int argc, char** argv) {
  try {
    spdlog::set_default_logger(spdlog::stderr_color_mt("farfield"));
    // Protobuf would log each message with broken text, and a client could fill the log so.
    google::protobuf::SetLogHandler(nullptr);
    return farfield::Main(argc, argv);
  } catch (const std::exception& error) {
    std::cerr << "farfield: " << error.what() << '\n';
    return 1;
  }
}
