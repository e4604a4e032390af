#include "wire/surfaces.h"

#include <algorithm>
#include <charconv>

#include "core/error.h"

namespace farfield {
namespace {

int64_t Wrapped(int64_t x, int width) { return (x % width + width) % width; }

// Between any two of an Object, a Settlement and a SettlementPart.
void CopyShared(const auto& from, auto& to) {
  to.set_id(from.id());
  to.set_name(from.name());
  to.set_revision(from.revision());
  to.set_owner(from.owner());
  *to.mutable_properties() = from.properties();
  *to.mutable_guests() = from.guests();
  to.set_gone(from.gone());
}

std::optional<int> ParseWhole(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of(" +"), text.size()));
  text.remove_suffix(text.size() - (text.find_last_not_of(' ') + 1));
  int value = 0;
  const auto [stop, error] = std::from_chars(text.begin(), text.end(), value);
  return error == std::errc() && stop == text.end() ? std::optional(value) : std::nullopt;
}

}  // namespace

const std::array<KindOfParts, 5> kKindsOfParts = {{
    {"building", true, &v1::Settlement::buildings, &v1::Settlement::mutable_buildings},
    {"landmark", true, &v1::Settlement::landmarks, &v1::Settlement::mutable_landmarks},
    {kDistrictKind, false, &v1::Settlement::districts, &v1::Settlement::mutable_districts},
    {"faction", false, &v1::Settlement::factions, &v1::Settlement::mutable_factions},
    {"zone", false, &v1::Settlement::zones, &v1::Settlement::mutable_zones},
}};

TileAddress AddressOf(int64_t surface, int surface_width, int64_t x, int64_t y) {
  x = Wrapped(x, surface_width);
  return {{kSurfaceTier, {x / kChunkSide, y / kChunkSide, surface}},
          static_cast<uint32_t>(y % kChunkSide * kChunkSide + x % kChunkSide)};
}

std::vector<ChunkKey> ChunksOf(int64_t surface, int surface_width, const v1::Area& area) {
  const int64_t top = std::max(area.y(), 0);
  const int64_t bottom = std::min<int64_t>(int64_t{area.y()} + area.height(), surface_width / 2);
  std::vector<ChunkKey> keys;
  if (area.width() == 0 || top >= bottom) return keys;
  const int64_t left = Wrapped(area.x(), surface_width);
  const int64_t first = left / kChunkSide;
  const int64_t around = surface_width / kChunkSide;
  const int64_t last = std::min((left + area.width() - 1) / kChunkSide, first + around - 1);
  for (int64_t y = top / kChunkSide; y * kChunkSide < bottom; ++y) {
    for (int64_t x = first; x <= last; ++x)
      keys.push_back({kSurfaceTier, {x % around, y, surface}});
  }
  return keys;
}

v1::Tile MakeTile(int x, int y) {
  v1::Tile tile;
  tile.set_x(x);
  tile.set_y(y);
  return tile;
}

v1::Area MakeArea(int x, int y, int width, int height) {
  v1::Area area;
  area.set_x(x);
  area.set_y(y);
  area.set_width(width);
  area.set_height(height);
  return area;
}

v1::Tile ParseTile(std::string_view text) {
  const size_t comma = text.find(',');
  const std::optional<int> x = ParseWhole(text.substr(0, comma));
  const std::optional<int> y =
      comma == std::string_view::npos ? std::nullopt : ParseWhole(text.substr(comma + 1));
  if (!x || !y) {
    throw Error(ErrorCode::kInvalidArgument, "{} is not X,Y in whole tiles, such as 1200,640",
                Quoted(text));
  }
  return MakeTile(*x, *y);
}

// No body's suffix starts with this letter.
std::optional<SurfaceId> SplitSurfaceId(std::string_view id) {
  const size_t at = id.find(".t");
  if (at == std::string_view::npos) return std::nullopt;
  return SurfaceId{id.substr(0, at), id.substr(0, id.find('.', at + 1))};
}

bool IsGroundSiteId(std::string_view id) {
  const std::optional<SurfaceId> on = SplitSurfaceId(id);
  return on && std::ranges::count(on->settlement.substr(on->planet.size()), '_') > 1;
}

std::optional<v1::Object> ObjectIn(const v1::Settlement& settlement, std::string_view id) {
  v1::Object object;
  if (id == settlement.id()) {
    CopyShared(settlement, object);
    object.set_kind(IsGroundSiteId(id) ? settlement.kind() : std::string(kSettlementKind));
    return object;
  }
  for (const KindOfParts& parts : kKindsOfParts) {
    for (const v1::SettlementPart& part : (settlement.*parts.list)()) {
      if (part.id() != id) continue;
      CopyShared(part, object);
      object.set_kind(std::string(parts.kind));
      object.set_faction(part.faction());
      return object;
    }
  }
  return std::nullopt;
}

v1::SurfacePlace PlaceOf(int64_t surface, int surface_width, const v1::Settlement& settlement) {
  v1::SurfacePlace place;
  place.set_surface(surface);
  place.set_surface_width(surface_width);
  *place.mutable_area() = settlement.area();
  *place.mutable_centre() = MakeTile(settlement.x(), settlement.y());
  return place;
}

void ApplyEdits(const std::map<std::string, v1::Object>& edited, v1::Settlement& settlement) {
  if (const auto found = edited.find(settlement.id()); found != edited.end())
    CopyShared(found->second, settlement);
  for (const KindOfParts& parts : kKindsOfParts) {
    for (v1::SettlementPart& part : *(settlement.*parts.mutable_list)()) {
      if (const auto found = edited.find(part.id()); found != edited.end()) {
        CopyShared(found->second, part);
        part.set_faction(found->second.faction());
      }
      if (parts.built && settlement.gone()) part.set_gone(true);
    }
  }
}

}  // namespace farfield
