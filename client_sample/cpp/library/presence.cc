#include "farfield/presence.h"

#include "wire/convert.h"
#include "wire/frames.h"

namespace farfield::client {

v1::Anchor AnchorOf(const v1::System& system) { return *AnchorIn(system, FrameKind::kSystem, ""); }

v1::Anchor AnchorOf(const v1::System& system, std::string_view body) {
  if (std::optional<v1::Anchor> anchor = AnchorIn(system, FrameKind::kBody, body)) return *anchor;
  throw Error(ErrorCode::kNotFound, "the system has no body {}", Quoted(body));
}

v1::Anchor AnchorOfSurface(std::string_view planet, uint32_t width) {
  v1::Anchor anchor;
  anchor.set_frame("surface");
  anchor.set_id(std::string(planet));
  anchor.set_width(width);
  SetPosition({}, *anchor.mutable_position());
  return anchor;
}

v1::Entity InFrame(v1::Entity entity, const v1::Anchor& from, const v1::Anchor& to,
                   const v1::Clock& clock) {
  const std::optional<Pose> pose = Converted(PoseOf(entity, PositionOf(entity.place().position())),
                                             Anchor(from), Anchor(to), clock);
  if (!pose) throw Error(ErrorCode::kInvalidArgument, "there is no way between those two frames");
  entity.mutable_place()->set_frame(to.frame());
  entity.mutable_place()->set_id(to.id());
  entity.clear_anchor();
  SetPose(*pose, entity);
  return entity;
}

}  // namespace farfield::client
