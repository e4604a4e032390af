#include "http/presence_routes.h"

#include <future>

#include "presence/found_anchors.h"
#include "stream/hub.h"
#include "wire/convert.h"

namespace farfield {
namespace {

// On a worker, which waits for the hub's thread and the other nodes.
presence::Answer AskPresence(const HttpCall& call, const v1::LocateQuery& query, bool dots) {
  using namespace presence;  // NOLINT(google-build-using-namespace)
  constexpr std::chrono::seconds kPatience{5};
  std::vector<AnchorName> names;
  if (const FrameKind kind = FrameKindOf(query.frame());
      kind != FrameKind::kSpace && !query.id().empty())
    names.emplace_back(kind, query.id());
  const auto promise = std::make_shared<std::promise<Answer>>();
  std::future<Answer> answer = promise->get_future();
  Hub& hub = call.hub;
  hub.runtime().Post([=, &hub, found = FoundAnchors(call.world, names), access = call.access,
                      address = call.caller.address] {
    const AccountPtr account = hub.AccountOf(access, address);
    hub.runtime().Turn(account, [=, &hub] {
      try {
        found.AddTo(hub.presence(), access, account);
        Question question =
            QuestionOf(query, *AnchorFor(hub.presence(), access, query.frame(), query.id()), access,
                       hub.world().info());
        question.set_dots(dots);
        hub.presence().Ask(std::move(question),
                           [promise](Answer whole) { promise->set_value(std::move(whole)); });
      } catch (const std::exception&) {
        promise->set_exception(std::current_exception());
      }
    });
  });
  if (answer.wait_for(kPatience) != std::future_status::ready)
    throw Error(ErrorCode::kBusy, "presence did not answer in time");
  return answer.get();
}

Reply Locate(const HttpCall& call) {
  return call.Json(
      std::move(*AskPresence(call, call.Get<v1::LocateQuery>(), false).mutable_list()));
}

}  // namespace

HttpRoute LocateRoute() {
  return {.name = "locate",
          .kind = "locate",
          .path = "/v1/entities",
          .summary = "Where a player is now, or who is in a place, on all nodes.",
          .example = "/v1/entities",
          .takes = {v1::LocateQuery::descriptor()},
          .gives = v1::EntityList::descriptor(),
          .tagged = false,
          .handle = Locate};
}

std::vector<Position> PlayersIn(const HttpCall& call, const Slab& slab) {
  constexpr double kMarginPixels = 16;
  call.access.Require("locate");
  const Box box = slab.Bounds(kMarginPixels);
  v1::LocateQuery query;
  SetPosition(box.low, *query.mutable_from());
  SetPosition(box.high, *query.mutable_to());
  const presence::Answer answer = AskPresence(call, query, true);
  std::vector<Position> places;
  for (int i = 0; i + 2 < answer.dots_size(); i += 3)
    places.push_back(box.low + Vec3{answer.dots(i), answer.dots(i + 1), answer.dots(i + 2)});
  return places;
}

}  // namespace farfield
