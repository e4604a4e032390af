#pragma once

// What flying and walking share.

#include <cmath>
#include <csignal>
#include <functional>

#include "core/error.h"
#include "farfield/client.h"

namespace farfield::client {

inline constexpr double kSecondsPerReport = 1;

// Set by Ctrl-C, which ends a journey early and tidily.
inline volatile std::sig_atomic_t interrupted = 0;

inline void CatchInterrupt() {
  std::signal(SIGINT, [](int) { interrupted = 1; });
}

// Says who comes and goes.
inline Events WithCompany(Events events, const std::function<void(std::string_view)>& say) {
  const auto telling = [&](const char* what) {
    return [say, what](const Entity& entity) {
      say(fmt::format("{:11}  {} {}", "", Quoted(entity.player()), what));
    };
  };
  events.entered = telling("is near");
  events.left = telling("has gone");
  return events;
}

// It faces the way that it goes.
inline v1::Entity Avatar(const std::string& kind, const v1::Position& at, const Vec3& velocity) {
  v1::Entity avatar;
  avatar.set_kind(kind);
  *avatar.mutable_place()->mutable_position() = at;
  avatar.mutable_velocity()->Add(velocity.begin(), velocity.end());
  const auto [x, y, z] = velocity;
  avatar.add_facing(static_cast<float>(std::atan2(y, x)));
  avatar.add_facing(static_cast<float>(std::atan2(z, std::hypot(x, y))));
  return avatar;
}

}  // namespace farfield::client
