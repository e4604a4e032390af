// The part of a ViewSender that keeps its client within the star budget, nearest first. The planned
// ranges rest on an estimate, and this counts what is really sent.

#include <algorithm>
#include <cmath>

#include "stream/session.h"
#include "stream/view_sender.h"
#include "wire/convert.h"

namespace farfield {

bool ViewSender::HoldsStars(const ChunkKey& key) const {
  const v1::WorldInfo& world = hub_.world().info();
  return key.tier < static_cast<uint32_t>(world.tiers_size()) &&
         world.tiers(static_cast<int>(key.tier)).content() == kStarsContent;
}

bool ViewSender::FindCube() {
  // A cube serves to the end of its slack, so that hovering at the edge of a crowd costs nothing.
  if (asked_->view.has_position() && planned_cube_ && cube_shape_ == planned_for_.shape &&
      Length(asked_->position - planned_cube_->centre) <= planned_cube_->slack_ly())
    return true;
  if (!asked_->view.has_position() || (!plan_->crowded && cornered_ != planned_for_)) {
    planned_cube_.reset();
    return true;
  }
  if (std::exchange(planning_, true)) return false;
  hub_.runtime().Work(
      Lane::kChunk, session_.account(),
      [&hub = hub_, id = session_.id(), asked = *asked_, shape = planned_for_.shape] {
        const StarCube cube = PlanCube(hub.world().generated(), asked.position, asked.view);
        hub.ReturnTo(id, [cube, shape](Session& session) {
          ViewSender& view_sender = session.view_sender();
          view_sender.planning_ = false;
          view_sender.planned_cube_ = cube;
          view_sender.cube_shape_ = shape;
          view_sender.MoveView();
          session.Pump();
        });
      });
  return false;
}

v1::ViewComplete ViewSender::RangesToHold() const {
  const v1::WorldInfo& world = hub_.world().info();
  v1::ViewComplete ranges = asked_->view.has_position() ? plan_->ranges : v1::ViewComplete();
  ranges.mutable_range_ly()->Resize(world.tiers_size(), 0);
  for (int tier = 0; planned_cube_ && HoldsStars({static_cast<uint32_t>(tier)}); ++tier) {
    // To the cube's corners, from anywhere that it serves.
    ranges.set_range_ly(tier, std::min({AskedRange(hub_.world().generated(), asked_->view, tier),
                                        2 * planned_cube_->half_width_ly,
                                        kMaxRangeChunks * world.tiers(tier).chunk_ly()}));
  }
  return ranges;
}

void ViewSender::ChangeCube() {
  const auto bounds = [](const std::optional<StarCube>& cube) {
    return cube ? std::optional(cube->bounds()) : std::nullopt;
  };
  if (bounds(cube_) != bounds(planned_cube_)) {
    cube_ = planned_cube_;
    std::vector<ChunkKey> stars;
    for (const auto& [key, held] : held_) {
      if (HoldsStars(key)) stars.push_back(key);
    }
    Drop(stars);
    std::erase_if(wanted_, [&](const Wanted& wanted) { return HoldsStars(wanted.key); });
    left_out_.clear();
    view_.AddEachNotIn(View(), left_out_);
    std::erase_if(left_out_, [&](const ChunkKey& key) { return !HoldsStars(key); });
  }
  if (!cube_) return;
  const double whole_ly = cube_->half_width_ly - Length(taken_->position - cube_->centre);
  for (int tier = 0; HoldsStars({static_cast<uint32_t>(tier)}); ++tier)
    ranges_.set_range_ly(tier, std::min(ranges_.range_ly(tier), whole_ly));
  ranges_.set_shrunk(true);
}

bool ViewSender::MakeRoom(size_t stars, double distance_ly) {
  const size_t budget = taken_->view.star_budget();
  if (stars_ + stars <= budget) return true;
  if (!by_distance_) {
    by_distance_.emplace();
    for (const auto& [key, held] : held_) {
      if (held.stars > 0) by_distance_->emplace_back(view_.Distance(key), key);
    }
    std::ranges::sort(*by_distance_);
  }
  // Otherwise two chunks at about one distance would keep taking each other's place.
  const double well_beyond_ly = 1.25 * distance_ly + LeastRangeLy(hub_.world().info()) / 4;
  std::vector<ChunkKey> leaving;
  auto farthest = by_distance_->rbegin();
  for (size_t freed = 0; stars_ + stars - freed > budget; ++farthest) {
    if (farthest == by_distance_->rend() || farthest->first <= well_beyond_ly) return false;
    const auto found = held_.find(farthest->second);
    if (found == held_.end()) continue;
    freed += found->second.stars.value_or(0);
    leaving.push_back(farthest->second);
  }
  by_distance_->erase(farthest.base(), by_distance_->end());
  for (const ChunkKey& key : leaving) {
    // A stale one is among the wanted, which must not hold it twice.
    if (!held_.at(key).watch)
      std::erase_if(wanted_, [&](const Wanted& wanted) { return wanted.key == key; });
    NoteLeftOut(key);
  }
  Drop(leaving);
  return true;
}

void ViewSender::EndTierAt(ChunkKey key) {
  std::vector<ChunkKey> leaving;
  std::erase_if(wanted_, [&](const Wanted& wanted) {
    const auto found = held_.find(wanted.key);
    if (wanted.key.tier != key.tier || (found != held_.end() && found->second.stars)) return false;
    leaving.push_back(wanted.key);
    NoteLeftOut(wanted.key);
    return true;
  });
  Drop(leaving);
}

void ViewSender::NoteLeftOut(const ChunkKey& key) {
  if (!view_.Contains(key)) return;
  left_out_.push_back(key);
  const auto tier = static_cast<int>(key.tier);
  ranges_.set_range_ly(tier, std::min(ranges_.range_ly(tier), 0.999999 * view_.Distance(key)));
  ranges_.set_shrunk(true);
  if (cube_ || !HoldsStars(key) || view_.Distance(key) >= LeastRangeLy(hub_.world().info())) return;
  // Where several chunks meet, the budget may not reach to all of those that have the nearest
  // stars.
  cornered_ = planned_for_;
  AskAgain();
  MoveSoon();
}

}  // namespace farfield
