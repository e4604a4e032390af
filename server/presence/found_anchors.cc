#include "presence/found_anchors.h"

#include "wire/convert.h"

namespace farfield::presence {
namespace {

Error NowhereInRegion(const std::string& id) {
  return {ErrorCode::kNotFound, "{} is nowhere in the token's region", Quoted(id)};
}

}  // namespace

FoundAnchors::FoundAnchors(const World& world, const std::vector<AnchorName>& names) {
  for (const AnchorName& name : names) {
    try {
      found_.emplace_back(name, LookUpAnchor(world, name));
    } catch (const std::exception& error) {
      failure_.emplace(name.second, ToProto(error));
      return;
    }
  }
}

void FoundAnchors::AddTo(Presence& presence, const Access& access,
                         const AccountPtr& account) const {
  presence.KeepBeating();
  for (const auto& [name, anchor] : found_) {
    if (access.region && !access.region->Contains(PositionOf(anchor.position())))
      throw NowhereInRegion(name.second);
    presence.anchors().Add(name, anchor, account, presence.Now());
  }
  if (!failure_) return;
  const auto& [id, error] = *failure_;
  throw access.region && error.code() == v1::ERROR_CODE_NOT_FOUND ? NowhereInRegion(id)
                                                                  : FromProto(error);
}

void FoundAnchors::Renew(Presence& presence, const AnchorName& name,
                         const AccountPtr& account) const {
  Anchors& anchors = presence.anchors();
  if (failure_ && failure_->second.code() == v1::ERROR_CODE_STORAGE)
    return anchors.Keep(name, presence.Now());
  anchors.Forget(name);
  try {
    AddTo(presence, {}, account);
  } catch (const Error&) {
    // The next message that names the frame looks it up, and gets the refusal.
  }
}

AnchorPtr AnchorFor(Presence& presence, const Access& access, const std::string& frame,
                    const std::string& id) {
  const FrameKind kind = FrameKindOf(frame);
  if ((kind == FrameKind::kSpace) != id.empty()) {
    throw Error(ErrorCode::kInvalidArgument, "{}",
                id.empty() ? "the frame needs the id of its star or body"
                           : "an id needs a frame: system, body or surface");
  }
  AnchorPtr anchor = presence.anchors().Find({kind, id});
  if (!anchor) throw Error(ErrorCode::kBusy, "the frame has to be looked up again");
  if (kind != FrameKind::kSpace && access.region && !access.region->Contains(anchor->star_position))
    throw NowhereInRegion(id);
  return anchor;
}

}  // namespace farfield::presence
