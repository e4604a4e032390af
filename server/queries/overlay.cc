#include "queries/overlay.h"

#include <algorithm>

#include "wire/convert.h"

namespace farfield {
namespace {

// In stars. A byte's cost is more than its time, so that the budget also bounds the memory.
constexpr double kChunkCost = 300;
constexpr double kByteCost = 1;
constexpr double kTestCost = 0.1;

}  // namespace

std::vector<const Overlay::Placed*> Overlay::In(std::string_view content, const Box& box,
                                                double min_luminosity_solar) {
  std::vector<const Placed*> found;
  for (const ChunkKey& key : world_.EditedChunks(content, box, min_luminosity_solar)) {
    const std::vector<Placed>& chunk = Read(key);
    budget_.Spend(kTestCost * static_cast<double>(chunk.size()));
    for (const Placed& placed : chunk) {
      if (box.Contains(placed.position) && placed.object.luminosity_solar() >= min_luminosity_solar)
        found.push_back(&placed);
    }
  }
  return found;
}

const std::vector<Overlay::Placed>& Overlay::Read(const ChunkKey& key) {
  const auto [entry, added] = chunks_.try_emplace(key);
  if (!added) return entry->second;
  v1::ChunkState chunk = world_.edits()->ReadChunk(key);
  budget_.Spend(kChunkCost + kByteCost * static_cast<double>(chunk.ByteSizeLong()));
  for (v1::Object& object : *chunk.mutable_objects()) {
    if (const auto sector = ParseSectorId(kStarIdPrefix, object.id())) {
      sectors_.insert(*sector);
    } else {
      ids_.insert(object.id());
    }
    // An object that moves while the query runs may be met twice.
    if (object.gone() || !placed_ids_.insert(object.id()).second) continue;
    world_.generated().Complete(object);
    const Position position = PositionOf(object);
    entry->second.push_back({position, std::move(object)});
  }
  return entry->second;
}

void Overlay::ReadSystems(const Box& box) {
  for (const ChunkKey& key : world_.EditedChunks(kSystemsContent, box)) {
    if (!read_systems_.insert(key).second) continue;
    const v1::ChunkState chunk = world_.edits()->ReadChunk(key);
    budget_.Spend(kChunkCost + kTestCost * static_cast<double>(chunk.ByteSizeLong()));
    for (const v1::Object& object : chunk.objects()) {
      if (const auto sector = ParseSectorId(kStarIdPrefix, object.star()))
        edited_systems_.insert(*sector);
    }
  }
}

std::set<std::string> ContentsOf(const v1::WorldInfo& world, const std::set<std::string>& kinds) {
  std::set<std::string> contents;
  for (const std::string& kind : kinds) {
    const auto tier = std::ranges::find_if(world.tiers(), [&](const v1::Tier& candidate) {
      return std::ranges::count(candidate.kinds(), kind) > 0;
    });
    contents.insert(tier == world.tiers().end() ? std::string(kStarsContent) : tier->content());
  }
  return contents;
}

}  // namespace farfield
