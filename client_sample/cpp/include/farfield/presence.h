#pragma once

// Other players and NPCs, and the frames that they move in. docs/presence.md has a quick start.

#include <optional>
#include <string_view>

#include "farfield/position.h"
#include "farfield/v1/presence.pb.h"
#include "farfield/v1/system.pb.h"

namespace farfield::client {

// An entity as seen from somewhere, in that frame's unit and axes.
struct Bearing {
  Vec3 offset;
  Vec3 velocity;
  // Yaw, pitch and roll.
  Vec3 facing;
};

// One that is in sight. It keeps its address from Events::entered until Events::left.
//
// Times are on the clock of Client::now_ms. Draw it about two ticks in the past, and it moves on a
// smooth curve through what its publisher sent, even as it changes frame. Past the newest of that
// it carries on for a second, and then waits.
class Entity {
 public:
  virtual ~Entity() = default;

  // The newest that is known of it, with its state and its anchor.
  virtual v1::Entity Newest() const = 0;
  // The same, but with its place, velocity and facing at that time.
  virtual v1::Entity At(double time_ms) const = 0;
  // From a position in any frame. Nothing if only one of the two is on a surface, or they are on
  // different ones.
  virtual std::optional<Bearing> From(const v1::Anchor& frame, const v1::Position& origin,
                                      double time_ms) const = 0;

  virtual const std::string& player() const = 0;
  virtual const std::string& id() const = 0;
  virtual const std::string& kind() const = 0;
  virtual const std::string& state() const = 0;
};

// That of open space is the empty v1::Anchor. The second throws if the system has no such body.
v1::Anchor AnchorOf(const v1::System& system);
v1::Anchor AnchorOf(const v1::System& system, std::string_view body);
// It serves only for Entity::From.
v1::Anchor AnchorOfSurface(std::string_view planet, uint32_t width);

// The same place, velocity and facing in another frame, at the entity's time_ms. Publish that to
// change frame without a jump. Throws if either frame is a surface's.
v1::Entity InFrame(v1::Entity entity, const v1::Anchor& from, const v1::Anchor& to,
                   const v1::Clock& clock);

}  // namespace farfield::client
