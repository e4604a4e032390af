#include "world/scan.h"

#include <algorithm>

#include "core/text.h"
#include "generate/system/filters.h"
#include "wire/systems.h"
#include "world/systems.h"

namespace farfield {
namespace {

constexpr size_t kListBytes = size_t{256} << 10;
// In stars, by SystemDepth.
constexpr std::array<double, 3> kTestCosts = {5, 25, 40};

v1::System WithMembers(const World& world, v1::System system) {
  if (!world.edits()) return system;
  for (const v1::Object& member : world.edits()->FindMembers(system.id()))
    ApplyMember(member, system);
  return system;
}

v1::Object StarOf(const World& world, const Scope& scope, const std::string& id_or_name) {
  if (id_or_name.empty() && world.info().spawn().star().empty())
    throw Error(ErrorCode::kNotFound, "this world has no star at its spawn: name one");
  if (id_or_name.empty() && !scope.Holds(PositionOf(world.info().spawn())))
    throw Error(ErrorCode::kNotFound, "the spawn is outside the token's region: name a star");
  const v1::Object object = world.HostOf(world.Resolve(
      scope.KeyOf(world, id_or_name.empty() ? world.info().spawn().star() : id_or_name)));
  const std::optional<v1::Object> star = object.star().empty() ? object : world.Find(object.star());
  if (!star || star->gone()) {
    throw Error(ErrorCode::kNotFound, "{} is destroyed",
                Quoted(object.star().empty() ? object.id() : object.star()));
  }
  if (star->kind() != kStarKind) {
    throw Error(ErrorCode::kNotFound, "{} is in no system: its kind is {}", Quoted(id_or_name),
                Quoted(star->kind()));
  }
  return *star;
}

// The id of the first body that matches and is not destroyed.
std::optional<std::string> MatchIn(const NamedSystem& named, const std::string& star_id,
                                   const SystemFilter& filter) {
  for (const Body& body : named.system.bodies) {
    if (!body.gone && filter.matches(body)) return star_id + BodySuffix(named.system, body);
  }
  return std::nullopt;
}

}  // namespace

v1::System ScanStar(const World& world, const v1::Object& star) {
  return WithMembers(world, DescribeSystem(world.generated(), star));
}

v1::StarsQuery StarsOf(const v1::ScanQuery& query) {
  v1::StarsQuery stars;
  if (query.has_from()) *stars.mutable_from() = query.from();
  if (query.has_to()) *stars.mutable_to() = query.to();
  if (query.has_centre()) *stars.mutable_centre() = query.centre();
  stars.set_radius_ly(query.radius_ly());
  return stars;
}

Scan::Scan(const World& world, const v1::ScanQuery& query, const Scope& scope) : world_(world) {
  if (!query.has_from() && !query.has_to() && !query.has_centre() && query.radius_ly() == 0) {
    edited_.push_back(StarOf(world, scope, query.id()));
    return;
  }
  if (!query.id().empty())
    throw Error(ErrorCode::kInvalidArgument, "give an id or a region, not both");
  try {
    listing_.emplace(world, StarsOf(query), Scope(scope.max_stars / kSystemCost, scope.fence));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kTooLarge) throw;
    throw Error(error.code(), "a scan may cover about {:.3g} systems: ask for a smaller region",
                scope.max_stars / kSystemCost);
  }
}

v1::SystemList Scan::Next() {
  if (!has_waiting() && !done()) {
    v1::StarPage page = listing_->Next();
    for (v1::Object& star : *page.mutable_objects()) edited_.push_back(std::move(star));
    // The page's columns leave out some of what makes a system.
    const StarBatch& batch = listing_->batch();
    for (size_t row = 0; listing_->part_done() && row < batch.count; ++row)
      generated_.push_back(batch[row]);
  }
  v1::SystemList list;
  for (size_t bytes = 0; has_waiting() && bytes < kListBytes;) {
    v1::System& system = *list.add_systems();
    if (edited_.empty()) {
      system = WithMembers(world_, DescribeSystem(world_.generated(), generated_.front()));
      generated_.pop_front();
    } else {
      system = ScanStar(world_, edited_.front());
      edited_.pop_front();
    }
    bytes += system.ByteSizeLong();
  }
  list.set_more(!done());
  return list;
}

std::optional<v1::Object> FindBodyWithId(const World& world, std::string_view id) {
  const auto [star_id, suffix] = SplitBodyId(id);
  if (suffix.empty()) return std::nullopt;
  const std::optional<v1::Object> star = world.Find(star_id);
  if (!star || star->kind() != kStarKind) return std::nullopt;
  std::optional<v1::Object> body = world.edits() ? world.edits()->FindObject(id) : std::nullopt;
  if (!body) body = DescribeBody(world.generated(), *star, suffix);
  if (body && star->gone()) body->set_gone(true);
  return body;
}

CostlyTest SystemTest(const World& world, const v1::Filter& filter) {
  if (filter.has().empty()) return {};
  if (filter.has_size() > static_cast<int>(SystemFilters().size()))
    throw Error(ErrorCode::kTooLarge, "a search may ask for {} things", SystemFilters().size());
  std::vector<const SystemFilter*> wanted;
  SystemDepth depth = SystemDepth::kStars;
  for (const std::string& word : filter.has())
    depth = std::max(depth, wanted.emplace_back(&SystemFilterNamed(word))->depth);

  const auto may_pass = [&generated_world = world.generated(), wanted, depth](const Star& star) {
    if (!std::ranges::all_of(wanted, [&](const auto* each) { return each->may_hold(star); }))
      return false;
    const System system = generated_world.generator().SystemOf(star, depth);
    return std::ranges::all_of(wanted, [&](const auto* each) { return FirstMatch(system, *each); });
  };
  const auto passes = [&world, wanted](v1::Object& star) {
    if (star.kind() != kStarKind) return false;
    const NamedSystem named = FromProto(ScanStar(world, star));
    return std::ranges::all_of(wanted, [&](const SystemFilter* each) {
      const std::optional<std::string> match = MatchIn(named, star.id(), *each);
      if (match) star.add_matches(*match);
      return match.has_value();
    });
  };
  return {passes, 2 * kSystemCost, may_pass, kTestCosts[static_cast<int>(depth)]};
}

}  // namespace farfield
