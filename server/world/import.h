#pragma once

// Stars and systems from designers' files. docs/authoring.md describes the files.

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "farfield/v1/edits.pb.h"
#include "world/world.h"

namespace farfield {

struct NewStar {
  // Its file and its line or row, for errors.
  std::string source;
  // Empty for one that is made from the name.
  std::string id;
  Position offset;
  // All but the position.
  v1::Create create;
};

// `file` is for messages. They throw kInvalidArgument, naming the line or the row, and the cause.
std::vector<NewStar> ReadSystemsToml(std::string_view text, const std::string& file);
std::vector<NewStar> ReadCatalogueCsv(std::string_view text, const std::string& file);

struct ImportOptions {
  // What the files' positions count from.
  Position origin;
  // Generated stars are destroyed within this of a new star. The default is the world's least
  // distance between stars.
  std::optional<double> clearance_ly;
  // And within this of the origin.
  double clear_radius_ly = 0;
  // Destroy stars that have the new ones' ids, in place of refusing.
  bool replace = false;
  // Destroy stars that are in the way even if players have edited them or their systems.
  bool force = false;
};

struct ImportPlan {
  // With no edit id. It is refused if a star that it destroys is edited meanwhile.
  v1::EditBatch batch;
  std::vector<std::string> created;
  size_t replaced = 0;
  std::vector<std::string> cleared;
};

// Throws an Error that names the source of the star at fault.
ImportPlan PlanImport(const World& world, const std::vector<NewStar>& stars,
                      const ImportOptions& options);

}  // namespace farfield
