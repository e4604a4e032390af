#include "presence/watcher.h"

#include <google/protobuf/io/coded_stream.h>

#include <algorithm>
#include <cmath>

#include "farfield/v1/stream.pb.h"

namespace farfield::presence {
namespace {

// So many of the nearest are updated on each tick, and so many on each other tick.
constexpr size_t kNear = 32;
constexpr size_t kMiddling = 128;
// One that comes into sight brings the signals of its last moments, such as the shot that it came
// with.
constexpr int64_t kEchoMs = 500;
constexpr size_t kMostSignalBytesInTick = size_t{64} << 10;
constexpr uint32_t kNoSlot = UINT32_MAX;

void PutVarint(size_t number, std::string& to) {
  std::array<uint8_t, 10> bytes;
  const uint8_t* end =
      google::protobuf::io::CodedOutputStream::WriteVarint64ToArray(number, bytes.data());
  to.append(reinterpret_cast<const char*>(bytes.data()), end - bytes.data());
}

// A field of bytes, a message or a packed list, from parts that are encoded already.
void PutField(int field, std::initializer_list<std::string_view> parts, std::string& to) {
  size_t size = 0;
  for (const std::string_view part : parts) size += part.size();
  PutVarint(field << 3 | 2, to);
  PutVarint(size, to);
  for (const std::string_view part : parts) to += part;
}

void PutNumber(int field, size_t number, std::string& to) {
  PutVarint(field << 3, to);
  PutVarint(number, to);
}

}  // namespace

struct Watcher::Candidate {
  bool operator<(const Candidate& other) const { return squared < other.squared; }

  // Less the margin, for one that is in sight.
  double squared;
  uint32_t slot;
  // For one that is not.
  const EntityPtr* entity;
};

// A Nearby in the making. Entities keep their own bytes, so it is put together by hand.
struct Watcher::Message {
  void Clear(size_t slots) {
    for (std::string* part : {&body, &steps, &left}) part->clear();
    moved.assign((slots + 7) / 8, '\0');
    signals.clear();
    missed = false;
  }

  std::string Finish() {
    using v1::Nearby;
    if (!steps.empty()) {
      moved.resize(moved.find_last_not_of('\0') + 1);
      PutField(Nearby::kMovedFieldNumber, {moved}, body);
      PutField(Nearby::kStepsFieldNumber, {steps}, body);
    }
    std::ranges::sort(signals, {}, &KeptSignal::serial);
    size_t bytes = 0;
    for (const KeptSignal* signal : signals) {
      if ((bytes += signal->bytes.size()) > kMostSignalBytesInTick) break;
      PutField(Nearby::kSignalsFieldNumber, {signal->bytes}, body);
    }
    if (!left.empty()) PutField(Nearby::kLeftFieldNumber, {left}, body);
    if (missed || bytes > kMostSignalBytesInTick)
      PutNumber(Nearby::kMissedSignalsFieldNumber, 1, body);
    std::string whole;
    if (body.empty()) return whole;
    whole.reserve(body.size() + 8);
    PutField(v1::ServerMessage::kNearbyFieldNumber, {body}, whole);
    return whole;
  }

