#include "access/bans.h"

#include <absl/strings/escaping.h>

#include "access/tokens.h"
#include "store/access_tables.h"

namespace farfield {
namespace {

constexpr uint32_t kPageBans = 10'000;

v1::Ban ToProto(const Ban& ban, int64_t now_ms) {
  v1::Ban proto;
  proto.set_player(ban.player);
  proto.set_banned(ban.until_ms > now_ms);
  if (proto.banned() && ban.until_ms != Ban::kForEver) proto.set_until_ms(ban.until_ms);
  proto.set_voided_ms(ban.voided_ms);
  return proto;
}

}  // namespace

v1::Ban ApplyBan(Sql& db, const v1::BanRequest& request, int64_t now_ms) {
  CheckPlayer(request.player());
  const std::string action = request.action().empty() ? "ban" : request.action();
  Ban ban = tables::FindBan(db, request.player());
  if (action == "ban") {
    ban.until_ms =
        request.seconds() == 0 ? Ban::kForEver : now_ms + int64_t{1000} * request.seconds();
  } else if (action == "lift") {
    ban.until_ms = 0;
  } else if (action == "void") {
    ban.voided_ms = std::max(ban.voided_ms, now_ms);
  } else {
    throw Error(ErrorCode::kInvalidArgument, "the action {} is not one of ban, lift, void",
                Quoted(action));
  }
  if (action != "ban" && request.seconds() != 0)
    throw Error(ErrorCode::kInvalidArgument, "only a ban lasts for a time");
  tables::WriteBan(db, ban);
  return ToProto(ban, now_ms);
}

v1::BansAnswer PageOfBans(Sql& db, const v1::Paging& paging, int64_t now_ms) {
  std::string after;
  if (!absl::WebSafeBase64Unescape(paging.page_token(), &after))
    throw Error(ErrorCode::kInvalidArgument, "parameter \"page_token\": it is not from this query");
  const size_t limit = paging.limit() == 0 ? kPageBans : std::min(paging.limit(), kPageBans);
  const std::vector<Ban> bans = tables::ListBans(db, after, now_ms, limit + 1);
  v1::BansAnswer answer;
  for (size_t i = 0; i < std::min(limit, bans.size()); ++i)
    *answer.add_bans() = ToProto(bans[i], now_ms);
  if (bans.size() > limit)
    answer.set_next_page_token(absl::WebSafeBase64Escape(bans[limit - 1].player));
  return answer;
}

}  // namespace farfield
