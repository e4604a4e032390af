#include "presence/locate.h"

#include <algorithm>
#include <cmath>
#include <tuple>

#include "access/visibility.h"
#include "edits/limits.h"
#include "edits/validate.h"
#include "presence/presence.h"
#include "wire/convert.h"

namespace farfield::presence {
namespace {

constexpr uint32_t kUsualLocated = 100;
constexpr int64_t kAnswerMs = 500;
// An answer must fit in one of NATS's messages.
constexpr int kMostDots = 60'000;
constexpr size_t kMostAnswerBytes = size_t{900} << 10;

Access AccessIn(const v1::Access& told) {
  Access access{.player = told.player(), .role = ParseRole(told.role(), Role::kNone)};
  access.groups.insert(told.groups().begin(), told.groups().end());
  if (told.has_region_from())
    access.region = {PositionOf(told.region_from()), PositionOf(told.region_to())};
  return access;
}

auto OrderOf(const v1::Entity& entity) {
  return std::tuple(entity.distance(), std::string_view(entity.player()),
                    std::string_view(entity.id()));
}

}  // namespace

Question QuestionOf(const v1::LocateQuery& query, const SharedAnchor& anchor, const Access& access,
                    const v1::WorldInfo& world) {
  CheckOptionalLabel("player", query.player(), kMaxPlayerBytes);
  if (query.count() > kMostLocated)
    throw Error(ErrorCode::kTooLarge, "the count may be at most {}", kMostLocated);
  if (!(query.range() >= 0) || (query.range() > 0 && !query.has_centre()))
    throw Error(ErrorCode::kInvalidArgument, "a range must be 0 or more, and needs a centre");
  if (query.has_centre()) CheckedPosition(query.centre(), anchor, world);
  if (query.has_from() || query.has_to()) CheckedBox(query.from(), query.to());
  Question question;
  *question.mutable_query() = query;
  if (query.count() == 0) question.mutable_query()->set_count(kUsualLocated);
  *question.mutable_anchor() = anchor.proto;
  *question.mutable_access() = ToProto(access);
  return question;
}

Answer AnswerHere(Presence& presence, const Question& question) {
  const v1::LocateQuery& query = question.query();
  const v1::WorldInfo& world = presence.world().info();
  const Access access = AccessIn(question.access());
  const AnchorPtr frame = presence.anchors().Adopt(question.anchor());
  const int64_t time_ms = presence.Now();
  const std::optional<Box> box =
      query.has_from() ? std::optional(CheckedBox(query.from(), query.to())) : std::nullopt;
  const Spot centre =
      query.has_centre()
          ? frame->SpotOf({CheckedPosition(query.centre(), *frame, world)}, world.clock(), time_ms)
          : Spot();
  Answer answer;
  answer.set_number(question.number());
  std::vector<std::pair<double, const Entity*>> found;
  for (const auto& [key, entity] : presence.entities()) {
    if (entity->claim.node != presence.node() || !entity->IsVisibleTo(access) ||
        (!query.player().empty() && entity->player != query.player()) ||
        (box && !box->Contains(entity->host())))
      continue;
    const SharedAnchor& anchor = *entity->anchor;
    double distance = 0;
    if (query.has_centre()) {
      distance = std::sqrt(
          SquaredDistance(*frame, centre, anchor, entity->SpotAt(world.clock(), time_ms)));
      if (std::isinf(distance) || (query.range() > 0 && distance > query.range())) continue;
    } else if (!query.frame().empty()) {
      // A system holds its bodies, and a body its surface.
      const bool within = frame->kind == FrameKind::kSystem
                              ? anchor.star == frame->star
                              : anchor.id == frame->id && anchor.kind >= frame->kind;
      if (!within) continue;
    }
    found.emplace_back(distance, entity.get());
  }
  answer.mutable_list()->set_total(found.size());
  if (question.dots()) {
    for (const auto& [distance, entity] : found) {
      if (answer.dots_size() == 3 * kMostDots) break;
      for (const double ly : entity->host() - box.value().low)
        answer.add_dots(static_cast<float>(ly));
    }
    return answer;
  }
  const auto end = found.begin() + std::min<ptrdiff_t>(query.count(), std::ssize(found));
  std::partial_sort(found.begin(), end, found.end(), [](const auto& a, const auto& b) {
    return std::tie(a.first, a.second->player, a.second->id) <
           std::tie(b.first, b.second->player, b.second->id);
  });
  size_t bytes = 0;
  for (auto each = found.begin(); each != end && bytes < kMostAnswerBytes; ++each) {
    v1::Entity& listed = *answer.mutable_list()->add_entities();
    each->second->Describe(listed);
    *listed.mutable_anchor() = each->second->anchor->proto;
    listed.set_distance(each->first);
    bytes += listed.ByteSizeLong();
  }
  return answer;
}

void Inquiries::Open(const Question& question, Answer own, std::set<uint64_t> nodes, int64_t now_ms,
                     Done done) {
  if (nodes.empty()) return done(std::move(own));
  open_[question.number()] = {std::move(own), question.query().count(), std::move(nodes),
                              now_ms + kAnswerMs, std::move(done)};
}

void Inquiries::Hear(uint64_t node, const Answer& answer) {
  const auto found = open_.find(answer.number());
  if (found == open_.end() || found->second.awaited.erase(node) == 0) return;
  Answer& merged = found->second.answer;
  const uint32_t total = merged.list().total() + answer.list().total();
  merged.MergeFrom(answer);
  merged.mutable_list()->set_total(total);
  if (found->second.awaited.empty()) Finish(std::move(open_.extract(found).mapped()));
}

void Inquiries::GiveUp(int64_t now_ms) {
  while (!open_.empty() && open_.begin()->second.until_ms <= now_ms)
    Finish(std::move(open_.extract(open_.begin()).mapped()));
}

// One that has just changed nodes lingers on the old one too.
void Inquiries::Finish(Inquiry inquiry) {
  v1::EntityList& list = *inquiry.answer.mutable_list();
  if (!inquiry.awaited.empty()) list.set_partial(true);
  google::protobuf::RepeatedPtrField<v1::Entity> all;
  all.Swap(list.mutable_entities());
  std::map<std::pair<std::string_view, std::string_view>, const v1::Entity*> newest;
  for (const v1::Entity& entity : all) {
    const v1::Entity*& kept = newest[{entity.player(), entity.id()}];
    if (!kept || kept->time_ms() < entity.time_ms()) kept = &entity;
  }
  list.set_total(list.total() - (all.size() - newest.size()));
  std::vector<const v1::Entity*> sorted;
  sorted.reserve(newest.size());
  for (const auto& [key, entity] : newest) sorted.push_back(entity);
  std::ranges::sort(sorted, {}, [](const v1::Entity* entity) { return OrderOf(*entity); });
  sorted.resize(std::min<size_t>(sorted.size(), inquiry.count));
  for (const v1::Entity* entity : sorted) *list.add_entities() = *entity;
  inquiry.done(std::move(inquiry.answer));
}

}  // namespace farfield::presence
