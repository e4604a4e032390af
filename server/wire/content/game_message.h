#pragma once

// What a game's tables add, in the protocol's terms.

#include "encode/given.h"
#include "farfield/v1/world.pb.h"

namespace farfield {

using PropertyMap = google::protobuf::Map<std::string, v1::Property>;

// Such as "#d83848".
std::string ColourText(uint32_t colour);

// These add to a message that has none.
void SetProperties(const Given& given, PropertyMap& properties);
void SetGift(const Gift& gift, v1::Object& object);

v1::Body ToProto(const OrbitingSite& site, const NamedSystem& named, const std::string& star_id,
                 Hidden hidden);

// Its revision, realms, traits and kinds of site.
void DescribeTables(const Generator& generator, v1::WorldInfo& info);

}  // namespace farfield
