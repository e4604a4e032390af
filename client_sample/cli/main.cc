#include <fmt/core.h>

#include <exception>
#include <iostream>
#include <string>

#include "client_sample/cli/command_line.h"

namespace farfield::client {
namespace {

void AddViewFlags(CLI::App& command, const std::string& position_name, ViewFlags& view) {
  command.add_option(position_name, view.position, "In light years; the default is the spawn")
      ->type_name("X,Y,Z");
  AddAmount(command, "--distance", view.distance_ly,
            "How far the dimmest stars are seen, in light years")
      ->capture_default_str();
  AddAmount(command, "--min-luminosity", view.min_luminosity_solar,
            "Leave out tiers dimmer than this many suns");
}

void AddFly(CLI::App& app) {
  auto [command, flags] =
      AddCommand(app, "fly", "Fly through the stars as the server streams them",
                 "  farfield-client fly --from=1e17,0,0 --speed 40 --seconds 60", RunFly);
  AddViewFlags(command, "--from", flags.view);
  command.add_option("--heading", flags.heading, "The direction of flight")
      ->type_name("X,Y,Z")
      ->capture_default_str();
  AddAmount(command, "--speed", flags.speed_ly_per_second, "Light years a second")
      ->capture_default_str();
  command.add_flag("--seen", flags.seen, "Publish an avatar, and name the players who come near");
  AddAmount(command, "--seconds", flags.seconds, "How long to fly; 0 flies until Ctrl-C")
      ->capture_default_str();
}

void AddWalk(CLI::App& app) {
  auto [command, flags] =
      AddCommand(app, "walk", "Land on a planet, cross it as the server streams it, and take off",
                 "  farfield-client walk\n"
                 "  farfield-client walk --from=-40,2000 --heading=3,1 --speed 40",
                 RunWalk);
  command.add_option("--planet", flags.planet, "Its id or name; the default is the spawn's");
  command.add_option("--from", flags.from, "A tile; the default is the planet's landing place")
      ->type_name("X,Y");
  command.add_option("--heading", flags.heading, "East and south, in whole numbers")
      ->type_name("X,Y")
      ->capture_default_str();
  AddCount(command, "--distance", flags.distance, "How many tiles are seen")->capture_default_str();
  AddAmount(command, "--speed", flags.speed_tiles_per_second, "Tiles a second")
      ->capture_default_str();
  command.add_flag("--seen", flags.seen, "Publish an avatar, and name the players who come near");
  AddAmount(command, "--seconds", flags.seconds, "How long to walk; 0 walks until Ctrl-C")
      ->capture_default_str();
}

void AddLoad(CLI::App& app) {
  auto [command, flags] =
      AddCommand(app, "load", "Fly a crowd of clients, and report how long they waited, as JSON",
                 "  farfield-client load --clients 2000 --editors 200", RunLoad);
  for (CLI::Option* option : {
           AddCount(command, "--clients", flags.clients, "Each flies straight on its own heading"),
           AddCount(command, "--editors", flags.editors,
                    "So many of them leave a beacon every second, which stays in the world"),
           AddAmount(command, "--join-seconds", flags.join_seconds,
                     "They connect within this time"),
           AddAmount(command, "--seconds", flags.seconds, "How long they all fly after that"),
           AddAmount(command, "--spread", flags.spread_ly,
                     "They start within so many light years of the spawn"),
           AddAmount(command, "--speed", flags.speed_ly_per_second, "Light years a second"),
           AddCount(command, "--presence-hz", flags.presence_hz,
                    "Each also publishes a weaving avatar so often, and watches others"),
           AddCount(command, "--presence-neighbours", flags.presence_neighbours,
                    "How many it watches"),
           AddAmount(command, "--distance", flags.distance_ly, "Of each view, in light years"),
           AddCount(command, "--seed", flags.seed, "For the places and headings"),
       }) {
    option->capture_default_str();
  }
  AddAmount(command, "--moves-per-second", flags.moves_per_second,
            "Of each client's view (default 5; with presence, it keeps its first)");
}

void AddWho(CLI::App& app) {
  auto [command, flags] = AddCommand(app, "who", "Say where a player is now, or who is in a place",
                                     "  farfield-client who --name Ada\n"
                                     "  farfield-client who --surface spawn --at=1200,640 --follow",
                                     RunWho);
  CLI::Option* name = command.add_option("--name", flags.player, "Only this player's entities");
  CLI::App& frames = *command.add_option_group("Frame", "The default is open space");
  frames.add_option("--system", flags.system, "A star's id, or spawn; in metres");
  frames.add_option("--body", flags.body, "A body's; in metres");
  frames.add_option("--surface", flags.surface, "A planet's; in tiles");
  frames.require_option(0, 1);
  CLI::Option* at = command.add_option("--at", flags.at, "The nearest to here, in that frame")
                        ->type_name("X,Y,Z");
  AddAmount(command, "--range", flags.range, "And within so much of it")->needs(at);
  AddCount(command, "--count", flags.count, "The most to give");
  command.add_flag("--follow", flags.follow, "Stay, and print who enters, signals and leaves")
      ->needs(at)
      ->excludes(name);
}

void AddWatch(CLI::App& app) {
  auto [command, flags] = AddCommand(app, "watch", "Stay in one place and print the edits in view",
                                     "  farfield-client watch --at=0,0,0 --distance 100", RunWatch);
  AddViewFlags(command, "--at", flags.view);
  command.add_option("--format", flags.format, "json prints each batch's Changes on a line")
      ->check(CLI::IsMember({"text", "json"}))
      ->capture_default_str();
  AddAmount(command, "--scan", flags.view.scan_ly, "Also watch the systems within this range");
  command.add_option("--container", flags.view.containers, "And what is in this; may be repeated")
      ->type_name("ID")
      ->allow_extra_args(false);
  AddCount(command, "--batches", flags.batches, "Stop after this many batches");
}

void AddStars(CLI::App& app) {
  auto [command, flags] =
      AddCommand(app, "stars", "List the stars in a box or a sphere, with edits applied",
                 "  farfield-client stars --from=-20,-20,-20 --to=20,20,20 > stars.csv\n"
                 "  farfield-client stars --centre=0,26000,0 --radius 20",
                 RunStars);
  command.add_option("--from", flags.from, "A box's lowest corner, in light years")
      ->type_name("X,Y,Z");
  command.add_option("--to", flags.to, "Its highest corner, which is just outside it")
      ->type_name("X,Y,Z");
  command.add_option("--centre,--center", flags.centre, "A sphere's centre, in place of a box")
      ->type_name("X,Y,Z");
  AddAmount(command, "--radius", flags.radius_ly, "The sphere's radius")->type_name("LY");
  AddAmount(command, "--min-luminosity", flags.min_luminosity_solar,
            "Only stars at least this many suns bright");
  command.add_option("--format", flags.format, "json prints an Object on each line")
      ->check(CLI::IsMember({"csv", "json", "summary"}))
      ->capture_default_str();
  command.add_flag("--objects", flags.with_objects, "Also list created objects that are not stars");
}

void AddFind(CLI::App& app) {
  auto [command, flags] = AddCommand(app, "find", "Print the objects with an id or a name, as JSON",
                                     "  farfield-client find --name=Haven", RunFind);
  CLI::App& key = *command.add_option_group("What to find")->require_option(1);
  key.add_option("--id", flags.id, "An object's id");
  key.add_option("--name", flags.name, "A generated name, or one that players gave");
}

void AddQuestions(CLI::App& app) {
  for (const Question& question : Questions()) {
    auto [command, flags] = AddCommand(
        app, question.name, question.summary,
        fmt::format("  farfield-client {} {}", question.name, question.examples[0]), RunQuestion);
    flags.message = question.message;
    for (const Flag& flag : question.flags) AddFlag(command, flag);
    AddFlag(command, ChoiceFlag("--format", "How to give the answer", flags.json,
                                {{"csv", false}, {"json", true}}));
  }
}

void AddScan(CLI::App& app) {
  auto [command, flags] =
      AddCommand(app, "scan", "Show one system, those in a box, or those within a scan range",
                 "  farfield-client scan\n"
                 "  farfield-client scan --id=Sol --format positions\n"
                 "  farfield-client scan --at=0,26000,0 --range 12 --format json",
                 RunScan);
  CLI::Option* id = command.add_option(
      "--id", flags.id,
      "The id or name of a star or of any of its bodies; the default is the spawn");
  CLI::Option* from = command.add_option("--from", flags.from, "A box's lowest corner");
  CLI::Option* to = command.add_option("--to", flags.to, "Its highest, which is outside it");
  from->type_name("X,Y,Z")->needs(to);
  to->type_name("X,Y,Z")->needs(from);
  CLI::Option* range = AddAmount(
      command, "--range", flags.range_ly,
      "The systems within this many light years; nearest first, unless they are filtered");
  range->excludes(id, from);
  for (const Flag& flag : flags.filter.flags) AddFlag(command, flag);
  command.add_option("--at", flags.position, "From where; the default is the spawn")
      ->type_name("X,Y,Z")
      ->needs(range);
  command
      .add_option("--format", flags.format,
                  "The default is a tree on a terminal, and else json; positions is CSV, in AU")
      ->check(CLI::IsMember({"tree", "json", "positions"}));
  AddAmount(command, "--days", flags.days, "The world's time for positions; the default is now");
}

void AddFollow(CLI::App& app) {
  auto [command, flags] =
      AddCommand(app, "follow", "Print every edit in the world, stored and to come, as JSON",
                 "  farfield-client follow --after 1200", RunFollow);
  AddCount(command, "--after", flags.after_sequence, "The last sequence number that you have");
  AddCount(command, "--after-time", flags.after_time_ms, "Fail unless that edit has this time_ms")
      ->type_name("MS")
      ->needs("--after");
  command.add_option("--epoch", flags.history_epoch, "Fail unless the world's history is this one");
  command.add_flag("--stored", flags.stored_only, "Stop after the edits that are stored now");
}

int Main(std::span<char*> arguments) {
  CLI::App app("A sample client for a Farfield server.", "farfield-client");
  app.set_version_flag("--version", FARFIELD_VERSION);
  app.footer("Example:\n  farfield-client fly --server 127.0.0.1:7400");
  app.require_subcommand(1);
  for (const auto add : {AddFly, AddWalk, AddWatch, AddStars, AddEdit, AddFind, AddScan,
                         AddQuestions, AddFollow, AddWho, AddLoad})
    add(app);
  return ParseAndRun(app, arguments);
}

}  // namespace
}  // namespace farfield::client

int main(int argc, char** argv) {
  try {
    return farfield::client::Main(std::span(argv, argc));
  } catch (const std::exception& error) {
    std::cerr << "farfield-client: " << error.what() << '\n';
    return 1;
  }
}
