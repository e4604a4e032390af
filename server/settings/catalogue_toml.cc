#include "settings/catalogue_toml.h"

#include <algorithm>
#include <map>
#include <sstream>

#include "core/text.h"
#include "settings/setting_table.h"
#include "settings/toml_table.h"

namespace farfield {
namespace {

using surface::Footprint;
using surface::LandmarkType;

Footprint RowsOf(const TomlValue& value) {
  Footprint rows;
  if (const toml::array* list = value.node.as_array()) {
    for (const toml::node& row : *list) rows.push_back(TomlValue{row, value.key}.Text());
  } else {
    std::istringstream lines(value.Text());
    for (std::string row; std::getline(lines, row);) rows.push_back(row);
  }
  for (std::string& row : rows) row.erase(row.find_last_not_of(" \t\r") + 1);
  // An editor may indent the drawing with tabs.
  const auto tabbed = [](const std::string& row) { return row.starts_with('\t'); };
  while (std::ranges::any_of(rows, tabbed) &&
         std::ranges::all_of(rows,
                             [&](const std::string& row) { return row.empty() || tabbed(row); })) {
    for (std::string& row : rows) row.erase(0, 1);
  }
  return rows;
}

uint32_t LineOfRow(const toml::node& footprint, size_t row) {
  if (const toml::array* list = footprint.as_array(); list && row < list->size()) {
    return (*list)[row].source().begin.line;
  }
  const toml::source_region& source = footprint.source();
  const auto breaks =
      static_cast<size_t>(std::ranges::count(footprint.value_or(std::string()), '\n'));
  // Counted from the end, since TOML drops a line break that follows the opening quotes.
  const size_t from_end =
      std::min<size_t>(breaks - std::min(row, breaks), source.end.line - source.begin.line);
  return static_cast<uint32_t>(source.end.line - from_end);
}

void ReadFootprint(const TomlValue& value, LandmarkType& type) {
  Footprint rows = RowsOf(value);
  if (const auto fault = surface::FaultOf(rows)) {
    throw Error(ErrorCode::kInvalidArgument, "{}:{}: a footprint of {} {}",
                *value.node.source().path, LineOfRow(value.node, fault->row), Quoted(type.name),
                fault->why);
  }
  if (type.footprints.size() == LandmarkType::kMostFootprints) {
    throw value.Refusal(fmt::format("may hold at most {}", LandmarkType::kMostFootprints));
  }
  type.footprints.push_back(surface::Tidied(rows));
}

void ReadFootprints(const TomlValue& value, LandmarkType& type) {
  const toml::array* list = value.node.as_array();
  if (!list) return ReadFootprint(value, type);
  const auto is_row = [](const toml::node& node) {
    return node.is_string() && node.as_string()->get().find('\n') == std::string::npos;
  };
  if (list->size() > 1 && std::all_of(list->begin(), list->end(), is_row)) {
    throw value.Refusal(
        R"(could be one footprint or several: put each one's rows in brackets, as in [["##", "#."]])");
  }
  for (const toml::node& footprint : *list) ReadFootprint({footprint, value.key}, type);
}

std::string ReadName(const TomlValue& value) {
  const std::string name = value.Text();
  const auto is_control = [](unsigned char letter) { return letter < ' ' || letter == 127; };
  if (name.empty() || name.size() > LandmarkType::kMostNameBytes || name.front() == ' ' ||
      name.back() == ' ' || std::ranges::any_of(name, is_control)) {
    throw value.Refusal(
        fmt::format("is {}, but must be one line of 1 to {} bytes, with no space at either end",
                    Quoted(name), LandmarkType::kMostNameBytes));
  }
  return name;
}

LandmarkType ReadType(const TomlValue& entry) {
  static const std::vector<std::string> kKeys = {
      "name", "min", "max", "prefer", "length", "width", "rotate", "footprint", "footprints"};
  const toml::table& table = entry.Table();
  for (const auto& [key, node] : table) {
    const TomlValue value{node, std::string(key.str())};
    if (value.key == "extend") throw value.Refusal("must come before the first [[landmark]]");
    if (std::ranges::find(kKeys, value.key) == kKeys.end()) throw value.Unknown(kKeys);
  }
  const auto find = [&](const char* key) -> std::optional<TomlValue> {
    if (const toml::node* node = table.get(key)) return TomlValue{*node, key};
    return std::nullopt;
  };
  if (!find("name")) throw entry.Refusal("needs a name");
  LandmarkType type{.name = ReadName(*find("name"))};
  if (const auto min = find("min")) type.min = min->Whole(0, LandmarkType::kMostCount);
  type.max = std::max(type.min, 1);
  if (const auto max = find("max")) type.max = max->Whole(0, LandmarkType::kMostCount);
  if (type.min > type.max) {
    throw find("min")->Refusal(fmt::format("of {} is {}, which is above its max of {}",
                                           Quoted(type.name), type.min, type.max));
  }
  if (const auto prefer = find("prefer")) {
    type.prefer = Lowered(prefer->Text()) == "center"
                      ? surface::Preference::kCentre
                      : static_cast<surface::Preference>(prefer->Word(surface::kPreferenceNames));
  }
  if (const auto length = find("length"))
    type.length = length->Whole(1, LandmarkType::kLongestSide);
  if (const auto width = find("width")) type.width = width->Whole(1, LandmarkType::kLongestSide);
  if (const auto rotate = find("rotate")) type.rotate = rotate->Flag();
  if (const auto footprint = find("footprint")) ReadFootprint(*footprint, type);
  if (const auto footprints = find("footprints")) ReadFootprints(*footprints, type);
  return type;
}

}  // namespace

surface::Catalogue ReadCatalogue(std::string_view text, const std::string& file) {
  const toml::table table = ParseToml(text, file);
  surface::Catalogue catalogue;
  for (const auto& [key, node] : table) {
    const TomlValue value{node, std::string(key.str())};
    if (value.key == "extend") {
      if (value.Flag()) catalogue = surface::DefaultCatalogue();
    } else if (value.key != "landmark") {
      throw value.Unknown(std::vector<std::string>{"extend", "landmark"});
    } else if (!node.is_array()) {
      throw value.Refusal("must be a list: head each type with [[landmark]]");
    }
  }
  const toml::array* entries = table["landmark"].as_array();
  if (!entries && catalogue.empty()) {
    throw Error(ErrorCode::kInvalidArgument,
                "{}:1: there is no [[landmark]]; for cities with none, write landmark = []", file);
  }
  if (!entries) return catalogue;

  std::map<std::string, std::string> named;
  for (const LandmarkType& type : catalogue)
    named[type.name] = "in the built-in catalogue, which this extends";
  for (const toml::node& node : *entries) {
    const TomlValue entry{node, "landmark"};
    if (catalogue.size() == surface::kMostLandmarkTypes) {
      throw entry.Refusal(fmt::format("is one more than the {} types that a catalogue may have",
                                      surface::kMostLandmarkTypes));
    }
    const LandmarkType& type = catalogue.emplace_back(ReadType(entry));
    const TomlValue name{*entry.Table().get("name"), "name"};
    const auto [first, fresh] =
        named.emplace(Lowered(type.name), fmt::format("on line {}", name.node.source().begin.line));
    if (!fresh)
      throw name.Refusal(
          fmt::format("{} is repeated: it is also {}", Quoted(type.name), first->second));
  }
  return catalogue;
}

bool UsesBuiltInCatalogue(std::string_view text) {
  const toml::table table = ParseToml(text, "the file");
  const toml::node* extend = table.get("extend");
  return text.empty() || (extend && TomlValue{*extend, "extend"}.Flag());
}

std::string CatalogueToml(const surface::Catalogue& catalogue) {
  if (catalogue.empty()) return "landmark = []\n";
  std::ostringstream out;
  for (const LandmarkType& type : catalogue) {
    out << (&type == catalogue.data() ? "" : "\n") << "[[landmark]]\nname = " << TomlText(type.name)
        << fmt::format(
               "\nmin = {}\nmax = {}\nprefer = \"{}\"\nlength = {}\nwidth = {}\nrotate = {}\n",
               type.min, type.max, surface::kPreferenceNames[static_cast<size_t>(type.prefer)],
               type.length, type.width, type.rotate);
    for (const Footprint& footprint : type.footprints) {
      out << (&footprint == type.footprints.data() ? "footprints = [" : ", ") << "'''\n";
      for (const std::string& row : footprint) out << row << '\n';
      out << (&footprint == &type.footprints.back() ? "''']\n" : "'''");
    }
  }
  return out.str();
}

}  // namespace farfield
