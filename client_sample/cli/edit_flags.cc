#include <string>
#include <vector>

#include "client_sample/cli/command_line.h"

namespace farfield::client {
namespace {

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

}  // namespace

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

}  // namespace farfield::client
