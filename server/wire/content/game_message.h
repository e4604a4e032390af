#pragma once

// What a game's tables add, in the protocol's terms.

#include "farfield/v1/world.pb.h"
#include "generate/generator.h"

namespace farfield {

// Whether a message has the properties that only admins are shown.
enum class Hidden { kLeftOut, kIncluded };

using PropertyMap = google::protobuf::Map<std::string, v1::Property>;

// Such as "#d83848".
std::string ColourText(uint32_t colour);

// A key that is there already keeps its value.
void AddProperties(const std::vector<PropertyRule>& rules, uint64_t seed, Hidden hidden,
                   PropertyMap& properties);
void AddGift(const Gift& gift, Hidden hidden,
             google::protobuf::RepeatedPtrField<std::string>& traits, PropertyMap& properties);

v1::Body ToProto(const OrbitingSite& site, const NamedSystem& named, const std::string& star_id,
                 Hidden hidden);
// `system` must be what ToProto made of `named`.
void AddExtras(const SystemExtras& extras, const NamedSystem& named, Hidden hidden,
               v1::System& system);

// For the rows from `first` to `end`.
void AddMarks(const GameTables& tables, const StarMarks& marks, size_t first, size_t end,
              v1::StarColumns& columns);

// Its revision, realms, traits and kinds of site.
void DescribeTables(const Generator& generator, v1::WorldInfo& info);

}  // namespace farfield
