#include "world/kinds.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "edits/limits.h"
#include "store/tables.h"
#include "text/matching.h"
#include "wire/convert.h"

namespace farfield {
namespace {

// Of a game's own, to compare with; and of all, to name.
constexpr size_t kMostCompared = 1000;
constexpr size_t kMostNamed = 12;

std::vector<std::string> BuiltInKinds() {
  std::vector<std::string> kinds = {std::string(kStarKind), std::string(kGalaxyKind)};
  for (const FeatureWords& words : kFeatureWords) kinds.emplace_back(words.kind);
  return kinds;
}

std::vector<std::string> KindsOfGame(const World& world, std::string_view first, size_t limit) {
  std::vector<std::string> kinds;
  if (world.edits())
    world.edits()->Inspect([&](Sql& db) { kinds = tables::Kinds(db, first, limit); });
  return kinds;
}

bool IsNear(const std::string& typed, const std::string& kind) {
  const auto has = [](const std::string& whole, const std::string& part) {
    return part.size() >= 3 && whole.find(part) != std::string::npos;
  };
  return has(kind, typed) || has(typed, kind) || EditDistance(typed, kind) <= 1 + typed.size() / 4;
}

}  // namespace

std::string NoticeOfKinds(const World& world, const v1::Filter& filter) {
  std::vector<std::string> known = BuiltInKinds();
  const auto unknown = std::ranges::find_if(filter.kinds(), [&](const std::string& kind) {
    return std::ranges::count(known, kind) == 0 && KindsOfGame(world, kind, 1) != std::vector{kind};
  });
  if (unknown == filter.kinds().end()) return "";
  std::ranges::move(KindsOfGame(world, "", kMostCompared), std::back_inserter(known));
  const std::string typed = Folded(*unknown).substr(0, kMaxKindBytes);
  std::vector<std::string> named = known;
  std::erase_if(named, [&](const std::string& kind) { return !IsNear(typed, Folded(kind)); });
  const bool any_near = !named.empty();
  if (!any_near) named = known;
  named.resize(std::min(named.size(), kMostNamed));
  for (std::string& kind : named) kind = Quoted(kind);
  return fmt::format(
      "nothing that this search can find has the kind {}; {} {}", Quoted(*unknown),
      any_near ? "did you mean" : "there are kinds such as",
      fmt::format("{}{}", fmt::join(named, any_near ? " or " : ", "), any_near ? "?" : ""));
}

}  // namespace farfield