  std::string body;
  std::string moved;
  std::string steps;
  std::string left;
  std::vector<const KeptSignal*> signals;
  bool missed = false;
};

Watcher::Watcher(Presence& presence, uint64_t participant)
    : presence_(presence),
      participant_(participant),
      started_ms_(presence.Now()),
      heard_(presence.last_signal()) {}

void Watcher::Prefetch() const {
  for (const Slot& slot : slots_) __builtin_prefetch(&slot.motion.time_ms, 1);
  for (const Slot& slot : slots_) {
    if (slot.entity) slot.entity->Prefetch();
  }
}

void Watcher::ChooseNearest(const Access& access, const std::optional<Viewpoint>& from,
                            uint32_t count, int64_t time_ms) {
  // A heap once it is full, with the farthest on top.
  thread_local std::vector<Candidate> chosen;
  chosen.clear();
  from_ = from;
  chosen_ms_ = time_ms;
  if (!from) return Seat(chosen, 0);
  const uint64_t mark = presence_.NewMark();
  const v1::Clock& clock = presence_.world().info().clock();
  double bound = std::nextafter(from->range * from->range, HUGE_VAL);
  const auto offer = [&](const Entity& entity, uint32_t slot, const EntityPtr* newcomer) {
    if (std::exchange(entity.mark, mark) == mark || !Sees(access, entity)) return;
    const double squared =
        SquaredDistance(*from->anchor, from->spot, *entity.anchor, entity.SpotAt(clock, time_ms)) *
        (newcomer ? 1 : 1 / (kMargin * kMargin));
    if (squared >= bound) return;
    if (chosen.size() == count) {
      std::pop_heap(chosen.begin(), chosen.end());
      chosen.back() = {squared, slot, newcomer};
      std::push_heap(chosen.begin(), chosen.end());
    } else if (chosen.push_back({squared, slot, newcomer}); chosen.size() == count) {
      std::make_heap(chosen.begin(), chosen.end());
    }
    if (chosen.size() == count) bound = chosen.front().squared;
  };
  for (uint32_t slot = 0; slot < slots_.size(); ++slot) {
    if (slots_[slot].entity) offer(*slots_[slot].entity, slot, nullptr);
  }
  presence_.index().Search(*from, time_ms, bound,
                           [&](const EntityPtr& entity) { offer(*entity, kNoSlot, &entity); });
  for (Candidate& each : chosen) each.squared *= each.entity ? 1 : kMargin * kMargin;
  Seat(chosen, from->range);
}

void Watcher::ChooseInBox(const Access& access, const Box& box, uint32_t count) {
  from_.reset();
  box_ = box;
  std::vector<Candidate> chosen;
  const uint64_t mark = presence_.NewMark();
  const auto offer = [&](const EntityPtr& entity, uint32_t slot) {
    if (std::exchange(entity->mark, mark) != mark && chosen.size() < count &&
        Sees(access, *entity) && box.Contains(entity->host()))
      chosen.push_back({0, slot, &entity});
  };
  for (uint32_t slot = 0; slot < slots_.size(); ++slot) {
    if (slots_[slot].entity) offer(slots_[slot].entity, slot);
  }
  for (const auto& [key, entity] : presence_.entities()) offer(entity, kNoSlot);
  Seat(chosen, 0);
}

// With no range, all are updated on each tick.
void Watcher::Seat(std::vector<Candidate>& chosen, double range) {
  for (Slot& slot : slots_) slot.leaves = true;
  auto end = chosen.end();
  for (const ptrdiff_t rank : {kMiddling, kNear}) {
    if (range == 0 || end - chosen.begin() <= rank) continue;
    std::nth_element(chosen.begin(), chosen.begin() + rank, end);
    end = chosen.begin() + rank;
  }
  uint32_t free = 0;
  for (size_t rank = 0; rank < chosen.size(); ++rank) {
    auto [squared, number, entity] = chosen[rank];
    if (number == kNoSlot) {
      // The slots of those who leave are free only once the client has been told.
      while (free < slots_.size() && slots_[free].entity) ++free;
      if (free == slots_.size()) slots_.emplace_back();
      slots_[number = free] = {*entity};
    }
    const double share = range == 0 ? 0 : squared / (range * range);
    Slot& slot = slots_[number];
    slot.leaves = false;
    slot.pause = range == 0                            ? 0
                 : rank >= kMiddling || share > 0.5625 ? 3
                 : rank >= kNear || share > 0.25       ? 1
                                                       : 0;
  }
}

void Watcher::Listen(const Access& access) {
  std::vector<std::shared_ptr<Channel>> channels = {presence_.ChannelOf(access.player)};
  for (const std::string& group : access.groups) channels.push_back(presence_.ChannelOf(group));
  channels_ = std::move(channels);
}

void Watcher::Stop() {
  for (Slot& slot : slots_) slot.leaves = true;
  channels_.clear();
}

std::string Watcher::Tell(const Access& access, int64_t now_ms) {
  thread_local Message message;
  message.Clear(slots_.size());
  ++ticks_;
  for (uint32_t number = 0; number < slots_.size(); ++number) {
    Slot& slot = slots_[number];
    if (!slot.entity) continue;
    const bool enters = slot.version == 0;
    slot.leaves = slot.leaves || !Sees(access, *slot.entity) || !Update(number, slot, message);
    if (enters ? !slot.leaves : slot.entity->last_signal > heard_)
      Hear(access, *slot.entity, enters, now_ms, message);
    if (slot.leaves && !enters) PutVarint(number, message.left);
  }
  for (const std::shared_ptr<Channel>& channel : channels_) {
    if (channel->last_signal <= heard_) continue;
    message.missed |= channel->expired > heard_;
    for (const KeptSignal& signal : channel->After(heard_)) {
      if (signal.sender != participant_) message.signals.push_back(&signal);
    }
  }
  heard_ = presence_.last_signal();
  std::string bytes = message.Finish();
  // Only now, since they may be all that keeps those signals.
  std::erase_if(parted_, [](const auto& parted) {
    const EntityPtr entity = parted.first.lock();
    return !entity || entity->expired >= parted.second;
  });
  for (Slot& slot : slots_) {
    if (!slot.leaves || !slot.entity) continue;
    if (slot.version != 0 && !slot.entity->silent())
      parted_.emplace_back(slot.entity, slot.entity->last_signal);
    slot.entity = nullptr;
  }
  while (!slots_.empty() && !slots_.back().entity) slots_.pop_back();
  return bytes;
}

void Watcher::Hear(const Access& access, const Entity& entity, bool enters, int64_t now_ms,
                   Message& message) const {
  message.missed |= !enters && entity.expired > heard_;
  if (entity.silent()) return;
  uint64_t heard = enters ? 0 : heard_;
  for (size_t i = 0; enters && i < parted_.size(); ++i) {
    if (parted_[i].first.lock().get() == &entity) heard = parted_[i].second;
  }
  for (const KeptSignal& signal : entity.After(heard)) {
    if (enters && signal.time_ms < std::max(started_ms_, now_ms - kEchoMs)) continue;
    if (entity.Shows(access, signal.visible_to, signal.host)) message.signals.push_back(&signal);
  }
}

bool Watcher::IsInRange(const Entity& entity) const {
  if (!from_) return box_.Contains(entity.host());
  const Spot& spot = entity.SpotAt(presence_.world().info().clock(), chosen_ms_);
  return std::sqrt(SquaredDistance(*from_->anchor, from_->spot, *entity.anchor, spot)) <=
         kMargin * from_->range;
}

bool Watcher::Update(uint32_t number, Slot& slot, Message& message) {
  const Entity& entity = *slot.entity;
  if (slot.version == entity.version) return true;
  const bool continues = slot.version != 0 && slot.course == entity.course;
  const bool restates = slot.state_version != entity.state_version;
  if (continues && !restates && ((ticks_ + number) & slot.pause) != 0) return true;
  const EncodedMove* move = continues ? &entity.MoveFrom(slot.version, slot.motion) : nullptr;
  if ((!move || move->size == 0 || move->leaps) && !IsInRange(entity)) return false;
  std::string own;
  if (move && move->size > 0) {
    message.moved[number / 8] = static_cast<char>(message.moved[number / 8] | 1 << number % 8);
    message.steps.append(move->bytes.data(), move->size);
    if (restates) {
      PutNumber(v1::Nearby::State::kSlotFieldNumber, number, own);
      PutField(v1::Nearby::State::kStateFieldNumber, {entity.state}, own);
      PutField(v1::Nearby::kStatesFieldNumber, {own}, message.body);
    }
  } else {
    PutNumber(v1::Entity::kSlotFieldNumber, number, own);
    if (std::exchange(last_anchor_, entity.anchor) != entity.anchor)
      PutField(v1::Entity::kAnchorFieldNumber, {entity.anchor->bytes}, own);
    PutField(v1::Nearby::kEntitiesFieldNumber, {entity.Whole(), own}, message.body);
  }
  slot.version = entity.version;
  slot.course = entity.course;
  slot.state_version = entity.state_version;
  slot.motion = entity.motion;
  ++presence_.totals().updates;
  return true;
}

}  // namespace farfield::presence
