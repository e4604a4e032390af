#pragma once

// Between the protocol's messages and the types in core.

#include <exception>
#include <string_view>

#include "core/coordinates.h"
#include "core/error.h"
#include "core/kinds.h"
#include "farfield/v1/world.pb.h"

namespace farfield {

inline constexpr uint32_t kProtocolVersion = 1;
// The x, y and z of any message that has them. Throws as ParseLy does; an unset z is 0.
template <typename Message>
Position PositionOf(const Message& message) {
  return {ParseLy(message.x()), ParseLy(message.y()),
          message.z().empty() ? 0 : ParseLy(message.z())};
}

template <typename Message>
void SetPosition(const Position& position, Message& message) {
  message.set_x(FormatLy(position[0]));
  message.set_y(FormatLy(position[1]));
  message.set_z(FormatLy(position[2]));
}

// Throws kOutOfRange, naming the limit, unless `position` is inside the world or on its edge.
void CheckInWorld(const v1::WorldInfo& world, const Position& position);

// Anything but an Error counts as kInternal.
v1::Error ToProto(const std::exception& error);
Error FromProto(const v1::Error& error);

bool IsUtf8(std::string_view text);

// Row `index` of a chunk's columns, which must all have that row and hold values in range.
// `corner` is the chunk's lowest. The name is empty unless the columns carry names.
v1::Object StarAt(const v1::WorldInfo& world, const Position& corner, const v1::StarColumns& stars,
                  int index);
Position StarPositionAt(const v1::WorldInfo& world, const Position& corner,
                        const v1::StarColumns& stars, int index);

// Throws kMalformed unless StarAt may be called on every row. For columns from the network.
void CheckColumns(const v1::WorldInfo& world, const v1::StarColumns& stars);

}  // namespace farfield
