#pragma once

#include <optional>

#include "core/coordinates.h"
#include "farfield/v1/world.pb.h"
#include "generate/scatter/shell.h"

namespace farfield {

// The box or the sphere that a query asks about.
class Region {
 public:
  explicit Region(const Box& box) : box_(box) {}
  Region(const Position& centre, double radius_ly)
      : box_(Box::Around(centre, radius_ly)), ball_(Shell{centre, radius_ly}) {}

  // From any query with `from` and `to`, or `centre` and `radius_ly`. Throws kInvalidArgument or
  // kOutOfRange.
  template <typename Query>
  static Region Of(const v1::WorldInfo& world, const Query& query) {
    return Checked(world, query.has_from() ? &query.from() : nullptr,
                   query.has_to() ? &query.to() : nullptr,
                   query.has_centre() ? &query.centre() : nullptr, query.radius_ly());
  }

  void CutTo(const Box& box) { box_ = box_.Intersect(box); }

  const Box& box() const { return box_; }
  const std::optional<Shell>& ball() const { return ball_; }
  bool round() const { return ball_.has_value(); }
  bool Contains(const Position& position) const {
    return box_.Contains(position) && (!ball_ || ball_->Contains(position));
  }
  // `part` must lie in box().
  bool Touches(const Box& part) const {
    return !ball_ || part.DistanceLy(ball_->centre) <= ball_->outer_ly;
  }

 private:
  static Region Checked(const v1::WorldInfo& world, const v1::Position* from,
                        const v1::Position* to, const v1::Position* centre, double radius_ly);

  Box box_;
  std::optional<Shell> ball_;
};

// Throws kInvalidArgument, naming the field, unless the value is finite and not negative.
double CheckedAmount(std::string_view field, double value);

}  // namespace farfield
