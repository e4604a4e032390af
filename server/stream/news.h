#pragma once

#include <map>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "stream/access.h"
#include "stream/outbox.h"

namespace farfield {

// One batch's changes, encoded once for all the clients that are shown the same of them.
class News {
 public:
  // `changes` must outlive it.
  explicit News(const v1::Changes& changes);

  const v1::Changes& changes() const { return changes_; }
  // `chunks` index those of changes().
  v1::ServerMessage MessageFor(const Access& access, const std::vector<int>& chunks) const;
  const Frame& FrameFor(const Access& access, const std::vector<int>& chunks);

 private:
  const v1::Changes& changes_;
  bool has_hidden_ = false;
  // Of the objects with hidden properties.
  std::set<std::string_view> owners_;
  // By who is shown it, and then by its chunks.
  std::map<std::pair<std::string, std::vector<int>>, Frame> frames_;
};

}  // namespace farfield
