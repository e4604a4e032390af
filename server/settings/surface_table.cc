#include "settings/surface_table.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include "draw/canvas/png_check.h"
#include "draw/surface/tile_set.h"
#include "settings/nature_tables.h"
#include "text/files.h"

namespace farfield {
namespace {

// A revision has to fit one frame of the stream.
constexpr size_t kMaxLandmarkFileBytes = size_t{3} << 20;
constexpr size_t kMaxTomlBytes = size_t{64} << 10;
constexpr size_t kMaxExtras = 256 - kFirstExtra;
constexpr size_t kMaxNameBytes = 32;
constexpr std::string_view kSheetKey = "surface.tile_sheet";

// A setting that names a file.
struct FileSetting {
  std::string_view key;
  // Empty content goes back to the default. Throws an Error for content that is wrong.
  // Returns what to store.
  std::string (*take)(const std::string& content, const std::string& name,
                      SurfaceSettings& settings);
};

constexpr auto kFileSettings = std::to_array<FileSetting>({
    {kSheetKey,
     [](const std::string& png, const std::string&, SurfaceSettings& settings) {
       settings.tile_set = png.empty() ? nullptr : std::make_shared<TileSet>(DecodeSheet(png));
       return png;
     }},
    {kLandmarksKey,
     [](const std::string& toml, const std::string& name, SurfaceSettings& settings) {
       settings.generator.landmarks =
           toml.empty() ? surface::DefaultCatalogue() : ReadCatalogue(toml, name);
       return CatalogueToml(settings.generator.landmarks);
     }},
});

void TakeFile(const FileSetting& setting, const std::string& content, const std::string& name,
              SurfaceSettings& settings) {
  const auto bounded = [](const std::string& bytes) {
    if (bytes.size() > kMaxLandmarkFileBytes)
      throw Error(ErrorCode::kTooLarge, "it takes more than {} bytes", kMaxLandmarkFileBytes);
    return bytes;
  };
  const std::string stored = bounded(setting.take(bounded(content), name, settings));
  settings.files.erase(std::string(setting.key));
  if (!stored.empty()) settings.files.emplace(setting.key, stored);
}

Setting File(const FileSetting& setting, SurfaceSettings& settings) {
  const auto read = [&](const TomlValue& toml) {
    const std::string name = toml.Text();
    const auto path = std::filesystem::path(*toml.node.source().path).parent_path() / name;
    try {
      const std::string content = name.empty() ? "" : ReadFile(path, kMaxLandmarkFileBytes);
      if (content.empty() != name.empty()) throw Error(ErrorCode::kInvalidArgument, "it is empty");
      TakeFile(setting, content, name, settings);
      if (setting.key == kSheetKey && !content.empty()) CheckPng(content);
    } catch (const Error& error) {
      throw toml.Refusal(fmt::format("is {}: {}", Quoted(name), error.what()));
    }
  };
  return {std::string(setting.key), read, nullptr};
}

std::vector<std::string> ReadNames(const TomlValue& toml,
                                   std::span<const std::string_view> built_in) {
  const toml::array* list = toml.node.as_array();
  if (!list || list->size() > kMaxExtras)
    throw toml.Refusal(fmt::format(R"(must list up to {} names, such as ["wall"])", kMaxExtras));
  std::vector<std::string> names;
  for (const toml::node& node : *list) {
    const TomlValue item{node, toml.key};
    const std::string name = item.Text();
    if (name.empty() || name.size() > kMaxNameBytes ||
        name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") != std::string::npos) {
      throw item.Refusal(fmt::format(R"(has {}: a name is 1 to {} small letters, digits and "_")",
                                     Quoted(name), kMaxNameBytes));
    }
    if (std::ranges::count(names, name) + std::ranges::count(built_in, name) > 0)
      throw item.Refusal(fmt::format("has {}, which exists already", Quoted(name)));
    names.push_back(name);
  }
  return names;
}

Setting Names(std::string key, std::vector<std::string>& names,
              std::span<const std::string_view> built_in) {
  const auto read = [&names, built_in](const TomlValue& toml) {
    std::vector<std::string> given = ReadNames(toml, built_in);
    if (std::ranges::mismatch(names, given).in1 != names.end()) {
      throw toml.Refusal(fmt::format("must start with {}, as before: tiles store their numbers",
                                     fmt::join(names, ", ")));
    }
    names = std::move(given);
  };
  return {std::move(key), read, [&names] { return TomlTexts(names); }};
}

std::vector<Setting> Values(SurfaceSettings& settings) {
  std::vector<Setting> table = {
      Whole("surface.version", settings.version, 1, surface::kVersion),
      Boolean("surface.enabled", settings.enabled),
      Names("surface.extra_grounds", settings.extra_grounds, surface::kGroundNames),
      Names("surface.extra_covers", settings.extra_covers, surface::kCoverNames),
  };
  for (const surface::SettingRange& range : surface::SettingRanges()) {
    std::string key = fmt::format("surface.{}", range.name);
    if (const auto* whole = std::get_if<int surface::Settings::*>(&range.field)) {
      table.push_back(Whole(std::move(key), settings.generator.**whole,
                            static_cast<int>(range.least), static_cast<int>(range.most)));
    } else {
      table.push_back(Number(std::move(key),
                             settings.generator.*std::get<double surface::Settings::*>(range.field),
                             range.least, range.most));
    }
  }
  std::ranges::move(NatureSettings(settings), std::back_inserter(table));
  return table;
}

void AddNames(std::span<const std::string_view> built_in, const std::vector<std::string>& extras,
              google::protobuf::RepeatedPtrField<std::string>& palette) {
  for (const std::string_view name : built_in) palette.Add(std::string(name));
  while (!extras.empty() && palette.size() < kFirstExtra) palette.Add();
  palette.Add(extras.begin(), extras.end());
}

}  // namespace

std::vector<Setting> SurfaceTable(SurfaceSettings& settings) {
  std::vector<Setting> table = Values(settings);
  for (const FileSetting& file : kFileSettings) table.push_back(File(file, settings));
  return table;
}

void CheckTogether(const SurfaceSettings& settings, const toml::table& file) {
  if (const auto clash = surface::FindClash(settings.generator)) {
    throw Blame(
        file, {fmt::format("surface.{}", clash->lesser), fmt::format("surface.{}", clash->greater)},
        clash->why);
  }
}

v1::SurfaceSettings ToProto(SurfaceSettings settings, bool with_empty_tables) {
  std::vector<Setting> values = Values(settings);
  std::erase_if(values, [&](const Setting& value) {
    return !with_empty_tables && !value.key.starts_with("surface.") && value.write() == "[]";
  });
  v1::SurfaceSettings message;
  message.set_toml(WriteTable(values));
  message.mutable_files()->insert(settings.files.begin(), settings.files.end());
  return message;
}

SurfaceSettings Changed(SurfaceSettings settings, const v1::SurfaceSettings& changes) {
  if (changes.toml().size() > kMaxTomlBytes)
    throw Error(ErrorCode::kTooLarge, "surface settings take at most {} bytes", kMaxTomlBytes);
  const toml::table file = ParseToml(changes.toml(), "surface settings");
  std::vector<Setting> table = Values(settings);
  for (const FileSetting& setting : kFileSettings) {
    table.push_back({std::string(setting.key), [](const TomlValue& toml) {
                       throw toml.Refusal(
                           R"(cannot name a file here: send its content in "files")");
                     }});
  }
  ReadTable(file, "", table);
  CheckTogether(settings, file);
  ReadNature(file, settings);
  for (const auto& [key, content] : changes.files()) {
    const auto setting = std::ranges::find(kFileSettings, key, &FileSetting::key);
    if (setting == kFileSettings.end())
      throw Error(ErrorCode::kInvalidArgument, "no setting {} takes a file", Quoted(key));
    try {
      TakeFile(*setting, content, "the file", settings);
    } catch (const Error& error) {
      throw Error(error.code(), "{}: {}", key, error.what());
    }
  }
  return settings;
}

std::vector<std::string> Differences(SurfaceSettings kept, SurfaceSettings asked) {
  std::vector<std::string> differences;
  const std::vector<Setting> before = Values(kept);
  const std::vector<Setting> after = Values(asked);
  for (size_t i = 0; i < before.size(); ++i) {
    if (before[i].write() == after[i].write()) continue;
    differences.push_back(
        !before[i].key.starts_with("surface.")
            ? fmt::format("the [[{}]] tables", before[i].key)
            : fmt::format("{} from {} to {}", before[i].key, before[i].write(), after[i].write()));
  }
  for (const FileSetting& setting : kFileSettings) {
    const std::string key(setting.key);
    if (kept.files[key] != asked.files[key]) differences.push_back(key);
  }
  return differences;
}

v1::Palettes PalettesOf(const SurfaceSettings& settings) {
  v1::Palettes palettes;
  AddNames(surface::kGroundNames, settings.extra_grounds, *palettes.mutable_grounds());
  AddNames(surface::kCoverNames, settings.extra_covers, *palettes.mutable_covers());
  return palettes;
}

}  // namespace farfield
