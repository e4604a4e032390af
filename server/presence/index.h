#pragma once

// Entities by cell: a cube of space, a system or a surface. Each cell has a tree, which is built
// when a watcher first needs it in a round of ranking.

#include <absl/container/node_hash_map.h>
#include <absl/functional/function_ref.h>

#include <vector>

#include "presence/entity.h"
#include "presence/point_tree.h"

namespace farfield::presence {

inline constexpr int kCellLog2Ly = 10;

// From `low` to `high` inclusive.
void ForEachCell(const Cell& low, const Cell& high, const auto& visit) {
  for (int64_t x = low[0]; x <= high[0]; ++x) {
    for (int64_t y = low[1]; y <= high[1]; ++y) {
      for (int64_t z = low[2]; z <= high[2]; ++z) visit(Cell{x, y, z});
    }
  }
}

struct Viewpoint {
  // The cells of space that it reaches, first and last.
  std::pair<Cell, Cell> Cells(double margin) const;

  AnchorPtr anchor;
  Spot spot;
  // In the unit of its frame.
  double range = 0;
};

struct Bucket {
  // One in a system is filed twice: there, and among the visitors of its star's cell of space.
  enum class Level { kOpenSpace, kVisitors, kSystem, kSurface };
  using Key = std::pair<Level, std::array<int64_t, 3>>;

  Key key;
  std::vector<EntityPtr> members;
  // The members as they were when the tree was built.
  std::vector<EntityPtr> planted;
  PointTree tree;
  int64_t built_ms = 0;
};

class Index {
 public:
  explicit Index(const v1::Clock& clock) : clock_(clock) {}

  // After each change to an entity, and once it is gone.
  void File(const EntityPtr& entity);

  // Visits those that were nearer than `bound`, a squared distance that `visit` may lower, when the
  // round of `time_ms` began. Some may have moved or gone since, and some come twice.
  using Visit = absl::FunctionRef<void(const EntityPtr&)>;
  void Search(const Viewpoint& from, int64_t time_ms, const double& bound, Visit visit);

 private:
  void Move(const EntityPtr& entity, int filing, const std::optional<Bucket::Key>& to);
  // Null if it is empty.
  const Bucket* Planted(const Bucket::Key& key, int64_t time_ms);

  const v1::Clock& clock_;
  absl::node_hash_map<Bucket::Key, Bucket> buckets_;
  std::vector<Vec3> points_;
};

}  // namespace farfield::presence
