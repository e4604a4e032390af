#pragma once

#include <deque>
#include <optional>
#include <string>
#include <vector>

#include "farfield/v1/query.pb.h"
#include "queries/matcher.h"
#include "queries/searches.h"
#include "queries/star_listing.h"
#include "world/edited_systems.h"

namespace farfield {

// In stars: the work of making a system and its message.
inline constexpr double kSystemCost = 200;

// The stars of the query's region.
v1::StarsQuery StarsOf(const v1::ScanQuery& query);

// The answer to a ScanQuery, a system at a time, in memory that does not grow with it.
class Scan {
 public:
  // `world` must outlive it. Throws as World::Resolve and StarListing do, and kNotFound if what the
  // query names is destroyed or in no system.
  Scan(const World& world, const v1::ScanQuery& query, const Scope& scope);

  bool done() const { return !has_waiting() && (!listing_ || listing_->done()); }
  // The next few systems. Where space is empty there may be none, and yet more to come.
  v1::SystemList Next();

 private:
  bool has_waiting() const { return !edited_.empty() || !generated_.empty(); }
  bool Matches(const StarBatch& batch, size_t row);

  const World& world_;
  const bool has_edits_ = world_.head() > 0;
  // The listing has bounded the work.
  Budget unlimited_{HUGE_VAL, ""};
  std::optional<Matcher> matcher_;
  std::optional<StarListing> listing_;
  std::deque<v1::Object> edited_;
  std::deque<Star> generated_;
};

}  // namespace farfield
