#include "presence/index.h"

namespace farfield::presence {
namespace {

using Level = Bucket::Level;

Bucket::Key KeyOfRealm(const SharedAnchor& anchor) {
  return {anchor.in_system() ? Level::kSystem : Level::kSurface,
          {static_cast<int64_t>(anchor.realm)}};
}

Position CornerOf(const Bucket::Key& key) { return Cell{key.second}.Bounds(kCellLog2Ly).low; }

}  // namespace

std::pair<Cell, Cell> Viewpoint::Cells(double margin) const {
  // A system may reach a light year or two from its star, in whose cell it is filed.
  const double ly = anchor->in_system() ? margin * range / kMetresPerLy : margin * range + 4;
  const Box box = Box::Around(spot.in_space, ly);
  return {Cell::Of(box.low, kCellLog2Ly), Cell::Of(box.high, kCellLog2Ly)};
}

void Index::File(const EntityPtr& entity) {
  const SharedAnchor& anchor = *entity->anchor;
  std::optional<Bucket::Key> in_space;
  std::optional<Bucket::Key> in_realm;
  if (!entity->gone && anchor.kind != FrameKind::kSurface) {
    in_space = {anchor.in_system() ? Level::kVisitors : Level::kOpenSpace,
                Cell::Of(entity->host(), kCellLog2Ly).axes};
  }
  if (!entity->gone && anchor.kind != FrameKind::kSpace) in_realm = KeyOfRealm(anchor);
  Move(entity, 0, in_space);
  Move(entity, 1, in_realm);
}

void Index::Move(const EntityPtr& entity, int filing, const std::optional<Bucket::Key>& to) {
  auto& [bucket, place] = entity->filed[filing];
  if (bucket ? bucket->key == to : !to) return;
  if (bucket) {
    bucket->members.back()->filed[filing].second = place;
    std::swap(bucket->members[place], bucket->members.back());
    bucket->members.pop_back();
    if (bucket->members.empty()) {
      buckets_.erase(Bucket::Key(bucket->key));
    } else if (bucket->planted.size() > 2 * bucket->members.size()) {
      // A cell that nobody watches any more must not keep those who have left.
      *bucket = {bucket->key, {bucket->members.begin(), bucket->members.end()}};
    }
  }
  bucket = to ? &buckets_[*to] : nullptr;
  if (!bucket) return;
  bucket->key = *to;
  place = bucket->members.size();
  bucket->members.push_back(entity);
}

const Bucket* Index::Planted(const Bucket::Key& key, int64_t time_ms) {
  const auto found = buckets_.find(key);
  if (found == buckets_.end()) return nullptr;
  Bucket& bucket = found->second;
  if (std::exchange(bucket.built_ms, time_ms) == time_ms) return &bucket;
  const bool in_space = key.first == Level::kOpenSpace || key.first == Level::kVisitors;
  const Position corner = in_space ? CornerOf(key) : Position();
  bucket.planted = bucket.members;
  points_.clear();
  for (const EntityPtr& entity : bucket.planted) {
    const Spot& spot = entity->SpotAt(clock_, time_ms);
    points_.push_back(in_space ? spot.in_space - corner : spot.local);
  }
  bucket.tree.Build(points_);
  return &bucket;
}

void Index::Search(const Viewpoint& from, int64_t time_ms, const double& bound, Visit visit) {
  const SharedAnchor& anchor = *from.anchor;
  const auto search = [&](const Bucket& bucket, const Vec3& centre, double scale) {
    bucket.tree.Search(
        centre, [&] { return bound * scale; },
        [&](uint32_t number) { visit(bucket.planted[number]); });
  };
  if (const Bucket* realm =
          anchor.kind == FrameKind::kSpace ? nullptr : Planted(KeyOfRealm(anchor), time_ms)) {
    const auto [x, y, z] = from.spot.local;
    search(*realm, from.spot.local, 1);
    const double width = anchor.width;
    if (width > 0) search(*realm, {x < width / 2 ? x + width : x - width, y, z}, 1);
  }
  if (anchor.kind == FrameKind::kSurface) return;
  const auto search_space = [&](const Cell& cell) {
    for (const Level level : {Level::kOpenSpace, Level::kVisitors}) {
      if (level == Level::kVisitors && anchor.in_system()) continue;
      if (const Bucket* bucket = Planted({level, cell.axes}, time_ms)) {
        search(*bucket, from.spot.in_space - CornerOf(bucket->key),
               anchor.in_system() ? 1 / (kMetresPerLy * kMetresPerLy) : 1);
      }
    }
  };
  // Its own cell first, after which the bound usually rules out most others.
  const Cell own = Cell::Of(from.spot.in_space, kCellLog2Ly);
  search_space(own);
  const auto [low, high] = Viewpoint{from.anchor, from.spot, std::sqrt(bound)}.Cells(1);
  ForEachCell(low, high, [&](const Cell& cell) {
    if (cell != own) search_space(cell);
  });
}

}  // namespace farfield::presence
