#pragma once

// Named regions of space. Each is a ball with a ragged outline, and where two of equal standing
// overlap, a place goes to the one that it lies deeper in.

#include <climits>
#include <string>
#include <vector>

#include "core/column.h"
#include "generate/galaxy/star.h"
#include "generate/names/rules.h"

namespace farfield {

// docs/own-galaxy.md describes each value.
struct RealmRule {
  std::string name;
  Vec3 centre_ly{};
  bool from_spawn = false;
  double radius_ly = 0;
  double raggedness = 0.6;
  int priority = 0;
  uint32_t colour = 0;
  NameTexts names;
  // The revision that added it.
  int revision = 1;
};

// A realm is known by its place among the rules. Any thread may use it.
class Realms {
 public:
  static constexpr int kNone = -1;
  static constexpr int kNewest = INT_MAX;

  struct Ball {
    Position centre;
    // All within the first is inside its outline, and nothing past the second.
    double inner_ly, outer_ly;
  };

  Realms(uint64_t seed, const std::vector<RealmRule>& rules, const Position& spawn, int dimensions);

  bool empty() const { return shapes_.empty(); }
  const Position& spawn() const { return spawn_; }
  const Ball& BallOf(int realm) const { return shapes_[realm].ball; }
  bool MayReach(int realm, const Box& box) const;
  // The last revision that added any.
  int revision() const { return shapes_.empty() ? 1 : shapes_.back().revision; }

  // As it was before any later revision.
  int At(const Position& position, int revision = kNewest) const;

  // Offsets are in light years from `origin`, by axis, and must lie in `box`. Fills in the realm of
  // each.
  void AtEach(const Box& box, const Position& origin, const std::array<Column<double>, 3>& offsets,
              size_t count, Column<int32_t>& realms, int revision = kNewest) const;
  void AtEach(const Box& box, const StarBatch& stars, Column<int32_t>& realms) const;

 private:
  struct Shape {
    Ball ball;
    double radius_ly;
    // In powers of two.
    float swing;
    uint32_t seed;
    int priority, revision;

    // The lower wins outright.
    std::pair<int, int> standing() const { return {-priority, revision}; }
  };

  // Those that may have part of the box, the best standing first.
  void FindRivals(const Box& box, int revision, std::vector<int>& rivals) const;
  bool IsSettled(const Box& box, const std::vector<int>& rivals) const;

  std::vector<Shape> shapes_;
  std::vector<int> by_standing_;
  Position spawn_;
};

}  // namespace farfield
