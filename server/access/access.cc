#include "access/access.h"

#include <fmt/format.h>

#include <algorithm>

#include "core/error.h"
#include "farfield/v1/edits.pb.h"

namespace farfield {
namespace {

Role RoleFor(const Access& access, std::string_view kind) {
  if (access.presence && access.presence->contains(kind)) return Role::kRead;
  if (kind == "locate") return Role::kAdmin;
  // Where players are is not for whoever can reach the port.
  if (kind == "publish" || kind == "signal" || (kind == "watch" && access.anonymous()))
    return Role::kEdit;
  // The log holds every hidden property.
  if (kind == "follow" || kind == "bans") return Role::kAdmin;
  return kind == "edit" ? Role::kEdit : Role::kRead;
}

std::string_view NameOf(Role role) { return kAccessRoleNames[static_cast<size_t>(role)]; }

}  // namespace

std::string Access::Obstacle(std::string_view kind) const {
  if (const Role needed = RoleFor(*this, kind); role < needed) {
    if (!objection.empty()) return objection;
    if (kind == "watch") return "watching players needs a token";
    return fmt::format("that needs a token with the role {}, and {} has the role {}",
                       NameOf(needed), anonymous() ? "a client with no token" : "this one",
                       NameOf(role));
  }
  if (requests && !requests->contains(kind) && std::ranges::count(kRequestKinds, kind) > 0)
    return fmt::format("the token's requests do not include \"{}\"", kind);
  if (presence && !presence->contains(kind) && std::ranges::count(kPresenceKinds, kind) > 0)
    return fmt::format("the token's presence does not include \"{}\"", kind);
  if (region && kind == "follow") return "the log covers more than the token's region";
  if (region && kind == "bans") return "bans cover more than the token's region";
  return "";
}

void Access::Require(std::string_view kind) const {
  const std::string why = Obstacle(kind);
  if (why.empty()) return;
  throw Error(
      anonymous() && objection.empty() ? ErrorCode::kUnauthenticated : ErrorCode::kForbidden, "{}",
      why);
}

Role ParseRole(std::string_view name, Role least) {
  const auto first = kAccessRoleNames.begin() + static_cast<int>(least);
  const auto found = std::find(first, kAccessRoleNames.end(), name);
  if (found == kAccessRoleNames.end()) {
    throw Error(ErrorCode::kInvalidArgument, "the role {} is not one of {}", Quoted(name),
                fmt::join(first, kAccessRoleNames.end(), ", "));
  }
  return static_cast<Role>(found - kAccessRoleNames.begin());
}

std::string CheckedRequestKind(std::string_view name) {
  if (std::ranges::count(kRequestKinds, name) == 0) {
    throw Error(ErrorCode::kInvalidArgument, "the request {} is not one of {}", Quoted(name),
                fmt::join(kRequestKinds, ", "));
  }
  return std::string(name);
}

std::string CheckedPresenceKind(std::string_view name) {
  if (std::ranges::count(kPresenceKinds, name) > 0) return std::string(name);
  throw Error(ErrorCode::kInvalidArgument, "{} is not one of {}", Quoted(name),
              fmt::join(kPresenceKinds, ", "));
}

std::string CheckedOperation(std::string_view name) {
  const auto& operations = *v1::Edit::descriptor()->FindOneofByName("operation");
  std::vector<std::string_view> names;
  names.reserve(operations.field_count());
  for (int i = 0; i < operations.field_count(); ++i) names.push_back(operations.field(i)->name());
  if (std::ranges::count(names, name) > 0) return std::string(name);
  throw Error(ErrorCode::kInvalidArgument, "the operation {} is not one of {}", Quoted(name),
              fmt::join(names, ", "));
}

Box ParseRegion(std::string_view from, std::string_view to) {
  Box region{ParsePosition(from), ParsePosition(to)};
  if (std::ranges::count(from, ',') < 2 || std::ranges::count(to, ',') < 2)
    region.low[2] = region.high[2] = 0;
  if (region.low[2] == region.high[2]) ++region.high[2];
  if (region.Empty()) {
    throw Error(ErrorCode::kInvalidArgument,
                "the region from {} to {} is empty: its lowest corner comes first", Quoted(from),
                Quoted(to));
  }
  return region;
}

void CheckDepth(const Box& region, uint32_t dimensions) {
  if (dimensions < 3 || region.high[2] - region.low[2] > 1) return;
  throw Error(ErrorCode::kInvalidArgument,
              "this world is not flat, so a region needs depth: give its corners as X,Y,Z");
}

}  // namespace farfield
