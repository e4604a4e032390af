#pragma once

// Words that the generators and the protocol share.

#include <cstdint>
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
inline constexpr std::string_view kSitesContent = "sites";
// The Object.kind of a star other than the primary, and the Body.role of a site in orbit.
inline constexpr std::string_view kCompanionKind = "companion";
inline constexpr std::string_view kSiteRole = "site";

// The ChunkKey::tier of a surface's chunks, which is none of WorldInfo.tiers.
inline constexpr uint32_t kSurfaceTier = 127;
// Tiles along the side of such a chunk.
inline constexpr int kChunkSide = 64;

// A site in space has an id such as "k2_wreck_-3_0_12", whose digit says which tier of sites it is
// in. One in orbit has its body's, and then such as ".k_station_1".
inline constexpr char kSiteIdLetter = 'k';
constexpr bool IsSiteId(std::string_view id) {
  return id.substr(id.rfind('.') + 1).starts_with(kSiteIdLetter);
}
constexpr bool IsSpaceSiteId(std::string_view id) {
  return id.size() > 2 && id[0] == kSiteIdLetter && id.find('.') == std::string_view::npos;
}

}  // namespace farfield
