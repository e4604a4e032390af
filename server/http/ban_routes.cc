#include "access/bans.h"
#include "core/now.h"
#include "http/json_body.h"
#include "http/route.h"

namespace farfield {
namespace {

Reply ListBans(const HttpCall& call) {
  v1::BansAnswer answer;
  call.world.edits()->Inspect(
      [&](Sql& db) { answer = PageOfBans(db, call.Get<v1::Paging>(), NowMs()); });
  return call.Json(std::move(answer));
}

Reply ChangeBan(const HttpCall& call) {
  v1::BanRequest request;
  ParseBody(call.request.body, request);
  v1::Ban ban;
  call.committer.Write([&](Sql& db) { ban = ApplyBan(db, request, NowMs()); });
  return call.Json(std::move(ban));
}

}  // namespace

std::vector<HttpRoute> BanRoutes() {
  return {{.name = "listBans",
           .kind = "bans",
           .path = "/v1/bans",
           .summary = "The players who are banned, or whose tokens were voided.",
           .example = "/v1/bans",
           .takes = {v1::Paging::descriptor()},
           .gives = v1::BansAnswer::descriptor(),
           .tagged = false,
           .handle = ListBans},
          {.name = "changeBan",
           .kind = "bans",
           .method = "POST",
           .path = "/v1/bans",
           .summary = "Bans a player, lifts a ban, or voids a player's tokens up to now.",
           .body = v1::BanRequest::descriptor(),
           .gives = v1::Ban::descriptor(),
           .tagged = false,
           .lane = Lane::kEdit,
           .handle = ChangeBan}};
}

}  // namespace farfield
