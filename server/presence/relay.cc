#include "presence/relay.h"

#include <spdlog/spdlog.h>

#include "core/hash.h"
#include "presence/presence.h"

namespace farfield::presence {
namespace {

constexpr int64_t kRepeatMs = 400;
constexpr int64_t kGreetingMs = 1000;
// NATS takes 1 MiB unless it is told otherwise.
constexpr size_t kFlushBytes = size_t{64} << 10;
constexpr const char* kEveryNode = "all";

std::string SubjectOfCell(const Cell& cell, std::string_view within) {
  return fmt::format("e.{}_{}_{}.{}", cell[0], cell[1], cell[2], within);
}

// A system is within its star's cell, so one wildcard covers all that is seen from space.
std::string SubjectOf(const SharedAnchor& anchor, const Position& host) {
  if (anchor.kind == FrameKind::kSurface) return fmt::format("e.ground.{:x}", anchor.realm);
  return SubjectOfCell(Cell::Of(host, kCellLog2Ly),
                       anchor.in_system() ? fmt::format("{:x}", anchor.realm) : "open");
}

std::string SubjectOfNode(uint64_t node) { return fmt::format("node.{:x}", node); }

}  // namespace

Relay::Relay(Presence& presence, Bus& bus)
    : presence_(presence),
      bus_(bus),
      prefix_(fmt::format("farfield.{}.", presence.world().info().world_id())) {
  own_ = {Want(kEveryNode), Want(SubjectOfNode(presence.node()))};
}

std::set<uint64_t> Relay::Nodes() const {
  std::set<uint64_t> nodes;
  for (const auto& [node, heard_ms] : nodes_) nodes.insert(node);
  return nodes;
}

// A name is users' text, which could hold a wildcard.
std::string Relay::SubjectOfGroup(const std::string& name) {
  return fmt::format("to.{:x}", Hash(0, name));
}

void Relay::Send(Entity& entity, const v1::Signal* signal) {
  part_.Clear();
  v1::Relayed::Item& item = *part_.add_items();
  entity.Describe(*item.mutable_entity());
  *item.mutable_entity()->mutable_anchor() = entity.anchor->proto;
  item.set_claimed_ms(entity.claim.time_ms);
  item.set_by_admin(entity.claim.by_admin);
  item.set_serial(++serial_);
  item.set_version(entity.version);
  item.set_gone(entity.gone);
  if (signal) *item.mutable_signal() = *signal;
  std::string subject = SubjectOf(*entity.anchor, entity.host());
  // Signals keep their order from one subject to the next.
  Queue(subject, part_, /*at_once=*/signal != nullptr);
  // Its player's node must know who has it, whatever that node watches.
  if (!entity.relayed.interest || entity.gone || (entity.claim.by_admin && entity.id.empty()))
    Queue(SubjectOfGroup(entity.player), part_);
  if (!entity.relayed.interest) entity.relayed.interest = Group(entity.player);
  if (entity.gone) Bury(item, presence_.node());
  // Those who watch only the cell that it has left must see it go.
  if (!entity.relayed.subject.empty() && entity.relayed.subject != subject)
    Queue(entity.relayed.subject, part_);
  entity.relayed.subject = std::move(subject);
  entity.relayed.sent_ms = presence_.Now();
}

void Relay::Repeat(Entity& entity) {
  if (presence_.Now() - entity.relayed.sent_ms >= kRepeatMs) Send(entity);
}

void Relay::Send(const v1::Signal& to_group) {
  part_.Clear();
  *part_.add_signals() = to_group;
  Queue(SubjectOfGroup(to_group.to()), part_, /*at_once=*/true);
}

void Relay::Send(const Question& question) {
  part_.Clear();
  *part_.add_questions() = question;
  Queue(kEveryNode, part_);
}

void Relay::Queue(const std::string& subject, const v1::Relayed& part, bool at_once) {
  std::string& bytes = queued_[subject];
  part.AppendToString(&bytes);
  if (at_once || bytes.size() >= kFlushBytes) Flush(subject, bytes);
}

void Relay::Flush(const std::string& subject, std::string& bytes) {
  v1::Relayed sender;
  sender.set_node(presence_.node());
  sender.AppendToString(&bytes);
  bus_.Publish(prefix_ + subject, std::exchange(bytes, {}));
}

Relay::Interest Relay::Want(const std::string& subject) {
  Interest& interest = subscribed_[subject];
  if (interest) return interest;
  bus_.Subscribe(prefix_ + subject);
  return interest = std::make_shared<bool>();
}

void Relay::Cover(const Viewpoint& from, Interests& interests) {
  const SharedAnchor& anchor = *from.anchor;
  const auto [low, high] =
      anchor.kind == FrameKind::kSurface ? std::pair<Cell, Cell>() : from.Cells(kMargin);
  const std::tuple key(anchor.kind, anchor.realm, low, high);
  if (!interests.subjects.empty() && interests.key == key) return;
  interests = {key};
  if (anchor.kind != FrameKind::kSpace)
    interests.subjects.push_back(Want(SubjectOf(anchor, anchor.star_position)));
  if (anchor.kind == FrameKind::kSurface) return;
  ForEachCell(low, high, [&](const Cell& cell) {
    interests.subjects.push_back(Want(SubjectOfCell(cell, anchor.in_system() ? "open" : "*")));
  });
}

void Relay::Hear(const v1::Relayed& message) {
  // One that has just started need not wait a second to learn of this one.
  if (nodes_.insert_or_assign(message.node(), presence_.Now()).second) greeted_ms_ = 0;
  const auto attempt = [](const auto& step) {
    try {
      step();
    } catch (const std::exception& error) {
      spdlog::debug("passed over what another node sent: {}", error.what());
    }
  };
  for (const v1::Relayed::Item& item : message.items())
    attempt([&] { Take(message.node(), item); });
  for (const v1::Signal& signal : message.signals())
    attempt([&] { presence_.Keep(signal, nullptr, 0, presence_.accounts().own()); });
  for (const Answer& answer : message.answers()) presence_.inquiries().Hear(message.node(), answer);
  for (const Question& question : message.questions()) {
    attempt([&] {
      v1::Relayed reply;
      *reply.add_answers() = AnswerHere(presence_, question);
      std::string bytes = reply.SerializeAsString();
      Flush(SubjectOfNode(message.node()), bytes);
    });
  }
}

void Relay::Bury(const v1::Relayed::Item& item, uint64_t node) {
  graves_[{item.entity().player(), item.entity().id()}] = {
      {item.by_admin(), item.claimed_ms(), node}, item.serial(), presence_.Now() + 2 * kGraceMs};
}

void Relay::Take(uint64_t node, const v1::Relayed::Item& item) {
  const v1::Entity& given = item.entity();
  const Claim claim{item.by_admin(), item.claimed_ms(), node};
  if (const auto grave = graves_.find(std::pair(given.player(), given.id()));
      grave != graves_.end()) {
    const auto& [last, serial, until_ms] = grave->second;
    if (node == last.node ? item.serial() <= serial : claim.time_ms < last.time_ms) return;
  }
  EntityPtr entity = presence_.Find(given.player(), given.id());
  if (entity && (claim < entity->claim ||
                 (node == entity->claim.node && item.serial() <= entity->relayed.serial)))
    return;
  if (item.gone()) {
    Bury(item, node);
    if (entity) entity->claim = claim;
    if (entity) presence_.Remove(entity);
    return;
  }
  if (!entity || entity->claim != claim || entity->relayed.version != item.version()) {
    const Draft draft(given, presence_.anchors().Adopt(given.anchor()), presence_.world().info());
    if (!entity || entity->claim != claim) {
      entity = presence_.Grant(given.player(), given.id(), claim, 0,
                               Hold(presence_.accounts().own(), kEntityBytes, "an entity"));
    }
    entity->relayed.interest = nullptr;
    presence_.Move(entity, draft);
    if (claim.by_admin && given.id().empty())
      presence_.speeds().Place(given.player(), draft, presence_.accounts().own(), presence_.Now());
  }
  entity->relayed.serial = item.serial();
  entity->relayed.version = item.version();
  entity->until_ms = presence_.Now() + kGraceMs;
  if (item.has_signal()) presence_.Keep(item.signal(), entity.get(), 0, presence_.accounts().own());
}

void Relay::Beat(int64_t now_ms) {
  if (now_ms - greeted_ms_ >= kGreetingMs) {
    greeted_ms_ = now_ms;
    std::string nothing;
    Flush(kEveryNode, nothing);
    absl::erase_if(graves_, [&](const auto& grave) { return grave.second.until_ms < now_ms; });
    std::erase_if(nodes_, [&](const auto& node) { return node.second + kGraceMs < now_ms; });
    absl::erase_if(subscribed_, [&](const auto& entry) {
      if (entry.second.use_count() == 1) bus_.Unsubscribe(prefix_ + entry.first);
      return entry.second.use_count() == 1;
    });
  }
  for (auto& [subject, bytes] : queued_) {
    if (!bytes.empty()) Flush(subject, bytes);
  }
  queued_.clear();
}

}  // namespace farfield::presence
