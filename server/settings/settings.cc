#include "settings/settings.h"

#include <fmt/format.h>

#include <chrono>
#include <vector>

#include "draw/canvas/heatmap_png.h"
#include "draw/canvas/png_check.h"
#include "farfield/v1/stored.pb.h"
#include "generate/galaxy/star_field.h"
#include "settings/names_table.h"
#include "settings/nature_tables.h"
#include "settings/surface_table.h"
#include "text/files.h"
#include "wire/convert.h"

namespace farfield {
namespace {

constexpr size_t kMaxFileBytes = size_t{1} << 20;
constexpr size_t kMaxSeedBytes = 256;
constexpr std::string_view kHeatmapKey = "galaxy.heatmap";
constexpr std::string_view kBrownDwarfsKey = "stars.brown_dwarfs";
constexpr std::string_view kNamesKey = "names";
constexpr std::string_view kSecretSeedKey = "secret_seed";
constexpr size_t kLeastSecretBytes = 16;

bool IsSeed(const std::string& text) {
  return !text.empty() && text.size() <= kMaxSeedBytes && IsUtf8(text);
}

void ReadSeed(const TomlValue& toml, std::string& seed) {
  seed = toml.node.is_integer() ? std::to_string(toml.node.as_integer()->get()) : toml.Text();
  if (!IsSeed(seed)) throw toml.Refusal(fmt::format("must have from 1 to {} bytes", kMaxSeedBytes));
}

void ReadSecretSeed(const TomlValue& toml, std::string& seed) {
  seed = toml.Text();
  if (!seed.empty() && (seed.size() < kLeastSecretBytes || seed.size() > kMaxSeedBytes))
    throw toml.Refusal(fmt::format("must have from {} to {} bytes, so that nobody can guess it",
                                   kLeastSecretBytes, kMaxSeedBytes));
}

void ReadHeatmap(const TomlValue& toml, WorldSettings& settings) {
  const std::filesystem::path path =
      std::filesystem::path(*toml.node.source().path).parent_path() / toml.Text();
  try {
    settings.heatmap_png = ReadFile(path, kMaxHeatmapBytes);
    settings.galaxy.heatmap = std::make_shared<Heatmap>(DecodeHeatmap(settings.heatmap_png));
    CheckPng(settings.heatmap_png);
  } catch (const Error& error) {
    throw toml.Refusal(fmt::format("is {}: {}", Quoted(toml.Text()), error.what()));
  }
}

// A date with no time is at midnight, and a time with no offset is in UTC.
int64_t ReadMoment(const TomlValue& toml) {
  namespace chrono = std::chrono;
  if (!toml.node.is_date() && !toml.node.is_date_time())
    throw toml.Refusal("must be a date or a moment without quotes, such as 2000-01-01T12:00:00Z");
  const toml::date_time moment = toml.node.is_date() ? toml::date_time(toml.node.as_date()->get())
                                                     : toml.node.as_date_time()->get();
  const auto& [date, time, offset] = moment;
  const auto at = chrono::sys_days(chrono::year(date.year) / date.month / date.day) +
                  chrono::hours(time.hour) +
                  chrono::minutes(time.minute - (offset ? offset->minutes : 0)) +
                  chrono::seconds(time.second) + chrono::milliseconds(time.nanosecond / 1'000'000);
  if (date.year < 1 || date.year > 9998) throw toml.Refusal("must be in the years 1 to 9998");
  return at.time_since_epoch().count();
}

std::string MomentText(int64_t unix_ms) {
  namespace chrono = std::chrono;
  const chrono::sys_time<chrono::milliseconds> at{chrono::milliseconds(unix_ms)};
  const chrono::year_month_day date = chrono::floor<chrono::days>(at);
  const chrono::hh_mm_ss time(at - chrono::sys_days(date));
  const int64_t ms = time.subseconds().count();
  return fmt::format("{:04}-{:02}-{:02}T{:02}:{:02}:{:02}{}Z", int{date.year()},
                     unsigned{date.month()}, unsigned{date.day()}, time.hours().count(),
                     time.minutes().count(), time.seconds().count(),
                     ms == 0 ? "" : fmt::format(".{:03}", ms));
}

// Those that are fixed for ever.
std::vector<Setting> SettingsOf(WorldSettings& world) {
  GalaxySettings& galaxy = world.galaxy;
  StarSettings& stars = world.stars;
  std::vector<Setting> settings = {
      {"seed", [&](const TomlValue& toml) { ReadSeed(toml, world.seed); },
       [&] { return TomlText(world.seed); }},
      {std::string(kSecretSeedKey),
       [&](const TomlValue& toml) { ReadSecretSeed(toml, world.secret_seed); },
       [&] { return TomlText(world.secret_seed); }},
      Whole("galaxy.version", world.galaxy_version, 1, kGalaxyVersion),
      {"galaxy.shape",
       [&](const TomlValue& toml) { galaxy.shape = static_cast<Shape>(toml.Word(kShapeNames)); },
       [&] { return TomlText(kShapeNames[static_cast<size_t>(galaxy.shape)]); }},
      Whole("galaxy.dimensions", galaxy.dimensions, 2, 3),
      Number("galaxy.density_per_ly3", galaxy.density_per_ly3, 1e-9, 100),
      Number("galaxy.radius_ly", galaxy.radius_ly, 500, 300000),
      Whole("galaxy.arms", galaxy.arms, 1, 8),
      Number("galaxy.pitch_degrees", galaxy.pitch_degrees, 5, 45),
      Number("galaxy.bulge", galaxy.bulge, 0, 10),
      Number("galaxy.dust", galaxy.dust, 0, 10),
      Number("galaxy.features", galaxy.features, 0, 10),
      Number("galaxy.other_galaxies", galaxy.other_galaxies, 0, 2),
      // The picture is stored, and its path is not.
      {std::string(kHeatmapKey), [&](const TomlValue& toml) { ReadHeatmap(toml, world); }, nullptr},
      Number("stars.min_distance_ly", stars.min_distance_ly, 0.125, 100),
      Number("stars.interference_ly", stars.interference_ly, 0.125, 6400),
      Number("stars.interference_falloff", stars.interference_falloff, 0, 16),
      Boolean(std::string(kBrownDwarfsKey), galaxy.brown_dwarfs),
      {std::string(kNamesKey), [&](const TomlValue& toml) { ReadNamesOfWorld(toml, world.names); },
       [&] { return NamesToml(world.names.texts, world.names.blocked); }},
      {"clock.epoch", [&](const TomlValue& toml) { world.clock_epoch_ms = ReadMoment(toml); },
       [&] { return MomentText(world.clock_epoch_ms); }},
      Number("clock.rate", world.clock_rate, 0, 1e9),
      Whole("systems.version", world.systems_version, 1, kSystemsVersion),
  };
  for (const auto& [name, field, most] : kSystemSettingRanges)
    settings.push_back(Number(fmt::format("systems.{}", name), world.systems.*field, 0, most));
  return settings;
}

std::vector<Setting> AllSettingsOf(WorldSettings& world) {
  std::vector<Setting> settings = SettingsOf(world);
  std::ranges::move(SurfaceTable(world.surface), std::back_inserter(settings));
  // These are read once all the rest is known.
  for (const std::string_view table : kRuleTables)
    settings.push_back({std::string(table), [](const TomlValue&) {}, nullptr});
  return settings;
}

void CheckTogether(const WorldSettings& settings, const toml::table& file) {
  const GalaxySettings& galaxy = settings.galaxy;
  const StarSettings& stars = settings.stars;
  if (stars.interference_ly < stars.min_distance_ly ||
      stars.interference_ly > 64 * stars.min_distance_ly) {
    throw Blame(
        file, {"stars.interference_ly", "stars.min_distance_ly"},
        fmt::format(
            "interference_ly is {}, but must be from 1 to 64 times min_distance_ly, which is {}",
            stars.interference_ly, stars.min_distance_ly));
  }
  if (const double most = StarField::MaxDensity(galaxy, stars); galaxy.density_per_ly3 > most) {
    throw Blame(
        file,
        {"galaxy.density_per_ly3", "stars.min_distance_ly", "stars.interference_ly",
         "stars.interference_falloff"},
        fmt::format(
            "density_per_ly3 is {}, but stars that are {} ly apart and interfere out to {} ly "
            "leave room for at most {:.4g}",
            galaxy.density_per_ly3, stars.min_distance_ly, stars.interference_ly, most * 0.9995));
  }
  if (settings.galaxy_version == 1 &&
      (settings.names.texts != NameTexts() || !settings.names.blocked.empty()))
    throw Blame(file, {kNamesKey}, "a game's own names need galaxy.version 2 or later");
  if ((galaxy.shape == Shape::kPainted) != (galaxy.heatmap != nullptr)) {
    throw Blame(file, {kHeatmapKey, "galaxy.shape"},
                R"(shape = "painted" and heatmap = "FILE.png" go together)");
  }
}

// Returns the file, which is empty if there is none.
toml::table Apply(const SettingsRequest& request, WorldSettings& settings) {
  toml::table file;
  settings.names.piece_of = PieceOfAnyScript;
  if (request.file) {
    file = ParseToml(ReadFile(*request.file, kMaxFileBytes), request.file->string());
    file.erase("server");  // the operator's settings, which are no part of the world
    ReadTable(file, "", AllSettingsOf(settings));
  }
  if (request.seed) {
    if (!IsSeed(*request.seed)) {
      throw Error(ErrorCode::kInvalidArgument,
                  "a seed is from 1 to {} bytes of UTF-8, and {} is not", kMaxSeedBytes,
                  Quoted(*request.seed));
    }
    settings.seed = *request.seed;
  }
  return file;
}

WorldSettings Load(const std::string& stored) {
  v1::StoredSettings message;
  if (!message.ParseFromString(stored))
    throw Error(ErrorCode::kStorage, "the world's stored settings are damaged");
  WorldSettings settings;
  settings.names.piece_of = PieceOfAnyScript;
  try {
    ReadTable(ParseToml(message.toml(), "stored settings"), "", SettingsOf(settings));
    settings.surface = Changed({}, message.surface());
    settings.tables = Revised(settings, {}, 1, settings.first_tables = message.tables()).tables;
    for (const v1::StoredFile& file : message.files()) {
      if (file.setting() != kHeatmapKey)
        throw Error(ErrorCode::kUnsupported, "it has a file for {}", Quoted(file.setting()));
    }
    const size_t bytes = message.ByteSizeLong();
    message.DiscardUnknownFields();
    if (message.ByteSizeLong() != bytes)
      throw Error(ErrorCode::kUnsupported, "its settings have an unknown field");
  } catch (const Error& error) {
    throw Error(ErrorCode::kUnsupported, "a newer version of Farfield made this world ({})",
                error.what());
  }
  for (const v1::StoredFile& file : message.files()) {
    settings.heatmap_png = file.content();
    settings.galaxy.heatmap = std::make_shared<Heatmap>(DecodeHeatmap(file.content()));
  }
  return settings;
}

}  // namespace

WorldSettings ResolveSettings(const SettingsRequest& request) {
  WorldSettings settings;
  const toml::table file = Apply(request, settings);
  // By default interference keeps its proportion to the minimum distance.
  if (!file.at_path("stars.interference_ly"))
    settings.stars.interference_ly *= settings.stars.min_distance_ly;
  CheckTogether(settings, file);
  CheckTogether(settings.surface, file);
  ReadNature(file, settings.surface);
  RevisedTables first = Revised(settings, {}, 1, file);
  CheckBiomesOfSites(file, settings.surface, first.tables);
  settings.tables = std::move(first.tables);
  settings.first_tables = std::move(first.added);
  return settings;
}

std::string SettingsToml(WorldSettings settings) {
  std::string tables = TablesToml(settings.tables);
  if (!tables.empty()) tables.pop_back();
  return WriteTable(AllSettingsOf(settings)) + (tables.empty() ? "" : "\n") + tables;
}

std::string StoreSettings(const WorldSettings& settings) {
  v1::StoredSettings message;
  WorldSettings bound = settings;
  std::vector<Setting> stored = SettingsOf(bound);
  // An exported log goes only into a world whose settings are stored in the same words.
  std::erase_if(stored, [](const Setting& setting) {
    return (setting.key == kBrownDwarfsKey && setting.write() == "false") ||
           (setting.key == kNamesKey && setting.write() == "{}") ||
           (setting.key == kSecretSeedKey && setting.write() == TomlText(""));
  });
  message.set_toml(WriteTable(stored));
  if (!settings.first_tables.toml().empty()) *message.mutable_tables() = settings.first_tables;
  *message.mutable_surface() = ToProto(settings.surface);
  if (!settings.heatmap_png.empty()) {
    v1::StoredFile& file = *message.add_files();
    file.set_setting(std::string(kHeatmapKey));
    file.set_content(settings.heatmap_png);
  }
  return message.SerializeAsString();
}

SurfaceSettings RequestedSurface(const SurfaceSettings& newest, const SettingsRequest& request) {
  WorldSettings settings{.surface = newest};
  const toml::table file = Apply(request, settings);
  CheckTogether(settings.surface, file);
  ReadNature(file, settings.surface);
  return settings.surface;
}

RevisedTables RequestedTables(const WorldSettings& world, const GameTables& newest,
                              const SurfaceSettings& surface, const SettingsRequest& request) {
  WorldSettings unused;
  const toml::table file = Apply(request, unused);
  RevisedTables revised = Revised(world, newest, newest.revision + 1, file);
  if (request.revises_galaxy && !revised.additions.empty())
    CheckBiomesOfSites(file, RequestedSurface(surface, request), revised.tables);
  return revised;
}

WorldSettings RestoreSettings(const std::string& stored, const SettingsRequest& request) {
  WorldSettings settings = Load(stored);
  WorldSettings asked = settings;
  asked.surface = {};
  Apply(request, asked);
  const std::vector<Setting> kept = SettingsOf(settings);
  const std::vector<Setting> wanted = SettingsOf(asked);
  constexpr std::string_view kAdvice =
      "that would move the stars under its edits. Leave the setting out, or use another folder";
  for (size_t i = 0; i < kept.size(); ++i) {
    if (kept[i].write && kept[i].write() != wanted[i].write()) {
      if (kept[i].key == kSecretSeedKey) {
        throw Error(ErrorCode::kConflict,
                    "this world was made with another {}, and cannot change: that would "
                    "move what is hidden. Leave the setting out, or use another folder",
                    kSecretSeedKey);
      }
      if (kept[i].key == kNamesKey) {
        throw Error(ErrorCode::kConflict,
                    "this world was made with another [names] table, and cannot change: "
                    "that would rename its stars. Leave the table out, or use another folder");
      }
      throw Error(ErrorCode::kConflict,
                  "this world was made with {} = {}, and cannot change to {}: {}", kept[i].key,
                  kept[i].write(), wanted[i].write(), kAdvice);
    }
  }
  if (asked.heatmap_png != settings.heatmap_png) {
    throw Error(ErrorCode::kConflict, "this world was made with another {}, and cannot change: {}",
                kHeatmapKey, kAdvice);
  }
  return settings;
}

}  // namespace farfield
