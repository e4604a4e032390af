#include "world/edited_systems.h"

#include "wire/systems.h"
#include "world/systems.h"

namespace farfield {

v1::System WithMembers(const World& world, v1::System system) {
  if (!world.edits()) return system;
  for (v1::Object& member : world.edits()->FindMembers(system.id())) {
    world.generated().Complete(member);
    ApplyMember(member, system);
  }
  return system;
}

v1::System ScanStar(const World& world, const v1::Object& star) {
  return WithMembers(world, DescribeSystem(world.generated(), star));
}

std::optional<v1::Object> FindBodyWithId(const World& world, std::string_view id) {
  const auto [star_id, suffix] = SplitBodyId(id);
  if (suffix.empty()) return std::nullopt;
  const std::optional<v1::Object> star = world.Find(star_id);
  if (!star || star->kind() != kStarKind) return std::nullopt;
  std::optional<v1::Object> body = world.edits() ? world.edits()->FindObject(id) : std::nullopt;
  if (body) world.generated().Complete(*body);
  if (!body) body = world.generated().ShownIn(*star, id);
  if (body && star->gone()) body->set_gone(true);
  return body;
}

}  // namespace farfield
