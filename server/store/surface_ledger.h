#pragma once

// Which surface settings each planet follows.

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "farfield/v1/surface.pb.h"
#include "farfield/v1/system.pb.h"

namespace farfield {

// All that a surface is made from. A pin stores it, so that the ground stays under its edits even
// if its planet is designed anew.
struct SurfaceRecord {
  std::string planet;
  uint32_t revision = 1;
  // Only the fields that a surface depends on.
  v1::Body body;
  // As Surface.id.
  int64_t id = 0;
  bool pinned = false;
};

// With every value, so that new defaults never move it.
struct SurfaceRevision {
  v1::SurfaceSettings settings;
  uint64_t digest = 0;
};

// Revision 1 is part of WorldRecord::settings. These throw kStorage.
class SurfaceLedger {
 public:
  virtual ~SurfaceLedger() = default;

  // A hash of each revision's content, from revision 2 on. Caches go by this, and not by the
  // number, which a commit that fails leaves free for other settings.
  virtual std::vector<uint64_t> RevisionDigests() const = 0;
  // For one of those.
  virtual v1::SurfaceSettings ReadRevision(uint32_t revision) const = 0;
  virtual std::optional<SurfaceRecord> FindPin(std::string_view planet) const = 0;
};

}  // namespace farfield
