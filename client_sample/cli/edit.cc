#include <google/protobuf/stubs/strutil.h>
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
    return google::protobuf::Base64Unescape(value, property.mutable_data());
  };
  Properties properties;
  AddProperties(flags.texts, "--set KEY=TEXT", text, properties);
  AddProperties(flags.integers, "--set-integer KEY=INTEGER", integer, properties);
  AddProperties(flags.numbers, "--set-number KEY=NUMBER", number, properties);
  AddProperties(flags.flags, "--set-flag KEY=true|false", flag, properties);
  AddProperties(flags.data, "--set-data KEY=BASE64", data, properties);
  for (auto& [key, property] : properties) {
    if (flags.visibility == "owner") property.set_visibility(v1::VISIBILITY_OWNER);
    if (flags.visibility == "backend") property.set_visibility(v1::VISIBILITY_BACKEND);
  }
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

// Of a Create or a Move.
void SetPlace(const EditFlags& flags, auto& operation) {
  if (flags.position.has_value() == flags.orbit.has_value())
    throw Error(ErrorCode::kInvalidArgument, "give either --position or --orbit");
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
  if (flags.reset || flags.destroy || !flags.cleared_keys.empty()) {
    throw Error(ErrorCode::kInvalidArgument, "--create excludes --reset, --destroy and --clear");
  }
  v1::Create& create = *batch.add_edits()->mutable_create();
  create.set_kind(*flags.create_kind);
  create.set_name(flags.name.value_or(""));
  create.set_owner(flags.owner.value_or(""));
  SetPlace(flags, create);
  if (const auto star = StarOf(flags)) *create.mutable_star() = *star;
  *create.mutable_properties() = PropertiesOf(flags);
}

void AddTiles(const EditFlags& flags, v1::EditBatch& batch) {
  if (flags.name || flags.owner || flags.create_kind || flags.position || flags.orbit ||
      flags.faction || flags.destroy || StarOf(flags)) {
    throw Error(ErrorCode::kInvalidArgument,
                "a tile takes only --ground, --cover, properties, --reset, --reset-ground and "
                "--reset-cover");
  }
  const v1::Tile corner = TileFlag("--tile", *flags.tile);
  const v1::Tile size = TileFlag("--size", flags.size);
  if (size.x() < 1 || size.y() < 1)
    throw Error(ErrorCode::kInvalidArgument, "--size must be at least 1,1");
  v1::SetTiles& tiles = *batch.add_edits()->mutable_set_tiles();
  tiles.set_x(corner.x());
  tiles.set_y(corner.y());
  tiles.set_width(size.x());
  tiles.set_height(size.y());
  tiles.set_ground(flags.ground);
  tiles.set_cover(flags.cover);
  tiles.set_reset(flags.reset);
  tiles.set_reset_ground(flags.reset_ground);
  tiles.set_reset_cover(flags.reset_cover);
  *tiles.mutable_properties()->mutable_set() = PropertiesOf(flags);
  for (const std::string& key : flags.cleared_keys) tiles.mutable_properties()->add_clear(key);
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
  if (flags.position || flags.orbit) SetPlace(flags, *batch.add_edits()->mutable_move());
  if (const Properties set = PropertiesOf(flags); !set.empty() || !flags.cleared_keys.empty()) {
    v1::SetProperties& properties = *batch.add_edits()->mutable_set_properties();
    *properties.mutable_set() = set;
    for (const std::string& key : flags.cleared_keys) properties.add_clear(key);
  }
  if (flags.destroy) batch.add_edits()->mutable_destroy();
  if (batch.edits().empty()) {
    throw Error(ErrorCode::kInvalidArgument, "say what to change, such as --name=TEXT");
  }
}

v1::EditBatch BatchOf(const EditFlags& flags) {
  v1::EditBatch batch;
  if (flags.batch_json) {
    const auto status = google::protobuf::util::JsonStringToMessage(*flags.batch_json, &batch);
    if (!status.ok()) {
      throw Error(ErrorCode::kInvalidArgument, "--batch is not an EditBatch: {}",
                  Quoted(status.message().ToString()));
    }
  } else {
    (flags.tile ? AddTiles : flags.create_kind ? AddCreation : AddChanges)(flags, batch);
    for (v1::Edit& edit : *batch.mutable_edits()) edit.set_target(flags.id);
    if (flags.expected_revision) {
      batch.mutable_edits(0)->set_expected_revision(*flags.expected_revision);
    }
  }
  if (!flags.edit_id.empty()) batch.set_edit_id(flags.edit_id);
  return batch;
}

}  // namespace

void RunEdit(const ServerFlags& server, const EditFlags& flags) {
  v1::EditBatch batch = BatchOf(flags);
  Connection connection(server);
  if (flags.position && std::ranges::count(*flags.position, ',') < 2 &&
      connection.world().dimensions() == 3) {
    throw Error(ErrorCode::kInvalidArgument, "--position: this world is not flat, so give X,Y,Z");
  }
  if (flags.tile && flags.id.empty())
    batch.mutable_edits(0)->set_target(connection.world().spawn().planet());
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
