#include "presence/participant.h"

#include <algorithm>
#include <cmath>
#include <set>

#include "edits/limits.h"
#include "edits/validate.h"

namespace farfield::presence {
namespace {

constexpr uint32_t kUsualWatched = 32;
constexpr uint32_t kUsualHz = 10;
constexpr int kMostOpenQuestions = 16;
constexpr size_t kWatcherBytes = size_t{16} << 10;
constexpr size_t kLocatedBytes = 4096;

double CheckedRange(std::string_view name, double given, double usual, double most) {
  if (given >= 0 && given <= most) return given == 0 ? usual : given;
  throw Error(given > 0 ? ErrorCode::kTooLarge : ErrorCode::kInvalidArgument,
              "{} is {}, and must be from 0 to {}", name, given, most);
}

uint32_t CheckedCount(std::string_view name, uint32_t given, uint32_t usual, uint32_t most) {
  return static_cast<uint32_t>(CheckedRange(name, given, usual, most));
}

void CheckWatching(const Access& access, const v1::Watch& watch) {
  access.Require("watch");
  if (!access.admin() && (watch.has_from() || watch.has_to()))
    throw Error(ErrorCode::kForbidden, "only an admin may watch a box");
  if (access.speed && watch.has_place())
    throw Error(ErrorCode::kForbidden, "the token has a speed, so it watches only from its avatar");
  CheckedCount("count", watch.count(), 0, access.admin() ? kMostForAdmin : kMostWatched);
}

}  // namespace

Participant::~Participant() {
  *self_ = nullptr;
  if (watcher_) --presence_.totals().watchers;
}

void Participant::Charge(const Sender& sender, const v1::ClientMessage& message) {
  if (sender.access.admin()) return;
  const v1::Publish& publish = message.publish();
  (message.has_signal() ? presence_.signal_rates() : presence_.publish_rates())
      .Charge(RateKey(sender.access, sender.address),
              std::max(publish.entities_size() + publish.withdrawn_size(), 1),
              RateLimiter::Clock::now());
}

Participant::Lookups Participant::LookupsFor(const v1::ClientMessage& message) {
  std::set<AnchorName> named;
  const auto note = [&](const std::string& frame, const std::string& id) {
    if (id.empty()) return;
    CheckOptionalLabel("frame's id", id, kMaxIdBytes);
    named.emplace(FrameKindOf(frame), id);
  };
  for (const v1::Entity& entity : message.publish().entities())
    note(entity.place().frame(), entity.place().id());
  note(message.watch().place().frame(), message.watch().place().id());
  note(message.locate().frame(), message.locate().id());
  Lookups lookups;
  for (const AnchorName& name : named) {
    if (!presence_.anchors().Find(name)) lookups.unknown.push_back(name);
    if (presence_.anchors().StartRenewal(name, presence_.Now())) lookups.renewals.push_back(name);
  }
  return lookups;
}

void Participant::Handle(const Sender& sender, const v1::ClientMessage& message) {
  if (message.has_publish()) return publisher_.Publish(sender, message.publish());
  if (message.has_signal()) return publisher_.Signal(sender, message.signal());
  if (message.has_watch()) return Watch(sender, message.watch());
  Locate(sender, message.request_id(), message.locate());
}

void Participant::Watch(const Sender& sender, v1::Watch watch) {
  if (watch.stop()) return StopWatching();
  const Access& access = sender.access;
  CheckWatching(access, watch);
  Sight sight;
  if (watch.has_from() || watch.has_to()) sight.box = CheckedBox(watch.from(), watch.to());
  if (watch.has_place()) {
    if (sight.box) throw Error(ErrorCode::kInvalidArgument, "give a place or a box, not both");
    sight.anchor = AnchorFor(presence_, access, watch.place().frame(), watch.place().id());
    sight.position =
        CheckedPosition(watch.place().position(), *sight.anchor, presence_.world().info());
  }
  if (watch.count() == 0) watch.set_count(sight.box ? kMostForAdmin : kUsualWatched);
  watch.set_hz(CheckedCount("hz", watch.hz(), kUsualHz, kMostHz));
  watch.set_range_ly(CheckedRange("range_ly", watch.range_ly(), 100, kMostRangeLy));
  watch.set_range_m(CheckedRange("range_m", watch.range_m(), 1e13, kMostUnits));
  watch.set_range_tiles(CheckedRange("range_tiles", watch.range_tiles(), 128, kMostUnits));
  if (!watcher_) hold_ = Hold(sender.account);
  hold_.SetLasting(kWatcherBytes + watch.count() * Watcher::kBytesEach, "the watch");
  watch.DiscardUnknownFields();
  sight.watch = std::move(watch);
  if (sight_) sight.interests = std::move(sight_->interests);
  sight_ = std::move(sight);
  if (!watcher_) {
    watcher_.emplace(presence_, id_);
    ++presence_.totals().watchers;
    presence_.Schedule(id_, std::max(paid_until_ms_, presence_.Now()));
  }
  watcher_->Listen(access);
}

void Participant::StopWatching() {
  sight_.reset();
  if (watcher_) watcher_->Stop();
}

void Participant::Locate(const Sender& sender, uint64_t request_id, const v1::LocateQuery& query) {
  if (self_.use_count() > kMostOpenQuestions) {
    throw Error(ErrorCode::kBusy, "{} queries await their answers, which is the limit",
                kMostOpenQuestions);
  }
  Question question =
      QuestionOf(query, *AnchorFor(presence_, sender.access, query.frame(), query.id()),
                 sender.access, presence_.world().info());
  const auto hold =
      std::make_shared<Hold>(sender.account, question.query().count() * kLocatedBytes, "the query");
  presence_.Ask(std::move(question), [self = self_, request_id, hold](Answer answer) {
    if (*self == nullptr) return;
    v1::ServerMessage message;
    message.set_request_id(request_id);
    message.mutable_entities()->Swap(answer.mutable_list());
    (*self)->send_(message.SerializeAsString());
  });
}

void Participant::Renewed(const Access& before, const Access& access) {
  publisher_.Renewed(before, access);
  if (!sight_) return;
  try {
    CheckWatching(access, sight_->watch);
    watcher_->Listen(access);
  } catch (const Error&) {
    StopWatching();
  }
}

void Participant::Rank(const Access& access, int64_t now_ms) {
  Sight& sight = *sight_;
  const v1::Watch& watch = sight.watch;
  const Entity* avatar = publisher_.First();
  const int64_t round_ms = now_ms - now_ms % kRankingMs;
  const uint32_t course = avatar ? avatar->course : 0;
  if (sight.ranked_ms == round_ms && sight.course == course) return;
  sight.ranked_ms = round_ms;
  sight.course = course;
  Relay* relay = presence_.relay();
  if (sight.box) {
    if (relay) sight.interests = {.subjects = {relay->Everything()}};
    return watcher_->ChooseInBox(access, *sight.box, watch.count());
  }
  const v1::Clock& clock = presence_.world().info().clock();
  if (!avatar) avatar = Avatar(access);
  std::optional<Viewpoint> from;
  if (sight.anchor) {
    from = {sight.anchor, sight.anchor->SpotOf({sight.position}, clock, round_ms)};
  } else if (avatar) {
    from = {avatar->anchor, avatar->SpotAt(clock, round_ms)};
  }
  if (from) {
    from->range = from->anchor->in_system() ? watch.range_m()
                  : from->anchor->width > 0 ? watch.range_tiles()
                                            : watch.range_ly();
    if (relay) relay->Cover(*from, sight.interests);
  }
  watcher_->ChooseNearest(access, from, watch.count(), round_ms);
}

std::string Participant::Tick(const Access& access, bool has_room, bool early) {
  if (!watcher_) return "";
  const int64_t now_ms = presence_.Now();
  const uint32_t hz = sight_ ? sight_->watch.hz() : kUsualHz;
  const int64_t period_ms = 1000 / hz;
  if (early && now_ms < paid_until_ms_ - period_ms) return "";
  // After a stall it goes on from now, and makes up for nothing.
  paid_until_ms_ = std::max(paid_until_ms_, now_ms - kBeatMs) + period_ms;
  std::string message;
  if (has_room && unread_ < hz + 2) {
    watcher_->Prefetch();
    if (sight_) Rank(access, now_ms);
    message = watcher_->Tell(access, now_ms);
    unread_ += message.empty() ? 0 : 1;
    presence_.totals().bytes += message.size();
    if (!sight_) {
      watcher_.reset();
      hold_ = {};
      --presence_.totals().watchers;
    }
  } else {
    ++presence_.totals().skipped_ticks;
  }
  if (watcher_)
    presence_.Schedule(
        id_, early ? now_ms + period_ms * 5 / 4 : std::min(paid_until_ms_, now_ms + period_ms));
  return message;
}

const Entity* Participant::Avatar(const Access& access) const {
  const Entity* own = publisher_.First();
  return own ? own : presence_.Find(access.player, "").get();
}

Standpoint Participant::Where(const Access& access) const {
  const Entity* avatar = Avatar(access);
  if (!avatar) return {};
  if (avatar->anchor->width == 0) return {avatar->host()};
  const Cell tile = Cell::Of(avatar->pose.position, 0);
  return {
      .planet = avatar->anchor->id, .x = static_cast<int>(tile[0]), .y = static_cast<int>(tile[1])};
}

}  // namespace farfield::presence
