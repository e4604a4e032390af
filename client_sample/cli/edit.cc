#include <absl/strings/escaping.h>
#include <google/protobuf/util/json_util.h>

#include <charconv>
#include <string_view>

#include "client_sample/cli/commands.h"
#include "client_sample/cli/connection.h"
#include "core/portable_math.h"
#include "text/json.h"
#include "text/spectral_grammar.h"
#include "wire/convert.h"

namespace farfield::client {
namespace {

using Properties = google::protobuf::Map<std::string, v1::Property>;

template <typename Number>
bool ParseWhole(const std::string& text, Number& value) {
  const char* end = text.data() + text.size();
  const auto [stop, error] = std::from_chars(text.data(), end, value);
  return error == std::errc() && stop == end;
}

// `parse` fills a property from the text after the "=", and returns whether that was valid.
template <typename Parse>
void AddProperties(const std::vector<std::string>& pairs, std::string_view usage, Parse parse,
                   Properties& properties) {
  for (const std::string& pair : pairs) {
    const size_t equals = pair.find('=');
    const std::string key = pair.substr(0, equals);
    if (properties.contains(key)) {
      throw Error(ErrorCode::kInvalidArgument, "the property {} is set twice", Quoted(key));
    }
    if (equals == std::string::npos || !parse(pair.substr(equals + 1), properties[key])) {
      throw Error(ErrorCode::kInvalidArgument, "expected {}, not {}", usage, Quoted(pair));
    }
  }
}

v1::Visibility VisibilityOf(const EditFlags& flags) {
  if (flags.visibility.empty()) return v1::VISIBILITY_UNSPECIFIED;
  return flags.visibility == "owner" ? v1::VISIBILITY_OWNER : v1::VISIBILITY_BACKEND;
}

Properties PropertiesOf(const EditFlags& flags) {
  const auto text = [](const std::string& value, v1::Property& property) {
    property.set_text(value);
    return true;
  };
  const auto integer = [](const std::string& value, v1::Property& property) {
    int64_t parsed = 0;
    const bool valid = ParseWhole(value, parsed);
    property.set_integer(parsed);
    return valid;
  };
  const auto number = [](const std::string& value, v1::Property& property) {
    double parsed = 0;
    const bool valid = ParseWhole(value, parsed);
    property.set_number(parsed);
    return valid;
  };
  const auto flag = [](const std::string& value, v1::Property& property) {
    property.set_flag(value == "true");
    return value == "true" || value == "false";
  };
  const auto data = [](const std::string& value, v1::Property& property) {
    return absl::Base64Unescape(value, property.mutable_data());
  };
  Properties properties;
  AddProperties(flags.texts, "--set KEY=TEXT", text, properties);
  AddProperties(flags.integers, "--set-integer KEY=INTEGER", integer, properties);
  AddProperties(flags.numbers, "--set-number KEY=NUMBER", number, properties);
  AddProperties(flags.flags, "--set-flag KEY=true|false", flag, properties);
  AddProperties(flags.data, "--set-data KEY=BASE64", data, properties);
  for (auto& [key, property] : properties) property.set_visibility(VisibilityOf(flags));
  return properties;
}

std::optional<v1::SetStar> StarOf(const EditFlags& flags) {
  v1::SetStar star;
  if (flags.spectral_type) {
    const std::optional<SpectralReading> reading = ReadSpectralType(*flags.spectral_type);
    if (!reading) {
      throw Error(ErrorCode::kInvalidArgument,
                  "{} is not a spectral type, such as G2V, K0III or DA",
                  Quoted(*flags.spectral_type));
    }
    star.set_spectral_type(reading->type);
  }
  if (flags.temperature_k) star.set_temperature_k(*flags.temperature_k);
  if (flags.luminosity_solar) star.set_luminosity_solar(*flags.luminosity_solar);
  if (flags.population) star.set_population(*flags.population);
  if (flags.star_count) star.set_star_count(*flags.star_count);
  return star.ByteSizeLong() == 0 ? std::nullopt : std::optional(star);
}

// From NAME=VALUE.
std::pair<std::string, std::string> PairOf(const std::string& text, std::string_view usage) {
  const size_t equals = text.find('=');
  if (equals == std::string::npos)
    throw Error(ErrorCode::kInvalidArgument, "expected {}, not {}", usage, Quoted(text));
  return {text.substr(0, equals), text.substr(equals + 1)};
}

template <typename Number>
std::pair<std::string, Number> NumberedOf(const std::string& text, std::string_view usage) {
  const auto [name, value] = PairOf(text, usage);
  if (const std::optional<Number> number = NumberIn<Number>(value)) return {name, *number};
  throw Error(ErrorCode::kInvalidArgument, "expected {}, not {}", usage, Quoted(text));
}

void AddSums(const EditFlags& flags, v1::EditBatch& batch) {
  if (flags.tile && flags.size && !flags.additions.empty())
    throw Error(ErrorCode::kInvalidArgument, "--add is for one tile, so leave out --size");
  for (const std::string& text : flags.additions) {
    const auto [key, delta] = NumberedOf<int64_t>(text, "--add KEY=INTEGER");
    v1::Add& add = *batch.add_edits()->mutable_add();
    add.set_key(key);
    add.set_delta(delta);
    add.set_visibility(VisibilityOf(flags));
    if (flags.min) add.set_min(*flags.min);
    if (flags.max) add.set_max(*flags.max);
    if (flags.tile) *add.mutable_tile() = TileFlag("--tile", *flags.tile);
  }
}

void AddRequirements(const EditFlags& flags, v1::EditBatch& batch) {
  const auto require = [&](const std::string& id) {
    v1::Requirement* required = batch.add_require();
    required->set_target(id);
    return required;
  };
  for (const std::string& text : flags.required_revisions) {
    const auto [id, revision] = NumberedOf<uint64_t>(text, "--require-revision ID=N");
    require(id)->set_revision(revision);
  }
  for (const std::string& text : flags.required_owners) {
    const auto [id, owner] = PairOf(text, "--require-owner ID=NAME");
    require(id)->set_owner(owner);
  }
  for (const std::string& id : flags.required_absent) require(id)->set_absent(true);
}

// Of a Site or a SetTiles.
void SetRectangle(std::string_view flag, const std::string& corner, const EditFlags& flags,
                  auto& rectangle) {
  rectangle.set_x(TileFlag(flag, corner).x());
  rectangle.set_y(TileFlag(flag, corner).y());
  if (!flags.size) return;
  const v1::Tile size = TileFlag("--size", *flags.size);
  if (size.x() < 1 || size.y() < 1)
    throw Error(ErrorCode::kInvalidArgument, "--size must be at least 1,1");
  rectangle.set_width(size.x());
  rectangle.set_height(size.y());
}

int CountPlaces(const EditFlags& flags) {
  return flags.position.has_value() + flags.orbit.has_value() + flags.site.has_value() +
         flags.inside.has_value();
}

void SetGuests(const EditFlags& flags, auto& operation) {
  for (const std::string& guest : SplitList(flags.guests.value_or(""))) operation.add_guests(guest);
}

// Of a Create or a Move.
void SetPlace(const EditFlags& flags, auto& operation) {
  if (CountPlaces(flags) != 1)
    throw Error(ErrorCode::kInvalidArgument,
                "give one of --position, --orbit, --site and --inside");
  if (flags.radius_ly) operation.set_radius_ly(*flags.radius_ly);
  if (flags.inside) return operation.set_inside(*flags.inside);
  if (flags.site) {
    v1::Site& site = *operation.mutable_site();
    // A move keeps the planet that it has.
    site.set_planet(flags.planet.empty() && flags.create_kind ? "spawn" : flags.planet);
    SetRectangle("--site", *flags.site, flags, site);
    site.set_facing(flags.facing);
    if (flags.takes_room) site.set_takes_no_room(!*flags.takes_room);
    return;
  }
  if (flags.position) {
    *operation.mutable_position() = PositionFlag("--position", *flags.position);
    return;
  }
  v1::Orbit& orbit = *operation.mutable_orbit();
  orbit.set_parent(*flags.orbit);
  orbit.set_semi_major_axis_au(flags.axis_au);
  orbit.set_eccentricity(flags.eccentricity);
  orbit.set_inclination(flags.inclination_degrees / 180 * kPi);
  orbit.set_mean_anomaly(flags.anomaly_degrees / 180 * kPi);
}

// One edit, since later ones in the batch could not name an id that the server has yet to pick.
void AddCreation(const EditFlags& flags, v1::EditBatch& batch) {
  if (flags.reset || flags.destroy || !flags.cleared_keys.empty() || !flags.additions.empty() ||
      flags.faction) {
    throw Error(ErrorCode::kInvalidArgument,
                "--create excludes --reset, --destroy, --clear, --add and --faction");
  }
  v1::Create& create = *batch.add_edits()->mutable_create();
  create.set_kind(*flags.create_kind);
  create.set_name(flags.name.value_or(""));
  create.set_owner(flags.owner.value_or(""));
  SetPlace(flags, create);
  SetGuests(flags, create);
  if (const auto star = StarOf(flags)) *create.mutable_star() = *star;
  *create.mutable_properties() = PropertiesOf(flags);
}

void AddTiles(const EditFlags& flags, v1::EditBatch& batch) {
  if (flags.name || flags.owner || flags.create_kind || CountPlaces(flags) > 0 || flags.guests ||
      flags.faction || flags.destroy || StarOf(flags)) {
    throw Error(ErrorCode::kInvalidArgument,
                "a tile takes only --ground, --cover, --elevation, --raise, properties and resets");
  }
  v1::SetTiles tiles;
  tiles.set_ground(flags.ground);
  tiles.set_cover(flags.cover);
  tiles.set_reset(flags.reset);
  tiles.set_reset_ground(flags.reset_ground);
  tiles.set_reset_cover(flags.reset_cover);
  tiles.set_reset_elevation(flags.reset_elevation);
  if (flags.elevation) tiles.set_elevation(*flags.elevation);
  tiles.set_raise(flags.raise);
  if (const Properties set = PropertiesOf(flags); !set.empty())
    *tiles.mutable_properties()->mutable_set() = set;
  for (const std::string& key : flags.cleared_keys) tiles.mutable_properties()->add_clear(key);
  if (tiles.ByteSizeLong() > 0 || flags.additions.empty()) {
    SetRectangle("--tile", *flags.tile, flags, tiles);
    *batch.add_edits()->mutable_set_tiles() = std::move(tiles);
  }
  AddSums(flags, batch);
}

void AddChanges(const EditFlags& flags, v1::EditBatch& batch) {
  if (flags.id.empty()) {
    throw Error(ErrorCode::kInvalidArgument, "give the target's --id, or --create one");
  }
  if (flags.reset) batch.add_edits()->mutable_reset();
  if (flags.name) batch.add_edits()->mutable_rename()->set_name(*flags.name);
  if (flags.owner) batch.add_edits()->mutable_set_owner()->set_owner(*flags.owner);
  if (flags.faction) batch.add_edits()->mutable_set_faction()->set_faction(*flags.faction);
  if (const auto star = StarOf(flags)) *batch.add_edits()->mutable_set_star() = *star;
  if (flags.guests) SetGuests(flags, *batch.add_edits()->mutable_set_guests());
  if (CountPlaces(flags) > 0) SetPlace(flags, *batch.add_edits()->mutable_move());
  if (const Properties set = PropertiesOf(flags); !set.empty() || !flags.cleared_keys.empty()) {
    v1::SetProperties& properties = *batch.add_edits()->mutable_set_properties();
    *properties.mutable_set() = set;
    for (const std::string& key : flags.cleared_keys) properties.add_clear(key);
  }
  AddSums(flags, batch);
  if (flags.destroy) batch.add_edits()->mutable_destroy()->set_with_contents(flags.with_contents);
  if (batch.edits().empty()) {
    throw Error(ErrorCode::kInvalidArgument, "say what to change, such as --name=TEXT");
  }
}

// Each of these would otherwise do nothing, in silence.
void RefuseIdleFlags(const EditFlags& flags) {
  if (flags.size && !flags.tile && !flags.site)
    throw Error(ErrorCode::kInvalidArgument, "--size needs --tile or --site");
  if (!flags.visibility.empty() && flags.additions.empty() && PropertiesOf(flags).empty())
    throw Error(ErrorCode::kInvalidArgument, "--visibility needs a property to set or add to");
  if (flags.tile && !flags.id.empty() && !flags.planet.empty() && flags.id != flags.planet)
    throw Error(ErrorCode::kInvalidArgument, "give a tile's planet as --id or --planet, not both");
}

v1::EditBatch BatchOf(const EditFlags& flags) {
  RefuseIdleFlags(flags);
  v1::EditBatch batch;
  if (flags.batch_json) {
    const auto status = google::protobuf::util::JsonStringToMessage(*flags.batch_json, &batch);
    if (!status.ok()) {
      throw Error(ErrorCode::kInvalidArgument, "--batch is not an EditBatch: {}",
                  Quoted(std::string(status.message())));
    }
  } else {
    AddRequirements(flags, batch);
    (flags.tile ? AddTiles : flags.create_kind ? AddCreation : AddChanges)(flags, batch);
    for (v1::Edit& edit : *batch.mutable_edits()) edit.set_target(flags.id);
    if (flags.expected_revision) {
      batch.mutable_edits(0)->set_expected_revision(*flags.expected_revision);
    }
  }
  if (!flags.edit_id.empty()) batch.set_edit_id(flags.edit_id);
  // An id of the user's own is for repeating the command.
  if (!batch.edit_id().empty()) batch.set_resent(true);
  return batch;
}

// It holds next to nothing.
v1::View ViewOf(const EditFlags& flags) {
  v1::View view;
  if (flags.from) *view.mutable_position() = PositionFlag("--from", *flags.from);
  if (!flags.from_tile) return view;
  view.mutable_surface()->set_planet(flags.tile && !flags.id.empty() ? flags.id : flags.planet);
  *view.mutable_surface()->mutable_at() = TileFlag("--from-tile", *flags.from_tile);
  return view;
}

}  // namespace

void RunEdit(const ServerFlags& server, const EditFlags& flags) {
  v1::EditBatch batch = BatchOf(flags);
  Connection connection(server);
  for (const auto& [flag, text] :
       {std::pair("--position", flags.position), {"--from", flags.from}}) {
    if (text && std::ranges::count(*text, ',') < 2 && connection.world().dimensions() == 3)
      throw Error(ErrorCode::kInvalidArgument, "{}: this world is not flat, so give X,Y,Z", flag);
  }
  if (flags.tile && flags.id.empty()) {
    for (v1::Edit& edit : *batch.mutable_edits())
      edit.set_target(flags.planet.empty() ? connection.world().spawn().planet() : flags.planet);
  }
  if (flags.from || flags.from_tile) connection.client().SetView(ViewOf(flags));
  if (batch.edit_id().empty()) batch.set_edit_id(connection.client().NewEditId());
  std::optional<v1::EditAck> ack;
  connection.client().Edit(batch, [&](const v1::EditAck& answer, const v1::Error* error) {
    ThrowIfFailed(error);
    ack = answer;
  });
  try {
    while (!ack) connection.Poll();
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kTimeout && error.code() != ErrorCode::kStorage) throw;
    throw Error(error.code(), "{}. The edit may or may not be stored: repeat it with --edit-id {}",
                error.what(), Quoted(batch.edit_id()));
  }
  PrintLine(ToJson(*ack));
}

}  // namespace farfield::client
