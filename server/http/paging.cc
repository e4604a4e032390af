#include "http/paging.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <deque>

#include "core/hash.h"
#include "core/meter.h"
#include "queries/object_listing.h"
#include "queries/query.h"
#include "queries/scan.h"
#include "queries/star_listing.h"
#include "wire/convert.h"
#include "world/surface.h"

namespace farfield {
namespace {

constexpr size_t kDefaultLimit = 10'000;
constexpr size_t kMaxLimit = 50'000;
constexpr uint32_t kDefaultSystems = 100;
constexpr uint32_t kMaxSystems = 1000;
constexpr uint32_t kDefaultWholeSettlements = 20;
constexpr uint32_t kMaxWholeSettlements = 100;
// As protobuf. Only objects with large properties reach it.
constexpr size_t kPageBytes = size_t{8} << 20;

// Picks one page from objects that are offered in any order, each under a key that sorts as text.
class Pager {
 public:
  Pager(const World& world, const google::protobuf::Message& question, const v1::Paging& paging)
      : limit_(paging.limit() == 0 ? kDefaultLimit : paging.limit()),
        stamp_(fmt::format(
            "{:016x}.", Hash(Hash(Hash(0, world.info().world_id()), world.info().history_epoch()),
                             question.SerializeAsString()))) {
    if (limit_ > kMaxLimit) {
      throw Error(ErrorCode::kTooLarge,
                  "parameter \"limit\": a page holds at most {}; follow next_page_token for more",
                  kMaxLimit);
    }
    if (paging.page_token().empty()) return;
    if (!paging.page_token().starts_with(stamp_)) {
      throw Error(ErrorCode::kInvalidArgument,
                  "parameter \"page_token\": it is not from this query, in this world's history");
    }
    after_ = paging.page_token().substr(stamp_.size());
  }

  // The last key of the page before.
  const std::string& after() const { return after_; }
  std::string TokenAfter(const std::string& key) const { return stamp_ + key; }
  size_t limit() const { return limit_; }
  bool overfull() const { return entries_.size() > limit_; }

  // `make` is called only if the object is on the page.
  void Offer(std::string key, std::function<v1::Object()> make) {
    Meter::Check();
    if (key > after_) entries_.push_back({std::move(key), std::move(make)});
    if (entries_.size() <= 2 * limit_ + 1) return;
    // One more than a page shows that there is another.
    const auto end = entries_.begin() + static_cast<ptrdiff_t>(limit_) + 1;
    std::ranges::nth_element(entries_, end, {}, &Entry::key);
    entries_.erase(end, entries_.end());
  }

  // Returns the next page's token, or nothing if all that was offered fits.
  std::string Fill(google::protobuf::RepeatedPtrField<v1::Object>& page) {
    std::ranges::sort(entries_, {}, &Entry::key);
    size_t taken = 0;
    for (size_t bytes = 0; taken < std::min(limit_, entries_.size()) && bytes < kPageBytes;
         ++taken) {
      Meter::Check();
      bytes += (*page.Add() = entries_[taken].make()).ByteSizeLong();
    }
    return taken < entries_.size() ? TokenAfter(entries_[taken - 1].key) : "";
  }

 private:
  struct Entry {
    std::string key;
    std::function<v1::Object()> make;
  };

