#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "generate/galaxy/galaxy_field.h"
#include "search/budget.h"

namespace farfield {

// The dust in part of one galaxy, filed so that a line meets only the clouds and voids near it.
// Places are in light years from the galaxy's centre, along the world's axes. For one thread.
class GalaxyDust {
 public:
  GalaxyDust(const GalaxyField& galaxy_field, const Galaxy& galaxy, const Box& part);

  const Galaxy& galaxy() const { return galaxy_; }
  size_t features() const { return list_.features.size(); }

  // The magnitudes lost along a line, of which all that is in the galaxy must be in the part.
  float Along(Vec3 from, Vec3 to);
  // The clouds, nebulae and voids that a line crosses, until the next call.
  const std::vector<const Feature*>& Crossed(const Vec3& from, const Vec3& to);

 private:
  struct Ball {
    std::array<float, 3> centre;
    float radius_squared;
    uint32_t feature;
  };

  // Cuts a line to what is inside the galaxy, and returns whether anything is left.
  bool Clip(Vec3& from, Vec3& to) const;
  int Square(double own_ly, int axis) const;

  Galaxy galaxy_;
  FeatureList list_;
  // A grid of squares in the galaxy's own plane, which spans all the balls.
  Vec3 low_{};
  Vec3 high_{};
  double square_ly_;
  int columns_ = 0;
  std::vector<std::vector<Ball>> squares_;

  std::vector<uint32_t> hits_;
  std::vector<const Feature*> crossed_;
};

// The dust between one place and stars up to `reach_ly` away: that of the galaxy round the place,
// and that of the star's. For one thread.
class DustView {
 public:
  // `galaxy_field` and `budget` must outlive it.
  DustView(const GalaxyField& galaxy_field, const Position& eye, double reach_ly, Budget& budget);

  // In magnitudes.
  double To(const Position& star);

 private:
  GalaxyDust* Around(const Position& position);

  const GalaxyField& galaxy_field_;
  Position eye_;
  Box reach_;
  Budget& budget_;
  std::map<Cell, GalaxyDust> galaxies_;
  GalaxyDust* last_ = nullptr;
  GalaxyDust* own_;
};

}  // namespace farfield
