#pragma once

// The queries of query.proto that give objects, with edits applied. Each throws an Error for a
// query that is wrong, and kTooLarge for one that is more work than generating `max_stars`.

#include <functional>
#include <optional>
#include <vector>

#include "farfield/v1/query.pb.h"
#include "search/outward.h"
#include "wire/convert.h"
#include "world/scope.h"

namespace farfield {

// Generated ones in a fixed order, and then those that were edited or created.
ObjectSource ListFeatures(const World& world, const v1::ObjectsQuery& query, double max_stars);
ObjectSource ListGalaxies(const World& world, const v1::ObjectsQuery& query, double max_stars);

// Of the kinds of site in space that the query names.
ObjectSource ListSites(const World& world, const v1::ObjectsQuery& query, double max_stars);
// Whether a box suits SiteField::In. It pays for asking, and for a box that does.
Outward::Verdict FitSites(const SiteField& field, const Box& box, Budget& budget);

ObjectSource ListSky(const World& world, const v1::SkyQuery& query, double max_stars);

// A filter for the planets and moons that have a surface.
inline constexpr std::string_view kSolidBodies =
    "kind in (rocky, desert, terran, ocean, ice, lava)";

inline constexpr uint32_t kMaxNearest = 10000;
// Throws kTooLarge.
uint32_t CountOf(const v1::NearestQuery& query);
// Objects at the same distance are in the order of their ids, and those on one ground in that of
// distance_tiles.
std::vector<v1::Object> FindNearest(const World& world, const v1::NearestQuery& query,
                                    const Scope& scope);

// The two halves of that: in space and in orbit; and on the ground, no farther than `limit_ly`.
std::vector<v1::Object> FindNearestInSpace(const World& world, const v1::NearestQuery& query,
                                           const Scope& scope);
std::vector<v1::Object> FindNearestOnGround(const World& world, const v1::NearestQuery& query,
                                            const Scope& scope, double limit_ly);

v1::Route PlanRoute(const World& world, const v1::RouteQuery& query, const Scope& scope);

// The place that a query is asked from, which is the spawn if it gives none. Throws as
// CheckInWorld does.
template <typename Query>
Position Viewpoint(const v1::WorldInfo& world, const Query& query) {
  const Position position =
      query.has_position() ? PositionOf(query.position()) : PositionOf(world.spawn());
  CheckInWorld(world, position);
  return position;
}

}  // namespace farfield
