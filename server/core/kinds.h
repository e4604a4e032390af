#pragma once

// Words that the generators and the protocol share.

#include <string_view>

namespace farfield {

inline constexpr std::string_view kStarIdPrefix = "s";
inline constexpr std::string_view kStarKind = "star";
inline constexpr std::string_view kGalaxyKind = "galaxy";
// Values of Tier.content.
inline constexpr std::string_view kStarsContent = "stars";
inline constexpr std::string_view kFeaturesContent = "features";
inline constexpr std::string_view kGalaxiesContent = "galaxies";
inline constexpr std::string_view kSystemsContent = "systems";

}  // namespace farfield
