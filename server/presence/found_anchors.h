#pragma once

// From the frames that a message names to their anchors, within its sender's region.

#include <optional>
#include <vector>

#include "presence/presence.h"

namespace farfield::presence {

// Frames that a worker has looked up, as far as the first that it could not find.
class FoundAnchors {
 public:
  FoundAnchors(const World& world, const std::vector<AnchorName>& names);
  // Throws if one was not found. To a token with a region, that is the same as being outside it.
  void AddTo(Presence& presence, const Access& access, const AccountPtr& account) const;
  // Ends the renewal of the one frame that was looked up.
  void Renew(Presence& presence, const AnchorName& name, const AccountPtr& account) const;

 private:
  std::vector<std::pair<AnchorName, v1::Anchor>> found_;
  std::optional<std::pair<std::string, v1::Error>> failure_;
};

// A frame that has been added. Throws kNotFound if it is outside the region.
AnchorPtr AnchorFor(Presence& presence, const Access& access, const std::string& frame,
                    const std::string& id);

}  // namespace farfield::presence
