#include "queries/object_listing.h"

#include <absl/strings/escaping.h>

#include <algorithm>
#include <set>

#include "core/meter.h"
#include "edits/limits.h"
#include "generate/system/system.h"
#include "store/tables.h"
#include "wire/systems.h"

namespace farfield {
namespace {

constexpr int kMostKindsListed = 64;
constexpr uint64_t kObjectsAtOnce = 128;
// Reading an object is about the work of generating so many stars.
constexpr double kStarsForObject = 100;

// No id has a comma.
std::string CursorOf(const v1::Object& object) {
  return absl::WebSafeBase64Escape(object.kind() + ',' + object.id());
}

ListPlace PlaceOfCursor(const std::string& cursor) {
  std::string text;
  const size_t comma =
      absl::WebSafeBase64Unescape(cursor, &text) ? text.rfind(',') : std::string::npos;
  if (comma == std::string::npos)
    throw Error(ErrorCode::kInvalidArgument, "{} is not where an earlier list left off",
                Quoted(cursor));
  return {text.substr(0, comma), text.substr(comma + 1)};
}

int64_t ListOf(const World& world, const v1::ListQuery& query, const Scope& scope) {
  using enum ObjectList::Place;
  if (!query.inside().empty() + !query.system().empty() + !query.planet().empty() > 1)
    throw Error(ErrorCode::kInvalidArgument, "give at most one of inside, system and planet");
  const auto resolve = [&](const std::string& given, const std::string& at_spawn) {
    return world.Resolve(scope.KeyOf(world, given == "spawn" ? at_spawn : given));
  };
  if (!query.planet().empty()) {
    const v1::Object body = resolve(query.planet(), world.info().spawn().planet());
    if (!IsBody(body))
      throw Error(ErrorCode::kNotFound, "{} is a {}, not a planet or a moon", Quoted(body.id()),
                  body.kind());
    return ObjectList{query.owner(), kPlanet, body.id()}.Number();
  }
  if (!query.system().empty()) {
    const v1::Object host = world.HostOf(resolve(query.system(), world.info().spawn().star()));
    if (host.star().empty() && host.kind() != kStarKind && !host.has_place())
      throw Error(ErrorCode::kNotFound, "{} is in no system", Quoted(query.system()));
    return ObjectList{query.owner(), kSystem,
                      host.star().empty() ? SplitBodyId(host.id()).star : host.star()}
        .Number();
  }
  return ObjectList{query.owner(), query.inside().empty() ? kAny : kInside, query.inside()}
      .Number();
}

}  // namespace

ObjectListing::ObjectListing(const World& world, const v1::ListQuery& query, const Scope& scope)
    : world_(world),
      scope_(scope),
      list_(ListOf(world, query, scope)),
      at_end_(!world.edits()),
      wanted_(query.count() == 0 ? UINT64_MAX : query.count()),
      may_skip_(static_cast<int64_t>(std::min(scope.max_stars / kStarsForObject, 1e18))) {
  if (query.kinds_size() > kMostKindsListed)
    throw Error(ErrorCode::kTooLarge, "a list may be of at most {} kinds", kMostKindsListed);
  if (!query.after().empty()) after_ = PlaceOfCursor(query.after());
  if (query.kinds().empty()) return;
  const std::set<std::string> kinds(query.kinds().begin(), query.kinds().end());
  kinds_.emplace(kinds.rbegin(), std::make_reverse_iterator(kinds.lower_bound(after_.kind)));
  at_end_ |= kinds_->empty();
}

void ObjectListing::Locate(Sql& db, v1::Object& object,
                           std::map<std::string, v1::Object>& hosts) const {
  const v1::Object* at = &object;
  for (int depth = 0; at->x().empty() && !at->id().empty() && depth <= kMaxNesting; ++depth) {
    const std::string id =
        !at->inside().empty()
            ? at->inside()
            : std::string(SplitBodyId(at->has_site() ? at->site().planet() : at->id()).star);
    const auto [host, is_new] = hosts.try_emplace(id);
    at = &host->second;
    if (!is_new) continue;
    if (auto stored = tables::FindObject(db, id)) {
      host->second = std::move(stored->state);
      host->second.clear_properties();
    } else if (const std::optional<Position> position = world_.generated().PositionOfStar(id)) {
      SetPosition(*position, host->second);
    }
  }
  if (at != &object) CopyPosition(*at, object);
}

bool ObjectListing::Fill() {
  while (ready_.empty() && !at_end_) {
    Meter::Check();
    if (kinds_ && after_.kind != kinds_->back()) after_ = {kinds_->back(), ""};
    // One more than is wanted shows whether the list goes on.
    const size_t limit = scope_.fence ? kObjectsAtOnce : std::min(wanted_, kObjectsAtOnce - 1) + 1;
    std::vector<v1::Object> read;
    world_.edits()->Inspect([&](Sql& db) {
      read = tables::ReadList(db, list_, after_, kinds_.has_value(), limit);
      std::map<std::string, v1::Object> hosts;
      for (v1::Object& object : read) Locate(db, object, hosts);
    });
    if (!read.empty()) after_ = {read.back().kind(), read.back().id()};
    if (read.size() < limit && kinds_) kinds_->pop_back();
    at_end_ = kinds_ ? kinds_->empty() : read.size() < limit;
    for (v1::Object& object : read) {
      if (scope_.Holds(object)) {
        world_.generated().Complete(object);
        ready_.push_back(std::move(object));
      } else if (--may_skip_ < 0) {
        throw Error(ErrorCode::kTooLarge,
                    "that list takes too long to cut down to the token's region: give an owner, a "
                    "kind or a place");
      }
    }
  }
  return !ready_.empty();
}

v1::ObjectList ObjectListing::Next(size_t most_bytes) {
  v1::ObjectList page;
  for (size_t bytes = 0; wanted_ > 0 && bytes < most_bytes && Fill(); --wanted_) {
    bytes += (*page.add_objects() = std::move(ready_.front())).ByteSizeLong();
    ready_.pop_front();
  }
  if (!Fill()) return page;
  page.set_more(wanted_ > 0);
  page.set_next(CursorOf(*page.objects().rbegin()));
  return page;
}

}  // namespace farfield
