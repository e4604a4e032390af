#include "queries/scan.h"

#include <algorithm>

#include "wire/systems.h"
#include "world/systems.h"

namespace farfield {
namespace {

constexpr size_t kListBytes = size_t{256} << 10;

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

}  // namespace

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
    if (query.filter().ByteSizeLong() > 0)
      throw Error(ErrorCode::kInvalidArgument, "a filter needs a region: give a box or a sphere");
    edited_.push_back(StarOf(world, scope, query.id()));
    return;
  }
  if (!query.id().empty())
    throw Error(ErrorCode::kInvalidArgument, "give an id or a region, not both");
  if (query.filter().ByteSizeLong() > 0) matcher_.emplace(world, query.filter(), scope, unlimited_);
  try {
    listing_.emplace(world, StarsOf(query), Scope(scope.max_stars / kSystemCost, scope.fence));
  } catch (const Error& error) {
    if (error.code() != ErrorCode::kTooLarge) throw;
    throw Error(error.code(), "a scan may cover about {:.3g} systems: ask for a smaller region",
                scope.max_stars / kSystemCost);
  }
}

bool Scan::Matches(const StarBatch& batch, size_t row) {
  return matcher_->light().Matches(batch, row) &&
         ((has_edits_ && matcher_->minds_members()) || matcher_->MatchesGenerated(batch[row])) &&
         matcher_->MatchesSystem(world_.generated().Describe(batch[row]));
}

v1::SystemList Scan::Next() {
  if (!has_waiting() && !done()) {
    v1::StarPage page = listing_->Next();
    for (v1::Object& star : *page.mutable_objects()) {
      if (!matcher_ || matcher_->MatchesSystem(star)) edited_.push_back(std::move(star));
    }
    // The page's columns leave out some of what makes a system.
    const StarBatch& batch = listing_->batch();
    for (size_t row = 0; listing_->part_done() && row < batch.count; ++row) {
      if (!matcher_ || Matches(batch, row)) generated_.push_back(batch[row]);
    }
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

}  // namespace farfield
