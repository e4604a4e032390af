// The commands that stop tokens from working. Servers that are running hear of it within a second.

#include "access/bans.h"
#include "access/tokens.h"
#include "cli/commands.h"
#include "cli/log.h"
#include "cli/world_flags.h"
#include "core/now.h"
#include "store/access_tables.h"
#include "store/random_hex.h"
#include "store/transaction.h"
#include "text/json.h"
#include "text/terminal.h"

namespace farfield {
namespace {

struct RevokeFlags {
  WorldFlags world;
  std::string player;
  std::chrono::milliseconds time{0};
  bool lift = false, void_tokens = false, list = false;
};

void ListBans(const RevokeFlags& flags) {
  flags.world.ReadStore()->Inspect([](Sql& db) {
    v1::Paging paging;
    do {
      const v1::BansAnswer page = PageOfBans(db, paging, NowMs());
      for (const v1::Ban& ban : page.bans()) PrintLine(ToJson(ban));
      paging.set_page_token(page.next_page_token());
    } while (!paging.page_token().empty());
  });
}

void RunBan(const RevokeFlags& flags) {
  if (flags.list == !flags.player.empty())
    throw Error(ErrorCode::kInvalidArgument, "give either --player or --list");
  if (flags.list) return ListBans(flags);
  if (flags.lift && flags.void_tokens)
    throw Error(ErrorCode::kInvalidArgument, "give --lift or --void-tokens, not both");
  v1::BanRequest request;
  request.set_player(flags.player);
  request.set_action(flags.lift ? "lift" : flags.void_tokens ? "void" : "ban");
  request.set_seconds(flags.time.count() / 1000);
  const std::shared_ptr<EditStore> store = flags.world.ShareStore();
  const std::unique_ptr<EditTransaction> transaction = store->Begin();
  const v1::Ban ban = ApplyBan(transaction->db(), request, NowMs());
  transaction->Commit();
  PrintLine(ToJson(ban));
}

void RotateSecret(const RevokeFlags& flags) {
  const std::shared_ptr<EditStore> store = flags.world.ShareStore();
  // A server with a secret of its own would not heed the new one.
  if (store->World().token_secret.empty()) {
    throw Error(ErrorCode::kInvalidArgument,
                "the world's own secret is retired: restart its server with a new "
                "FARFIELD_TOKEN_SECRET instead");
  }
  const std::string secret = RandomHex(kMinSecretBytes);
  const std::unique_ptr<EditTransaction> transaction = store->Begin();
  tables::ReplaceSecret(transaction->db(), secret,
                        flags.time.count() == 0 ? 0 : NowMs() + flags.time.count());
  transaction->Commit();
  PrintLine(secret);
}

Flag TimeFlag(std::string name, std::string help, std::chrono::milliseconds& time) {
  return {std::move(name), "AGE", std::move(help), [&time](const std::string& text) {
            time = ParseKeep(text);
            if (time < std::chrono::seconds(1) || time > std::chrono::years(100))
              throw Error(ErrorCode::kInvalidArgument, "it must be from 1s to 100 years");
          }};
}

}  // namespace

Command BanCommand() {
  const auto flags = std::make_shared<RevokeFlags>();
  return {"ban",
          "Shut a player out of every node, or void the tokens that they have",
          {"farfield ban --data world --player Mallory --for 7d",
           "farfield ban --data world --player Ada --void-tokens"},
          flags->world.AfterStore(
              {TextFlag("--player", "ID", "As their tokens name them", flags->player),
               TimeFlag("--for", "How long, such as 12h or 7d (default until it is lifted)",
                        flags->time),
               Switch("--lift", "End their ban", flags->lift),
               Switch("--void-tokens", "Only refuse the tokens that were issued up to now",
                      flags->void_tokens),
               Switch("--list", "Print what stands against anyone, as JSON lines", flags->list),
               ServerFileFlag()},
              kLiveFolder),
          [flags] { RunBan(*flags); }};
}

Command RotateSecretCommand() {
  const auto flags = std::make_shared<RevokeFlags>();
  return {"rotate-secret",
          "Give a world a new token secret, and print it",
          {"farfield rotate-secret --data world --grace 1h"},
          flags->world.AfterStore(
              {TimeFlag("--grace", "How long the old one's tokens stay good (default not at all)",
                        flags->time),
               ServerFileFlag()},
              kLiveFolder),
          [flags] { RotateSecret(*flags); }};
}

}  // namespace farfield
