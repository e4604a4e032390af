#pragma once

// The edits that put new stars into a world.

#include <optional>
#include <string>
#include <vector>

#include "import/new_star.h"
#include "world/world.h"

namespace farfield {

struct ImportOptions {
  // What the files' positions count from. The default is 0,0,0 or, if any star is given as the Sun
  // sees it, SunOf the world.
  std::optional<Position> origin;
  // Generated stars are destroyed within this of a new star. The default is the world's least
  // distance between stars.
  std::optional<double> clearance_ly;
  // And within this of the origin.
  double clear_radius_ly = 0;
  // Destroy stars that have the new ones' ids, in place of keeping or refusing them.
  bool replace = false;
  // Destroy stars that are in the way even if players have edited them or their systems.
  bool force = false;
  // Leave out a catalogue's stars that no world could take, in place of refusing them.
  bool skip_bad_rows = false;
};

struct ImportPlan {
  Position origin;
  // In order, with no edit ids: one, unless a server could not take that. A star is in one batch
  // with all that makes way for it, so an import that stops between two can be planned again. A
  // batch is refused if a star that it destroys is edited meanwhile.
  std::vector<v1::EditBatch> batches;
  std::vector<std::string> created;
  size_t replaced = 0;
  // They are in the world already, as the files give them.
  size_t unchanged = 0;
  std::vector<std::string> cleared;
  std::vector<LeftOut> left_out;
};

// The place that is most like the Sun's. The spawn is near it.
Position SunOf(const World& world);

// Throws an Error that names the source of the star at fault.
ImportPlan PlanImport(const World& world, const std::vector<NewStar>& stars,
                      const ImportOptions& options);

}  // namespace farfield
