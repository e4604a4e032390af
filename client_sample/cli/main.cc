#include <fmt/core.h>

#include <CLI/CLI.hpp>
#include <cstdlib>
#include <exception>
#include <iostream>
#include <limits>
#include <memory>
#include <string>
#include <utility>
#include <vector>

#include "client_sample/cli/commands.h"
#include "flags/add_flag.h"

namespace farfield::client {
namespace {

constexpr const char* kTokenVariable = "FARFIELD_TOKEN";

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
std::string NotEmpty(const std::string& text) { return text.empty() ? "it is empty" : ""; }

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

void AddPropertyFlags(CLI::App& edits, EditFlags& flags) {
  const auto add = [&](const std::string& name, std::vector<std::string>& values,
                       const std::string& form, const std::string& help) {
    edits.add_option(name, values, help)->type_name(form)->allow_extra_args(false);
  };
  add("--set", flags.texts, "KEY=TEXT", "Set a property; this and the next six may be repeated");
  add("--set-integer", flags.integers, "KEY=INTEGER", "Set a 64-bit property");
  add("--set-number", flags.numbers, "KEY=NUMBER", "Set a floating-point property");
  add("--set-flag", flags.flags, "KEY=true|false", "Set a yes-or-no property");
  add("--set-data", flags.data, "KEY=BASE64", "Set a binary property");
  add("--clear", flags.cleared_keys, "KEY", "Remove a property");
  add("--add", flags.additions, "KEY=INTEGER",
      "Add to an integer property; the answer has the sum");
  AddWhole<int64_t>(edits, "--min", flags.min, "Refuse if a sum would be less")->needs("--add");
  AddWhole<int64_t>(edits, "--max", flags.max, "Or more")->needs("--add");
  edits
      .add_option("--visibility", flags.visibility,
                  "Hide the properties that are set; a key stays hidden until it is cleared")
      ->check(CLI::IsMember({"owner", "backend"}));
}

void AddOrbitFlags(CLI::App& edits, EditFlags& flags) {
  CLI::Option* orbit =
      edits.add_option("--orbit", flags.orbit, "Or put it in orbit round this body")
          ->type_name("ID");
  orbit->needs(
      AddAmount(edits, "--axis", flags.axis_au, "The semi-major axis, in AU; 0 to rest there")
          ->needs(orbit));
  AddAmount(edits, "--eccentricity", flags.eccentricity, "From 0, a circle, to 0.9999")
      ->needs(orbit);
  AddAmount(edits, "--inclination", flags.inclination_degrees, "In degrees")->needs(orbit);
  AddAmount(edits, "--anomaly", flags.anomaly_degrees, "Degrees along the orbit at the epoch")
      ->needs(orbit);
}

void AddSurfaceFlags(CLI::App& edits, EditFlags& flags) {
  CLI::Option* tile =
      edits.add_option("--tile", flags.tile, "Edit this tile of a planet (default: the spawn's)")
          ->type_name("X,Y");
  CLI::Option* site =
      edits.add_option("--site", flags.site, "Or put an object on the ground, from this tile")
          ->type_name("X,Y")
          ->excludes(tile);
  edits.add_option("--size", flags.size, "Of either, east and south from there")->type_name("W,H");
  edits.add_option("--facing", flags.facing, "Which way it faces")
      ->check(CLI::IsMember({"north", "east", "south", "west"}))
      ->needs(site);
  edits
      // Given the optional itself, CLI11 would set it even with neither flag.
      .add_flag_function(
          "--takes-room,!--takes-no-room",
          [&flags](int64_t count) { flags.takes_room = count > 0; },
          "Whether others must keep off its tiles, as they need not for a claim")
      ->needs(site);
  AddWhole<int32_t>(edits, "--elevation", flags.elevation, "Level the tiles at this height")
      ->needs(tile);
  AddWhole<int32_t>(edits, "--raise", flags.raise, "Raise each by so much, after any levelling")
      ->needs(tile);
  edits.add_flag("--reset-elevation", flags.reset_elevation, "Back to the generated heights")
      ->needs(tile);
  edits.add_option("--ground", flags.ground, "Such as sand or water")->needs(tile);
  edits.add_option("--cover", flags.cover, "Such as road, forest or none")->needs(tile);
  edits
      .add_flag("--reset-ground", flags.reset_ground,
                "Back to the generated ground; properties stay")
      ->needs(tile);
  edits
      .add_flag("--reset-cover", flags.reset_cover, "Back to the generated cover; properties stay")
      ->needs(tile);
  edits.add_option("--faction", flags.faction, "Give a district to the faction with this id");
}

void AddEdit(CLI::App& app) {
  auto [command, flags] = AddCommand(
      app, "edit", "Change an object, all or nothing; exits with 0 once the edit is on disk",
      "  farfield-client edit --id=s3_-1_8 --name=Haven --owner=miners --set-integer ore=120\n"
      "  farfield-client edit --create station --position=1.5,0,-2 --name=Outpost\n"
      "  farfield-client edit --create station --orbit=s3_-1_8.p2 --axis 0.0003\n"
      "  farfield-client edit --tile=1200,640 --size=8,2 --cover road\n"
      "  farfield-client edit --create base --id=o-home --owner=Ada --site=1200,642 --size=6,4\n"
      "  farfield-client edit --create chest --inside=o-home --set-integer ore=10\n"
      "  farfield-client edit --id=o-home --add power=-5 --min=0",
      RunEdit);
  command.add_option("--edit-id", flags.edit_id, "Makes the command safe to repeat")
      ->check(NotEmpty);
  command.add_option("--planet", flags.planet,
                     "The planet of --tile, --from-tile or a new object's --site (default: the "
                     "spawn's). A move needs it only to come to another planet");
  command.add_option("--from", flags.from, "Where the view is, for a token with a reach")
      ->type_name("X,Y,Z");
  command.add_option("--from-tile", flags.from_tile, "Or where it is on the ground")
      ->type_name("X,Y");

  CLI::App& edits = *command.add_option_group("Edits");
  edits.add_option("--id", flags.id, "The target; with --create, the server can pick it");
  edits.add_option("--name", flags.name, "Rename it");
  edits.add_option("--owner", flags.owner, "Give it an owner; --owner \"\" for nobody");
  edits.add_option("--create", flags.create_kind, "Make a new star, or anything else")
      ->type_name("KIND");
  edits.add_option("--position", flags.position, "Move it there, or create it there")
      ->type_name("X,Y,Z");
  AddAmount(edits, "--radius", flags.radius_ly, "It claims the sphere of so many light years")
      ->needs("--position");
  edits.add_option("--inside", flags.inside, "Or put it in this container")->type_name("ID");
  edits
      .add_option("--guests", flags.guests,
                  "Who else may build there or put things in it; \"\" for nobody")
      ->type_name("A,B");
  AddOrbitFlags(edits, flags);
  AddSurfaceFlags(edits, flags);
  AddPropertyFlags(edits, flags);
  edits.add_option("--spectral-type", flags.spectral_type, "Such as G2V; a new star needs one");
  AddCount(edits, "--temperature", flags.temperature_k, "In kelvin");
  AddAmount(edits, "--luminosity", flags.luminosity_solar, "In suns");
  edits.add_option("--population", flags.population, "I or II");
  AddCount(edits, "--star-count", flags.star_count, "Stars in the system, 1 to 4");
  edits.add_flag("--reset", flags.reset, "Back to what was generated, before any other edit");
  edits.add_flag("--destroy", flags.destroy, "Destroy it, after any other edit");
  edits
      .add_flag("--with-contents", flags.with_contents,
                "And all that it holds, which otherwise spills")
      ->needs("--destroy");
  AddCount(edits, "--expect-revision", flags.expected_revision,
           "Refuse unless the target has this revision; 0 is as generated");
  edits
      .add_option("--require-revision", flags.required_revisions,
                  "Or unless another object has this one")
      ->type_name("ID=N")
      ->allow_extra_args(false);
  edits.add_option("--require-owner", flags.required_owners, "Or has this owner")
      ->type_name("ID=NAME")
      ->allow_extra_args(false);
  edits.add_option("--require-absent", flags.required_absent, "Or does not exist")
      ->type_name("ID")
      ->allow_extra_args(false);

  const CLI::Option* batch =
      command.add_option("--batch", flags.batch_json, "An EditBatch, in place of the flags below")
          ->type_name("JSON");
  // Option::excludes would repeat itself on every line of the help.
  command.parse_complete_callback([batch, &edits] {
    if (batch->count() > 0 && edits.count_all() > 0) {
      throw CLI::ExcludesError("--batch", "the flags that describe an edit");
    }
  });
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
