#include "access/tokens.h"
#include "cli/commands.h"
#include "cli/log.h"
#include "cli/secret_flags.h"
#include "cli/world_flags.h"
#include "core/now.h"
#include "text/terminal.h"

namespace farfield {
namespace {

struct TokenFlags {
  WorldFlags world;
  std::optional<std::string> secret;
  Access access{.role = Role::kEdit};
  int64_t lifetime_s = 3600;
  std::optional<std::string> from, to;
  bool show_secret = false;
};

std::string SecretOf(const TokenFlags& flags) {
  if (flags.secret) return *flags.secret;
  if (!flags.world.data && !flags.world.database) {
    throw Error(ErrorCode::kInvalidArgument,
                "give the world's --data or --database, or the server's --token-secret-file");
  }
  return SigningSecret(*flags.world.Open()->edits(), std::nullopt);
}

// With only a secret there is no world to name.
bool KnowsWorld(const TokenFlags& flags) {
  return (flags.world.data || flags.world.database) && (!flags.secret || flags.world.HasWorld());
}

Box RegionOf(const TokenFlags& flags) {
  const Box region = ParseRegion(*flags.from, *flags.to);
  if (KnowsWorld(flags)) CheckDepth(region, flags.world.Open()->info().dimensions());
  return region;
}

void Run(TokenFlags& flags) {
  if (flags.show_secret == !flags.access.player.empty())
    throw Error(ErrorCode::kInvalidArgument, "give either --player or --show-secret");
  if (flags.show_secret) return PrintLine(SecretOf(flags));
  if (flags.from.has_value() != flags.to.has_value())
    throw Error(ErrorCode::kInvalidArgument, "a region needs both --from and --to");
  if (flags.from) flags.access.region = RegionOf(flags);
  flags.access.expires_ms = NowMs() + flags.lifetime_s * 1000;
  const std::string world_id = KnowsWorld(flags) ? flags.world.ReadStore()->World().world_id : "";
  PrintLine(SignToken(flags.access, SecretOf(flags), world_id));
}

std::string AsItIs(std::string_view word) {
  if (!IsUtf8(word)) throw Error(ErrorCode::kInvalidArgument, "{} is not UTF-8", Quoted(word));
  return std::string(word);
}

Flag WordsFlag(std::string name, std::string help, std::optional<Words>& words,
               std::string (*checked)(std::string_view)) {
  return {std::move(name), "A,B", std::move(help), [&words, checked](const std::string& text) {
            words.emplace();
            for (const std::string& word : SplitList(text)) words->insert(checked(word));
          }};
}

EditLimits::Reach& ReachIn(EditLimits& limits) {
  return limits.reach ? *limits.reach : limits.reach.emplace(EditLimits::Reach());
}

Flag SpeedFlag(std::string name, std::string help, Access& access, double SpeedLimit::*unit) {
  return {std::move(name), "N", std::move(help), [&access, unit](const std::string& text) {
            if (!access.speed) access.speed.emplace();
            (*access.speed).*unit = ParseNumber(text, 0.0, 1e20);
          }};
}

}  // namespace

Command TokenCommand() {
  const auto flags = std::make_shared<TokenFlags>();
  Access& access = flags->access;
  EditLimits& limits = access.limits;
  std::vector<Flag> own = {
      TextFlag("--player", "ID", "Whom it is for", access.player),
      {"--role", "read|edit|admin", "What they may do (default edit)",
       [&access](const std::string& text) { access.role = ParseRole(text, Role::kRead); }},
      {"--lifetime", "AGE", "Until it expires, in seconds or as 30m, 12h or 7d (default 1h)",
       [&lifetime_s = flags->lifetime_s](const std::string& text) {
         lifetime_s = text.find_first_of("smhd") != std::string::npos
                          ? ParseAgeMs(text) / 1000
                          : ParseNumber<int64_t>(text, 1, 1'000'000'000);
         if (lifetime_s < 1) throw Error(ErrorCode::kInvalidArgument, "it must be 1 s or more");
       }},
      WordsFlag("--requests", "Allow only these, such as view,edit,lookup", access.requests,
                CheckedRequestKind),
      {"--groups", "NAME,...", "Their groups, such as guilds, which own things as group:NAME",
       [&access](const std::string& text) {
         for (const std::string& name : SplitList(text))
           access.groups.insert(GroupNamed(AsItIs(name)));
       }},
      WordsFlag("--operations", "Allow only these edits, such as create,move,rename",
                limits.operations, CheckedOperation),
      WordsFlag("--kinds", "Allow edits only of these kinds of object", limits.kinds, AsItIs),
      WordsFlag("--keys", "Allow edits only of these properties; \"\" for none", limits.keys,
                AsItIs),
      {"--reach-ly", "N", "Allow edits in space only so near to their view",
       [&limits](const std::string& text) { ReachIn(limits).ly = ParseNumber(text, 0.0, 1e20); }},
      {"--reach-tiles", "N", "And on the ground; either of these makes the other 0",
       [&limits](const std::string& text) {
         ReachIn(limits).tiles = ParseNumber<uint32_t>(text, 0, UINT32_MAX);
       }},
      WordsFlag("--presence", "Allow just these of publish,watch,signal,locate; \"\" for none",
                access.presence, CheckedPresenceKind),
      SpeedFlag("--speed-ly", "The most that their avatar may fly in a second, in open space",
                access, &SpeedLimit::ly),
      SpeedFlag("--speed-metres", "And in a system", access, &SpeedLimit::metres),
      SpeedFlag("--speed-tiles", "And on the ground", access, &SpeedLimit::tiles),
      TextFlag("--from", "X,Y,Z", "The lowest corner of the only box they may reach", flags->from),
      TextFlag("--to", "X,Y,Z", "Its highest corner, which is just outside it", flags->to),
      Switch("--show-secret", "Print the secret instead, for a game's backend", flags->show_secret),
      TextFlag("--data", "DIR", "The world's folder", flags->world.data),
      TextFlag("--database", "URL", "Or its PostgreSQL database", flags->world.database)};
  std::ranges::move(TokenSecretFlags(flags->secret), std::back_inserter(own));
  return {"token",
          "Print a signed token for a player",
          {"farfield token --data world --player Ada --role edit --lifetime 86400",
           "farfield token --data world --show-secret"},
          std::move(own),
          [flags] { Run(*flags); }};
}

}  // namespace farfield