  const size_t limit_;
  const std::string stamp_;
  std::string after_;
  std::vector<Entry> entries_;
};

// Text that sorts as the numbers do.
std::string SortKey(double value) {
  const auto bits = std::bit_cast<uint64_t>(value);
  return fmt::format("{:016x}", std::signbit(value) ? ~bits : bits | uint64_t{1} << 63);
}

}  // namespace

// A star's key is its part of the region, a dot and its id. Parts are listed in the order of their
// names, and neither they nor ids change with edits.
v1::StarsAnswer PageOfStars(const World& world, v1::StarsQuery query, const v1::Paging& paging,
                            const Scope& scope) {
  query.set_with_names(true);
  Pager pager(world, query, paging);
  StarListing listing(world, query, scope, pager.after().substr(0, pager.after().find('.')));
  const v1::WorldInfo& info = world.info();
  struct HeldRows {
    v1::StarPage page;
    Position corner;
  };
  std::deque<HeldRows> held;
  while (!listing.done() && !(pager.overfull() && listing.part_done())) {
    HeldRows& rows = held.emplace_back(HeldRows{listing.Next()});
    const std::string part = listing.part() + '.';
    if (rows.page.has_stars()) rows.corner = PositionOf(rows.page.corner());
    for (int row = 0; row < rows.page.stars().x_size(); ++row) {
      const Position position = StarPositionAt(info, rows.corner, rows.page.stars(), row);
      pager.Offer(part + SectorId(kStarIdPrefix, Cell::Of(position, std::ilogb(info.sector_ly()))),
                  [&, row] { return StarAt(info, rows.corner, rows.page.stars(), row); });
    }
    for (const v1::Object& object : rows.page.objects())
      pager.Offer(part + object.id(), [&] { return object; });
  }
  v1::StarsAnswer answer;
  answer.set_next_page_token(pager.Fill(*answer.mutable_stars()));
  return answer;
}

v1::SystemsAnswer PageOfSystems(const World& world, const v1::ScanQuery& query, v1::Paging paging,
                                const Scope& scope) {
  if (paging.limit() > kMaxSystems) {
    throw Error(ErrorCode::kTooLarge,
                "parameter \"limit\": a page holds at most {}; follow next_page_token for more",
                kMaxSystems);
  }
  if (paging.limit() == 0) paging.set_limit(kDefaultSystems);
  // The page bounds the work.
  Budget unlimited(HUGE_VAL, "");
  std::optional<Matcher> matcher;
  if (query.filter().ByteSizeLong() > 0) matcher.emplace(world, query.filter(), scope, unlimited);
  const auto matches = [&](const v1::Object& star) {
    return !matcher ||
           matcher->MatchesSystem(star.revision() > 0 ? star : *world.generated().Shown(star.id()));
  };
  for (;;) {
    const v1::StarsAnswer page = PageOfStars(world, StarsOf(query), paging, scope);
    v1::SystemsAnswer answer;
    answer.set_next_page_token(page.next_page_token());
    size_t bytes = 0;
    int taken = 0;
    for (; taken < page.stars_size() && bytes < kPageBytes; ++taken) {
      if (matches(page.stars(taken)))
        bytes += (*answer.add_systems() = ScanStar(world, page.stars(taken))).ByteSizeLong();
    }
    if (taken == page.stars_size()) return answer;
    // Players have filled these systems, so the page has to end sooner.
    paging.set_limit(taken);
  }
}

// A settlement's key is its rank, after the surface's id, since a revision ranks them anew.
v1::SettlementsAnswer PageOfSettlements(const World& world, const v1::SettlementsQuery& query,
                                        const v1::Paging& paging) {
  if (!query.brief() && paging.limit() > kMaxWholeSettlements) {
    throw Error(ErrorCode::kTooLarge,
                "parameter \"limit\": a page holds at most {}, unless brief; follow "
                "next_page_token for more",
                kMaxWholeSettlements);
  }
  const Pager pager(world, query, paging);
  const Surface surface(world, PlanetIn(query));
  const std::string prefix = fmt::format("{:x}.", surface.record().id);
  if (!pager.after().empty() && !pager.after().starts_with(prefix))
    throw Error(ErrorCode::kConflict, "the surface has changed since the first page: start again");
  const size_t limit =
      paging.limit() == 0 && !query.brief() ? kDefaultWholeSettlements : pager.limit();
  v1::SettlementsAnswer answer;
  std::string last;
  size_t bytes = 0;
  for (const size_t index : surface.FindSettlements(query)) {
    std::string key = fmt::format("{}{:08}", prefix, index);
    if (key <= pager.after()) continue;
    if (std::cmp_equal(answer.settlements_size(), limit) || bytes >= kPageBytes) {
      answer.set_next_page_token(pager.TokenAfter(last));
      break;
    }
    bytes +=
        (*answer.add_settlements() = surface.SettlementAt(index, query.brief())).ByteSizeLong();
    last = std::move(key);
  }
  return answer;
}

v1::ObjectsAnswer PageOfList(const World& world, v1::ListQuery query, const v1::Paging& paging,
                             const Scope& scope) {
  const Pager pager(world, query, paging);
  query.set_count(pager.limit());
  query.set_after(pager.after());
  v1::ObjectList page = ObjectListing(world, query, scope).Next(kPageBytes);
  v1::ObjectsAnswer answer;
  answer.mutable_objects()->Swap(page.mutable_objects());
  if (!page.next().empty()) answer.set_next_page_token(pager.TokenAfter(page.next()));
  return answer;
}

v1::ObjectsAnswer PageOfObjects(const World& world, const v1::ClientMessage& question,
                                const v1::Paging& paging, const Scope& scope) {
  Pager pager(world, question, paging);
  const std::unique_ptr<Query> query = StartQuery(world, question, scope);
  v1::ObjectsAnswer answer;
  for (bool more = true; more;) {
    v1::ServerMessage part;
    more = query->Next(part);
    answer.mutable_notice()->append(part.objects().notice());
    for (v1::Object& object : *part.mutable_objects()->mutable_objects()) {
      const double rank = object.has_magnitude() ? object.magnitude() : object.distance_ly();
      std::string key = SortKey(rank) + '.';
      if (object.has_distance_tiles()) key += SortKey(object.distance_tiles()) + '.';
      key += object.id();
      pager.Offer(std::move(key), [held = std::move(object)] { return held; });
    }
  }
  answer.set_next_page_token(pager.Fill(*answer.mutable_objects()));
  return answer;
}

}  // namespace farfield
