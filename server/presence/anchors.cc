#include "presence/anchors.h"

#include <algorithm>
#include <cmath>

#include "core/hash.h"
#include "generate/system/system.h"
#include "wire/surfaces.h"
#include "world/edited_systems.h"
#include "world/surface.h"

namespace farfield::presence {
namespace {

constexpr int64_t kAnchorMs = 10'000;
constexpr int64_t kRenewedInLastMs = 3000;
constexpr int64_t kRetryMs = 1000;
constexpr size_t kAnchorBytes = 2048;

// Quicker than Position's own, since what is far needs no figure.
double SquaredLy(const Position& a, const Position& b) {
  double sum = 0;
  for (int axis = 0; axis < 3; ++axis) {
    const Ticks ticks = a[axis] - b[axis];
    const auto low = static_cast<int64_t>(ticks);
    const double ly = low == ticks ? static_cast<double>(low) * 0x1p-32 : ToLy(ticks);
    sum += ly * ly;
  }
  return sum;
}

}  // namespace

SharedAnchor::SharedAnchor(const v1::Anchor& from)
    : Anchor(from), proto(from), realm(Hash(0, kind == FrameKind::kSurface ? id : star)) {}

Spot SharedAnchor::SpotOf(const Pose& pose, const v1::Clock& clock, int64_t time_ms) const {
  const double seconds = std::clamp(static_cast<double>(time_ms - pose.time_ms) / 1000, -1.0, 1.0);
  const Position at = pose.position + Scaled(pose.velocity, seconds);
  if (kind == FrameKind::kSpace) return {at};
  if (kind == FrameKind::kSurface) return {star_position, Wrapped(*this, at) - Position()};
  if (std::exchange(origin_ms_, time_ms) != time_ms)
    origin_ = OriginAt(clock, static_cast<double>(time_ms));
  const Vec3 metres = Sum(origin_, at - Position());
  return {star_position + Scaled(ToWorld(metres), 1 / kMetresPerLy), metres};
}

v1::Anchor LookUpAnchor(const World& world, const AnchorName& name) {
  const auto& [kind, given] = name;
  const v1::Spawn& spawn = world.info().spawn();
  const std::string& id = given != "spawn"             ? given
                          : kind == FrameKind::kSystem ? spawn.star()
                                                       : spawn.planet();
  // To find a settlement would be to make its planet.
  const std::optional<v1::Object> object = SplitSurfaceId(id) ? std::nullopt : world.Find(id);
  const std::string_view wanted = kind == FrameKind::kSystem ? "star" : "body";
  const bool is_star = object && object->kind() == kStarKind;
  const std::optional<v1::Object> star =
      is_star || !object || object->star().empty() ? object : world.Find(object->star());
  std::optional<v1::Anchor> anchor;
  if (star && star->kind() == kStarKind && !star->gone() && (is_star || kind != FrameKind::kSystem))
    anchor = AnchorIn(ScanStar(world, *star), kind, id);
  if (!anchor) throw Error(ErrorCode::kNotFound, "no {} has the id {}", wanted, Quoted(given));
  if (kind == FrameKind::kSurface) {
    anchor->set_width(
        world.generated().Surfaces().WidthOf(world.ledger(), FindSurface(world, id).record));
  }
  return std::move(*anchor);
}

AnchorPtr Anchors::Find(const AnchorName& name) const {
  if (name.first == FrameKind::kSpace) return space_;
  const auto found = known_.find(name);
  return found == known_.end() ? nullptr : found->second.anchor.lock();
}

void Anchors::Add(AnchorName name, const v1::Anchor& anchor, const AccountPtr& account,
                  int64_t now_ms) {
  Hold hold(account, kAnchorBytes, "the frame");
  const AnchorPtr adopted = Adopt(anchor);
  known_[std::move(name)] = {adopted, now_ms + kAnchorMs, adopted, std::move(hold)};
}

bool Anchors::StartRenewal(const AnchorName& name, int64_t now_ms) {
  const auto found = known_.find(name);
  return found != known_.end() && now_ms >= found->second.until_ms - kRenewedInLastMs &&
         !std::exchange(found->second.renewing, true);
}

void Anchors::Keep(const AnchorName& name, int64_t now_ms) {
  const auto found = known_.find(name);
  if (found == known_.end()) return;
  found->second.until_ms = now_ms + kRetryMs + kRenewedInLastMs;
  found->second.renewing = false;
}

AnchorPtr Anchors::Adopt(const v1::Anchor& anchor) {
  if (FrameKindOf(anchor.frame()) == FrameKind::kSpace) return space_;
  std::string bytes = anchor.SerializeAsString();
  if (const auto found = adopted_.find(bytes); found != adopted_.end()) return found->second;
  return adopted_.emplace(std::move(bytes), std::make_shared<SharedAnchor>(anchor)).first->second;
}

void Anchors::Sweep(int64_t now_ms) {
  for (auto& [name, known] : known_) {
    if (known.until_ms > now_ms || known.renewing) continue;
    known.kept = nullptr;
    known.hold.reset();
  }
  absl::erase_if(adopted_, [](const auto& entry) { return entry.second.use_count() == 1; });
  absl::erase_if(known_, [](const auto& entry) { return entry.second.anchor.expired(); });
}

double SquaredDistance(const SharedAnchor& from, const Spot& here, const SharedAnchor& to,
                       const Spot& there) {
  using enum FrameKind;
  if ((from.kind == kSurface) != (to.kind == kSurface)) return HUGE_VAL;
  if (from.kind == kSpace) return SquaredLy(here.in_space, there.in_space);
  if (to.kind == kSpace)
    return SquaredLy(here.in_space, there.in_space) * (kMetresPerLy * kMetresPerLy);
  if (from.realm != to.realm) return HUGE_VAL;
  Vec3 offset = Difference(there.local, here.local);
  if (from.width > 0) offset[0] = std::min(std::abs(offset[0]), from.width - std::abs(offset[0]));
  return Dot(offset, offset);
}

}  // namespace farfield::presence
