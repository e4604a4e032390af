#pragma once

#include <vector>

#include "flags/command.h"
#include "wire/convert.h"

namespace farfield {

// `message` is asked for only if the flag is given, so that protobuf knows whether it was.
inline Flag PositionFlag(std::string name, std::string help,
                         std::function<v1::Position*()> message) {
  return {std::move(name), "X,Y,Z", std::move(help),
          [message = std::move(message)](const std::string& text) {
            SetPosition(ParsePosition(text), *message());
          }};
}

// --from and --to, or --centre and --radius, for any query that has them.
template <typename Query>
std::vector<Flag> RegionFlags(Query& query) {
  return {PositionFlag("--from", "A box's lowest corner, in light years",
                       [&] { return query.mutable_from(); }),
          PositionFlag("--to", "Its highest corner, which is just outside it",
                       [&] { return query.mutable_to(); }),
          PositionFlag("--centre", "A sphere's centre, in place of a box",
                       [&] { return query.mutable_centre(); }),
          {"--radius", "LY", "The sphere's radius",
           [&](const std::string& text) { query.set_radius_ly(ParseNumber(text, 0.0, 1e20)); }}};
}

}  // namespace farfield
