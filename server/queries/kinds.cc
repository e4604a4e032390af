#include "queries/kinds.h"

#include <fmt/format.h>

#include <algorithm>
#include <vector>

#include "core/text.h"
#include "edits/limits.h"
#include "store/tables.h"
#include "text/matching.h"
#include "wire/convert.h"

namespace farfield {
namespace {

// Of a game's own, to compare with; and of all, to name.
constexpr size_t kMostCompared = 1000;
constexpr size_t kMostNamed = 12;

std::vector<std::string> GeneratedKinds(const World& world) {
  std::vector<std::string> kinds = {std::string(kStarKind), std::string(kGalaxyKind)};
  for (const FeatureWords& words : kFeatureWords) kinds.emplace_back(words.kind);
  for (const SiteRule& site : world.generator().game().tables().sites) kinds.push_back(site.kind);
  kinds.insert(kinds.end(),
               {"planet", "moon", "belt", "comet", "brown_dwarf", std::string(kCompanionKind)});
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
  std::vector<std::string> known = GeneratedKinds(world);
  std::vector<std::string> asked(filter.kinds().begin(), filter.kinds().end());
  const Condition where(filter.where(), Vocabulary::OfSearch(world.generator().game().tables(),
                                                             /*sees_hidden=*/true));
  std::ranges::copy_if(where.kinds(), std::back_inserter(asked), [](const std::string& kind) {
    return std::ranges::count(kBodyKindNames, kind) == 0;
  });
  const auto unknown = std::ranges::find_if(asked, [&](const std::string& kind) {
    return std::ranges::count(known, kind) == 0 && KindsOfGame(world, kind, 1) != std::vector{kind};
  });
  if (unknown == asked.end()) return "";
  if (std::ranges::count(kBodyKindNames, *unknown) > 0)
    return fmt::format(
        "{0} is what a body is made of, and no object's kind: ask for it where kind = {0}",
        *unknown);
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
