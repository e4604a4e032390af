#include "cli/operator_settings.h"

#include <algorithm>
#include <cctype>
#include <cstdlib>

#include "settings/toml_table.h"
#include "text/files.h"

namespace farfield {
namespace {

namespace fs = std::filesystem;

constexpr size_t kMaxFileBytes = size_t{1} << 20;

std::string KeyOf(const Flag& flag) {
  std::string key = flag.name.substr(2);
  std::ranges::replace(key, '-', '_');
  return key;
}

std::string VariableOf(const Flag& flag) {
  std::string name = "FARFIELD_" + KeyOf(flag);
  for (char& c : name) c = static_cast<char>(std::toupper(c));
  return name;
}

// An empty variable counts as unset, since compose files pass on those that they lack so.
std::optional<std::string> Variable(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return value && *value ? std::optional<std::string>(value) : std::nullopt;
}

// Empty if there is no file, or it has no such table.
toml::table ServerTable(const Command& serve, const std::optional<std::string>& path) {
  if (!path) return {};
  toml::table file = ParseToml(ReadFile(*path, kMaxFileBytes), *path);
  if (!file.contains("server")) return {};
  std::vector<std::string> known;
  for (const Flag& flag : serve.flags) {
    if (flag.name != "--config" && flag.name != "--seed") known.push_back("server." + KeyOf(flag));
  }
  for (const auto& [name, node] : TomlValue{*file.get("server"), "server"}.Table()) {
    const TomlValue value{node, "server." + std::string(name.str())};
    if (std::ranges::count(known, value.key) == 0) throw value.Unknown(known);
  }
  return std::move(*file.get("server")->as_table());  // a copy would forget its lines
}

void SetFromFile(const Flag& flag, const toml::node& node) {
  if (flag.repeats && node.is_array()) {
    for (const toml::node& item : *node.as_array()) SetFromFile(flag, item);
    return;
  }
  const TomlValue value{node, "server." + KeyOf(flag)};
  std::string text =
      flag.value == "N" ? fmt::format("{}", value.Number(-HUGE_VAL, HUGE_VAL)) : value.Text();
  if (flag.value == "DIR" || flag.value == "FILE")
    text = fs::path(*node.source().path).parent_path() / text;
  try {
    flag.set(text);
  } catch (const Error& error) {
    throw value.Refusal(fmt::format("is wrong: {}", error.what()));
  }
}

void SetFromVariable(const Flag& flag, const std::string& text) {
  try {
    for (const std::string& item : flag.repeats ? SplitList(text) : std::vector{text})
      flag.set(item);
  } catch (const Error& error) {
    throw Error(error.code(), "{}: {}", VariableOf(flag), error.what());
  }
}

// The higher, the more it counts; 0 if it is not given.
int SourceOf(const std::string& name, const GivenFlags& given, const toml::table& table) {
  const Flag flag{.name = name};
  return given.contains(name)          ? 3
         : Variable(VariableOf(flag))  ? 2
         : table.contains(KeyOf(flag)) ? 1
                                       : 0;
}

// Each pair is two ways to say one thing, so a flag for either wins over a variable for the other.
bool IsOverruled(const std::string& name, const GivenFlags& given, const toml::table& table) {
  constexpr std::pair<const char*, const char*> kRivals[] = {
      {"--data", "--database"},
      {"--token-secret", "--token-secret-file"},
      {"--token-jwks", "--token-key-file"},
      {"--previous-token-secret", "--previous-token-secret-file"}};
  for (const auto& [one, other] : kRivals) {
    if (name != one && name != other) continue;
    return SourceOf(name == one ? other : one, given, table) > SourceOf(name, given, table);
  }
  return false;
}

}  // namespace

bool IsOperatorSetting(const Command& serve, const Flag& flag) {
  return std::ranges::count(serve.flags, flag.name, &Flag::name) > 0;
}

void ApplyOperatorSettings(const Command& serve, const Command& command, const GivenFlags& given) {
  const toml::table table = ServerTable(
      serve, given.contains("--config") ? given.at("--config") : Variable("FARFIELD_CONFIG"));
  for (const Flag& flag : command.flags) {
    if (!IsOperatorSetting(serve, flag) || given.contains(flag.name)) continue;
    if (!flag.required && IsOverruled(flag.name, given, table)) continue;
    if (const std::optional<std::string> text = Variable(VariableOf(flag))) {
      SetFromVariable(flag, *text);
    } else if (const toml::node* node = table.get(KeyOf(flag))) {
      SetFromFile(flag, *node);
    } else if (flag.required) {
      throw Error(ErrorCode::kInvalidArgument, "{} is required, or else {}", flag.name,
                  VariableOf(flag));
    }
  }
}

}  // namespace farfield
