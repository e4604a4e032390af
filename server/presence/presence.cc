#include "presence/presence.h"

#include <random>

namespace farfield::presence {
namespace {

constexpr int64_t kVisitMs = 500;
constexpr int64_t kSweepMs = 1000;
// So that a beat stays short, however many entities came at one moment.
constexpr int kVisitsInBeat = 2000;
constexpr size_t kSignalBytes = 512;

uint64_t NewNode() {
  std::random_device random;
  return uint64_t{random()} << 32 | random() | 1;
}

}  // namespace

Presence::Presence(const World& world, const Limits& limits, Accounts& accounts, Host& host)
    : world_(world), limits_(limits), accounts_(accounts), host_(host), node_(NewNode()) {}

Presence::~Presence() = default;

void Presence::Connect(Bus& bus) {
  relay_ = std::make_unique<Relay>(*this, bus);
  KeepBeating();
}

void Presence::KeepBeating() {
  if (!std::exchange(beating_, true)) host_.StartBeating();
}

void Presence::Schedule(uint64_t participant, int64_t due_ms) {
  if (due_.insert_or_assign(participant, due_ms).second) ticks_.emplace(due_ms, participant);
  KeepBeating();
}

bool Presence::Beat() {
  const int64_t now_ms = Now();
  while (!ticks_.empty() && ticks_.top().first <= now_ms) {
    const auto due = due_.find(ticks_.top().second);
    ticks_.pop();
    if (due->second > now_ms) {
      ticks_.emplace(due->second, due->first);
    } else {
      host_.Tick(due_.extract(due).key());
    }
  }
  for (int n = 0; n < kVisitsInBeat && !visits_.empty() && visits_.front().first <= now_ms; ++n) {
    EntityPtr entity = std::move(visits_.front().second);
    visits_.pop_front();
    if (Visit(entity, now_ms)) visits_.emplace_back(now_ms + kVisitMs, std::move(entity));
  }
  if (now_ms - swept_ms_ >= kSweepMs) Sweep(swept_ms_ = now_ms);
  inquiries_.GiveUp(now_ms);
  if (relay_) relay_->Beat(now_ms);
  return beating_ = relay_ || totals_.watchers > 0 || !ticks_.empty() || !visits_.empty() ||
                    !channels_.empty() || !anchors_.empty() || !speeds_.empty();
}

bool Presence::Visit(const EntityPtr& entity, int64_t now_ms) {
  entity->Expire(now_ms - kSignalMs);
  if (!entity->gone && entity->until_ms != 0 && entity->until_ms <= now_ms) Remove(entity);
  if (!entity->gone && relay_ && entity->claim.node == node_) relay_->Repeat(*entity);
  if (!entity->gone || !entity->silent()) return true;
  // Whichever watchers still have it pay for it.
  entity->hold = {};
  return false;
}

void Presence::Sweep(int64_t now_ms) {
  anchors_.Sweep(now_ms);
  speeds_.Sweep(now_ms);
  absl::erase_if(channels_, [&](const auto& entry) {
    entry.second.channel->Expire(now_ms - kSignalMs);
    return entry.second.channel.use_count() == 1;
  });
}

EntityPtr Presence::Find(const std::string& player, const std::string& id) const {
  const auto found = entities_.find(std::pair<std::string_view, std::string_view>(player, id));
  return found == entities_.end() ? nullptr : found->second;
}

EntityPtr Presence::Grant(const std::string& player, const std::string& id, const Claim& claim,
                          uint64_t owner, Hold hold) {
  EntityPtr entity = Find(player, id);
  if (!entity) {
    entity = std::make_shared<Entity>(player, id);
    entities_[{entity->player, entity->id}] = entity;
    visits_.emplace_back(Now() + kVisitMs, entity);
    KeepBeating();
  }
  entity->claim = claim;
  entity->owner = owner;
  entity->until_ms = 0;
  entity->hold = std::move(hold);
  Count(*entity, owner != 0 && !claim.by_admin);
  return entity;
}

void Presence::Count(Entity& entity, bool counted) {
  if (std::exchange(entity.counted, counted) == counted) return;
  if ((counts_[entity.player] += counted ? 1 : -1) == 0) counts_.erase(entity.player);
}

size_t Presence::CountOf(const std::string& player) const {
  const auto found = counts_.find(player);
  return found == counts_.end() ? 0 : found->second;
}

void Presence::Move(const EntityPtr& entity, const Draft& draft) {
  entity->Take(draft);
  index_.File(entity);
  if (relay_ && entity->claim.node == node_) relay_->Send(*entity);
}

void Presence::Remove(const EntityPtr& entity) {
  entity->gone = true;
  entity->owner = 0;
  Count(*entity, false);
  index_.File(entity);
  if (relay_ && entity->claim.node == node_) relay_->Send(*entity);
  entity->relayed.interest = nullptr;
  entities_.erase(std::pair<std::string_view, std::string_view>(entity->player, entity->id));
}

void Presence::Keep(const v1::Signal& signal, Entity* entity, uint64_t sender,
                    const AccountPtr& account) {
  const auto open = entity ? channels_.end() : channels_.find(signal.to());
  if (Channel* channel = entity                    ? entity
                         : open == channels_.end() ? nullptr
                                                   : &*open->second.channel) {
    KeptSignal kept{last_signal_ + 1, Now(), sender, signal.SerializeAsString()};
    kept.hold = Hold(account, kSignalBytes + kept.bytes.size(), "the signal");
    if (entity) kept.visible_to = entity->visible_to;
    if (entity) kept.host = entity->host();
    ++last_signal_;
    channel->Keep(std::move(kept));
  }
  if (!relay_ || sender == 0) return;
  entity ? relay_->Send(*entity, &signal) : relay_->Send(signal);
}

std::shared_ptr<Channel> Presence::ChannelOf(const std::string& name) {
  OpenChannel& open = channels_[name];
  if (relay_ && !open.interest) open.interest = relay_->Group(name);
  KeepBeating();
  return open.channel;
}

void Presence::Ask(Question question, Inquiries::Done done) {
  question.set_number(++last_question_);
  Answer own = AnswerHere(*this, question);
  KeepBeating();
  std::set<uint64_t> nodes;
  if (relay_ && relay_->connected()) nodes = relay_->Nodes();
  if (!nodes.empty()) relay_->Send(question);
  own.mutable_list()->set_partial(relay_ && !relay_->connected());
  inquiries_.Open(question, std::move(own), std::move(nodes), Now(), std::move(done));
}

}  // namespace farfield::presence
