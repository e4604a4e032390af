#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "farfield/position.h"
#include "farfield/surface.h"
#include "farfield/v1/stream.pb.h"

namespace farfield::client {

class Chunk;

// What it takes to draw one object. It is valid only during the call that it is passed to.
struct Sighting {
  // From the origin that the caller gave.
  Vec3 offset_ly;
  std::string_view kind;
  // Empty for a generated star, unless the view asked for names.
  std::string_view name;
  std::string_view spectral_type;
  uint32_t temperature_k;
  double luminosity_solar;

  // Everything about it, its id included. Far slower than the fields above: it is for the star
  // that the player picks.
  v1::Object Describe() const;

  // Where Describe looks: the edited object, or else a row of the chunk's columns.
  const v1::Object* edited;
  const Chunk* chunk;
  int row;
};

using Visitor = std::function<void(const Sighting&)>;
// For galaxies, their features and sites, which are few and come whole.
using FeatureVisitor = std::function<void(const v1::Object& feature, const Vec3& offset_ly)>;
// The system is valid only during the call.
using SystemVisitor = std::function<void(const v1::System& system, const Vec3& offset_ly)>;

// A cube of one tier, a square of a surface, or a container's contents: what was generated there,
// and the edits on top.
class Chunk {
 public:
  // `content` must have been checked against `world`.
  Chunk(std::shared_ptr<const v1::WorldInfo> world, v1::ChunkContent content);

  const v1::ChunkKey& key() const { return content_.key(); }
  uint64_t revision() const { return revision_; }
  // The lowest corner, which is a good origin for a mesh of this chunk. Only in space.
  v1::Position corner() const;
  // Edited and created objects by id, those that are gone included.
  const std::map<std::string, v1::Object>& edited() const { return edited_; }

  // Visits the stars and created objects that are here now, with edits applied.
  void ForEach(const v1::Position& origin, const Visitor& visit) const;
  // The same for galaxies and features, which have tiers of their own.
  void ForEachFeature(const v1::Position& origin, const FeatureVisitor& visit) const;
  // And for a game's generated sites in space. Those in orbit are among their systems' objects.
  void ForEachSite(const v1::Position& origin, const FeatureVisitor& visit) const;
  // And for planetary systems.
  void ForEachSystem(const v1::Position& origin, const SystemVisitor& visit) const;

  // Null unless it is of a surface. Its first tile is at its key's x and y, times TileGrid::kSide.
  const TileGrid* tiles() const { return tiles_ ? &*tiles_ : nullptr; }
  // The generated sites on its ground that are not destroyed, with edits applied.
  std::vector<const v1::Object*> GroundSites() const;
  // The settlements that reach into it, in brief, with edits applied.
  std::vector<v1::Settlement> Settlements() const;
  // Applies the edits of one of those to a whole description that came from Client::Settlements.
  // After one of its ids is in ChunkChange.removed, ask for the description again.
  void Update(v1::Settlement& settlement) const;

  void Apply(const v1::ChunkChange& change);

 private:
  friend struct Sighting;

  std::string_view TierContent() const;
  void ForEachWhole(const v1::Position& origin, const FeatureVisitor& visit) const;
  void MarkReplacedRows();

  std::shared_ptr<const v1::WorldInfo> world_;
  v1::ChunkContent content_;
  uint64_t revision_ = 0;
  std::map<std::string, v1::Object> edited_;
  // By row: an edited object stands in for this generated star.
  std::vector<bool> replaced_;
  std::optional<TileGrid> tiles_;
};

}  // namespace farfield::client
