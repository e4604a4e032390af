#include "import/bystanders.h"

#include "queries/star_listing.h"
#include "wire/convert.h"

namespace farfield {
namespace {

constexpr double kMostStars = 1e6;
// Edits are read a region at a time.
constexpr int kRegionLog2Ly = 11;

}  // namespace

Bystanders::Bystanders(const World& world) : world_(world) {
  if (world.head() > 0) generated_.emplace(world.generated().settings());
}

std::vector<v1::Object> Bystanders::Within(const Position& centre, double radius_ly) {
  std::vector<v1::Object> found;
  if (radius_ly == 0) return found;
  AddUnedited(centre, radius_ly, found);
  const Box box = Box::Around(centre, radius_ly);
  const Cell low = Cell::Of(box.low, kRegionLog2Ly);
  const Cell high = Cell::Of(box.high, kRegionLog2Ly);
  for (int64_t x = low[0]; x <= high[0]; ++x) {
    for (int64_t y = low[1]; y <= high[1]; ++y) {
      for (int64_t z = low[2]; z <= high[2]; ++z) {
        for (const auto& [position, star] : EditedIn({x, y, z})) {
          if (Length(position - centre) <= radius_ly) found.push_back(star);
        }
      }
    }
  }
  return found;
}

void Bystanders::AddUnedited(const Position& centre, double radius_ly,
                             std::vector<v1::Object>& found) const {
  v1::StarsQuery query;
  SetPosition(centre, *query.mutable_centre());
  query.set_radius_ly(radius_ly);
  for (StarListing listing(generated_ ? *generated_ : world_, query, kMostStars);
       !listing.done();) {
    const v1::StarPage page = listing.Next();
    for (int row = 0; row < page.stars().x_size(); ++row) {
      v1::Object star = StarAt(world_.info(), PositionOf(page.corner()), page.stars(), row);
      if (!world_.edits() || !world_.edits()->FindObject(star.id()))
        found.push_back(std::move(star));
    }
  }
}

const Bystanders::Placed& Bystanders::EditedIn(const Cell& region) {
  const auto [entry, is_new] = edited_.try_emplace(region);
  if (!is_new) return entry->second;
  const Box box = region.Bounds(kRegionLog2Ly);
  for (const ChunkKey& key : world_.EditedChunks(kStarsContent, box)) {
    const v1::ChunkState chunk = world_.edits()->ReadChunk(key);
    for (const v1::Object& star : chunk.objects()) {
      if (!star.gone() && ParseSectorId(kStarIdPrefix, star.id()) && box.Contains(PositionOf(star)))
        entry->second.emplace_back(PositionOf(star), star);
    }
  }
  return entry->second;
}

}  // namespace farfield
