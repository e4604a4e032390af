#include "presence/publisher.h"

#include <absl/container/flat_hash_set.h>

#include <algorithm>

#include "edits/limits.h"
#include "edits/validate.h"

namespace farfield::presence {
namespace {

// How far a client's own times are believed.
constexpr int64_t kMostLateMs = 1000;
constexpr int64_t kMostEarlyMs = 100;

const std::string& PlayerFor(const Access& access, const std::string& named) {
  if (named.empty() || named == access.player) return access.player;
  if (access.admin()) return named;
  throw Error(ErrorCode::kForbidden, "only an admin may speak for another player");
}

void CheckAudience(const Access& access, const std::string& name) {
  if (name.empty() || access.admin() || access.Is(name)) return;
  throw Error(ErrorCode::kForbidden, "{} is not one of the token's groups", Quoted(name));
}

}  // namespace

Publisher::~Publisher() {
  for (const EntityPtr& entity : published_) {
    if (!Owns(entity)) continue;
    entity->owner = 0;
    entity->until_ms = presence_.Now() + kGraceMs;
  }
}

const Entity* Publisher::First() const {
  const auto first = std::ranges::find(published_, participant_, &Entity::owner);
  return first == published_.end() ? nullptr : first->get();
}

void Publisher::Check(const Sender& sender, const Draft& draft) const {
  const Access& access = sender.access;
  CheckAudience(access, draft.given.visible_to());
  if (access.region && draft.anchor->kind == FrameKind::kSpace &&
      !HoldsSphere(*access.region, draft.pose.position, draft.Slack())) {
    throw Error(ErrorCode::kForbidden,
                "that place is outside the token's region, or nearer its edge than its tolerance");
  }
  if (access.speed && (!draft.given.id().empty() || draft.given.tolerance() > 0)) {
    throw Error(ErrorCode::kForbidden,
                "the token has a speed, so it publishes only its avatar, with no id or tolerance");
  }
}

void Publisher::Publish(const Sender& sender, const v1::Publish& message) {
  const Access& access = sender.access;
  const int64_t now_ms = presence_.Now();
  const auto find = [&](const v1::Entity& given) {
    return presence_.Find(PlayerFor(access, given.player()), given.id());
  };
  absl::flat_hash_set<const Entity*> withdrawn;
  for (const v1::Entity& given : message.withdrawn()) {
    if (const EntityPtr entity = find(given); Owns(entity)) withdrawn.insert(entity.get());
  }
  std::vector<Draft> drafts;
  drafts.reserve(message.entities_size());
  std::vector<Hold> holds;
  size_t added = 0;
  for (const v1::Entity& given : message.entities()) {
    const v1::Place& place = given.place();
    Draft& draft = drafts.emplace_back(
        given, AnchorFor(presence_, access, place.frame(), place.id()), presence_.world().info());
    int64_t& time_ms = draft.pose.time_ms;
    time_ms =
        time_ms == 0 ? now_ms : std::clamp(time_ms, now_ms - kMostLateMs, now_ms + kMostEarlyMs);
    Check(sender, draft);
    const EntityPtr entity = find(given);
    if (entity && entity->claim.by_admin && !access.admin())
      throw Error(ErrorCode::kForbidden, "the game's backend is publishing that entity");
    if (Owns(entity) && !withdrawn.contains(entity.get())) continue;
    // Otherwise two connections would take it from each other in turn.
    if (entity && !access.admin() && !Owns(entity) && std::ranges::count(published_, entity) > 0 &&
        (entity->owner != 0 || entity->claim.node != presence_.node()))
      throw Error(ErrorCode::kConflict, "a later connection has taken that entity over");
    holds.emplace_back(sender.account).SetLasting(kEntityBytes, "the entity");
    added += entity && entity->counted && !withdrawn.contains(entity.get()) ? 0 : 1;
  }
  if (!holds.empty()) {
    std::erase_if(published_, [&](const EntityPtr& entity) { return !Owns(entity); });
    const size_t most = access.admin() ? kMostForAdmin : kMostPublished;
    const size_t count = access.admin() ? published_.size() + holds.size()
                                        : presence_.CountOf(access.player) + added;
    if (count - withdrawn.size() > most) {
      throw Error(ErrorCode::kTooLarge, "{} may publish at most {} entities",
                  access.admin() ? "a connection" : "a player", most);
    }
  }
  if (access.speed && drafts.size() > 1)
    throw Error(ErrorCode::kForbidden, "the token has a speed, so it publishes only its avatar");
  for (const Draft& draft : drafts) {
    const std::string& player = PlayerFor(access, draft.given.player());
    if (access.speed) {
      presence_.speeds().Travel(player, *access.speed, draft, sender.account, now_ms);
    } else if (player != access.player && draft.given.id().empty()) {
      presence_.speeds().Place(player, draft, sender.account, now_ms);
    }
  }

  // One that lingers is also withdrawn, by a client that has come back only to say so.
  for (const v1::Entity& given : message.withdrawn()) {
    const EntityPtr entity = find(given);
    if (entity && entity->claim.node == presence_.node() &&
        (Owns(entity) || access.admin() || (entity->owner == 0 && !entity->claim.by_admin)))
      presence_.Remove(entity);
  }
  for (const Draft& draft : drafts) {
    EntityPtr entity = find(draft.given);
    if (!Owns(entity)) {
      const int64_t claimed_ms = std::max(now_ms, entity ? entity->claim.time_ms + 1 : 0);
      entity = presence_.Grant(PlayerFor(access, draft.given.player()), draft.given.id(),
                               {access.admin(), claimed_ms, presence_.node()}, participant_,
                               std::move(holds.back()));
      holds.pop_back();
      published_.push_back(entity);
    }
    presence_.Move(entity, draft);
  }
}

void Publisher::Signal(const Sender& sender, v1::Signal signal) {
  CheckOptionalLabel("signal's kind", signal.kind(), kMostWordBytes);
  CheckOptionalLabel("signal's player", signal.player(), kMaxPlayerBytes);
  CheckOptionalLabel("signal's entity", signal.entity(), kMostWordBytes);
  CheckOptionalLabel("signal's audience", signal.to(), kMaxPlayerBytes);
  if (signal.data().size() > kMostSignalBytes) {
    throw Error(ErrorCode::kTooLarge, "the signal has {} bytes, and the limit is {}",
                signal.data().size(), kMostSignalBytes);
  }
  CheckAudience(sender.access, signal.to());
  signal.set_player(std::string(PlayerFor(sender.access, signal.player())));
  signal.set_time_ms(presence_.Now());
  signal.DiscardUnknownFields();
  const EntityPtr entity =
      signal.to().empty() ? presence_.Find(signal.player(), signal.entity()) : nullptr;
  if (signal.to().empty() && !Owns(entity)) {
    throw Error(ErrorCode::kNotFound,
                "this connection publishes no entity {} to signal from: publish it, or give a `to`",
                Quoted(signal.entity()));
  }
  presence_.Keep(signal, entity.get(), participant_, sender.account);
}

void Publisher::Renewed(const Access& before, const Access& access) {
  for (const EntityPtr& entity : published_) {
    if (!Owns(entity)) continue;
    const bool hidden_from_it = !entity->visible_to.empty() && !access.Is(entity->visible_to);
    if (!access.Allows("publish") || before.admin() != access.admin() ||
        (hidden_from_it && !access.admin()) || (access.speed && !entity->id.empty()) ||
        (access.region && !access.region->Contains(entity->host())))
      presence_.Remove(entity);
  }
}

}  // namespace farfield::presence
