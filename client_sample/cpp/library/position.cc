#include "farfield/position.h"

#include <algorithm>
#include <cmath>

#include "wire/convert.h"

namespace farfield::client {
namespace {

v1::Position AsProto(const Position& position) {
  v1::Position proto;
  SetPosition(position, proto);
  return proto;
}

}  // namespace

v1::Position At(std::string_view text) { return AsProto(ParsePosition(text)); }
v1::Position At(const v1::Object& object) { return AsProto(PositionOf(object)); }
v1::Position At(const v1::Spawn& spawn) { return AsProto(PositionOf(spawn)); }

v1::Position Moved(const v1::Position& from, const Vec3& offset_ly) {
  if (!std::ranges::all_of(offset_ly, [](double ly) { return std::abs(ly) < 1e21; })) {
    throw Error(ErrorCode::kOutOfRange, "an offset must be finite and under 10^21 ly");
  }
  return AsProto(PositionOf(from) + offset_ly);
}

Vec3 Offset(const v1::Position& from, const v1::Position& to) {
  return PositionOf(to) - PositionOf(from);
}

}  // namespace farfield::client
